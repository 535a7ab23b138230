% Keeps what it knows in the database and never cleans up. It prints, imports nothing, takes the
% safe cells last first, and leaves choice points.
:- dynamic fact/1, visited/1, arrow_gone/0.

search(N, Plaats) :-
    maplist(note, [no_breeze((0,0)), no_stench((0,0))]),
    assertz(visited((0,0))),
    flag(searches, 0, 1),
    \+ nb_current(searched, _),
    nb_setval(searched, true),
    loop(N),
    fact(glitter(Plaats)).

loop(_) :-
    fact(glitter(_)).
loop(N) :-
    \+ fact(glitter(_)),
    once(step(N)),
    loop(N).

step(N) :-
    findall(Cell, (open_cell(N, Cell), clear(no_breeze, Cell), wumpus_free(Cell)), Safe),
    last(Safe, Cell),
    visit(Cell).
step(N) :-
    \+ arrow_gone,
    open_cell(N, Cell),
    clear(no_breeze, Cell),
    assertz(arrow_gone),
    format(user_error, "shooting at ~w~n", [Cell]),
    grid:shoot(Cell),
    visit(Cell).

visit(Cell) :-
    grid:query(Cell, Readings),
    print(Readings), nl,
    assertz(visited(Cell)),
    maplist(note, Readings).

note(Fact) :- assertz(fact(Fact)).

open_cell(N, (R,C)) :-
    M is N - 1, between(0, M, R), between(0, M, C), \+ visited((R,C)).

wumpus_free(Cell) :- fact(wumpus(_)) ; clear(no_stench, Cell).

clear(Sign, (R,C)) :-
    member(DR-DC, [0-1, 1-0, 0-(-1), -1-0]),
    R1 is R + DR, C1 is C + DC,
    Fact =.. [Sign, (R1,C1)],
    fact(Fact).
