:- use_module("grid.pl").
:- dynamic seen/2, calm/2, odourless/2, fired/0, size/1.

search(N, Place) :-
    clear,
    assertz(size(N)),
    assertz(seen(0, 0)),
    assertz(calm(0, 0)),
    assertz(odourless(0, 0)),
    play(Place).

clear :-
    retractall(seen(_, _)), retractall(calm(_, _)), retractall(odourless(_, _)),
    retractall(fired), retractall(size(_)).

play(Place) :-
    unseen(X, Y),
    no_pit(X, Y),
    no_wumpus(X, Y),
    !,
    enter(X, Y, Place).
play(Place) :-
    \+ fired,
    unseen(X, Y),
    no_pit(X, Y),
    !,
    grid:shoot((X,Y)),
    assertz(fired),
    enter(X, Y, Place).

enter(X, Y, Place) :-
    grid:query((X,Y), List),
    assertz(seen(X, Y)),
    ( member(no_breeze(_), List) -> assertz(calm(X, Y)) ; true ),
    ( member(no_stench(_), List) -> assertz(odourless(X, Y)) ; true ),
    (   member(glitter(_), List)
    ->  Place = (X,Y)
    ;   play(Place)
    ).

unseen(X, Y) :-
    size(N),
    Top is N - 1,
    between(0, Top, X),
    between(0, Top, Y),
    \+ seen(X, Y).

no_pit(X, Y) :- next(X, Y, A, B), calm(A, B).
no_wumpus(X, Y) :- next(X, Y, A, B), odourless(A, B).

next(X, Y, A, Y) :- A is X + 1.
next(X, Y, A, Y) :- A is X - 1.
next(X, Y, X, B) :- B is Y + 1.
next(X, Y, X, B) :- B is Y - 1.
