:- module(board, [cell/2, beside/2]).

cell(N, (R,C)) :- Last is N - 1, between(0, Last, R), between(0, Last, C).

beside((A,B), (C,D)) :- 1 is abs(A - C) + abs(B - D).
