:- module(wumpus_text_file,
          [ file_text/2,                % +File, -Text
            file_bytes/2,               % +File, -Bytes
            bytes_text/2,               % +Bytes, -Text
            with_newlines/2,            % +Saved, -Text
            plain_text/2,               % +Typed, -Plain
            translated/3                % +Table, +Text, -Translated
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [member/2, numlist/3]).
:- use_module(library(memfile)).
:- use_module(library(utf8), [utf8_codes//1]).

/** <module> The text of a file, however it was saved

Tiles and flips must work without Prolog, so Python has a decoder too. A
test holds the two to the same results.
*/

%!  file_bytes(+File, -Bytes:string) is det.

file_bytes(File, Bytes) :-
    setup_call_cleanup(open(File, read, In, [encoding(octet), bom(false)]),
                       read_string(In, _, Bytes),
                       close(In)).

%!  file_text(+File, -Text:string) is det.
%!  bytes_text(+Bytes:string, -Text:string) is det.
%
%   Text is the content of File, or of Bytes with one byte a character, in
%   UTF-16 or UTF-8. It has no byte order mark, and its lines end in \n. A
%   line that is not valid UTF-8 is taken as Windows-1252.

file_text(File, Text) :-
    file_bytes(File, Bytes),
    bytes_text(Bytes, Text).

bytes_text(Bytes, Text) :-
    numlist(1, 127, Codes),
    string_codes(Ascii, [0'\s, 0'.|Codes]),         % the commonest are tried first
    (   utf16(Bytes, Encoding)
    ->  recoded(Bytes, Encoding, Saved),
        with_newlines(Saved, Marked)
    ;   with_newlines(Bytes, Raw),
        (   only_of(Ascii, Raw)
        ->  Marked = Raw
        ;   atomic_list_concat(RawLines, '\n', Raw),
            maplist(decoded_line(Ascii), RawLines, Lines),
            joined(Lines, "\n", Marked)
        )
    ),
    (   string_concat("\uFEFF", Unmarked, Marked)
    ->  Text = Unmarked
    ;   Text = Marked
    ).

utf16(Bytes, Encoding) :-
    member(Start-Encoding, [ [0xFF, 0xFE]-unicode_le, [0xFE, 0xFF]-unicode_be,
                             [_, 0, _, 0]-unicode_le, [0, _, 0, _]-unicode_be
                           ]),
    length(Start, Length),
    sub_string(Bytes, 0, Length, _, Head),
    string_codes(Head, Codes),
    Codes = Start.

recoded(Bytes, Encoding, Text) :-
    setup_call_cleanup(new_memory_file(Memory),
                       ( open_memory_file(Memory, write, Out, [encoding(octet)]),
                         call_cleanup(write(Out, Bytes), close(Out)),
                         open_memory_file(Memory, read, In, [encoding(Encoding)]),
                         call_cleanup(read_string(In, _, Text), close(In))
                       ),
                       free_memory_file(Memory)).

only_of(Characters, Text) :-
    split_string(Text, "", Characters, [""]).

decoded_line(Ascii, Raw, Line) :-
    (   (   only_of(Ascii, Raw)
        ;   atom_length(Raw, Length),
            Length > 100_000                        % binary, and costly as a list
        )
    ->  Line = Raw
    ;   atom_codes(Raw, Bytes),
        (   phrase(utf8_codes(Codes), Bytes),
            catch(string_codes(Decoded, Codes), error(_, _), fail)
        ->  Line = Decoded
        ;   maplist(windows_1252, Bytes, Codes),
            string_codes(Line, Codes)
        )
    ).

windows_1252(Byte, Code) :-
    (   between(0x80, 0x9F, Byte)
    ->  Place is Byte - 0x7F,
        string_code(Place,
                    "\u20AC\uFFFD\u201A\u0192\u201E\u2026\u2020\u2021\u02C6\u2030\u0160\u2039\c
                     \u0152\uFFFD\u017D\uFFFD\uFFFD\u2018\u2019\u201C\u201D\u2022\u2013\u2014\c
                     \u02DC\u2122\u0161\u203A\u0153\uFFFD\u017E\u0178",
                    Code)
    ;   Code = Byte
    ).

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
stands_for("\u2026", "...").
stands_for("\u2013\u2014\u2212", "-").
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
