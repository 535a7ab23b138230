:- module(wumpus_repair_edits,
          [ tier_edits/3                % +Program, +Tier, -Edits
          ]).
:- use_module(library(apply), [exclude/3, include/3, maplist/3]).
:- use_module(library(lists), [append/2, list_to_set/2, member/2]).
:- use_module(library(pairs), [group_pairs_by_key/2, map_list_to_pairs/3, pairs_values/2]).
:- use_module(additions).
:- use_module(changes).
:- use_module(parts).
:- use_module(program).

/** <module> The edits to try on a program, the likeliest first

Tier 1 mends what swipl warns of, 2 has the common mistakes, 3 the rest, and 4
adds a goal or a copy. Edits with the same key are one mistake in several
places. They are also tried together, in a clause, a predicate or the file.
*/

%!  tier_edits(+Program, +Tier, -Edits) is det.
%
%   Edits has a list of splices for each. Program must be the one of take_apart/1.

tier_edits(Program, Tier, Edits) :-
    findall(Key-(Clause-Splices), phrase(edit(Program, Tier, Key, Clause), Splices), Keyed),
    findall(Splices, member(_-(_-Splices), Keyed), Singles),
    findall(Splices, together(Keyed, Splices), Groups),
    findall(Splices, ( Tier == 4, Keyed \== [], phrase(copy, Splices) ), Copies),
    append([Singles, Groups, Copies], All),
    maplist(in_order, All, Ordered),
    list_to_set(Ordered, Distinct),
    map_list_to_pairs(size(Tier), Distinct, Sized),
    keysort(Sized, Sorted),
    pairs_values(Sorted, Edits).

size(Tier, Splices, Size) :-
    (   Tier < 4
    ->  length(Splices, Size)
    ;   pairs_values(Splices, Texts),
        atomics_to_string(Texts, All),
        normalize_space(string(Plain), All),
        string_length(Plain, Size)
    ).

in_order(Splices, Ordered) :-
    exclude(is_idle, Splices, Real),
    list_to_set(Real, Distinct),
    sort(1, @=<, Distinct, Ordered).

is_idle(At-At-"").

together(Keyed, Splices) :-
    findall(Key/Place-Own,
            ( member(Key-(Clause-Own), Keyed), Key \== none, scope(Clause, Place) ),
            Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    member(_-[First, Second|Others], Groups),
    append([First, Second|Others], Splices).

scope(Clause, Clause).
scope(Clause, Name) :-
    clause_at(Clause, _, Head, _),
    node_name(Head, Name, _).
scope(_, []).

edit(program(Text, Pieces), Tier, Key, Clause) -->
    (   { member(piece(_, _, broken(_)), Pieces) }
    ->  { Tier == 1, member(piece(From, To, broken(At)), Pieces), Clause = From },
        { findall(Distance-Place, ( between(From, To, Place), Distance is abs(Place - At) ), Pairs),
          keysort(Pairs, Sorted),
          member(_-Place, Sorted),
          sub_string(Text, Place, _, 0, Rest)
        },
        token(Text, Place, Rest, Key)
    ;   clause_edit(Tier, Clause),
        { Key = none }
    ;   change(Tier, Key, Clause)
    ;   addition(Tier, Key, Clause)
    ).

%   A syntax error is mended by one token, the nearest to it first.

token(_, From, Rest, Old-New) -->
    { member(Old-News,
             [ "<="-["=<"], "=>"-[">=", "->"], "!="-["\\=", "=\\="], "/="-["\\="], "<>"-["\\="],
               "/+"-["\\+"], "&&"-[","], "||"-[";"], "//"-["%"], "#"-["%"], "!"-["\\+ "],
               "not "-["\\+ "], ":"-[":-"], ": -"-[":-"], "-"-[":-", "->"], "="-[":-"],
               ":="-[":-", "is"], " ("-["("], "else"-[";"], ","-[".", "", " :-"], ":-"-[","],
               "."-[",", "", ":"], ";"-[",", ".", ""], "("-["", "["], ")"-["", "]"], "|"-[","],
               "["-["", "("], "]"-["", ")"], "'"-["", "\""], "\""-["", "'"]
             ]),
      string_concat(Old, _, Rest),
      string_length(Old, Length),
      To is From + Length,
      member(New, News)
    },
    put(From-To, New).
token(Text, At, Rest, Key) -->
    { string_code(At, Text, Before),
      ( string_code(1, Rest, After) -> true ; After = 0'\n )
    },
    (   { \+ code_type(Before, space), \+ ( code_type(Before, csym), code_type(After, csym) ) },
        { member(New, [",", ".", ")", "]", "(", "[", " :-", " ->", "'", "\"", " */"]),
          ( After == 0'\n -> Key = New ; Key = none )
        },
        put(At-At, New)
    ;   { code_type(Before, space), \+ code_type(After, space), Key = none },
        ( put(At-At, "(") ; put(At-At, "[") ; { Before == 0'\n }, put(At-At, "% ") )
    ;   { code_type(After, upper(Lower)), char_code(Key, Lower), To is At + 1 },
        put(At-To, Key)
    ).

clause_edit(1, Clause) -->
    { clause_at(Clause, _, _, End), Stop is End - 1 },
    put(Stop-End, ",").
clause_edit(2, Clause) -->                              % it is dropped, or moved
    { clause_at(Clause, Root, Head, End),
      node_span(Root, From, _),
      source(Text),
      ( sub_string(Text, End, 1, _, "\n") -> To is End + 1 ; To = End )
    },
    put(From-To, ""),
    (   []
    ;   { node_name(Head, Name, _), clause_at(Other, Sibling, ItsHead, ItsEnd) },
        { node_name(ItsHead, Name, _) },
        (   { Other < Clause }, put(before(Sibling), [Root, ".\n"])
        ;   { Other > Clause }, put(ItsEnd-ItsEnd, ["\n", Root, "."])
        )
    ).

%   A lost clause, branch, goal or element is often one beside it, changed a little.

copy -->
    { source(Text),
      clause_at(Clause, Root, _, _),
      findall(Key-(Clause-Own),
              ( between(1, 2, Tier), phrase(change(Tier, Key, Clause), Own) ),
              All),
      (   Unit-Joint = Root-".\n"
      ;   part(Clause, Parent, Unit),
          node_name(Parent, Name, _),
          memberchk(Name-Joint, ['[...]'-", ", (;)-" ; "])
      ;   goal(Clause, _, Unit),
          Joint = ", "
      ),
      node_span(Unit, From, To),
      include(varies(From-To, Joint), All, Inside),
      ( member(_-(_-Splices), Inside) ; together(Inside, Splices) ),
      in_order(Splices, Ordered),
      edited_text(program(Text, _), Ordered, Edited),
      sub_string(Text, To, Rest, 0, _),
      sub_string(Edited, From, _, Rest, Copy)
    },
    put(after(Unit), [Joint, Copy]).

varies(From-To, Joint, Key-(_-Splices)) :-
    (   Key = put(Old, _)
    ->  ( Joint == ", " -> true ; integer(Old) )
    ;   memberchk(Key, [rename(_, _), _-swap(_, _)])
    ),
    forall(member(Start-End-_, Splices), ( Start >= From, End =< To )).
