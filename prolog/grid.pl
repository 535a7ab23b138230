:- module(grid, [query/2, shoot/1]).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(error), [domain_error/2, must_be/2]).
:- use_module(library(lists), [member/2]).
:- use_module(library(option), [option/2, option/3]).

/** <module> The wumpus world and its rules

Copy this file beside your agent, and write `:- use_module("grid.pl").`
A cell is (Row,Column), with (0,0) top left. Only the two moves are
exported, so that no other name clashes with yours: write grid:reset.
*/

%   The game in progress is these facts. Each thread has its own, and
%   backtracking undoes none.

:- thread_local board/3, pit/2, died_at/1, shot_at/1, watcher/1, unwarned/0.
:- public reset/0, set_world/1, current_world/1, set_debug/1, with_world/3,
          must_be_world/1, must_be_size/1, must_be_cell/2.
:- meta_predicate with_world(+, 0, :).
:- create_prolog_flag(grid_debug, true, [type(boolean), keep(true)]).
:- set_prolog_flag(optimise, true).
:- set_prolog_flag(generate_debug_info, false).     % with notrace/1: a move is one step of a trace

%   . . . G     world(Size, Wumpus, Gold, Pits), where Gold may be `none`.
%   . . W .     To play another, edit this one or call grid:set_world/1.
%   . . P .
%   . . . .

default_world(world(4, (1,2), (0,3), [(2,2)])).

%!  query(+Cell, ?Readings) is semidet.
%   Readings has a breeze, a stench and a glitter reading, and then
%   wumpus(Cell) where the shot wumpus lies. Fails on a pit or the live
%   wumpus, and so does every move after that.

query(Cell, Readings) :-
    ( tracing -> notrace(measure(Cell, Readings)) ; measure(Cell, Readings) ).

measure(Cell, Readings) :-
    may_move(query(Cell), Cell, Wumpus, Gold),
    (   deadly(Cell, Wumpus, Hazard)
    ->  say("~nInvestigating ~w,~n", [Cell]),
        assertz(died_at(Cell)),
        refuse(died(Hazard, Cell))
    ;   readings(Cell, Wumpus, Gold, Found),
        ( current_prolog_flag(grid_debug, true) -> say_found(Cell, Found) ; true ),
        Readings = Found
    ).

%!  shoot(+Cell) is semidet.
%   Shoot the only arrow. Succeeds for a hit and for a miss, but only once.

shoot(Cell) :-
    ( tracing -> notrace(fire(Cell)) ; fire(Cell) ).

fire(Cell) :-
    may_move(shoot(Cell), Cell, _, _),
    (   shot_at(Earlier)
    ->  refuse(arrow_spent(Earlier))
    ;   assertz(shot_at(Cell)),
        say("~nPang! You shot at ~w~n", [Cell])
    ).

may_move(Move, Cell, Wumpus, Gold) :-
    current_board(Size, Wumpus, Gold),
    ( watcher(Watcher) -> call(Watcher, Move) ; true ),
    must_be_cell(Size, Cell),
    ( died_at(Grave) -> refuse(dead(Grave)) ; true ).

deadly((Row,Column), _, pit) :- pit(Row, Column).
deadly(Cell, Cell, wumpus)   :- \+ shot_at(Cell).

readings(Cell, Wumpus, Gold, [Breeze, Stench, Glitter|Body]) :-
    distance(Cell, Wumpus, Distance),
    ( pit_beside(Cell) -> Breeze = breeze(Cell)   ; Breeze = no_breeze(Cell) ),
    ( Distance == 1    -> Stench = stench(Cell)   ; Stench = no_stench(Cell) ),
    ( Cell == Gold     -> Glitter = glitter(Cell) ; Glitter = no_glitter(Cell) ),
    ( Distance == 0    -> Body = [wumpus(Cell)]   ; Body = [] ).

pit_beside((Row,Column)) :-
    (   Above is Row - 1,    pit(Above, Column)
    ;   Below is Row + 1,    pit(Below, Column)
    ;   Left is Column - 1,  pit(Row, Left)
    ;   Right is Column + 1, pit(Row, Right)
    ).

distance((Row1,Column1), (Row2,Column2), Distance) :-
    Distance is abs(Row1 - Row2) + abs(Column1 - Column2).

                 /*******************************
                 *        STARTING A GAME       *
                 *******************************/

%!  reset is det.
%   Start the same world afresh: the robot lives and has its arrow.

reset :-
    retractall(died_at(_)),
    retractall(shot_at(_)).

%!  set_world(+World) is det.
%!  current_world(-World) is det.
%   Start a game in World, or ask which is in play. An agent that asks cheats.

set_world(World) :-
    must_be_world(World),
    World = world(Size, Wumpus, Gold, Pits),
    end_game,
    assertz(board(Size, Wumpus, Gold)),
    forall(member((Row,Column), Pits), assertz(pit(Row, Column))).

current_world(World) :-
    current_board(Size, Wumpus, Gold),
    findall((Row,Column), pit(Row, Column), Pits),
    World = world(Size, Wumpus, Gold, Pits).

%!  with_world(+World, :Goal, :Options) is semidet.
%   Run Goal once in a game of its own, without warnings. The option
%   debug(true) prints each move, and on_move(Watcher) calls Watcher with it.

