:- module(test_counting, []).
:- use_module('../../prolog/wumpus/reason/counting').

chain(Length, Clauses) :-
    findall([Left, Right], (between(1, Length, Left), Right is Left + 1), Clauses).

:- begin_tests(counting).

test(two_clauses_that_share_a_variable) :-
    clause_marginals([[1, 2], [2, 3]], 0.2, 100, Marginals, _),
    memberchk(2-Middle, Marginals),
    abs(Middle - 0.2 / (0.2 + 0.8 * 0.2 * 0.2)) < 1.0e-12.

%   Deep inside a chain, the chance follows from the transfer matrix
%   [[p,q],[p,0]]: with L its largest eigenvalue, it is L^2 / (L^2 + pq).
test(a_long_chain_does_not_underflow) :-
    chain(2000, Clauses),
    clause_marginals(Clauses, 0.2, 4, Marginals, _),
    memberchk(1000-Middle, Marginals),
    L is (0.2 + sqrt(0.04 + 4 * 0.16)) / 2,
    abs(Middle - L * L / (L * L + 0.16)) < 1.0e-9.

test(gives_up_past_the_limit, fail) :-
    chain(3, Clauses),
    clause_marginals(Clauses, 0.2, 1, _, _).

:- end_tests(counting).
