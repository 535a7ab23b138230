:- module(wumpus_own_grid,
          [ own_grid/0,
            must_have_own_grid/0,
            use_private_grid/0,
            need_a_grid/0,
            grid_query/2,               % +Cell, -Readings
            grid_shoot/1,               % +Cell
            must_be_size/1,             % @Size
            must_be_cell/2,             % +Size, @Cell
            must_be_world/1,            % @World
            with_game_aside/1,          % :Goal
            in_world/3                  % +World, :Goal, :Options
          ]).

/** <module> Which module `grid` is in use

A module `grid` that was loaded earlier stays, and the agent plays against
it. Otherwise ours is loaded. Whatever chooses or inspects a world needs
ours, since the exercise promises only query/2 and shoot/1. The threads
that serve Python play the copy of private_grid.pl instead.
*/

:- thread_local plays_private/0.

%!  use_private_grid is det.
%
%   From now on this thread plays the module wumpus_grid.

use_private_grid :-
    ( plays_private -> true ; assertz(plays_private) ).

%!  need_a_grid is det.
%
%   Load our grid.pl, unless there is a module `grid`.

need_a_grid :-
    (   current_predicate(grid:query/2)
    ->  true
    ;   module_property(wumpus_own_grid, file(Self)),
        absolute_file_name('../../grid.pl', File, [relative_to(Self)]),
        use_module(File, [])
    ).

:- if(\+ current_predicate(wumpus_grid:query/2)).
:- need_a_grid.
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

:- meta_predicate in_world(+, 0, :), with_game_aside(0).

%!  own_grid is semidet.
%
%   The module `grid` is ours, or a copy of it.

own_grid :-
    ( plays_private -> true ; current_predicate(grid:with_world/3) ).

%!  must_have_own_grid is det.
%
%   @error foreign_grid if the module `grid` is someone else's.

must_have_own_grid :-
    (   own_grid
    ->  true
    ;   throw(error(foreign_grid, _))
    ).

%!  grid_query(+Cell, -Readings) is semidet.
%!  grid_shoot(+Cell) is semidet.
%
%   The two moves, in the grid that this thread plays. Looking up its module
%   at each move would slow a search.

:- multifile private_query/2, private_shoot/1.

grid_query(Cell, Readings) :-
    ( plays_private -> private_query(Cell, Readings) ; grid:query(Cell, Readings) ).

grid_shoot(Cell) :-
    ( plays_private -> private_shoot(Cell) ; grid:shoot(Cell) ).

%!  must_be_size(@Size) is det.
%!  must_be_cell(+Size, @Cell) is det.
%!  must_be_world(@World) is det.
%!  in_world(+World, :Goal, :Options) is semidet.
%
%   As in grid.pl, where the last is with_world/3, with a clear error if
%   the grid is not ours.

must_be_size(Size)             :- our_grid(Grid), Grid:must_be_size(Size).
must_be_cell(Size, Cell)       :- our_grid(Grid), Grid:must_be_cell(Size, Cell).
must_be_world(World)           :- our_grid(Grid), Grid:must_be_world(World).
in_world(World, Goal, Options) :- our_grid(Grid), Grid:with_world(World, Goal, Options).

our_grid(Grid) :-
    must_have_own_grid,
    ( plays_private -> Grid = wumpus_grid ; Grid = grid ).

%!  with_game_aside(:Goal) is semidet.
%
%   Run a Goal that plays many worlds. The game in progress, which may be
%   large, is then put aside once and not for each of them.

with_game_aside(Goal) :-
    in_world(world(2, (1,1), none, [(1,1)]), Goal, []).

:- multifile prolog:error_message//1.

prolog:error_message(foreign_grid) -->
    [ 'Another module grid was loaded first. The agent can search it, but', nl,
      'reading or choosing a world needs the grid.pl of Annita.'
    ].