with_world(World, Goal, Options) :-
    findall(Fact, game_fact(Fact), Earlier),
    current_prolog_flag(grid_debug, Debug),
    call_cleanup(play(World, Goal, Options), resume(Earlier, Debug)).

play(World, Goal, Module:Options) :-
    set_world(World),
    assertz(unwarned),
    ( option(on_move(Watcher), Options) -> assertz(watcher(Module:Watcher)) ; true ),
    option(debug(Debug), Options, false),
    set_debug(Debug),
    once(Goal).

resume(Facts, Debug) :-
    end_game, maplist(assertz, Facts), set_prolog_flag(grid_debug, Debug).

current_board(Size, Wumpus, Gold) :-
    (   board(Size, Wumpus, Gold)
    ->  true
    ;   default_world(World), set_world(World), board(Size, Wumpus, Gold)
    ).

end_game :-
    (   retract(board(_, _, _))
    ->  retractall(pit(_, _)), retractall(watcher(_)), retractall(unwarned), reset
    ;   true
    ).

game_fact(Fact) :-
    board(_, _, _),
    member(Fact, [board(_, _, _), pit(_, _), died_at(_), shot_at(_), watcher(_), unwarned]),
    call(Fact).

%!  must_be_world(@World) is det.
%!  must_be_size(@Size) is det.
%!  must_be_cell(+Size, @Cell) is det.
%   Raise an error for an illegal world, size or cell.

must_be_world(World) :-
    (   ground(World), World = world(Size, _, _, Pits), is_list(Pits)
    ->  must_be_size(Size),
        forall(flaw(World, Flaw), illegal(Flaw))
    ;   illegal(not_a_world(World))
    ).

must_be_size(Size) :-
    ( integer(Size), between(2, 2000, Size) -> true ; illegal(size(Size)) ).

must_be_cell(Size, Cell) :-
    (   on_board(Size, Cell)
    ->  true
    ;   must_be(ground, Cell),
        domain_error(cell_on_board(Size), Cell)
    ).

on_board(Size, (Row,Column)) :-
    integer(Row), Row >= 0, Row < Size,
    integer(Column), Column >= 0, Column < Size.

flaw(world(Size, Wumpus, Gold, Pits), Flaw) :-
    (   Thing = wumpus, Cell = Wumpus,      Reach = 1
    ;   Thing = gold,   Cell = Gold,        Reach = 0, Gold \== none
    ;   Thing = pit,    member(Cell, Pits), Reach = 1
    ),
    (   on_board(Size, Cell)
    ->  distance(Cell, (0,0), Distance), Distance =< Reach,
        Flaw = start_not_quiet(Thing, Cell)
    ;   Flaw = off_board(Thing, Cell)
    ).
flaw(world(_, _, _, []), no_pit).

illegal(Flaw) :-
    throw(error(invalid_world(Flaw), _)).

                 /*******************************
                 *             TEXT             *
                 *******************************/

%!  set_debug(+Boolean) is det.
%   Switch the "Investigating" and "Pang!" text on or off.

set_debug(Boolean) :-
    must_be(boolean, Boolean),
    set_prolog_flag(grid_debug, Boolean).

say(Format, Values) :-
    ( current_prolog_flag(grid_debug, true) -> format(Format, Values) ; true ).

say_found(Cell, Readings) :-
    findall(Sign, ( member(Sign, [breeze, stench, glitter, wumpus]),
                    member(Reading, Readings), functor(Reading, Sign, 1) ), Signs),
    format("~nInvestigating ~w,~nfound: ~w~n", [Cell, Signs]).

refuse(Cause) :-
    \+ unwarned,
    print_message(warning, grid(Cause)),
    fail.

:- multifile prolog:message//1, prolog:error_message//1.

prolog:message(grid(Cause)) --> words(Cause), [' Call grid:reset to start afresh.'].
prolog:error_message(invalid_world(Flaw)) --> words(Flaw).
prolog:error_message(domain_error(cell_on_board(Size), Cell)) -->
    ['(~w) is no cell of this ~dx~d board: rows and columns are integers from 0 to ~d'-
     [Cell, Size, Size, Last]], { Last is Size - 1 }.

words(died(pit, Cell))    --> ['The robot fell into the pit at (~w).'-[Cell]].
words(died(wumpus, Cell)) --> ['The wumpus at (~w) ate the robot.'-[Cell]].
words(dead(Cell))         --> ['The robot is dead: it died at (~w).'-[Cell]].
words(arrow_spent(Cell))  --> ['The arrow is spent: it was shot at (~w).'-[Cell]].
words(not_a_world(Term))  --> ['expected world(Size, Wumpus, Gold, Pits), found ~p'-[Term]].
words(size(Size)) --> ['the size is ~p, outside the limit: a board is 2x2 to 2000x2000'-[Size]].
words(no_pit)     --> ['no pit: a world has at least one'].
words(off_board(Thing, Cell)) --> ['the ~w at (~w) is off the board'-[Thing, Cell]].
words(start_not_quiet(Thing, Cell)) -->
    { Cell == (0,0) -> Where = on ; Where = beside },
    ['the start is not quiet: the ~w at (~w) is ~w it'-[Thing, Cell, Where]].

:- initialization(end_game).            % so that an edited default_world/1 counts at once
