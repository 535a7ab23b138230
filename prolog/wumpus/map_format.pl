:- module(wumpus_map_format,
          [ map_sheet/2                 % +Lines, -Sheet
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [exclude/3, include/3, maplist/3]).
:- use_module(library(lists), [append/3, clumped/2, last/2, member/2, nth0/3]).
:- use_module(map_row).
:- use_module(world_faults).

/** <module> The map format: one row a line

A blank field may be an empty cell, as a spreadsheet saves it, or only
padding around the map. A map is square, and that decides: the first
layout/5 that makes a square is the one meant. If none does the map is
refused, never trimmed to fit.
*/

%   Enough for the largest map with a rule between its rows, and a title.

max_lines(5000).

%!  map_sheet(+Lines, -Sheet) is det.

map_sheet(Lines, sheet(Size, FirstLine, Items)) :-
    max_lines(Max),
    (   nth0(Max, Lines, Excess-_)
    ->  fault_at(Excess, too_many_lines(Max))
    ;   true
    ),
    exclude(ruled_line, Lines, Unruled),
    (   last_filled(Unruled, Last),
        unsplit_map(Unruled, Last)
    ->  Style = unsplit
    ;   Style = fields
    ),
    split_title(Unruled, Style, Title, Below),
    without_underline(Title, Below, Body),
    (   Body == []
    ->  explain_absence(Title)
    ;   body_rows(Style, Body, Rows)
    ),
    (   layout(Rows, Title, Body, Offset, MapRows)
    ->  length(MapRows, Size)
    ;   explain_shape(Title, Rows)
    ),
    MapRows = [row(FirstLine, _, _, _, _, _)|_],
    refuse_mistyped_row(Title, Size, surely),
    findall(Item, map_item(MapRows, Offset, Item), Items).

last_filled(Lines, Last) :-
    include(has_text, Lines, Filled),
    last(Filled, Last).

has_text(_-Text) :-
    \+ split_string(Text, "", " \t,;|\"'", [""]).

%   Dashes alone may underline a title, and the last row may be all hazards.

unsplit_map(Lines, Last) :-
    (   unsplit_line(Last)
    ->  true
    ;   line_row(words, Last, row(_, 1, _, _, _, _)),
        member(Line, Lines),
        unsplit_line(Line),
        line_row(unsplit, Line, Row),
        \+ bad_content(Row, _)
    ->  true
    ).


                 /*******************************
                 *           THE TITLE          *
                 *******************************/

%   Title has the rows that the lines above the map would make.

split_title([], _, [], []).
split_title([Line|Lines], Style, Title, Body) :-
    (   title_follows([Line|Lines], Style)
    ->  line_row(Style, Line, Row),
        Title = [Row|More],
        split_title(Lines, Style, More, Body)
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
        Row = row(_, 1, _, _, _, _)
    ).

bad_content(row(_, _, _, _, _, Contents), Cause) :-
    member(Column-What, Contents),
    (   What = letter(Letter)
    ->  Cause = unknown_letter(Letter, Column)
    ;   What = text(Text),
        Cause = bad_cell(Text, Column)
    ),
    !.

%   A map with a letter of its own for "empty" is all title.

explain_absence(Title) :-
    (   append(_, [Row, Next|_], Title),
        arg(2, Row, Width),
        arg(2, Next, Width),
        bad_content(Row, Cause)
    ->  arg(1, Row, Line),
        fault_at(Line, Cause)
    ;   fault_at(none, no_map)
    ).

%   A first row with a typing error must not pass for a title.

refuse_mistyped_row(Title, Width, Confidence) :-
    (   member(Row, Title),
        looks_like_row(Confidence, Width, Row),
        bad_content(Row, Cause)
    ->  arg(1, Row, Line),
        fault_at(Line, Cause)
    ;   true
    ).

looks_like_row(surely, Width, row(_, _, _, Filled, Marks, _)) :-
    abs(Filled - Width) =< 1,
    2 * Marks >= Filled.
looks_like_row(maybe, Width, row(_, Length, _, _, Marks, _)) :-
    (   Length =:= Width
    ;   Marks > 0,
        abs(Length - Width) =< 1
    ).


                 /*******************************
                 *           THE SHAPE          *
                 *******************************/

%   An oversized map is refused by its first row or its height, unread.

body_rows(Style, [First|Lines], [Row|Rows]) :-
    line_row(Style, First, Row),
    Row = row(Line, _, _, Filled, _, _),
    aggregate_all(count, (member(Other, [First|Lines]), has_text(Other)), Height),
    Extent is max(2, max(Filled, Height)),
    must_be_size_at(Line, Extent),
    maplist(line_row(Style), Lines, Rows),
    (   member(Bad, [Row|Rows]),
        bad_content(Bad, Cause)
    ->  arg(1, Bad, BadLine),
        fault_at(BadLine, Cause)
    ;   true
    ).

%   MapRows form a square whose first column is the field at Offset.

layout(Rows, _, _, Offset, MapRows) :-
    written_square(Rows, Offset, MapRows).
layout(Rows, Title, Lines, Offset, MapRows) :-  % a blank field is a cell
    last(Rows, row(_, Width, _, _, _, _)),
    (   Offset = 0
    ;   uses_any("|", Lines),                   % drawn with a border
        Offset = 1
    ),
    Size is Width - 2 * Offset,
    Size > 0,
    length(MapRows, Size),
    append(Spacers, MapRows, Rows),
    (   Spacers == []
    ->  true
    ;   Title \== [],
        maplist(is_blank, Spacers),
        \+ ( last(MapRows, Bottom), is_blank(Bottom) )
    ),
    forall(member(row(_, Length, Span, _, _, _), MapRows),
           ( Length =:= Width,
             \+ ( Span = First-Last, ( First < Offset ; Last >= Offset + Size ) )
           )).
layout(_, _, Lines, 0, MapRows) :-              % tabs only align the cells
    uses_any("\t", Lines),
    \+ uses_any(",;|", Lines),
    maplist(line_row(words), Lines, Rows),
    written_square(Rows, 0, MapRows).

uses_any(Separators, Lines) :-
    member(_-Text, Lines),
    split_string(Text, Separators, "", [_, _|_]),
    !.

written_square(Rows, Offset, MapRows) :-
    written_out(Rows, MapRows),
    length(MapRows, Size),
    maplist(spans(Offset, Size), MapRows).

spans(Offset, Size, row(_, _, Offset-_, Size, _, _)).

%   Every cell is written, so blank fields and rows are only padding.

written_out(Rows, Filled) :-
    exclude(is_blank, Rows, Filled),
    forall(member(row(_, _, First-Last, Count, _, _), Filled), Count =:= Last - First + 1),
    Filled = [row(_, _, Start-_, _, Marks, Contents)|_],
    (   Marks > 0
    ->  true
    ;   memberchk(Start-start, Contents)
    ).

is_blank(row(_, _, blank, _, _, _)).

explain_shape(Title, Rows) :-
    (   written_out(Rows, Counted)
    ->  Measure = 4
    ;   Counted = Rows,
        Measure = 2
    ),
    maplist(arg(Measure), Counted, Lengths),
    commonest(Lengths, Width),
    length(Counted, Height),
    (   Height < Width
    ->  refuse_mistyped_row(Title, Width, maybe)
    ;   true
    ),
    (   member(Row, Counted),
        arg(Measure, Row, Length),
        Length =\= Width
    ->  arg(1, Row, Line),
        fault_at(Line, row_length(Length, Width))
    ;   last(Counted, row(Line, _, _, _, _, _)),
        (   Height > Width,
            member(Blank, Counted),
            is_blank(Blank)
        ->  fault_at(Line, blank_rows(not_square(Height, Width)))
        ;   fault_at(Line, not_square(Height, Width))
        )
    ).

commonest(Numbers, Commonest) :-
    msort(Numbers, Sorted),
    clumped(Sorted, Counts),
    aggregate_all(max(Count, Number), member(Number-Count, Counts), max(_, Commonest)).

map_item(MapRows, Offset, item(Thing, (Row,Column), Line)) :-
    nth0(Row, MapRows, row(Line, _, _, _, _, Contents)),
    member(Field-Thing, Contents),
    Column is Field - Offset,
    (   Thing \== start
    ->  true
    ;   (Row,Column) \== (0,0),
        fault_at(Line, start_elsewhere((Row,Column)))
    ).
