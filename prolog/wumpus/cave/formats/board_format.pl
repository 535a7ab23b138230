:- module(wumpus_board_format,
          [ board_sheet/2               % +Lines, -Sheet
          ]).
:- use_module(library(apply), [exclude/3, maplist/3]).
:- use_module(library(lists), [append/3, last/2, member/2, nth0/3, reverse/2, same_length/2]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module('../../text/text_file').
:- use_module('../cave').
:- use_module(map_row).
:- use_module(refusal).

/** <module> A map with numbered rows and columns, as we print a board

The numbers find it among any other text. What the agent knew may be drawn
above it or to its left, and is passed over.
*/

%!  board_sheet(+Lines, -Sheet) is semidet.
%
%   Lines still have their comment signs, since "#" is an unknown cell.

board_sheet(Lines, Sheet) :-
    maplist(plain_line, Lines, Plain),
    findall(Line-Board, board(Plain, Line, Board), Found),
    exclude(is_blank_row(Found), Found, Boards),
    Boards = [First-_|_],
    (   member(Line-Text, Plain),
        ( sub_string(Text, _, _, _, "Shown:") ; line_words(Text, ["..", Next|_]), whole(Next, _) )
    ->  refuse_at(Line, part(excerpt))
    ;   exclude(shows_knowledge, Boards, True),
        only_world(True, Line-Board)
    ->  sheet(Line, Board, Sheet)
    ;   refuse_at(First, part(knowledge))
    ).

plain_line(Number-Text, Number-Plain) :-
    split_string(Text, "\e", "", [First|Styled]),
    maplist(without_style, Styled, Others),
    atomics_to_string([First|Others], Unstyled),
    plain_text(Unstyled, Typed),
    translated(["[]{}"-" ", "\u25CF"-"P", "\u2605"-"G"], Typed, Plain).

without_style(Styled, Text) :-
    (   sub_string(Styled, _, 1, After, "m")
    ->  sub_string(Styled, _, After, 0, Text)
    ;   Text = Styled
    ).

board(Lines, Line, board(Columns, Rows)) :-
    append(_, [Line-Header|Below], Lines),
    line_words(Header, [Corner|Words]),
    ( whole(Corner, _) -> Labels = [Corner|Words] ; Labels = Words ),
    maplist(whole, Labels, Numbers),
    length(Numbers, Count),
    Half is Count // 2,
    (   length(Columns, Half),
        append(Columns, Columns, Numbers)
    ->  Panels = 2
    ;   Columns-Panels = Numbers-1
    ),
    counts_up(Columns),
    rows(Below, Line, Panels, Rows),
    Rows = [Label-(_-Top)|_],
    Label \== none,
    \+ ( line_words(Top, [Cell|_]), whole(Cell, _) ).

%   A row of blank cells is a lone number, and so looks like a header.

is_blank_row(Boards, Line-board([_], _)) :-
    member(_-board(_, Rows), Boards),
    memberchk(_-(Line-_), Rows).

whole(Word, Number) :-
    split_string(Word, "", "0123456789", [""]),
    number_string(Number, Word).

%   A column's number shows only three digits.

counts_up([First|Numbers]) :-
    forall(nth0(Index, Numbers, Number), Number mod 1000 =:= (First + Index + 1) mod 1000).

%   Only a blank line ends a board, so that a row with a bad number is not lost.

rows(Lines, Above, Panels, Rows) :-
    (   Lines = [Line-Text|Below],
        ( ruled_line(Line-Text) ; split_string(Text, "", " \t,;|-", [""]) )
    ->  rows(Below, Line, Panels, Rows)
    ;   Lines = [Line-Text|Below],
        (   labelled(Text, Panels, Label, Cells)
        ->  true
        ;   Line =:= Above + 1,
            Label-Cells = none-Text
        )
    ->  Rows = [Label-(Line-Cells)|More],
        ( Label == none -> More = [] ; rows(Below, Line, Panels, More) )
    ;   Rows = []
    ).

labelled(Text, Panels, Label, Cells) :-
    line_words(Text, [Word|_]),
    whole(Word, Label),
    (   Panels =:= 2
    ->  split_string(Text, "0123456789", "", Parts),
        last(Parts, Cells)
    ;   once(sub_string(Text, _, _, After, Word)),
        sub_string(Text, _, After, 0, Cells)
    ).

shows_knowledge(_-board(Columns, Rows)) :-
    member(Label-(_-Text), Rows),
    Label \== none,
    line_words(Text, Cells),
    same_length(Cells, Columns),
    split_string(Text, "#?!kbs\u2248\u00A7\u2713\u2591", "", [_, _|_]).

sheet(Line, board(Columns, Numbered), sheet(Board, Line, Line-none, Items)) :-
    length(Columns, Width),
    length(Numbered, Height),
    must_be_side_at(Line, Width),
    must_be_side_at(Line, Height),
    rectangle(Height, Width, Board),
    direction(Line, Columns, Numbered, Direction),
    findall(Item, (nth0(Row, Numbered, _-Text), row_item(Text, Row, Width, Item)), Drawn),
    (   ( Direction == down ; memberchk(item(start, _, _), Drawn) )
    ->  Items = Drawn
    ;   memberchk(item(gold, _, _), Drawn)
    ->  Bottom is Height - 1,
        Items = [item(start, (Bottom,0), Line)|Drawn]
    ;   refuse_at(Line, part(gold_taken))
    ).

direction(Line, [Left|_], Numbered, Direction) :-
    pairs_keys(Numbered, Labels),
    reverse(Labels, Reversed),
    (   memberchk(none-(Bad-_), Numbered)
    ->  refuse_at(Bad, expected('a row of the board, with its number, or a blank line'))
    ;   member(Direction-[First|Others], [up-Reversed, down-Labels]),
        counts_up([First|Others])
    ->  ( max(First, Left) > 1 -> refuse_at(Line, part(excerpt)) ; true )
    ;   refuse_at(Line, expected('the rows of this board to be numbered in order'))
    ).

row_item(Line-Text, Row, Width, item(Thing, (Row,Column), Line)) :-
    split_string(Text, "#%", "", [Uncommented|_]),
    without_robot(Uncommented, Cells),
    line_row(words, Line-Cells, Words),
    row_width(Words, Length),
    (   Length =:= Width
    ->  Read-Offset = Words-0
    ;   line_row(fields, Line-Cells, Read),
        row_width(Read, Fields),
        Offset = 1,
        Border is Fields - Width,
        between(1, 2, Border),
        lies_within(Fields, Offset, Width, Read)
    ->  true
    ;   refuse_at(Line, row_length(Length, Width))
    ),
    ( bad_content(Read, Cause) -> refuse_at(Line, Cause) ; true ),
    row_content(Read, Field, Thing),
    Column is Field - Offset.

without_robot(Text, Cells) :-
    (   split_string(Text, "<>^v\u25B2\u25B6\u25BC\u25C0", "", [Before, After])
    ->  ( split_string(Before, "", "PWwG", [Before]) -> Cell = "." ; Cell = "" ),
        atomics_to_string([Before, Cell, After], Cells)
    ;   Cells = Text
    ).
