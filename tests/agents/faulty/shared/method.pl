% The exercise's method. An agent in faulty/ includes it and defines instead/2, to replace one part.
:- multifile instead/2.
:- dynamic instead/2.

search(N, Plaats) :-
    explore(N, [no_breeze((0,0)), no_stench((0,0)), no_glitter((0,0))], ready, Plaats).

explore(N, Known, Arrow, Plaats) :-
    (   memberchk(glitter(Gold), Known)
    ->  part(answer(Gold, Plaats))
    ;   part(safe(N, Known, Cell))
    ->  visit(Cell, N, Known, Arrow, Plaats)
    ;   part(armed(Arrow)),
        part(target(N, Known, Cell))
    ->  grid:shoot(Cell),
        visit(Cell, N, Known, spent, Plaats)
    ;   part(stuck)
    ).

part(Goal) :-
    (   instead(Goal, Other)
    ->  call(Other)
    ;   call(Goal)
    ).

visit(Cell, N, Known, Arrow, Plaats) :-
    grid:query(Cell, Readings),
    append(Readings, Known, More),
    explore(N, More, Arrow, Plaats).

answer(Gold, Gold).
armed(ready).
stuck :- fail.

safe(N, Known, Cell) :-
    target(N, Known, Cell),
    ( memberchk(wumpus(_), Known) ; lacks(no_stench, Known, Cell) ).

target(N, Known, Cell) :-
    unqueried(N, Known, Cell),
    lacks(no_breeze, Known, Cell).

unqueried(N, Known, (R,C)) :-
    Last is N - 1,
    between(0, Last, R),
    between(0, Last, C),
    \+ memberchk(no_glitter((R,C)), Known).

lacks(Sign, Known, (R,C)) :-
    Reading =.. [Sign, (A,B)],
    member(Reading, Known),
    abs(A - R) + abs(B - C) =:= 1.
