:- module(wumpus_term_format,
          [ may_hold_term/1,            % +Text
            term_sheet/2                % +Lines, -Sheet
          ]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(prolog_code), [comma_list/2]).
:- use_module(library(solution_sequences), [distinct/2, limit/2]).
:- use_module('../cave').
:- use_module(refusal).

/** <module> A world that we wrote for a program: in Prolog, JSON or Python

In lower case all three are Prolog terms, so one reader does for them. The
term may stand anywhere in a goal, a report or a larger JSON object. It is
only read, never called.
*/

%!  may_hold_term(+Text) is semidet.
%
%   A quick test that spares a long text the search.

may_hold_term(Text) :-
    mentions(Text, ["umpus", "pits", "\"world\"", "orld(", "ave("]).

%!  term_sheet(+Lines, -Sheet) is semidet.
%
%   Sheet is the one world in Lines. A counter-world counts only if there
%   is no other.

term_sheet(Lines, Sheet) :-
    maplist(lower_line, Lines, Lower),
    member(Role, [world, counter_world]),
    findall(Line-World, limit(2, distinct(World, written(Lower, Role, Line, World))), Found),
    only_world(Found, First-world(Board, Things, Doubt)),
    !,
    findall(item(Thing, Cell, First), member(Thing-Cell, [start-(0,0)|Things]), Items),
    Sheet = sheet(Board, First, First-Doubt, Items).
term_sheet([Line-Text|_], _) :-
    string_concat("{", _, Text),
    refuse_at(Line, no_json_world).

lower_line(Number-Text, Number-Lower) :-
    (   split_string(Text, "#%", "", [Code|_]),
        \+ sub_string(Code, _, _, _, "\"")      % JSON's strings may hold these signs
    ->  string_lower(Code, Lower)
    ;   string_lower(Text, Lower)
    ).

written(Lines, Role, Line, World) :-
    append(_, [Line-Text|Below], Lines),
    member(Opener-Closer, ["world("-")", "cave("-")", "{"-"}"]),
    once(sub_string(Text, _, _, _, Opener)),
    atomic_list_concat(Pieces, Opener, Text),
    append(_, [Before, Piece|Later], Pieces),
    \+ sub_atom(Before, _, _, 0, '_'),          % as in random_world(4, W, [])
    ( sub_atom(Before, _, _, _, counter_world) -> Role = counter_world ; Role = world ),
    ( Later == [] -> lines_before(Opener, Below, More) ; More = [] ),
    atomic_list_concat([Piece|More], '\n', Rest),
    split_string(Rest, Closer, "", Parts),
    enclosed(Parts, Closer, 1, Inside),
    atomics_to_string([Opener|Inside], Source),
    telling(Opener, Source),
    source_world(Source, Line, World).

lines_before(Opener, Lines, Texts) :-
    (   Lines = [_-Text|Below],
        \+ sub_string(Text, _, _, _, Opener)
    ->  Texts = [Text|More],
        lines_before(Opener, Below, More)
    ;   Texts = []
    ).

enclosed([Part|Parts], Closer, Depth0, Inside) :-
    split_string(Part, "(", "", Opened),
    length(Opened, Count),
    Depth is Depth0 + Count - 2,
    (   Parts == []
    ->  Inside = [Part]
    ;   ( Depth =:= 0 ; Closer == "}" )
    ->  Inside = [Part, Closer]
    ;   Inside = [Part, Closer|More],
        enclosed(Parts, Closer, Depth, More)
    ).

telling("{", Source) =>
    mentions(Source, ["\"size\"", "'size'"]),
    mentions(Source, ["wumpus"]).
telling(_, Source) =>
    mentions(Source, ["[", "pits"]).

mentions(Source, Words) :-
    once(( member(Word, Words), sub_string(Source, _, _, _, Word) )).

source_world(Source, Line, world(Board, Things, Doubt)) :-
    (   mentions(Source, ["...", " cells>"])
    ->  refuse_at(Line, part(shortened))
    ;   atomic_list_concat(Parts, ':-', Source),
        atomic_list_concat(Parts, ': -', Spaced),
        catch(term_string(Term, Spaced, [double_quotes(atom), quasi_quotations(_)]), _, fail),
        ground(Term),
        term_fields(Term, Fields),
        memberchk(size-Size, Fields),
        frame(Term, Size, Axes, Rows, Columns),
        foldl(field_things(Axes, Line), Fields, Listed, [])
    ->  must_be_side_at(Line, Rows),
        must_be_side_at(Line, Columns),
        rectangle(Rows, Columns, Board),
        sort(Listed, Things),
        ( may_count_from_one(Term, Axes, Things) -> Doubt = json_axes ; Doubt = none )
    ;   refuse_at(Line, bad_term)
    ).

may_count_from_one({_}, row_column, Things) :-
    \+ ( member(_-Cell, Things), arg(_, Cell, 0) ).

term_fields({Members}, Fields) =>
    comma_list(Members, Pairs),
    maplist(json_field, Pairs, Fields).
term_fields(Term, Fields) =>
    Term =.. [_|Arguments],
    named(Arguments, [size, wumpus, gold, pits], Fields).

json_field(Key:Value, Key-Value).

named([], _, []).
named([Argument|Arguments], Keys0, [Field|Fields]) :-
    (   Argument = (Key=Value)
    ->  Field = Key-Value,
        Keys = []
    ;   Keys0 = [Key|Keys],
        Field = Key-Argument
    ),
    named(Arguments, Keys, Fields).

%   A cave counts (X,Y) from 1. In JSON, two numbers for the size tell one.

frame(Term, Size, Axes, Rows, Columns) :-
    (   integer(Size)
    ->  Rows-Columns = Size-Size,
        ( functor(Term, cave, _) -> Axes = x_y ; Axes = row_column )
    ;   pair(Size, Columns, Rows),
        \+ functor(Term, world, _),
        Axes = x_y
    ).

field_things(Axes, Line, Key-Value, Things0, Things) :-
    (   memberchk(Key-Thing, [wumpus-wumpus, gold-gold, pits-pit])
    ->  (   memberchk(Value, [none, null])
        ->  Pairs = []
        ;   pair(Value, _, _)
        ->  Pairs = [Value]
        ;   Pairs = Value
        ),
        foldl(placed(Axes, Thing), Pairs, Things0, Things)
    ;   memberchk(Key, [size, seed, needs, name])
    ->  Things0 = Things
    ;   refuse_at(Line, unknown_key(Key))
    ).

placed(Axes, Thing, Pair, [Thing-(Row,Column)|Things], Things) :-
    pair(Pair, First, Second),
    (   Axes == x_y
    ->  Row is Second - 1,
        Column is First - 1
    ;   Row-Column = First-Second
    ).

pair(Pair, First, Second) :-
    memberchk(Pair, [(First,Second), [First, Second], size(First,Second)]),
    integer(First),
    integer(Second).
