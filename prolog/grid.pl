:- module(grid,
          [ query/2,                    % +Cell, ?Readings
            shoot/1                     % +Cell
          ]).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(error), [domain_error/2, must_be/2]).
:- use_module(library(lists), [member/2]).
:- use_module(library(option), [option/3]).
:- set_prolog_flag(optimise, true).

/** <module> The wumpus world and its rules

This file stands alone: copy it beside your agent and write
`:- use_module("grid.pl").`

    ?- grid:query((0,2), Readings).

    Investigating 0,2,
    found: [stench]
    Readings = [no_breeze((0, 2)), stench((0, 2)), no_glitter((0, 2))].

A cell is (Row,Column), with (0,0) top left. A world is

    world(Size, Wumpus, Gold, Pits)

where Wumpus is a cell, Gold a cell or `none`, and Pits a list of cells.
To play another world, edit default_world/1 or call grid:set_world/1.

Only query/2 and shoot/1 are exported, so that no other name clashes with
yours. Call the public predicates below as grid:reset and so on.

The game in progress is one term in a global variable, so each thread has
its own and backtracking undoes no move:

    game(World, PitMap, Robot, Arrow, Watcher)

Robot is `alive` or dead(Cell), Arrow is `ready` or shot(Cell), and
Watcher is `user` or, inside with_world/3, a goal that hears each move.
*/

:- public
    reset/0,
    set_world/1,
    current_world/1,
    set_debug/1,
    with_world/3,
    must_be_world/1,
    must_be_size/1,
    must_be_cell/2.
:- meta_predicate
    with_world(+, 0, :).

:- create_prolog_flag(grid_debug, true, [type(boolean), keep(true)]).

%   . . . G
%   . . W .
%   . . P .
%   . . . .

default_world(world(4, (1,2), (0,3), [(2,2)])).

max_size(2000).


                 /*******************************
                 *             MOVES            *
                 *******************************/

%!  query(+Cell, ?Readings) is semidet.
%
%   Readings are [breeze(Cell) or no_breeze(Cell), stench(Cell) or
%   no_stench(Cell), glitter(Cell) or no_glitter(Cell)], followed by
%   wumpus(Cell) where the shot wumpus lies. Fails on a pit or the live
%   wumpus, and so does every move after that.
%
%   @error instantiation_error if a coordinate is unbound.
%   @error domain_error(cell_on_board(Size), Cell) if Cell is off the board.

query(Cell, Readings) :-
    begin_move(query(Cell), Cell, Game),
    (   deadly(Game, Cell, Hazard)
    ->  debug_text(investigating(Cell)),
        nb_setarg(3, Game, dead(Cell)),
        refuse(Game, died(Hazard, Cell))
    ;   readings(Game, Cell, Found),
        debug_text(found(Cell, Found)),
        Readings = Found
    ).

%!  shoot(+Cell) is semidet.
%
%   Shoot the only arrow at Cell. Succeeds for a hit and for a miss;
%   fails the second time. Raises the same errors as query/2.

shoot(Cell) :-
    begin_move(shoot(Cell), Cell, Game),
    (   arg(4, Game, shot(Earlier))
    ->  refuse(Game, arrow_spent(Earlier))
    ;   nb_setarg(4, Game, shot(Cell)),
        debug_text(pang(Cell))
    ).

begin_move(Move, Cell, Game) :-
    current_game(Game),
    Game = game(world(Size, _, _, _), _, Robot, _, Watcher),
    (   Watcher == user
    ->  true
    ;   call(Watcher, Move)
    ),
    must_be_cell(Size, Cell),
    (   Robot = dead(Grave)
    ->  refuse(Game, dead(Grave))
    ;   true
    ).

refuse(Game, Cause) :-
    arg(5, Game, user),
    print_message(warning, grid(Cause)),
    fail.

deadly(game(world(Size, Wumpus, _, _), PitMap, _, Arrow, _), Cell, Hazard) :-
    (   map_slot(Size, Cell, Slot),
        pit_in(PitMap, Slot)
    ->  Hazard = pit
    ;   Cell == Wumpus,
        Arrow \== shot(Cell),
        Hazard = wumpus
    ).

