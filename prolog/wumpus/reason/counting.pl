:- module(wumpus_counting,
          [ clause_marginals/5          % +Clauses, +P, +MaxStates, -Marginals, -LogChance
          ]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(assoc),
              [ assoc_to_keys/2, empty_assoc/1, get_assoc/3, list_to_assoc/2,
                ord_list_to_assoc/2, put_assoc/4
              ]).
:- use_module(library(lists), [append/3, member/2, nth0/3, sum_list/2]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_values/2]).
:- set_prolog_flag(optimise, true).

/** <module> Exact probabilities under "at least one of these" clauses

Each variable is true with probability P, independently, and each clause
is a list of variables of which at least one is true.

The variables are decided one at a time. All that the past passes to the
future is which of the clauses begun are not yet satisfied: that set, as
a bit mask, is a state. A forward pass weighs the ways into each state, a
backward pass the ways on from it, and their product gives every marginal.
The work grows with the number of clauses open at once, not with 2^n.
*/

%!  clause_marginals(+Clauses, +P, +MaxStates, -Marginals, -LogChance) is semidet.
%
%   Marginals has Variable-Probability for each variable, given that all
%   Clauses hold, and LogChance is the logarithm of the chance that they do.
%   Fails if some point of the count has more than MaxStates states.

clause_marginals(Clauses, P, MaxStates, Marginals, LogChance) :-
    decisions(Clauses, Decisions),
    count(Decisions, [0-1.0], P, MaxStates, _, Marginals, LogChance).

count([], _, _, _, Onward, [], 0.0) :-
    list_to_assoc([0-1.0], Onward).
count([Decision|Decisions], Layer, P, MaxStates, Onward, [Variable-Chance|Marginals], Log) :-
    Decision = decision(Variable, _, _, _),
    forward(Layer, Decision, P, Arrivals),
    keysort(Arrivals, Sorted),
    merge_states(Sorted, Merged),
    length(Merged, States),
    States =< MaxStates,
    normalised(Merged, NextLayer, Kept),
    count(Decisions, NextLayer, P, MaxStates, NextOnward, Marginals, LaterLog),
    Log is log(Kept) + LaterLog,
    backward(Layer, Decision, P, NextOnward, Pairs, 0.0, True, 0.0, All),
    Chance is True / All,
    normalised(Pairs, Scaled, _),
    ord_list_to_assoc(Scaled, Onward).

%   IfFalse is `none` when that would leave a clause unsatisfied for good.
%   Masks may pass 64 bits, where \/1 is wrong in a Prolog built without GMP.

successors(decision(_, Holds, Opens, Closes), State, IfTrue, IfFalse) :-
    Open is State \/ Opens,
    IfTrue is Open xor (Open /\ Holds),
    (   Open /\ Closes =:= 0
    ->  IfFalse = Open
    ;   IfFalse = none
    ).

forward([], _, _, []).
forward([State-Weight|Layer], Decision, P, [IfTrue-TrueWeight|Arrivals0]) :-
    successors(Decision, State, IfTrue, IfFalse),
    TrueWeight is Weight * P,
    (   IfFalse == none
    ->  Arrivals0 = Arrivals
    ;   FalseWeight is Weight * (1 - P),
        Arrivals0 = [IfFalse-FalseWeight|Arrivals]
    ),
    forward(Layer, Decision, P, Arrivals).

backward([], _, _, _, [], True, True, All, All).
backward([State-Weight|Layer], Decision, P, Onward, [State-Ways|Pairs],
         True0, True, All0, All) :-
    successors(Decision, State, IfTrue, IfFalse),
    get_assoc(IfTrue, Onward, AfterTrue),
    (   IfFalse == none
    ->  AfterFalse = 0.0
    ;   get_assoc(IfFalse, Onward, AfterFalse)
    ),
    Ways is P * AfterTrue + (1 - P) * AfterFalse,
    True1 is True0 + Weight * P * AfterTrue,
    All1 is All0 + Weight * Ways,
    backward(Layer, Decision, P, Onward, Pairs, True1, True, All1, All).

merge_states([], []).
merge_states([State-Weight|Pairs], Merged) :-
    (   Pairs = [State-More|Rest]
    ->  Sum is Weight + More,
        merge_states([State-Sum|Rest], Merged)
    ;   Merged = [State-Weight|Others],
        merge_states(Pairs, Others)
    ).

%   Only ratios within a layer matter; unscaled, a long frontier underflows.

normalised(Pairs, Scaled, Total) :-
    pairs_values(Pairs, Weights),
    sum_list(Weights, Total),
    maplist(divided_by(Total), Pairs, Scaled).

divided_by(Total, State-Weight, State-Share) :-
    Share is Weight / Total.


                 /*******************************
                 *     THE ORDER OF DECIDING    *
                 *******************************/

%   Decisions has decision(Variable, Holds, Opens, Closes) for each
%   variable: the masks of the clauses that hold it, that it is the first
%   of, and that it is the last of. Each next variable is the one that
%   leaves the fewest clauses open.

decisions(Clauses, Decisions) :-
    findall(Variable-(Bit-Clause),
            ( nth0(Position, Clauses, Clause),
              Bit is 1 << Position,
              member(Variable, Clause)
            ),
            Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    ord_list_to_assoc(Groups, ClausesOf),
    assoc_to_keys(ClausesOf, Variables),
    empty_assoc(Decided),
    decide([], Variables, ClausesOf, Decided, 0, Decisions).

%   With no candidate left, a part is done, and the next of Variables begins another.

decide([], Variables, ClausesOf, Decided, Begun, Decisions) :-
    (   append(_, [First|Later], Variables),
        \+ get_assoc(First, Decided, _)
    ->  decide([First], Later, ClausesOf, Decided, Begun, Decisions)
    ;   Decisions = []
    ).
decide([Candidate|Candidates], Variables, ClausesOf, Decided0, Begun0, [Decision|Decisions]) :-
    maplist(ranked_decision(ClausesOf, Decided0, Begun0), [Candidate|Candidates], Ranked),
    keysort(Ranked, [_-Decision|_]),
    Decision = decision(Variable, Holds, _, _),
    put_assoc(Variable, Decided0, true, Decided),
    Begun is Begun0 \/ Holds,
    get_assoc(Variable, ClausesOf, Own),
    findall(Other,
            ( (   member(Other, Candidates)
              ;   Other = Candidate
              ;   member(_-Clause, Own),
                  member(Other, Clause)
              ),
              \+ get_assoc(Other, Decided, _)
            ),
            Others),
    sort(Others, Next),
    decide(Next, Variables, ClausesOf, Decided, Begun, Decisions).

ranked_decision(ClausesOf, Decided, Begun, Variable,
                Growth-decision(Variable, Holds, Opens, Closes)) :-
    get_assoc(Variable, ClausesOf, Own),
    foldl(add_clause(Variable, Decided), Own, 0-0, Holds-Closes),
    Opens is Holds xor (Holds /\ Begun),
    Growth is popcount(Opens) - popcount(Closes).

add_clause(Variable, Decided, Bit-Clause, Holds0-Closes0, Holds-Closes) :-
    Holds is Holds0 \/ Bit,
    (   member(Other, Clause),
        Other \== Variable,
        \+ get_assoc(Other, Decided, _)
    ->  Closes = Closes0
    ;   Closes is Closes0 \/ Bit
    ).
