:- module(wumpus_gamble, [best_gamble/3]).
:- use_module(knowledge).
:- use_module(odds).
best_gamble(K, P, query(I)) :-
    findall(I, (board_index(K, I), \+ measured(K, I)), Is),
    prior(K, P, Prior), cells_odds(K, Prior, Is, Pairs),
    findall(Risk-I, (member(I-odds(A,B,_), Pairs), Risk is 1-(1-A)*(1-B), Risk < 1), Rs),
    keysort(Rs, [_-I|_]).
