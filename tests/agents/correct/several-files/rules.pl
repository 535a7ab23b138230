:- use_module(lib/board).

next_cell(N, Seen, Need, Cell) :-
    cell(N, Cell),
    \+ memberchk(Cell-_, Seen),
    witness(Seen, Cell, no_breeze(_)),
    (   Need == no_pit
    ;   witness(Seen, Cell, no_stench(_))
    ;   member(_-Readings, Seen), memberchk(wumpus(_), Readings)
    ).

witness(Seen, Cell, Reading) :-
    member(Other-Readings, Seen),
    beside(Cell, Other),
    memberchk(Reading, Readings).
