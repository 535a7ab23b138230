:- module(wumpus_repair_additions,
          [ addition//3                 % ?Tier, -Key, ?Clause
          ]).
:- use_module(library(apply), [foldl/5, maplist/2, maplist/3]).
:- use_module(library(lists),
              [append/3, last/2, member/2, nth1/3, nth1/4, same_length/2, select/3]).
:- use_module(library(solution_sequences), [distinct/2, limit/2]).
:- use_module(library(terms), [mapsubterms/3]).
:- use_module(parts).

/** <module> Edits that add a goal, a clause or a directive

A *pattern* is the text of a goal with @ for each open argument, and a list of
what may stand there: Name-Kinds, where Name is tried first, and no Kinds
means any. The kind `new` takes only a variable that has no value.
*/

%   Goals that agents forget, besides those that the program has elsewhere.

usual("\\+ member(@, @)", [[], [list]]).
usual("\\+ member(no_glitter(@), @)", [[], [list]]).
usual("\\+ get_assoc(@, @, _)", [[], [t/5]]).
usual("@ >= 0", [[int]]).
usual("@ > 0", [[int]]).
usual("@ < @", [[int], [int]]).
usual("@ \\== (0,0)", [[(',')/2]]).
usual("@ \\== []", [[list]]).
usual("@ = @", [[new], []]).
usual("grid:shoot(@)", [[]]).
usual("grid:query(@, @)", [[], [new]]).
usual("append(@, @, @)", [[list], [list], [new]]).
usual("sort(@, @)", [[list], [new]]).

%   Goals that make a new value from one of this kind. It is `old` there.

derivation(int, [new, " is ", old, " - 1"]).
derivation(int, [new, " is ", old, " + 1"]).
derivation(list, ["sort(", old, ", ", new, ")"]).
derivation(list, ["reverse(", old, ", ", new, ")"]).
derivation(list, ["append(", other, ", ", old, ", ", new, ")"]).
derivation(list, ["append(", old, ", ", other, ", ", new, ")"]).
derivation(list, ["subtract(", old, ", ", other, ", ", new, ")"]).
derivation(list, ["delete(", old, ", ", other, ", ", new, ")"]).
derivation(list, ["ord_add_element(", old, ", ", other, ", ", new, ")"]).
derivation(t/5, ["put_assoc(", other, ", ", old, ", true, ", new, ")"]).

%!  addition(?Tier, -Key, ?Clause)// is nondet.
%
%   The splices of one edit in Clause, as in edits.pl.

addition(1, dynamic, Clause) -->
    { once(( clause_at(Clause, Root, Head, _), Head \== none )),
      distinct(Name/Arity,
               ( name_used(Name, Arity, fact)
               ; name_used(Name, Arity, goal), \+ is_defined(Name, Arity)
               )),
      \+ ( clause_at(_, Directive, none, _), within(Node, Directive), node_term(Node, Name/Arity) ),
      format(string(Text), ":- dynamic ~q/~d.~n", [Name, Arity])
    },
    put(before(Root), Text).
addition(1, none, 1) -->
    { name_used(query, 2, goal), clause_at(1, Root, _, _) },
    put(before(Root), ":- use_module(\"grid.pl\").\n").
addition(2, cut, Clause) -->
    { goal(Clause, Parent, Goal) },
    beside(after, Parent, Goal, "!").
addition(2, cut(Name), Clause) -->
    { clause_at(Clause, Root, Head, _), node_name(Head, Name, _) },
    (   { Root == Head }
    ->  put(after(Head), " :- !")
    ;   { node_name(Root, :-, [_, Body]) },
        put(before(Body), "!, ")
    ).
addition(2, else, Clause) -->
    { part(Clause, Parent, Node),
      node_name(Node, ->, [_, Then]),
      \+ node_name(Parent, ;, [Node, _]),
      (   Else = [true]
      ;   distinct(Name, uses(Then, Name, _)),
          simple_term(Clause, Other),
          (   Else = [Name, " = ", Other]
          ;   node_name(Then, =, [_, List]), Else = [Name, " = [", Other, "|", List, "]"]
          )
      )
    },
    put(after(Then), [" ; "|Else]).
addition(3, none, Clause) -->                           % a base case, or one for all the rest
    { clause_at(Clause, _, Head, End),
      node_name(Head, Name, Nodes),
      \+ ( clause_at(Later, _, Sibling, _), Later > Clause, node_name(Sibling, Name, _) ),
      same_length(Nodes, Arguments),
      ( true ; member([], Arguments) ),
      Same = '$VAR'('Same'),
      ( true ; member([], Arguments) ; append(_, [Same|Rest], Arguments), member(Same, Rest) ),
      term_variables(Arguments, Open),
      maplist(=('$VAR'('_')), Open),
      written_call(Name, Arguments, Text)
    },
    put(End-End, ["\n", Text, "."]).
