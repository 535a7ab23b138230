:- use_module("grid.pl").
:- dynamic known/1.

/* A failure-driven loop. All that is known is in known/1. */
search(Size, Where) :-
    retractall(known(_)),
    remember([no_breeze((0,0)), no_stench((0,0)), no_glitter((0,0))]),
    sweep(Size),
    (   known(glitter(_))
    ->  true
    ;   setof(Cell, pit_free(Size, Cell), Targets),
        nth0(0, Targets, Target),
        grid:shoot(Target),
        probe(Target),
        sweep(Size)
    ),
    known(glitter(Where)).

sweep(Size) :-
    repeat,
    (   \+ known(glitter(_)),
        once(safe(Size, Cell))
    ->  probe(Cell),
        fail
    ;   !
    ).

probe(Cell) :-
    grid:query(Cell, Percepts),
    remember(Percepts).

remember(Percepts) :-
    forall(member(P, Percepts), assertz(known(P))).

safe(Size, Cell) :-
    pit_free(Size, Cell),
    touching(Size, Cell, Witness),
    known(no_stench(Witness)).

pit_free(Size, Cell) :-
    known(no_breeze(From)),
    touching(Size, From, Cell),
    \+ known(no_glitter(Cell)).

touching(Size, (Row,Col), (Row2,Col2)) :-
    (   Row2 is Row + 1, Col2 = Col
    ;   Row2 is Row - 1, Col2 = Col
    ;   Row2 = Row, Col2 is Col + 1
    ;   Row2 = Row, Col2 is Col - 1
    ),
    on_board(Size, Row2),
    on_board(Size, Col2).

on_board(Size, I) :- 0 =< I, I < Size.
