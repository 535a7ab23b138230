:- use_module("grid.pl").

% toestand(Bezocht, GeenPut, GeenWumpus, Pijl), met geordende verzamelingen
search(N, Plaats) :-
    buren(N, (0,0), Start),
    lus(N, toestand([(0,0)], Start, Start, ja), Plaats).

lus(N, Toestand, Plaats) :-
    kies(Toestand, Vak, Toestand1),
    grid:query(Vak, Metingen),
    verder(Metingen, Vak, N, Toestand1, Plaats).

verder(Metingen, Vak, _, _, Plaats) :-
    member(glitter(_), Metingen), !,
    Plaats = Vak.
verder(Metingen, Vak, N, toestand(B, P, W, Pijl), Plaats) :-
    ord_add_element(B, Vak, B1),
    foldl(verwerk(N), Metingen, P-W, P1-W1),
    lus(N, toestand(B1, P1, W1, Pijl), Plaats).

kies(toestand(B, P, W, Pijl), Vak, toestand(B, P, W, Pijl)) :-
    ord_intersection(P, W, Veilig),
    ord_subtract(Veilig, B, [Vak|_]), !.
kies(toestand(B, P, W, ja), Vak, toestand(B, P, W, nee)) :-
    ord_subtract(P, B, [Vak|_]),
    grid:shoot(Vak).

verwerk(N, no_breeze(Vak), P-W, P1-W) :- !,
    buren(N, Vak, Buren),
    ord_union(P, Buren, P1).
verwerk(N, no_stench(Vak), P-W, P-W1) :- !,
    buren(N, Vak, Buren),
    ord_union(W, Buren, W1).
verwerk(_, _, Kennis, Kennis).

buren(N, Vak, Buren) :-
    setof(Buur, buur(N, Vak, Buur), Buren).

buur(N, (R,K), (R2,K2)) :-
    Max is N - 1,
    between(0, Max, R2),
    between(0, Max, K2),
    1 =:= abs(R - R2) + abs(K - K2).