addition(3, none, Clause) -->                           % a clause that skips an element
    { clause_at(Clause, _, Head, End),
      node_name(Head, Name, Nodes),
      nth1(Place, Nodes, List),
      node_name(List, '[|]', _),
      findall('$VAR'(Number), ( nth1(Number, Nodes, _), Number \== Place ), Others),
      nth1(Place, Long, ['$VAR'('_')|'$VAR'('Rest')], Others),
      nth1(Place, Short, '$VAR'('Rest'), Others),
      maplist(written_call(Name), [Long, Short], [Left, Right])
    },
    put(End-End, ["\n", Left, " :- ", Right, "."]).
addition(Tier, Key, Clause) -->                         % a value must be worked out first
    { goal(Clause, Parent, Goal),
      node_span(Goal, From, _),
      within(Outer, Goal),
      node_name(Outer, Name, Arguments),
      member(Node, Arguments),
      \+ ( goal(Clause, _, Inner), Inner \== Goal, within(Inner, Goal), within(Node, Inner) ),
      derived(Tier, Clause, in(From), Node, Fresh, Parts, Key),
      node_term(Node, Term),
      findall(Same, later_use(Clause, From, Term, Name, Same), Alike),
      ( Nodes = [Node] ; Alike = [_, _|_], Nodes = Alike )
    },
    beside(before, Parent, Goal, Parts),
    put_each(Nodes, Fresh).
addition(4, none, Clause) -->
    { findall(Pattern-Slots, pattern(Pattern, Slots), All),
      sort(All, Patterns),
      goal(Clause, Parent, Goal),
      site(Clause, Parent, Goal, Side, Site, Needed),
      findall(Value-Kinds, offered(Clause, Site, Value, Kinds), Values),
      member(Pattern-Slots, Patterns),
      limit(30, filled(Slots, Values, Chosen)),
      once(( Needed == any
           ; member(New, Needed), member(Used, Chosen), sub_atom(Used, _, _, _, New)
           )),
      split_string(Pattern, "@", "", [Start|Gaps]),
      foldl(fill, Chosen, Gaps, Start, Text)
    },
    beside(Side, Parent, Goal, Text).

written(Term, Text) :-
    format(string(Text), "~W", [Term, [quoted(true), numbervars(true), spacing(next_argument)]]).

written_call(Name, Arguments, Text) :-
    Term =.. [Name|Arguments],
    written(Term, Text).

%   A goal that has a line to itself gets its new neighbour on one too.

beside(Side, Parent, Goal, New) -->
    { phrase(put(Goal, New), [From-_-Text]),
      source(All),
      sub_string(All, 0, From, _, Before),
      split_string(Before, "\n", "", Lines),
      last(Lines, Indent),
      ( normalize_space(atom(''), Indent) -> string_concat(",\n", Indent, Comma) ; Comma = ", " ),
      (   ( is_control(Parent) ; node_name(Parent, :-, _) )
      ->  Open-Close = ""-""
      ;   Open-Close = " ("-")"
      )
    },
    (   { Side == before }
    ->  put(before(Goal), [Open, Text, Comma]), put(after(Goal), Close)
    ;   put(before(Goal), Open), put(after(Goal), [Comma, Text, Close])
    ).

%   The goal Parts makes Fresh, which takes the place of Node.

derived(3, Clause, Site, Node, Fresh, Parts, none) :-
    node_term(Node, Term),
    ( Term = '$VAR'(Name) ; integer(Term), Term > 1, Kind = int ),
    distinct(Name-Kind, value(Site, Clause, Name, Kind)),
    fresh_name(Clause, Name, Fresh),
    derivation(Kind, Shape),
    ( memberchk(other, Shape) -> offered(Clause, Site, Other, [_|_]), Other \== Name ; true ),
    mapsubterms(stands_for([old-Name, new-Fresh, other-Other]), Shape, Parts).
derived(2, Clause, _, Node, Fresh, [Fresh, " is ", Node], evaluate) :-
    findall(Sum,
            ( member(Term, [_ + _, _ - _]),
              later_use(Clause, 0, Term, Parent, Sum),
              \+ memberchk(Parent, [is, <, =<, >, >=, =:=, abs])
            ),
            Sums),
    nth1(Number, Sums, Node),
    atom_concat('Value', Number, Fresh).
derived(2, Clause, _, Node, Fresh, ["append(", Left, ", ", Right, ", ", Fresh, ")"], none) :-
    node_name(Node, '[|]', [Left, Right]),
    fresh_name(Clause, 'Both', Fresh).
