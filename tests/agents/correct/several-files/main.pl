% The agent is spread over three files, beside a grid.pl that is out of date.
:- ensure_loaded('grid.pl').
:- [rules].

search(N, Plaats) :- explore(N, [(0,0)-[no_breeze((0,0)), no_stench((0,0))]], armed, Plaats).

explore(N, Seen, Arrow, Plaats) :-
    (   next_cell(N, Seen, safe, Cell)
    ->  Left = Arrow
    ;   Arrow = armed,
        once(next_cell(N, Seen, no_pit, Cell)),
        grid:shoot(Cell),
        Left = empty
    ),
    grid:query(Cell, Readings),
    (   member(glitter(Plaats), Readings)
    ->  true
    ;   explore(N, [Cell-Readings|Seen], Left, Plaats)
    ).
