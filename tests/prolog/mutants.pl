:- module(mutants,
          [ mutant/2                    % +Clauses, -Mutated
          ]).

/** <module> Every small change to a program
*/

%!  mutant(+Clauses, -Mutated) is nondet.
%
%   Mutated is Clauses with a clause dropped, or one change inside one.

mutant(Clauses, Mutated) :-
    select(_, Clauses, Mutated).
mutant(Clauses, Mutated) :-
    select(Clause, Clauses, Changed, Mutated),
    clause_mutant(Clause, Changed).

clause_mutant((Head :- Body), (Head :- Changed)) :-
    body_mutant(Body, Changed).
clause_mutant(Clause, Changed) :-
    term_variables(Clause, Variables),
    term_mutant(Variables, Clause, Changed).

body_mutant(Body, Changed) :-
    (   Body =.. [Control, Left, Right],
        memberchk(Control, [',', ;, ->])
    ->  (   body_mutant(Left, New),
            Changed =.. [Control, New, Right]
        ;   body_mutant(Right, New),
            Changed =.. [Control, Left, New]
        ;   Control == (','),
            Right = (Second, Rest),
            Changed = (Second, Left, Rest)
        ;   Control == (->),
            Changed = (Left, Right)
        )
    ;   member(Changed, [true, fail, \+ Body])
    ).

term_mutant(Variables, Term, Changed) :-
    (   var(Term)
    ->  member(Changed, Variables),
        Changed \== Term
    ;   replacement(Term, Changed)
    ;   compound(Term),
        Term =.. [Name|Arguments],
        select(Argument, Arguments, New, NewArguments),
        term_mutant(Variables, Argument, New),
        Changed =.. [Name|NewArguments]
    ).

replacement(Number, Other) :-
    integer(Number),
    ( Other is Number + 1 ; Other is Number - 1 ).
replacement(Term, Other) :-
    callable(Term),
    Term =.. [Name|Arguments],
    member(Group, [ [+, -], [==, \==], [ready, spent], [no_pit, no_wumpus],
                    [no_breeze, breeze, no_stench, stench, glitter, no_glitter, wumpus]
                  ]),
    select(Name, Group, Others),
    member(OtherName, Others),
    Other =.. [OtherName|Arguments].
