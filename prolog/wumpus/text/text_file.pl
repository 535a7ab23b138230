:- module(wumpus_text_file,
          [ file_text/2,                % +File, -Text
            with_newlines/2,            % +Saved, -Text
            plain_text/2,               % +Typed, -Plain
            translated/3                % +Table, +Text, -Translated
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(memfile), [atom_to_memory_file/2, memory_file_to_string/3]).
:- autoload(library(readutil), [read_stream_to_codes/2]).

/** <module> The text of a file, as people save and type it
*/

%!  file_text(+File, -Text:string) is det.
%
%   Text is the content of File, which is in UTF-8 or has a byte order
%   mark. Its lines end in \n.

file_text(File, Text) :-
    setup_call_cleanup(open(File, read, In, [bom(true)]), stream_text(In, Saved), close(In)),
    with_newlines(Saved, Text).

%   A UTF-8 stream warns of a Windows-1252 letter and loses it. A memory
%   file keeps it. Other bytes can spell numbers that are no characters.

stream_text(In, Text) :-
    (   stream_property(In, bom(true))
    ->  set_stream(In, newline(posix)),     % or Windows drops a lone \r
        read_string(In, _, Decoded),
        without_wide_characters(Decoded, Text)
    ;   set_stream(In, encoding(octet)),
        read_string(In, _, Bytes),
        atom_string(Atom, Bytes),
        atom_to_memory_file(Atom, Memory),
        (   catch(( memory_file_to_string(Memory, Decoded, utf8),
                    without_wide_characters(Decoded, Text),
                    split_string(Text, "", "", _)
                  ),
                  error(_, _),
                  fail)
        ->  true
        ;   Text = Bytes
        )
    ).

%   On Windows, Prolog miscounts a text with a character beyond 16 bits,
%   such as an emoji. There each becomes the replacement character.

without_wide_characters(Text, Narrow) :-
    (   current_prolog_flag(windows, true)
    ->  setup_call_cleanup(open_string(Text, In), read_stream_to_codes(In, Codes), close(In)),
        maplist(narrow_code, Codes, NarrowCodes),
        string_codes(Narrow, NarrowCodes)
    ;   Narrow = Text
    ).

narrow_code(Code, Narrow) :-
    ( ( Code > 0xFFFF ; between(0xD800, 0xDFFF, Code) ) -> Narrow = 0xFFFD ; Narrow = Code ).

%!  with_newlines(+Saved, -Text:string) is det.
%
%   Text is Saved with \n for each \r\n and each lone \r.

with_newlines(Saved, Text) :-
    (   sub_string(Saved, _, _, _, "\r")
    ->  foldl(line_end, ['\r\n', '\r'], Saved, Text)
    ;   text_to_string(Saved, Text)
    ).

line_end(End, Saved, Text) :-
    atomic_list_concat(Lines, End, Saved),
    joined(Lines, "\n", Text).

%!  plain_text(+Typed:string, -Plain:string) is det.
%
%   Undo what word processors and web pages make of spaces, dots and
%   dashes, and drop the invisible characters that they leave. The lines
%   of a box become ASCII.

plain_text(Typed, Plain) :-
    findall(Characters-Replacement, stands_for(Characters, Replacement), Table),
    translated(Table, Typed, Plain).

stands_for("\f\u00A0\u202F", " ").
stands_for("\u00B7", ".").
stands_for("\u2026\u0085", "...").                  % the second as in Windows-1252
stands_for("\u2013\u2014\u2212\u0096\u0097", "-").
stands_for("\u2502", "|").
stands_for("\u2500\u250C\u2510\u2514\u2518\u251C\u2524\u252C\u2534\u253C", "=").
stands_for("\x1A\\u00AD\u200B\u200C\u200D\u200E\u200F\u202A\u202B\u202C\u2060\uFEFF", "").

%!  translated(+Table, +Text:string, -Translated:string) is det.
%
%   Table has Characters-Replacement pairs: each of those characters
%   becomes that text.

translated(Table, Text, Translated) :-
    foldl(replace, Table, Text, Translated).

replace(Characters-Replacement, Text, Replaced) :-
    split_string(Text, Characters, "", Parts),
    (   Parts = [Replaced]
    ->  true
    ;   joined(Parts, Replacement, Replaced)
    ).

joined(Parts, Separator, Text) :-
    atomic_list_concat(Parts, Separator, Joined),
    atom_string(Joined, Text).
