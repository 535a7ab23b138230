:- module(wumpus_map_format,
          [ map_sheet/3                 % +Lines, +MaxSide, -Sheet
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [exclude/3, include/3, maplist/3]).
:- use_module(library(lists), [append/3, last/2, member/2, nth0/3]).
:- use_module(library(solution_sequences), [call_nth/2]).
:- use_module('../../text/commonest').
:- use_module('../../text/text_file').
:- use_module('../cave').
:- use_module(map_row).
:- use_module(markdown).
:- use_module(refusal).

/** <module> The map format: one row a line

A blank field may be an empty cell, as a spreadsheet saves it, or only
padding around the map. Most maps are square, and that decides: the first
layout/6 that makes a square is the one meant, and failing that the first
that makes a rectangle. If none does the map is refused, never trimmed.
The sheet tells when its size rests on such a choice.
*/

%!  map_sheet(+Lines, +MaxSide, -Sheet) is det.

map_sheet(Lines, MaxSide, Sheet) :-
    catch(read_map(Lines, MaxSide, Sheet),
          refusal(Line, unknown_letter(Letter, Column)),
          (   call_nth(strange_letter(Lines), 3)        % so many are no typing error
          ->  refuse_at(Line, no_map)
          ;   refuse_at(Line, unknown_letter(Letter, Column))
          )).

%   A title has no cells, and the first column may number the rows.

strange_letter(Lines) :-
    member(Line, Lines),
    ( unsplit_line(Line) -> line_row(unsplit, Line, Row) ; line_row(words, Line, Row) ),
    once(has_cell(Row)),
    row_content(Row, Column, letter(_)),
    Column > 0.

read_map(Lines, MaxSide, sheet(Board, FirstLine, LastLine-Doubt, Items)) :-
    without_markdown(Lines, Table, RuleDoubt),
    exclude(ruled_line, Table, Unruled),
    (   last_filled(Unruled, Last),
        unsplit_map(Unruled, Last)
    ->  Style = unsplit
    ;   Style = fields
    ),
    max_title_length(Room),
    split_title(Unruled, Style, Room, Title, Below),
    without_underline(Title, Below, Joined),
    spaced(Style, Joined, Body),
    (   Body == []
    ->  explain_absence(Title)
    ;   body_rows(Style, MaxSide, Body, Rows)
    ),
    (   ( Shape = Side*Side ; Shape = _*_ ),
        layout(Shape, Rows, Title, Body, Offset, MapRows),
        \+ ( Offset =:= 0, framed(Lines, Body) )
    ->  Shape = Height*Width
    ;   explain_shape(Title, Rows)
    ),
    refuse_lost_row(Title, Height, Width),
    refuse_mistyped_row(Title, Width, surely),
    MapRows = [First|_],
    row_line(First, FirstLine),
    last(MapRows, Bottom),
    row_line(Bottom, LastLine),
    ( blank_doubt(Rows, MapRows, Offset, Shape, Doubt) -> true ; Doubt = RuleDoubt ),
    rectangle(Height, Width, Board),
    findall(Item, map_item(MapRows, Offset, Item), Items).

last_filled(Lines, Last) :-
    include(has_text, Lines, Filled),
    last(Filled, Last).

%   Dashes alone may underline a title, and the last row may be all hazards.

unsplit_map(Lines, Last) :-
    (   unsplit_line(Last)
    ->  true
    ;   line_row(words, Last, Words),
        row_width(Words, 1),
        member(Line, Lines),
        unsplit_line(Line),
        line_row(unsplit, Line, Row),
        \+ bad_content(Row, _)
    ->  true
    ).

%   In `-.-.G` the dots only stand between the cells.

spaced(Style, Lines, Spaced) :-
    (   Style == unsplit,
        member(Joint, [".", "-"]),
        maplist(joined_by(Joint), Lines, Spaced),
        uses_any("._-", Spaced)
    ->  true
    ;   Spaced = Lines
    ).

joined_by(Joint, Number-Text, Number-Spaced) :-
    split_string(Text, Joint, "", [First, Second|Others]),
    \+ memberchk("", [First, Second|Others]),
    translated([Joint-" "], Text, Spaced),
    line_row(words, Number-Spaced, Row),
    \+ bad_content(Row, _).

%   The outer bars of such a table enclose no cells.

framed(Lines, Body) :-
    forall(member(_-Text, Body),
           ( split_string(Text, "|", " \t", ["", _|Fields]), last(Fields, "") )),
    member(Line, Lines),
    Line = _-Text,
    (   ruled_line(Line)
    ;   sub_string(Text, 0, 2, _, Start),
        memberchk(Start, ["| ", "|.", "|-", "|_"])
    ),
    !.


                 /*******************************
                 *           THE TITLE          *
                 *******************************/

max_title_length(200_000).

%   Title has the rows that the lines above the map would make.

split_title([], _, _, [], []).
split_title([Line|Lines], Style, Room, Title, Body) :-
    (   Room < 0
    ->  Title = [],
        Body = []
    ;   title_follows([Line|Lines], Style)
    ->  line_row(Style, Line, Row),
        Title = [Row|More],
        Line = _-Text,
        string_length(Text, Length),
        Left is Room - Length,
        split_title(Lines, Style, Left, More, Body)
    ;   Title = [],
        Body = [Line|Lines]
    ).

%   Dashes under a title are no row if the map writes its cells as dots.

without_underline(Title, Lines, Body) :-
    (   Title \== [],
        Lines = [_-Text|Rest],
        split_string(Text, "", " \t", [Word]),
        split_string(Word, "", "-", [""]),
        uses_any(".", Rest)
    ->  Body = Rest
    ;   Body = Lines
    ).

title_follows([Line|Lines], Style) :-
    (   has_text(Line)
    ->  title_line(Line, Style)
    ;   once(( member(Next, Lines), has_text(Next) )),
        title_line(Next, Style)
    ).

title_line(Line, Style) :-
    line_row(Style, Line, Row),
    (   bad_content(Row, _)
    ->  true
    ;   Style == fields,
        row_width(Row, 1)
    ).

%   A map with a letter of its own for "empty" is all title.

explain_absence(Title) :-
    (   append(_, [Row, Next|_], Title),
        row_width(Row, Width),
        row_width(Next, Width),
        row_line(Row, Line),
        row_filled(Row, Filled),
        Side is max(1, Filled),
        must_be_side_at(Line, Side),
        has_cell(Row),
        bad_content(Row, Cause)
    ->  refuse_row(Row, Cause)
    ;   refuse_at(none, no_map)
    ).

has_cell(Row) :-
    ( row_marks(Row, Marks), Marks > 0 ; row_content(Row, _, Thing), atom(Thing), Thing \== start ).

refuse_row(Row, Cause) :-
    row_line(Row, Line),
    refuse_at(Line, Cause).

%   A first row with a typing error must not pass for a title.

refuse_lost_row(Title, Height, Width) :-
    (   Height < Width
    ->  refuse_mistyped_row(Title, Width, maybe)
    ;   true
    ).

refuse_mistyped_row(Title, Width, Confidence) :-
    (   member(Row, Title),
        looks_like_row(Confidence, Width, Row),
        bad_content(Row, Cause)
    ->  refuse_row(Row, Cause)
    ;   true
    ).

looks_like_row(surely, Width, Row) :-
    row_filled(Row, Filled),
    row_marks(Row, Marks),
    abs(Filled - Width) =< 1,
    2 * Marks >= Filled.
looks_like_row(maybe, Width, Row) :-
    row_width(Row, Length),
    row_marks(Row, Marks),
    (   Length =:= Width
    ;   Marks > 0,
        abs(Length - Width) =< 1
    ).


                 /*******************************
                 *           THE SHAPE          *
                 *******************************/

%   An oversized map is refused by its first row or its height, unread.

body_rows(Style, MaxSide, [First|Lines], [Row|Rows]) :-
    line_row(Style, First, Row),
    row_line(Row, Line),
    row_filled(Row, Filled),
    aggregate_all(count, (member(Other, [First|Lines]), has_text(Other)), Height),
    Side is max(1, max(Filled, Height)),
    ( Side > MaxSide -> refuse_at(Line, side(Side)) ; must_be_side_at(Line, Side) ),
    maplist(line_row(Style), Lines, Rows),
    (   member(Bad, [Row|Rows]),
        bad_content(Bad, Cause)
    ->  refuse_row(Bad, Cause)
    ;   true
    ).

%   MapRows form a rectangle of Height*Width whose first column is the
%   field at Offset.

layout(Shape, Rows, _, _, Offset, MapRows) :-
    written_rectangle(Shape, Rows, Offset, MapRows).
layout(Height*Width, Rows, Title, Lines, Offset, MapRows) :-    % a blank field is a cell
    \+ written_rectangle(_*_, Rows, _, Rows),                   % else it is only a margin
    last(Rows, Bottom),
    row_width(Bottom, Fields),
    (   uses_any("|", Lines)                                    % it may have a border
    ->  ( Height == Width -> member(Offset, [0, 1]) ; member(Offset, [1, 0]) )
    ;   Offset = 0
    ),
    Width is Fields - 2 * Offset,
    Width > 0,
    append(Spacers, MapRows, Rows),
    length(MapRows, Height),
    (   Spacers == []
    ->  true
    ;   Title \== [],
        Height = Width,
        maplist(is_blank, Spacers),
        \+ is_blank(Bottom)
    ),
    maplist(lies_within(Fields, Offset, Width), MapRows).
layout(Shape, _, _, Lines, 0, MapRows) :-                       % tabs only align the cells
    uses_any("\t", Lines),
    \+ uses_any(",;|", Lines),
    maplist(line_row(words), Lines, Rows),
    written_rectangle(Shape, Rows, 0, MapRows).

%   A blank was taken for a cell, or for padding in a map that writes no
%   empty cell.

blank_doubt(Rows, MapRows, Offset, Height*Width, Doubt) :-
    (   member(Row, MapRows),
        \+ row_filled(Row, Width)
    ;   forall(member(MapRow, MapRows), row_marks(MapRow, 0)),
        Fields is Width + 2 * Offset,
        member(Row, Rows),
        \+ ( row_width(Row, Fields), row_filled(Row, Width) )
    ),
    !,
    ( Height > Width, include(is_blank, Rows, [_|_]) -> Doubt = blank_rows ; Doubt = blank_cells ).

written_rectangle(Height*Width, Rows, Offset, MapRows) :-
    written_out(Rows, MapRows),
    length(MapRows, Height),
    maplist(spans(Offset, Width), MapRows).

spans(Offset, Width, Row) :-
    row_span(Row, Offset-_),
    row_filled(Row, Width).

%   Every cell is written, so blank fields and rows are only padding.

written_out(Rows, Written) :-
    exclude(is_blank, Rows, Written),
    maplist(has_no_gap, Written),
    Written = [Top|_],
    once(( \+ row_marks(Top, 0)
         ; row_span(Top, Start-_), row_content(Top, Start, start)
         ; row_width(Top, Full), row_filled(Top, Full), member(Row, Written), \+ row_marks(Row, 0)
         )).

has_no_gap(Row) :-
    row_span(Row, First-Last),
    row_filled(Row, Count),
    Count =:= Last - First + 1.

is_blank(Row) :-
    row_span(Row, blank).

explain_shape(Title, Rows) :-
    (   written_out(Rows, Counted)
    ->  Measure = row_filled
    ;   Counted = Rows,
        Measure = row_width
    ),
    maplist(Measure, Counted, Lengths),
    msort(Lengths, Ascending),
    commonest(Ascending, Width),
    length(Counted, Height),
    refuse_lost_row(Title, Height, Width),
    last(Counted, Bottom),
    (   member(Row, Counted),
        call(Measure, Row, Length),
        Length =\= Width
    ->  refuse_row(Row, row_length(Length, Width))
    ;   refuse_row(Bottom, not_square(Height, Width))
    ).

map_item(MapRows, Offset, item(Thing, (Row,Column), Line)) :-
    nth0(Row, MapRows, MapRow),
    row_line(MapRow, Line),
    row_content(MapRow, Field, Thing),
    Column is Field - Offset.
