:- module(wumpus_world_file,
          [ read_world/2,               % +File, -World
            parse_world/2               % +Text, -World
          ]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(lists), [member/2]).
:- use_module(coordinate_formats).
:- use_module(map_format).
:- use_module(own_grid).
:- use_module(text_file).
:- use_module(world_faults).

/** <module> Reading a world, in any of the formats

The text is cut into Number-Line pairs without comments. The content
decides which format reads them, and that gives a sheet:

    sheet(Size, FirstLine, Items)

An item is item(Thing, Cell, Line), where Thing is `pit`, `wumpus` or
`gold`. The rules of the game are then checked on the sheet, so a fault
names its line in every format.
*/

max_bytes(67_108_864).
max_line_length(50_000).
max_lines(1_000_000).

%!  read_world(+File, -World) is det.
%
%   World is read from File: a map, or a Holder or UCI file.
%
%   @error bad_world_file(File, Line, Cause), where Line may be `none`.

read_world(File, World) :-
    must_be(text, File),
    (   exists_directory(File)
    ->  throw(error(bad_world_file(File, none, folder), _))
    ;   exists_file(File),
        size_file(File, Bytes),
        max_bytes(Max),
        Bytes > Max
    ->  throw(error(bad_world_file(File, none, too_many_bytes(Max)), _))
    ;   file_text(File, Text),
        source_world(File, Text, World)
    ).

%!  parse_world(+Text, -World) is det.
%
%   As read_world/2, from the content of a file. File is `text` in errors.

parse_world(Text, World) :-
    must_be(text, Text),
    source_world(text, Text, World).

source_world(Source, Text, World) :-
    must_have_own_grid,
    catch(text_world(Text, Read),
          world_fault(Line, Cause),
          throw(error(bad_world_file(Source, Line, Cause), _))),
    World = Read.

text_world(Text, World) :-
    (   sub_string(Text, _, _, _, "\0\")
    ->  fault_at(none, binary)
    ;   true
    ),
    text_lines(Text, Lines),
    (   coordinate_format(Lines, Format)
    ->  coordinate_sheet(Format, Lines, Sheet)
    ;   map_sheet(Lines, Sheet)
    ),
    sheet_world(Sheet, World).


                 /*******************************
                 *             LINES            *
                 *******************************/

text_lines(Text, Lines) :-
    (   sub_string(Text, _, _, _, "\n")
    ->  End = "\n"
    ;   End = "\r"
    ),
    setup_call_cleanup(open_string(Text, In),
                       read_lines(In, End, 1, Lines),
                       close(In)).

read_lines(In, End, Number, Lines) :-
    read_string(In, End, "\r\x1A\\uFEFF", Found, Raw),
    within_limits(Number, Raw),
    split_string(Raw, "#%", "", [Uncommented|_]),
    plain_text(Uncommented, Line),
    (   split_string(Line, "", " \"", [""])
    ->  Lines = More
    ;   Lines = [Number-Line|More]
    ),
    (   Found == -1
    ->  More = []
    ;   Next is Number + 1,
        read_lines(In, End, Next, More)
    ).

within_limits(Number, Line) :-
    max_lines(MaxLines),
    max_line_length(MaxLength),
    string_length(Line, Length),
    (   Number > MaxLines
    ->  fault_at(Number, too_many_lines(MaxLines))
    ;   Length > MaxLength
    ->  fault_at(Number, line_too_long(MaxLength))
    ;   true
    ).

%   Undo what word processors and web pages make of spaces, dots and dashes.
%   The codes below 0xA0 are those of Windows-1252.

plain_text(Text, Plain) :-
    (   split_string(Text, "\f\x85\\x96\\x97\\u00A0\u00B7\u200B\u2013\u2014\u2026\u202F\u2212",
                     "", [_])
    ->  Plain = Text
    ;   foldl(replace,
              [ "\f\u00A0\u202F"-" ", "\u200B"-"", "\u00B7"-".", "\x85\\u2026"-"...",
                "\x96\\x97\\u2013\u2014\u2212"-"-"
              ],
              Text, Plain)
    ).

replace(Characters-Replacement, Text, Replaced) :-
    split_string(Text, Characters, "", Parts),
    atomic_list_concat(Parts, Replacement, Joined),
    atom_string(Joined, Replaced).


                 /*******************************
                 *           THE RULES          *
                 *******************************/

sheet_world(sheet(Size, FirstLine, Items), World) :-
    at_most_one(wumpus, Items, Wumpus),
    (   Wumpus == none
    ->  fault_at(FirstLine, no_wumpus)
    ;   true
    ),
    at_most_one(gold, Items, Gold),
    findall(Pit, member(item(pit, Pit, _), Items), Listed),
    sort(Listed, Pits),
    World = world(Size, Wumpus, Gold, Pits),
    catch(must_be_world(World),
          error(invalid_world(Fault), _),
          (   Fault =.. [_, Thing, Cell],
              memberchk(item(Thing, Cell, Line), Items)
          ->  fault_at(Line, rule(Fault))
          ;   fault_at(FirstLine, rule(Fault))
          )).

at_most_one(Thing, Items, Place) :-
    findall(Cell-Line, member(item(Thing, Cell, Line), Items), Found),
    (   Found = [First-_, Second-Line|_]
    ->  fault_at(Line, second(Thing, Second, First))
    ;   Found = [Cell-_]
    ->  Place = Cell
    ;   Place = none
    ).
