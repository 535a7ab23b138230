% Remembers only where it has been, and asks again for every reading. It picks safe cells at random,
% and gives its predicates names that Annita and the libraries use.
:- use_module("../grid.pl").
:- initialization(assertz(ready)).

search(N, Plaats) :- ready, play(N, [(0,0)], 1, Plaats).

play(N, Been, Arrows, Plaats) :-
    findall(Cell, (neighbour(N, Been, no_breeze, Cell), safety(N, Been, Cell)), Safe),
    (   random_member(Cell, Safe)
    ->  Left = Arrows
    ;   Arrows > 0,
        setof(Target, neighbour(N, Been, no_breeze, Target), [Cell|_]),
        shoot(Cell),
        Left = 0
    ),
    (   audit(Cell, glitter)
    ->  Plaats = Cell
    ;   play(N, [Cell|Been], Left, Plaats)
    ).

safety(N, Been, Cell) :-
    once(( around(N, Cell, Old), member(Old, Been), audit(Old, no_stench)
         ; member(Old, Been), audit(Old, wumpus)
         )).

neighbour(N, Been, Sign, Cell) :-
    member(Old, Been),
    around(N, Old, Cell),
    \+ member(Cell, Been),
    audit(Old, Sign).

around(N, (R,C), (R1,C1)) :-
    member(DR/DC, [0/1, 1/0, 0/(-1), (-1)/0]),
    R1 is R + DR, C1 is C + DC,
    R1 >= 0, R1 < N, C1 >= 0, C1 < N.

audit(Cell, Sign) :- query(Cell, Readings), Fact =.. [Sign, Cell], member(Fact, Readings).

query(Cell, Readings) :- grid:query(Cell, Readings).

member(X, [Y|Ys]) :- X = Y ; member(X, Ys).