readings(game(world(Size, Wumpus, Gold, _), PitMap, _, _, _), Cell,
         [Breeze, Stench, Glitter|Body]) :-
    (   pit_beside(Size, PitMap, Cell)
    ->  Breeze = breeze(Cell)
    ;   Breeze = no_breeze(Cell)
    ),
    (   distance(Cell, Wumpus, 1)
    ->  Stench = stench(Cell)
    ;   Stench = no_stench(Cell)
    ),
    (   Cell == Gold
    ->  Glitter = glitter(Cell)
    ;   Glitter = no_glitter(Cell)
    ),
    (   Cell == Wumpus
    ->  Body = [wumpus(Cell)]
    ;   Body = []
    ).

distance((Row1,Column1), (Row2,Column2), Distance) :-
    Distance is abs(Row1 - Row2) + abs(Column1 - Column2).

%   PitMap has an argument for each cell, row by row, bound where a pit
%   is. A margin around the board spares the neighbours a bounds check.

map_slot(Size, (Row,Column), Slot) :-
    Slot is (Row + 1) * (Size + 1) + Column + 1.

pit_in(PitMap, Slot) :-
    arg(Slot, PitMap, Content),
    Content == pit.

pit_beside(Size, PitMap, Cell) :-
    map_slot(Size, Cell, Slot),
    (   Beside is Slot - 1
    ;   Beside is Slot + 1
    ;   Beside is Slot - Size - 1
    ;   Beside is Slot + Size + 1
    ),
    pit_in(PitMap, Beside).


                 /*******************************
                 *           THE GAME           *
                 *******************************/

%!  reset is det.
%
%   Start the current world afresh: the robot lives and has its arrow.

reset :-
    current_game(Game),
    nb_setarg(3, Game, alive),
    nb_setarg(4, Game, ready).

%!  set_world(+World) is det.
%
%   Start a game in World.
%
%   @error invalid_world(Fault) if World breaks a rule.

set_world(World) :-
    start_game(World, user).

%!  current_world(-World) is det.
%
%   World is the one being played. An agent that asks is cheating.

current_world(World) :-
    current_game(Game),
    arg(1, Game, World).

%!  set_debug(+Boolean) is det.
%
%   Switch the "Investigating" and "Pang!" text on or off.

set_debug(Boolean) :-
    must_be(boolean, Boolean),
    set_prolog_flag(grid_debug, Boolean).

%!  with_world(+World, :Goal, :Options) is semidet.
%
%   Run Goal once in a game of its own, without warnings, and then go
%   back to the game that was in progress. Outside `user`, write Goal with
%   its module. Options:
%
%     - debug(+Boolean)
%       Print the debug text. Default `false`.
%     - on_move(:Watcher)
%       Call Watcher with query(Cell) or shoot(Cell) before each attempt
%       at a move, legal or not.

with_world(World, Goal, Module:Options) :-
    option(debug(Debug), Options, false),
    option(on_move(Watcher), Options, nonvar),
    current_game(Earlier),
    current_prolog_flag(grid_debug, EarlierDebug),
    call_cleanup(( start_game(World, Module:Watcher),
                   set_debug(Debug),
                   once(Goal)
                 ),
                 ( nb_linkval(grid_game, Earlier),
                   set_debug(EarlierDebug)
                 )).

current_game(Game) :-
    (   nb_current(grid_game, Current)
    ->  Game = Current
    ;   start_default_game,
        nb_getval(grid_game, Game)
    ).

start_default_game :-
    default_world(World),
    set_world(World).

start_game(World, Watcher) :-
    must_be_world(World),
    World = world(Size, _, _, Pits),
    Slots is (Size + 2) * (Size + 1),
    functor(PitMap, pits, Slots),
    maplist(dig_pit(Size, PitMap), Pits),
    nb_setval(grid_game, game(World, PitMap, alive, ready, Watcher)).

dig_pit(Size, PitMap, Cell) :-
    map_slot(Size, Cell, Slot),
    arg(Slot, PitMap, pit).


                 /*******************************
                 *         LEGAL WORLDS         *
                 *******************************/

%!  must_be_world(@World) is det.
%
%   @error invalid_world(Fault) unless World has a legal size, everything
%   on the board, a pit, and a quiet start.

