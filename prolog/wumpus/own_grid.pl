:- module(wumpus_own_grid,
          [ own_grid/0,
            must_have_own_grid/0,
            in_world/3                  % +World, :Goal, :Options
          ]).

/** <module> Which module `grid` is in use

A module `grid` that was loaded earlier stays, and the agent plays against
it. Otherwise ours is loaded. Whatever chooses or inspects a world needs
ours, since the exercise promises only query/2 and shoot/1.
*/

:- if(\+ current_predicate(grid:query/2)).
:- use_module('../grid', []).
:- endif.

:- meta_predicate in_world(+, 0, :).

%!  own_grid is semidet.
%
%   The module `grid` is ours, or a copy of it.

own_grid :-
    current_predicate(grid:with_world/3).

%!  must_have_own_grid is det.
%
%   @error foreign_grid if the module `grid` is someone else's.

must_have_own_grid :-
    (   own_grid
    ->  true
    ;   throw(error(foreign_grid, _))
    ).

%!  in_world(+World, :Goal, :Options) is semidet.
%
%   As grid:with_world/3, with a clear error if the grid is not ours.

in_world(World, Goal, Options) :-
    must_have_own_grid,
    grid:with_world(World, Goal, Options).

:- multifile prolog:error_message//1.

prolog:error_message(foreign_grid) -->
    [ 'Another module grid was loaded first. The agent can search it, but', nl,
      'reading or choosing a world needs the grid.pl of Annita.'
    ].