derived(3, Clause, _, Node, Fresh, Text, none) :-       % two proofs need not share a witness
    node_term(Node, '$VAR'(Name)),
    once(( goal(Clause, _, Maker), uses(Maker, Name, _) )),
    precedes(Maker, Node),
    fresh_name(Clause, Name, Fresh),
    node_term(Maker, Term),
    mapsubterms(stands_for(['$VAR'(Name)-'$VAR'(Fresh)]), Term, Copy),
    written(Copy, Text).

stands_for(Meanings, Term, Meaning) :-
    memberchk(Term-Meaning, Meanings).


                 /*******************************
                 *          A NEW GOAL          *
                 *******************************/

pattern(Pattern, Slots) :-
    (   usual(Pattern, Kinds),
        findall(none-Each, member(Each, Kinds), Slots)
    ;   name_used(Atom, 0, data),
        member(Format-Kind, ["@ == ~q"-[atom], "\\+ member(~q, @)"-[list]]),
        format(string(Pattern), Format, [Atom]),
        Slots = [none-Kind]
    ;   own_goal(Clause, Term, Forms),
        phrase(opened(Clause, Term, Open), Slots),
        written(Open, Marked),
        atomic_list_concat(Parts, 'Open_', Marked),
        atomic_list_concat(Parts, @, Text),
        member(Form, Forms),
        format(string(Pattern), Form, [Text])
    ).

own_goal(Clause, Term, Forms) :-
    (   part(Clause, _, Node),
        node_term(Node, Term)
    ;   name_used(Name, Arity, fact),
        member(Argument, ['$VAR'('Any'), (0,0), 0]),
        findall(Argument, between(1, Arity, _), Arguments),
        Clause = 0,
        Term =.. [Name|Arguments]
    ),
    callable(Term),
    functor(Term, Name, Arity),
    Arity < 6,
    (   name_used(Name, Arity, fact)
    ->  Forms = ["~w", "\\+ ~w", "assertz(~w)", "retract(~w)", "retractall(~w)"]
    ;   ( is_own(Name, Arity) ; memberchk(Name, [member, memberchk, ord_memberchk, get_assoc]) )
    ->  Forms = ["~w", "\\+ ~w"]
    ).

%   A pair of variables is one open argument, as it is a cell.

opened(Clause, Term, Open) -->
    (   { Term = '$VAR'(Name), Name \== '_' }
    ->  { kinds(_, Clause, Name, Kinds), Open = '$VAR'('Open_') },
        [Name-Kinds]
    ;   { Term = ('$VAR'(_),'$VAR'(_)) }
    ->  { Open = '$VAR'('Open_') },
        [none-[(',')/2]]
    ;   { compound(Term), Term \= '$VAR'(_) }
    ->  { compound_name_arguments(Term, Name, Arguments) },
        foldl(opened(Clause), Arguments, Opened),
        { compound_name_arguments(Open, Name, Opened) }
    ;   { Open = Term }
    ).

%   A new goal goes first in a conjunction or before its last, after a move or
%   a cut, or right after a goal that gave one of its arguments a value.

site(Clause, Parent, Goal, Side, Site, Needed) :-
    node_span(Goal, From, _),
    (   \+ ( node_name(Parent, ',', [Goal, _]),
             part(Clause, Above, Parent),
             node_name(Above, ',', [_, Parent])
           ),
        Side-Site-Needed = before-in(From)-any
    ;   Side-Site = after-out(From),
        (   ( node_name(Goal, :, _) ; node_name(Goal, !, _) ; node_name(Goal, shoot, _) )
        ->  Needed = any
        ;   findall(Name, ( uses(Goal, Name, _), \+ value(in(From), Clause, Name, _) ), Needed)
        )
    ),
    once(value(Site, Clause, '_', _)).

%   A variable that never gets a value may be waiting for the lost goal.

offered(Clause, Site, Value, Kinds) :-
    (   variable(Clause, Value, Count),
        kinds(Site, Clause, Value, Kinds),
        ( Kinds = [_|_] -> true ; Count =:= 1 -> true ; \+ value(_, Clause, Value, _) )
    ;   distinct(Value, ( part(Clause, _, Node), node_term(Node, ('$VAR'(Row),'$VAR'(Column))),
                          atomic_list_concat(['(', Row, ',', Column, ')'], Value) )),
        value(Site, Clause, Row, _),
        Kinds = [(',')/2]
    ).

filled([], _, []).
filled([Name-Wanted|Slots], Values, [Value|Chosen]) :-
    (   select(Name-_, Values, Others),
        Value = Name
    ;   select(Value-Kinds, Values, Others),
        Value \== Name,
        once(( Wanted == [] ; Kinds == [] ; member(Kind, Kinds), memberchk(Kind, Wanted) ))
    ),
    filled(Slots, Others, Chosen).

fill(Value, Gap, Text0, Text) :-
    atomics_to_string([Text0, Value, Gap], Text).
