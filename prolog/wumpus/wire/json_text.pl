:- module(wumpus_json_text,
          [ json_text/2                 % +Value, -Text
          ]).
:- use_module(library(error), [type_error/2]).

/** <module> A reply as JSON

SWI-Prolog's own writer takes as long to load as all that a search needs,
and on Windows it refuses an emoji. Control characters stay unescaped,
which Python accepts.
*/

%!  json_text(+Value, -Text:string) is det.
%
%   Value is made of dicts, lists, numbers, `true`, `false`, `null` and text.

json_text(Value, Text) :-
    with_output_to(string(Text), write_value(Value)).

write_value(Value), is_list(Value) =>
    write('['), write_each(Value, write_value), write(']').
write_value(Value), ( integer(Value) ; float(Value) ) =>
    write(Value).
write_value(Value), atom(Value), memberchk(Value, [true, false, null]) =>
    write(Value).
write_value(Value), ( atom(Value) ; string(Value) ) =>
    write('"'), write_escaped(Value), write('"').
write_value(Value), is_dict(Value) =>
    dict_pairs(Value, _, Pairs),
    write('{'), write_each(Pairs, write_pair), write('}').
write_value(Value) =>
    type_error(json_value, Value).

write_pair(Key-Value) :-
    write_value(Key), write(:), write_value(Value).

:- meta_predicate write_each(+, 1).

write_each([], _).
write_each([Item|Items], Write) :-
    call(Write, Item),
    ( Items == [] -> true ; write(',') ),
    write_each(Items, Write).

write_escaped(Text) :-
    (   escape(Special, _),
        sub_string(Text, _, _, _, Special)
    ->  forall(sub_atom(Text, _, 1, _, Char), ( escape(Char, Escape) -> write(Escape) ; write(Char) ))
    ;   write(Text)
    ).

escape('"', '\\"').
escape(\, \\).
escape('\0\', '\\u0000').
