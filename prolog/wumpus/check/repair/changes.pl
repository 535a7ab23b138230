:- module(wumpus_repair_changes,
          [ change//3                   % ?Tier, -Key, ?Clause
          ]).
:- use_module(library(apply), [foldl/5]).
:- use_module(library(lists), [append/3, member/2, nextto/3, nth1/3, nth1/4, select/3]).
:- use_module(parts).

/** <module> Edits that change, move or drop what a clause has
*/

readings([breeze, no_breeze, stench, no_stench, glitter, no_glitter, wumpus]).

%   Names that are taken for each other.

relatives(Readings) :- readings(Readings).
relatives([<, =<, >, >=, =:=, =\=]).
relatives([=, is, ==, =:=, \=, \==]).
relatives([@<, @=<, @>, @>=, <]).
relatives([+, -, *]).
relatives([/, //, mod]).
relatives([true, false, fail]).
relatives([min, max]).
relatives([query, shoot]).
relatives([member, memberchk, ord_memberchk]).
relatives([findall, bagof, setof]).
relatives([assertz, assert, asserta, retract, retractall]).
relatives([append, union, intersection, subtract, delete, ord_union]).
relatives([ord_union, ord_intersection, ord_subtract, ord_add_element, ord_del_element]).
relatives([sort, msort, keysort, reverse, list_to_set, flatten]).
relatives([min_member, max_member, member]).
relatives([include, exclude, maplist]).
relatives([nth0, nth1]).
relatives([select, selectchk]).
relatives([b_setval, nb_setval]).
relatives([setarg, nb_setarg]).
relatives([assoc_to_keys, assoc_to_values, assoc_to_list]).
relatives([pairs_keys, pairs_values]).
relatives([min_assoc, max_assoc, gen_assoc, get_assoc]).

%!  change(?Tier, -Key, ?Clause)// is nondet.
%
%   The splices of one edit in Clause, as in edits.pl.

change(Tier, rename(Name, New), Clause) -->
    { part(Clause, _, Node),
      node_name(Node, Name, Arguments),
      length(Arguments, Arity),
      other_name(Tier, Clause, Node, Name/Arity, New),
      New \== Name
    },
    (   { New == is, Arguments = [Left, Right] }
    ->  put(between(Left, Right), " is ")
    ;   put(name(Node), New)
    ).
change(Tier, Key, Clause) -->
    { goal(Clause, _, Goal) },
    goal_change(Tier, Key, Clause, Goal).
change(Tier, Key, Clause) -->
    { part(Clause, Parent, Node),
      node_name(Parent, Name, _),
      \+ ( Name == (:-) ; Node == Parent ; is_control(Node) ; goal(Clause, _, Node) ),
      node_term(Node, Term),
      replacement(Tier, Clause, Name, Node, Term, New),
      member(Key, [put(Term, New), put(Term, New, Name)])
    },
    put(Node, New).
change(Tier, Key, Clause) -->
    { part(Clause, _, Node), \+ is_control(Node), node_name(Node, Name, Arguments) },
    arguments(Tier, How, Clause, Node, Name, Arguments),
    { length(Arguments, Arity), member(Key, [Name/Arity-How, Arity-How, any(How)]) }.

%   A variable is used as if it could be updated.

change(2, none, Clause) -->
    { goal(Clause, _, Goal),
      node_span(Goal, _, End),
      uses(Goal, Name, First),
      findall(Node, later_use(Clause, End, '$VAR'(Name), _, Node), Later),
      ( Nodes = Later ; select(_, Later, Nodes) ),
      Nodes \== [],
      fresh_name(Clause, Name, Fresh)
    },
    put_each([First|Nodes], Fresh).

%   A base case does not hand its result back.

change(3, none, Clause) -->
    { clause_at(Clause, _, Head, _),
      node_name(Head, _, Arguments),
      append(_, [Left|Others], Arguments),
      member(Right, Others),
      \+ ( member(Node, [Left, Right]), uses(Node, Name, _), \+ variable(Clause, Name, 1) ),
      fresh_name(Clause, 'Same', Fresh)
    },
    put_each([Left, Right], Fresh).

is_warned_of(Clause, Node) :-
    (   node_term(Node, '$VAR'(Name))
    ->  variable(Clause, Name, 1)
    ;   node_name(Node, Name, Arguments),
        length(Arguments, Arity),
        (   goal(Clause, _, Node)
        ->  \+ is_defined(Name, Arity)
        ;   once(( usual_arity(Name, Usual), Usual \== Arity ))
        )
    ).

usual_arity(Name, Arity) :-
    (   name_used(Name, Arity, Role), Role \== data
    ;   readings(Readings), memberchk(Name, [shoot|Readings]), Arity = 1
    ;   memberchk(Name, [query, search]), Arity = 2
    ).


                 /*******************************
                 *     NAMES AND ARGUMENTS      *
                 *******************************/

other_name(2, _, _, Name/_, New) :-
    relatives(Names),
    memberchk(Name, Names),
    member(New, Names).
other_name(3, _, Node, _, New) :-
    is_control(Node),
    member(New, [',', ' ;', ' ->']).
other_name(Tier, Clause, Node, Name/Arity, New) :-
    (   goal(Clause, _, Node),
        \+ is_defined(Name, Arity)
    ->  Tier = 1,
        functor(Goal, Name, Arity),
        (   findall(Found, dwim_predicate(wumpus_libraries:Goal, _:Found), Unordered),
            sort(Unordered, Near),
            member(Found, Near),
            functor(Found, New, Arity)
        ;   is_own(New, Arity)
        ;   memberchk(Name-New, [query-'grid:query', shoot-'grid:shoot', (=>)-(>=)])
        )
    ;   once(( is_own(Name, Arity) ; \+ is_defined(Name, Arity) )),
        (   name_used(New, Arity, data)
        ;   is_own(New, Count),                         % a closure lacks its last arguments
            ( goal(Clause, _, Node) -> Count == Arity ; Count >= Arity )
        ;   readings(Readings),
            member(Arity-Names, [1-[shoot|Readings], 2-[search, query]]),
            member(New, Names)
        ),
        once(( sub_atom(New, 0, 1, _, Initial), char_type(Initial, lower) )),
        (   dwim_match(Name, New), \+ name_used(Name, Arity, head)
        ->  Tier = 1
        ;   Tier is min(3, 2 + Arity)
        )
    ).

arguments(2, swap(First, Second), _, _, _, Arguments) -->
    { nth1(First, Arguments, Left), nth1(Second, Arguments, Right), First < Second },
    put(Left, Right), put(Right, Left).
arguments(2, unpair(Place), _, _, _, Arguments) -->
    { nth1(Place, Arguments, Pair), node_name(Pair, ',', [Left, Right]) },
    put(Pair, [Left, ", ", Right]).
arguments(2, notation(Middle), _, Node, Name, [Left, Right]) -->
    { memberchk(Name, [',', -, /, '[|]', '[...]']),
      member(Open-Middle-Close, ["("-","-")", ""-"-"-"", "["-"|"-"]", "["-", "-"]"])
    },
    put(Node, [Open, Left, Middle, Right, Close]).
arguments(2, open_tail, _, _, '[...]', Arguments) -->
    { append(_, [Last], Arguments) },
    put(after(Last), "|_").
arguments(3, move(From, To), _, _, Name, Arguments) -->
    { Name \== '[...]',
      nth1(From, Arguments, Moved, Others),
      nth1(To, Reordered, Moved, Others),
      abs(From - To) > 1
    },
    foldl(put, Arguments, Reordered).
arguments(Tier, How, Clause, Node, Name, Arguments) -->
    (   { is_warned_of(Clause, Node) }
    ->  { Tier = 1 }
    ;   { Tier = 3, memberchk(Name, ['[...]', '[|]', findall]) }
    ),
    other_arity(How, Clause, Arguments).

other_arity(How-Place, _, Arguments) -->
    { nextto(Left, Right, Arguments), nth1(Place, Arguments, Left) },
    (   { How = pair }, put(before(Left), "("), put(after(Right), ")")
    ;   { How = drop_first }, put(up_to(Left, Right), "")
    ;   { How = drop_second }, put(between(Left, Right), ""), put(Right, "")
    ).
other_arity(add(Place, Side, New), Clause, Arguments) -->
    { nth1(Place, Arguments, Argument), ( New = "_" ; simple_term(Clause, New) ) },
    (   { Side = after }, put(after(Argument), [", ", New])
    ;   { Side-Place = before-1 }, put(before(Argument), [New, ", "])
    ).


                 /*******************************
                 *         ONE SUBTERM          *
                 *******************************/

%   New replaces Node, which is Term and an argument of Parent.

replacement(1, Clause, _, _, '$VAR'(Name), Atom) :-
    variable(Clause, Name, 1),
    downcase_atom(Name, Atom).
replacement(2, _, Parent, _, Number, New) :-
    integer(Number),
    member(Sum, [Number - 1, Number + 1, -Number]),
    Other is Sum,
    ( Other < 0, memberchk(Parent, [+, -, *]) -> New = ["(", Other, ")"] ; New = Other ).
replacement(Tier, Clause, _, Node, Term, Name) :-
    variable(Clause, Name, Count),
    Term \== '$VAR'(Name),
    (   is_warned_of(Clause, Node)      -> Tier = 1
    ;   node_name(Node, _, [_|_])       -> Tier = 4
    ;   Count =:= 1                     -> Tier = 1
    ;   Term \= '$VAR'(_), \+ integer(Term) -> Tier = 3
    ;   Tier = 2
    ).
replacement(2, Clause, _, _, Number, [Name, " - 1"]) :-
    integer(Number),
    Number > 1,
    variable(Clause, Name, _).
replacement(2, _, _, Node, _, Inner) :-
    node_name(Node, _, Arguments),
    member(Inner, Arguments).
replacement(3, _, Parent, Node, _, New) :-
    memberchk(Parent, [is, <, =<, >, >=, =:=, =\=, +]),
    (   member(New, [[Node, " - 1"], [Node, " + 1"], ["abs(", Node, ")"], 0])
    ;   node_name(Node, max, [Left, Right]), New = [Left, " + ", Right]
    ).
replacement(3, Clause, _, Node, Term, [Node, "(", Name, ")"]) :-
    atom(Term),
    ( Name = '_' ; variable(Clause, Name, _) ).
replacement(3, Clause, _, Node, Term, New) :-
    (   Term = '$VAR'(Name)
    ->  kinds(_, Clause, Name, Kinds)
    ;   ( Term == [] ; Term = [_|_] )
    ->  Kinds = [list]
    ;   Kinds = [data]
    ),
    (   member(New, ["_", ["[", Node, "]"], ["[", Node, "|_]"], ["glitter(", Node, ")"]])
    ;   member(Kind-New, [int-0, int-1, list-"[]", list-"[(0,0)]"]), memberchk(Kind, Kinds)
    ;   once(( Kinds == [] ; memberchk(atom, Kinds) )), name_used(New, 0, data)
    ;   memberchk(list, Kinds), simple_term(Clause, First), New = ["[", First, "|", Node, "]"]
    ).


                 /*******************************
                 *           ONE GOAL           *
                 *******************************/

goal_change(2, drop(Term), Clause, Goal) -->
    { node_term(Goal, Term) },
    dropped(Clause, Goal).
goal_change(2, negate(Name), _, Goal) -->
    { node_name(Goal, Name, Arguments) },
    (   { memberchk(Name, [\+, not, once, ignore]), Arguments = [Inner] }
    ->  put(Goal, Inner)
    ;   put(before(Goal), "\\+ ")
    ).
goal_change(2, from_one, Clause, Goal) -->              % the board is counted from 1
    { node_name(Goal, Name, [Left, Right|_]), node_term(Right, Bound) },
    (   { memberchk(Name, [between, numlist]), node_term(Left, 1) }
    ->  { fresh_name(Clause, 'Last', Last) },
        put(before(Goal), [Last, " is ", Right, " - 1, "]), put(Left, 0), put(Right, Last)
    ;   { memberchk(Name-Bound, [(>=)-1, (>)-0]) }
    ->  put(Goal, [Left, " >= 0"])
    ;   { Name == (=<) },
        put(name(Goal), <)
    ).
goal_change(2, none, Clause, Goal) -->                  % the solutions are grouped, or not sorted
    { node_name(Goal, Name, [_, Inner, List]), memberchk(Name, [findall, bagof, setof]) },
    (   { setof(Local, is_local(Clause, Inner, Local), Locals),
          atomic_list_concat(Locals, ^, Quantified)
        },
        put(before(Inner), [Quantified, ^])
    ;   { fresh_name(Clause, 'Unsorted', Fresh) },
        put(name(Goal), findall), put(List, Fresh),
        put(after(Goal), [", sort(", Fresh, ", ", List, ")"])
    ).
goal_change(Tier, Key, Clause, Goal) -->
    { goal(Clause, Parent, Other),
      is_control(Parent),
      \+ within(Other, Goal),
      \+ within(Goal, Other)
    },
    two_goals(Tier, Key, Clause, Goal, Other).

two_goals(Tier, swap(Name, ItsName), Clause, Goal, Other) -->
    { precedes(Goal, Other),
      ( follows(Clause, Goal, Other) -> Tier = 2 ; Tier = 4 ),
      node_name(Goal, Name, _),
      node_name(Other, ItsName, _)
    },
    put(Goal, Other), put(Other, Goal).
two_goals(3, none, Clause, Goal, Other) -->             % brackets are missing
    { precedes(Goal, Other) },
    (   { node_name(Goal, \+, [Inner]) }, put(before(Inner), " (")
    ;   { once(( part(Clause, _, Or), node_name(Or, ;, _) )) }, put(before(Goal), "( ")
    ),
    put(after(Other), " )").
two_goals(3, none, Clause, Goal, Other) -->
    dropped(Clause, Goal),
    (   put(before(Other), [Goal, ", "])
    ;   { \+ follows(Clause, Other, _) }, put(after(Other), [", ", Goal])
    ).

is_local(Clause, Goal, Name) :-
    uses(Goal, Name, _),
    \+ ( later_use(Clause, 0, '$VAR'(Name), _, Node), \+ within(Node, Goal) ).

%   Next comes right after Goal in a conjunction.

follows(Clause, Goal, Next) :-
    goal(Clause, Parent, Goal),
    node_name(Parent, ',', [Goal, Rest]),
    ( node_name(Rest, ',', [First, _]) -> Next = First ; Next = Rest ).

dropped(Clause, Goal) -->
    (   { follows(Clause, Goal, Next) }
    ->  put(up_to(Goal, Next), "")
    ;   { goal(Clause, Parent, Goal), node_name(Parent, Name, [Before, Goal]), Name \== (->) }
    ->  put(between(Before, Goal), ""), put(Goal, "")
    ;   put(Goal, true)
    ).
