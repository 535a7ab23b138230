:- use_module("grid.pl").
:- use_module(library(assoc)).

% The map has the readings of each visited cell.
search(N, Gold) :-
    list_to_assoc([(0,0)-[no_breeze((0,0)), no_stench((0,0))]], Map),
    step(N, Map, 1, Gold).

step(N, Map, Arrows, Gold) :-
    frontier(N, Map, Frontier),
    include(calm(N, Map), Frontier, NoPit),
    (   include(fresh(N, Map), NoPit, [Cell|_])
    ->  Left = Arrows
    ;   Arrows > 0,
        NoPit = [Cell|_],
        grid:shoot(Cell),
        Left is Arrows - 1
    ),
    grid:query(Cell, Readings),
    (   memberchk(glitter(Cell), Readings)
    ->  Gold = Cell
    ;   put_assoc(Cell, Map, Readings, Map1),
        step(N, Map1, Left, Gold)
    ).

frontier(N, Map, Frontier) :-
    assoc_to_keys(Map, Visited),
    findall(Next,
            ( member(Cell, Visited),
              adjacent(N, Cell, Next),
              \+ get_assoc(Next, Map, _)
            ),
            Cells),
    sort(Cells, Frontier).

calm(N, Map, Cell) :-
    adjacent(N, Cell, Other),
    get_assoc(Other, Map, Readings),
    memberchk(no_breeze(_), Readings).

fresh(N, Map, Cell) :-
    adjacent(N, Cell, Other),
    get_assoc(Other, Map, Readings),
    memberchk(no_stench(_), Readings).

adjacent(N, (R,C), (R1,C1)) :-
    delta(DR, DC),
    R1 is R + DR,
    C1 is C + DC,
    R1 >= 0, R1 < N,
    C1 >= 0, C1 < N.

delta(-1, 0).
delta(1, 0).
delta(0, -1).
delta(0, 1).
