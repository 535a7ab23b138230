:- module(wumpus_world,
          [ display_world/0
          ]).
:- set_module(base(system)).

/** <module> What an agent gets when it loads the simulator of Holder's course
*/

%!  display_world is det.
%
%   Shows nothing, since the agent's process does not have the cave.

display_world.