must_be_world(World) :-
    (   World = world(Size, _, _, Pits),
        ground(World),
        is_list(Pits)
    ->  must_be_size(Size),
        (   world_fault(World, Fault)
        ->  throw(error(invalid_world(Fault), _))
        ;   true
        )
    ;   throw(error(invalid_world(not_a_world(World)), _))
    ).

%!  must_be_size(@Size) is det.
%
%   @error invalid_world(size(Size)) unless a board can be Size by Size.

must_be_size(Size) :-
    (   integer(Size),
        max_size(Max),
        between(2, Max, Size)
    ->  true
    ;   throw(error(invalid_world(size(Size)), _))
    ).

%!  must_be_cell(+Size, @Cell) is det.
%
%   Raise the errors of query/2 unless Cell is on a board of Size.

must_be_cell(Size, Cell) :-
    (   on_board(Size, Cell)
    ->  true
    ;   must_be(ground, Cell),
        domain_error(cell_on_board(Size), Cell)
    ).

on_board(Size, (Row,Column)) :-
    integer(Row), Row >= 0, Row < Size,
    integer(Column), Column >= 0, Column < Size.

world_fault(World, Fault) :-
    arg(1, World, Size),
    world_holds(World, Thing, Cell),
    (   \+ on_board(Size, Cell)
    ->  Fault = off_board(Thing, Cell)
    ;   distance(Cell, (0,0), Distance),
        (   Thing == gold
        ->  Distance =:= 0
        ;   Distance =< 1
        ),
        Fault = start_not_quiet(Thing, Cell)
    ).
world_fault(world(_, _, _, []), no_pit).

world_holds(world(_, Wumpus, _, _), wumpus, Wumpus).
world_holds(world(_, _, Gold, _), gold, Gold) :-
    Gold \== none.
world_holds(world(_, _, _, Pits), pit, Pit) :-
    member(Pit, Pits).


                 /*******************************
                 *             TEXT             *
                 *******************************/

debug_text(Event) :-
    (   current_prolog_flag(grid_debug, true)
    ->  print_event(Event)
    ;   true
    ).

print_event(investigating((Row,Column))) :-
    format("~nInvestigating ~d,~d,~n", [Row, Column]).
print_event(found(Cell, Readings)) :-
    print_event(investigating(Cell)),
    findall(Name,
            ( member(Reading, Readings),
              functor(Reading, Name, 1),
              \+ sub_atom(Name, 0, _, _, no_)
            ),
            Positive),
    format("found: ~w~n", [Positive]).
print_event(pang((Row,Column))) :-
    format("~nPang! You shot at ~d,~d~n", [Row, Column]).

:- multifile
    prolog:message//1,
    prolog:error_message//1.

prolog:message(grid(Cause)) -->
    refusal(Cause),
    [ ' Call grid:reset to start afresh.' ].

refusal(died(pit, Cell)) -->
    [ 'The robot fell into the pit at (~w).'-[Cell] ].
refusal(died(wumpus, Cell)) -->
    [ 'The wumpus at (~w) ate the robot.'-[Cell] ].
refusal(dead(Cell)) -->
    [ 'The robot is dead: it died at (~w).'-[Cell] ].
refusal(arrow_spent(Cell)) -->
    [ 'The arrow is spent: it was shot at (~w).'-[Cell] ].

prolog:error_message(invalid_world(Fault)) -->
    fault(Fault).

fault(not_a_world(Term)) -->
    [ 'expected world(Size, Wumpus, Gold, Pits), found ~p'-[Term] ].
fault(size(Size)) -->
    { max_size(Max) },
    [ 'the size is ~p, outside the limit: a board is 2x2 to ~dx~d'-[Size, Max, Max] ].
fault(off_board(Thing, Cell)) -->
    [ 'the ~w at (~w) is off the board'-[Thing, Cell] ].
fault(start_not_quiet(Thing, Cell)) -->
    [ 'the start is not quiet: the ~w at (~w) is '-[Thing, Cell] ],
    (   { Cell == (0,0) }
    ->  [ 'on it' ]
    ;   [ 'beside it' ]
    ).
fault(no_pit) -->
    [ 'no pit: a world has at least one' ].

:- initialization(start_default_game).
