:- module(wumpus_own_grid,
          [ own_grid/0,
            must_have_own_grid/0,
            must_be_world/1,            % @World
            apart/1,                    % :Goal
            in_world/3                  % +World, :Goal, :Options
          ]).

/** <module> Which module `grid` is in use

A module `grid` that was loaded earlier stays, and the agent plays against
it. Otherwise ours is loaded. Whatever chooses or inspects a world needs
ours, since the exercise promises only query/2 and shoot/1.
*/

:- if(\+ current_predicate(grid:query/2)).
:- use_module('../../grid', []).
:- endif.

%   A student who loads their agent after this library brings a grid.pl of
%   their own. It takes over, where Prolog would refuse a second `grid`.

:- multifile user:prolog_load_file/2.

user:prolog_load_file(Module:Spec, Options) :-
    atomic(Spec),
    file_base_name(Spec, Base),
    memberchk(Base, [grid, 'grid.pl']),
    module_property(grid, file(Loaded)),
    absolute_file_name(Spec, File, [file_type(prolog), access(read), file_errors(fail)]),
    \+ same_file(File, Loaded),
    \+ memberchk(redefine_module(true), Options),
    unload_file(Loaded),
    load_files(Module:File, [redefine_module(true)|Options]).

:- meta_predicate in_world(+, 0, :), apart(0).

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

%!  must_be_world(@World) is det.
%
%   @error invalid_world(Flaw) if World breaks a rule.

must_be_world(World) :-
    must_have_own_grid,
    grid:must_be_world(World).

%!  in_world(+World, :Goal, :Options) is semidet.
%
%   As grid:with_world/3, with a clear error if the grid is not ours.

in_world(World, Goal, Options) :-
    must_have_own_grid,
    grid:with_world(World, Goal, Options).

%!  apart(:Goal) is semidet.
%
%   Run a Goal that plays many worlds. The game in progress, which may be
%   large, is then put aside once and not for each of them.

apart(Goal) :-
    in_world(world(2, (1,1), none, [(1,1)]), Goal, []).

:- multifile prolog:error_message//1.

prolog:error_message(foreign_grid) -->
    [ 'Another module grid was loaded first. The agent can search it, but', nl,
      'reading or choosing a world needs the grid.pl of Annita.'
    ].
