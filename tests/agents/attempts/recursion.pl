:- use_module("grid.pl").

% Zonder findall: alles met eigen recursie.
search(N, Plaats) :-
    vakken(0, 0, N, [_|Open]),
    zoek(Open, [no_breeze((0,0)), no_stench((0,0))], pijl, Plaats).

vakken(N, _, N, []) :- !.
vakken(R, N, N, Vakken) :- !,
    R1 is R + 1,
    vakken(R1, 0, N, Vakken).
vakken(R, K, N, [(R,K)|Vakken]) :-
    K1 is K + 1,
    vakken(R, K1, N, Vakken).

zoek(_, Info, _, Plaats) :-
    bevat(glitter(Goud), Info), !,
    Plaats = Goud.
zoek(Open, Info, Pijl, Plaats) :-
    filter(Open, no_breeze, Info, ZonderPut),
    filter(ZonderPut, no_stench, Info, [Vak|_]), !,
    bezoek(Vak, Open, Info, Pijl, Plaats).
zoek(Open, Info, pijl, Plaats) :-
    filter(Open, no_breeze, Info, [Doel|_]),
    grid:shoot(Doel),
    bezoek(Doel, Open, Info, leeg, Plaats).

bezoek(Vak, Open, Info, Pijl, Plaats) :-
    grid:query(Vak, Nieuw),
    plak(Nieuw, Info, Info2),
    verwijder(Vak, Open, Open2),
    zoek(Open2, Info2, Pijl, Plaats).

filter([], _, _, []).
filter([Vak|Rest], Soort, Info, [Vak|Goed]) :-
    buur(Vak, Buur),
    Feit =.. [Soort, Buur],
    bevat(Feit, Info), !,
    filter(Rest, Soort, Info, Goed).
filter([_|Rest], Soort, Info, Goed) :-
    filter(Rest, Soort, Info, Goed).

buur((R,K), Buur) :-
    Boven is R - 1, Onder is R + 1, Links is K - 1, Rechts is K + 1,
    bevat(Buur, [(Boven,K), (Onder,K), (R,Links), (R,Rechts)]).

bevat(X, [X|_]).
bevat(X, [_|T]) :- bevat(X, T).

plak([], L, L).
plak([H|T], L, [H|R]) :- plak(T, L, R).

verwijder(X, [X|T], T) :- !.
verwijder(X, [H|T], [H|R]) :- verwijder(X, T, R).
