:- module(wumpus_walk_legs,
          [ turns_legs/2,               % +Turns, -Legs
            leg_turns/2,                % +Leg, -Turns
            leg_way/3                   % +View, +Leg, -Way
          ]).
:- use_module(library(assoc), [get_assoc/3, list_to_assoc/2, put_assoc/4]).
:- use_module(library(lists), [append/3]).
:- use_module(chart).
:- use_module(robot).

/** <module> A walk, cut at each action that achieves something

    leg(Step, Travel, Last)

A *leg* begins after Step actions. In the turns of Travel the robot learns
nothing, so a whole leg can be judged by what was known at its start. The
turn Last enters a new cell, finds a wall, shoots, grabs the gold or climbs
out. It is `none` if the walk ends before that.
*/

%!  turns_legs(+Turns, -Legs) is det.

turns_legs(Turns, Legs) :-
    list_to_assoc([(1,1)-done, wall(left)-done, wall(down)-done], Done),
    legs(Turns, 0, Done, Legs).

legs([], _, _, []).
legs([Turn|Turns], Step, Done0, [leg(Step, Travel, Last)|Legs]) :-
    travel([Turn|Turns], Travel, Last, Rest, Done0, Done),
    length(Travel, Count),
    Next is Step + Count + 1,
    legs(Rest, Next, Done, Legs).

travel([], [], none, [], Done, Done).
travel([Turn|Turns], Travel, Last, Rest, Done0, Done) :-
    (   Turn = _-result(Event, _, Robot, _),
        achievement(Event, Robot, What),
        \+ get_assoc(What, Done0, _)
    ->  put_assoc(What, Done0, done, Done),
        Travel-Last-Rest = []-Turn-Turns
    ;   Travel = [Turn|More],
        travel(Turns, More, Last, Rest, Done0, Done)
    ).

achievement(Event, Robot, What) :-
    robot_pose(Robot, Cell, Heading),
    memberchk(Event-What,
              [ moved-Cell, died-Cell, bumped-wall(Heading), missed-shot, killed-shot,
                grabbed-gold, climbed-out
              ]).

%!  leg_turns(+Leg, -Turns) is det.

leg_turns(leg(_, Travel, Last), Turns) :-
    (   Last == none
    ->  Turns = Travel
    ;   append(Travel, [Last], Turns)
    ).

%!  leg_way(+View, +Leg, -Way) is semidet.
%
%   Leg ends with a step or a shot into an unvisited cell, and Way is the
%   shortest way_out/4 that does the same from View, at its start.

leg_way(view(_, Start, Chart), leg(_, _, Action-result(Event, _, Robot, _)), Way) :-
    robot_pose(Robot, Cell, Heading),
    (   memberchk(Event, [moved, died])
    ->  Way = way(Cell, _, _, _)
    ;   memberchk(Action, [forward, shoot]),
        Way = way(_, Cell, Heading, _)
    ),
    robot_pose(Start, From, Facing),
    findall(Way, once(way_out(Chart, From, Facing, Way)), [Way]).
