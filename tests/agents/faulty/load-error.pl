% A bracket is missing.
search(N, Plaats) :-
    N > 0,
    grid:query((0,1), Readings,
    member(glitter(Plaats), Readings).
