:- module(wumpus_repair_parts,
          [ take_apart/1,               % +Program
            watch_values/2,             % -Splices, :Goal
            source/1,                   % -Text
            clause_at/4,                % ?Clause, ?Root, ?Head, ?End
            part/3,                     % ?Clause, ?Parent, ?Node
            goal/3,                     % ?Clause, ?Parent, ?Node
            variable/3,                 % ?Clause, ?Name, ?Count
            name_used/3,                % ?Name, ?Arity, ?Role
            value/4,                    % ?Site, ?Clause, ?Name, ?Kind
            is_own/2,                   % ?Name, ?Arity
            is_defined/2,               % +Name, +Arity
            kinds/4,                    % ?Site, +Clause, +Name, -Kinds
            simple_term/2,              % +Clause, -Text
            fresh_name/3,               % +Clause, +Stem, -Name
            later_use/5,                % +Clause, +From, +Term, ?Parent, -Node
            node_term/2,                % +Node, -Term
            node_name/3,                % +Node, ?Name, ?Arguments
            node_span/3,                % +Node, -From, -To
            within/2,                   % -Node, +Outer
            uses/3,                     % +Outer, ?Name, -Node
            precedes/2,                 % +Node, +Other
            is_control/1,               % +Node
            put//2,                     % +Where, +What
            put_each//2                 % +Nodes, +What
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [maplist/2, maplist/3, maplist/4]).
:- use_module(library(lists), [append/2, member/2, nth1/3]).

/** <module> The program that is being edited, as facts

A *node* is a term with its place in the text, where a variable is
'$VAR'(Name). A *site* is in(From) or out(From), around the goal that starts
there.
*/

%!  source(-Text) is det.
%!  clause_at(?Clause, ?Root, ?Head, ?End) is nondet.
%!  part(?Clause, ?Parent, ?Node) is nondet.
%!  goal(?Clause, ?Parent, ?Node) is nondet.
%!  variable(?Clause, ?Name, ?Count) is nondet.
%!  name_used(?Name, ?Arity, ?Role) is nondet.
%!  value(?Site, ?Clause, ?Name, ?Kind) is nondet.
%
%   Clause is a number, and ends at End. A directive's Head is `none`. A goal
%   is no control construct, and comes after those inside it. Role is `head`,
%   `goal`, `fact` for what is asserted, or `data`. At Site, the variable
%   Name had a value of Kind: `int`, `atom`, `list` or Name/Arity.

:- dynamic source/1, clause_at/4, part/3, goal/3, variable/3, name_used/3, value/4.

%!  take_apart(+Program) is det.
%
%   Make Program the one that these facts are about.

take_apart(program(Text, Pieces)) :-
    maplist(retractall, [ source(_), clause_at(_, _, _, _), part(_, _, _), goal(_, _, _),
                          variable(_, _, _), name_used(_, _, _), value(_, _, _, _)
                        ]),
    assertz(source(Text)),
    forall(nth1(Clause, Pieces, piece(_, End, term(Term, Names, Positions))),
           ( maplist(name_variable, Names),
             term_variables(Term, Anonymous),
             maplist(=('$VAR'('_')), Anonymous),
             node(Term, Positions, Root),
             add_clause(Clause, Root, End, Names)
           )),
    findall(name_used(Name, Arity, Role), role(Name, Arity, Role), Uses),
    sort(Uses, Distinct),
    maplist(assertz, Distinct).

name_variable(Name = '$VAR'(Name)).

add_clause(Clause, Root, End, Names) :-
    (   node_name(Root, :-, [_])
    ->  Head = none
    ;   ( node_name(Root, :-, [Head, _]) ; node_name(Root, -->, [Head, _]) ; Head = Root )
    ->  true
    ),
    assertz(clause_at(Clause, Root, Head, End)),
    forall(( Parent-Node = Root-Root, Head == Root
           ; within(Parent, Root), node_name(Parent, _, Nodes), member(Node, Nodes)
           ),
           assertz(part(Clause, Parent, Node))),
    forall(( (   node_name(Root, :-, [_, Body])
             ;   node_name(Root, -->, _), within(Braces, Root), node_name(Braces, {}, [Body])
             ),
             body_goal(Root, Body, Parent, Goal)
           ),
           assertz(goal(Clause, Parent, Goal))),
    forall(member(Name = Variable, Names),
           ( aggregate_all(count, ( part(Clause, _, Node), node_term(Node, Variable) ), Count),
             assertz(variable(Clause, Name, Count))
           )).

node(Term, parentheses_term_position(From, To, Inner), Node) =>
    Node = node(Term, From, To, Name, Nodes),
    node(Term, Inner, node(_, _, _, Name, Nodes)).
node(Term, Position, Node) =>
    arg(1, Position, From),
    arg(2, Position, To),
    Node = node(Term, From, To, Name, Nodes),
    (   Position = term_position(_, _, Start, End, Positions)
    ->  compound_name_arguments(Term, Functor, Arguments),
        Name = name(Functor, Start-End)
    ;   Position = brace_term_position(_, _, Inner)
    ->  Term = {Goal},
        Positions-Arguments-Name = [Inner]-[Goal]-name({}, none)
    ;   Position = list_position(_, _, Elements, Tail)
    ->  list_parts(Elements, Tail, Term, Positions, Arguments),
        ( Tail == none -> Name = name('[...]', none) ; Name = name('[|]', none) )
    ;   Positions-Arguments = []-[],
        ( atom(Term) -> Name = name(Term, From-To) ; Name = none )
    ),
    maplist(node, Arguments, Positions, Nodes).

list_parts([], Tail, Rest, Positions, Terms) :-
    ( Tail == none -> Positions-Terms = []-[] ; Positions-Terms = [Tail]-[Rest] ).
list_parts([Position|Elements], Tail, [Term|Rest], [Position|Positions], [Term|Terms]) :-
    list_parts(Elements, Tail, Rest, Positions, Terms).

body_goal(Above, Node, Parent, Goal) :-
    (   control_sides(Node, Sides)
    ->  member(Side, Sides),
        body_goal(Node, Side, Parent, Goal)
    ;   node_name(Node, ^, [_, Inner])
    ->  body_goal(Node, Inner, Parent, Goal)
    ;   node_name(Node, Name, Arguments),
        length(Arguments, Arity),
        memberchk(Name/Arity-Places,
                  [ (\+)/1-[1], not/1-[1], once/1-[1], ignore/1-[1], forall/2-[1,2], findall/3-[2],
                    setof/3-[2], bagof/3-[2], aggregate_all/3-[2], catch/3-[1]
                  ]),
        member(Place, Places),
        nth1(Place, Arguments, Inner),
        body_goal(Node, Inner, Parent, Goal)
    ;   Parent-Goal = Above-Node
    ).

role(Name, Arity, Role) :-
    part(Clause, Parent, Node),
    Node = node(_, _, _, name(Name, _-_), Arguments),
    length(Arguments, Count),
    (   clause_at(Clause, Root, Node, _)
    ->  Role = head,
        ( node_name(Root, -->, _) -> Arity is Count + 2 ; Arity = Count )
    ;   node_name(Parent, /, [Node, Number]),
        clause_at(Clause, _, none, _)
    ->  Role = fact,
        node_term(Number, Arity),
        integer(Arity)
    ;   Arity = Count,
        (   node_name(Parent, Change, [_]),
            memberchk(Change, [assert, asserta, assertz, retract, retractall])
        ->  Role = fact
        ;   goal(Clause, _, Node)
        ->  Role = goal
        ;   Role = data
        )
    ).

%!  is_own(?Name, ?Arity) is nondet.
%!  is_defined(+Name, +Arity) is semidet.
%!  kinds(?Site, +Clause, +Name, -Kinds) is det.
%!  simple_term(+Clause, -Text) is multi.
%!  fresh_name(+Clause, +Stem, -Name) is det.
%!  later_use(+Clause, +From, +Term, ?Parent, -Node) is nondet.
%
%   Node is Term, starts at From or later, and is an argument of the name Parent.

is_own(Name, Arity) :-
    member(Role, [head, fact]),
    name_used(Name, Arity, Role).

is_defined(Name, Arity) :-
    functor(Goal, Name, Arity),
    once(( is_own(Name, Arity)
         ; member(Module, [wumpus_libraries, grid]), predicate_property(Module:Goal, defined)
         )).

kinds(Site, Clause, Name, Kinds) :-
    findall(Kind, ( Name \== '_', value(Site, Clause, Name, Kind) ), All),
    sort(All, Kinds).

simple_term(Clause, Text) :-
    ( variable(Clause, Text, _) ; name_used(Text, 0, data) ; member(Text, ["[]", "(0,0)"]) ).

fresh_name(Clause, Stem, Name) :-
    ( Name = Stem ; between(1, inf, Number), atom_concat(Stem, Number, Name) ),
    \+ variable(Clause, Name, _),
    !.

later_use(Clause, From, Term, Parent, Node) :-
    Node = node(Term, At, _, _, _),
    part(Clause, Above, Node),
    At >= From,
    node_name(Above, Parent, _).

%!  node_term(+Node, -Term) is det.
%!  node_name(+Node, ?Name, ?Arguments) is semidet.
%!  node_span(+Node, -From, -To) is det.
%!  within(-Node, +Outer) is multi.
%!  uses(+Outer, ?Name, -Node) is nondet.
%!  precedes(+Node, +Other) is semidet.
%!  is_control(+Node) is semidet.
%
%   A list is called '[|]' if its last argument is a tail, and else '[...]'.
%   Outer uses the variable Name at Node.

node_term(node(Term, _, _, _, _), Term).

node_name(node(_, _, _, name(Name, _), Arguments), Name, Arguments).

node_span(node(_, From, To, _, _), From, To).

within(Node, Outer) :-
    ( Node = Outer ; node_name(Outer, _, Nodes), member(Inner, Nodes), within(Node, Inner) ).

uses(Outer, Name, Node) :-
    within(Node, Outer),
    node_term(Node, '$VAR'(Name)),
    Name \== '_'.

precedes(node(_, _, End, _, _), node(_, Start, _, _, _)) :-
    End =< Start.

is_control(Node) :-
    control_sides(Node, [Left, _]),
    ( goal(_, Node, Left) -> true ; is_control(Left) ).

control_sides(Node, Sides) :-
    Sides = [_, _],
    node_name(Node, Name, Sides),
    memberchk(Name, [',', ;, ->, *->]).

%!  put(+Where, +What)// is semidet.
%!  put_each(+Nodes, +What)// is det.
%
%   A splice. Where is a node, From-To, or before/1, after/1 or name/1 of a
%   node, or between/2 or up_to/2 of two. What is a node, a text, or a list
%   of those.

put(Where, What) -->
    { span(Where, From, To),
      ( is_list(What), What \== [] -> Parts = What ; Parts = [What] ),
      maplist(part_text, Parts, Texts),
      atomics_to_string(Texts, Text)
    },
    [From-To-Text].

put_each([], _) --> [].
put_each([Node|Nodes], What) --> put(Node, What), put_each(Nodes, What).

span(From-To, From, To).
span(node(_, From, To, _, _), From, To).
span(before(Node), From, From) :- node_span(Node, From, _).
span(after(Node), To, To) :- node_span(Node, _, To).
span(name(node(_, _, _, name(_, From-To), _)), From, To).
span(up_to(Left, Right), From, To) :- node_span(Left, From, _), node_span(Right, To, _).
span(between(Left, Right), From, To) :- node_span(Left, _, From), node_span(Right, To, _).

part_text(Part, Text) :-
    (   Part = node(_, From, To, _, _)
    ->  source(All),
        Length is To - From,
        sub_string(All, From, Length, _, Text)
    ;   Text = Part
    ).


                 /*******************************
                 *            VALUES            *
                 *******************************/

%!  watch_values(-Splices, :Goal) is det.
%
%   Run Goal, which plays the program with Splices. These report each site
%   that is reached, with the values there, and that is added to value/4.

:- meta_predicate watch_values(-, 0).
:- public passing/3.

watch_values(Splices, Goal) :-
    findall(Own, ( goal(Clause, _, Node), phrase(watched(Clause, Node), Own) ), Each),
    append(Each, All),
    sort([1,1], @=<, All, Splices),
    trie_new(Seen),
    nb_setval(wumpus_values, Seen),
    ignore(Goal),
    findall(Value, trie_gen(Seen, Value), Values),
    sort(Values, Ordered),
    maplist(assertz, Ordered).

watched(Clause, Goal) -->
    { node_span(Goal, From, _),
      findall(Name-'$VAR'(Name), variable(Clause, Name, _), Pairs),
      format(string(Rest), "~d, ~W", [Clause, Pairs, [quoted(true), numbervars(true)]]),
      Call = "wumpus_repair_parts:passing("
    },
    put(before(Goal), [" (", Call, "in(", From, "), ", Rest, "), "]),
    put(after(Goal), [", ", Call, "out(", From, "), ", Rest, "))"]),
    (   { node_name(Goal, Name, [Template, Inner, _]), memberchk(Name, [setof, bagof]) }
    ->  put(between(Template, Inner), [", (", Rest, ")^ "])     % or it would group by these
    ;   []
    ).

passing(Site, Clause, Pairs) :-
    nb_getval(wumpus_values, Seen),
    forall(( member(Name-Value, ['_'-reached|Pairs]), nonvar(Value), kind(Value, Kind) ),
           ignore(trie_insert(Seen, value(Site, Clause, Name, Kind)))).

kind(Value, Kind) :-
    (   number(Value) -> Kind = int
    ;   ( Value == [] ; Value = [_|_] ) -> Kind = list
    ;   atomic(Value) -> Kind = atom
    ;   compound_name_arity(Value, Name, Arity), Kind = Name/Arity
    ).
