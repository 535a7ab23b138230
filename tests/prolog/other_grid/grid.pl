:- module(grid, [query/2, shoot/1]).

/** <module> Someone else's grid: the statement's contract and nothing more

It lists its readings in another order than ours. Its world is
grids/dead-wumpus-clears.grid.
*/

:- dynamic shot/1, dead/0.

pit((2,1)).
pit((3,0)).
wumpus((0,2)).
gold((0,4)).

beside((A,B), (C,D)) :-
    abs(A - C) + abs(B - D) =:= 1.

query(Cell, Readings) :-
    \+ dead,
    format("~w~n", [Cell]),
    (   ( pit(Cell) ; wumpus(Cell), \+ shot(Cell) )
    ->  assertz(dead),
        fail
    ;   findall(Reading, reading(Cell, Reading), Readings)
    ).

reading(Cell, wumpus(Cell)) :-
    wumpus(Cell).
reading(Cell, Reading) :-
    (   gold(Cell) -> Reading = glitter(Cell) ; Reading = no_glitter(Cell) ).
reading(Cell, Reading) :-
    (   wumpus(W), beside(W, Cell) -> Reading = stench(Cell) ; Reading = no_stench(Cell) ).
reading(Cell, Reading) :-
    (   pit(P), beside(P, Cell) -> Reading = breeze(Cell) ; Reading = no_breeze(Cell) ).

shoot(Cell) :-
    \+ shot(_),
    format("shoot:~w~n", [Cell]),
    assertz(shot(Cell)).
