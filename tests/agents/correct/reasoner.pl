% A module that reasons more strongly than the statement: it keeps the places the wumpus can be.
:- module(wumpus, [search/2]).
:- use_module(grid, [query/2, shoot/1]).
:- use_module(library(ordsets)).

search(N, Gold) :-
    Last is N - 1,
    findall((R,C), (between(0, Last, R), between(0, Last, C)), Board),
    learn((0,0), [no_breeze((0,0))], state(Board, [], Board), State),
    play(State, ready, Gold).

play(State, Arrow, Gold) :-
    State = state(Open, NoPit, Places),
    ord_intersection(Open, NoPit, Options),
    (   ord_subtract(Options, Places, [Cell|_])
    ->  Left = Arrow
    ;   Arrow == ready,
        Options = [Cell|_],
        shoot(Cell),
        Left = spent
    ),
    query(Cell, Readings),
    (   memberchk(glitter(_), Readings)
    ->  Gold = Cell
    ;   learn(Cell, Readings, State, Next),
        play(Next, Left, Gold)
    ).

learn(Cell, Readings, state(Open0, NoPit0, Places0), state(Open, NoPit, Places)) :-
    ord_del_element(Open0, Cell, Open),
    include(beside(Cell), Open, Around),
    (   memberchk(no_breeze(_), Readings)
    ->  ord_union(NoPit0, Around, NoPit)
    ;   NoPit = NoPit0
    ),
    (   memberchk(wumpus(_), Readings)
    ->  Places = []
    ;   memberchk(stench(_), Readings)
    ->  ord_intersection(Places0, Around, Places)
    ;   ord_subtract(Places0, Around, Others),
        ord_del_element(Others, Cell, Places)
    ).

beside((A,B), (C,D)) :- abs(A - C) + abs(B - D) =:= 1.
