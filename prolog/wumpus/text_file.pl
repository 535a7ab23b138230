:- module(wumpus_text_file,
          [ file_text/2                 % +File, -Text
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [numlist/3]).
:- use_module(library(utf8), [utf8_codes//1]).

/** <module> The text of a file, however it was saved
*/

%!  file_text(+File, -Text:string) is det.
%
%   Text is the content of File, in UTF-16 or UTF-8 with or without a
%   byte order mark. A line that is not valid UTF-8 is taken as Latin-1.

file_text(File, Text) :-
    setup_call_cleanup(open(File, read, In, [encoding(octet), bom(false)]),
                       stream_text(In, Marked),
                       close(In)),
    (   string_concat("\uFEFF", Unmarked, Marked)
    ->  Text = Unmarked
    ;   Text = Marked
    ).

stream_text(In, Text) :-
    peek_string(In, 4, Head),
    string_codes(Head, Bytes),
    (   utf16(Bytes, Encoding)
    ->  set_stream(In, encoding(Encoding)),
        read_string(In, _, Text)
    ;   read_string(In, _, Raw),
        numlist(1, 127, Codes),
        string_codes(Ascii, [0'\s, 0'.|Codes]),     % the commonest are tried first
        (   is_ascii(Ascii, Raw)
        ->  Text = Raw
        ;   split_string(Raw, "\n", "", RawLines),
            maplist(decoded_line(Ascii), RawLines, Lines),
            atomic_list_concat(Lines, "\n", Joined),
            atom_string(Joined, Text)
        )
    ).

utf16([0xFF, 0xFE|_], unicode_le).
utf16([0xFE, 0xFF|_], unicode_be).
utf16([_, 0, _, 0], unicode_le).
utf16([0, _, 0, _], unicode_be).

is_ascii(Ascii, Text) :-
    split_string(Text, "", Ascii, [""]).

decoded_line(Ascii, Raw, Line) :-
    (   \+ is_ascii(Ascii, Raw),
        string_length(Raw, Length),
        Length =< 100_000,              % longer ones are binary, and costly as lists
        string_codes(Raw, Bytes),
        phrase(utf8_codes(Codes), Bytes),
        catch(string_codes(Decoded, Codes), error(_, _), fail)
    ->  Line = Decoded
    ;   Line = Raw
    ).
