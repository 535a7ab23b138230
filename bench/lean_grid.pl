:- module(lean_grid,
          [ lean_world/1,               % +World
            lean_loop/2                 % +Shots, +Spans
          ]).
:- use_module(library(lists), [member/2]).
:- set_prolog_flag(optimise, true).

/** <module> The least work that answers the exercise's moves

The baseline of a search. It has what the exercise asks for and no more: it
checks no cell, serves one thread, and works out the breezes beforehand.
*/

:- dynamic stride/1, wumpus/2, gold/1, pit/1, breeze/1, shot/1, dead/0, talks/0.

%!  lean_world(+World) is det.

lean_world(world(Size, (WumpusRow,WumpusColumn), Gold, Pits)) :-
    forall(member(Fact, [stride(_), wumpus(_, _), gold(_), pit(_), breeze(_)]), retractall(Fact)),
    Stride is Size + 1,                 % so that no breeze wraps round an edge
    forall(member(Fact, [stride(Stride), wumpus(WumpusRow, WumpusColumn), gold(Gold)]),
           assertz(Fact)),
    forall(member((Row,Column), Pits),
           ( Pit is Row * Stride + Column,
             assertz(pit(Pit)),
             forall(( member(Step, [-Stride, -1, 1, Stride]), Beside is Pit + Step ),
                    assertz(breeze(Beside)))
           )).

%!  lean_loop(+Shots, +Spans) is semidet.
%
%   Start afresh, shoot at Shots, and query each cell of Spans, which are
%   span(Row, First, Last). The queries must all succeed.

lean_loop(Shots, Spans) :-
    retractall(shot(_)),
    retractall(dead),
    forall(member(Cell, Shots), assertz(shot(Cell))),
    \+ ( member(span(Row, First, Last), Spans),
         between(First, Last, Column),
         \+ query((Row,Column), _)
       ).

:- public query/2.

query(Cell, Readings) :-
    ( talks -> format("Investigating ~w~n", [Cell]) ; true ),
    \+ dead,
    Cell = (Row,Column),
    stride(Stride),
    wumpus(WumpusRow, WumpusColumn),
    Index is Row * Stride + Column,
    Distance is abs(Row - WumpusRow) + abs(Column - WumpusColumn),
    (   ( pit(Index) ; Distance == 0, \+ shot(Cell) )
    ->  assertz(dead),
        fail
    ;   Readings = [Breeze, Stench, Glitter|Body],
        ( breeze(Index) -> Breeze = breeze(Cell)   ; Breeze = no_breeze(Cell) ),
        ( Distance == 1 -> Stench = stench(Cell)   ; Stench = no_stench(Cell) ),
        ( gold(Cell)    -> Glitter = glitter(Cell) ; Glitter = no_glitter(Cell) ),
        ( Distance == 0 -> Body = [wumpus(Cell)]   ; Body = [] )
    ).
