:- module(wumpus_cave_file,
          [ read_cave/4,                % +Input, +Options, :Accept, -World
            refuse_cave/3,              % +Sheet, +Part, +Cause
            size_doubt/2                % +Sheet, -Doubt
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(lists), [member/2, nth0/3]).
:- use_module(library(option), [option/3]).
:- use_module(library(solution_sequences), [call_nth/2, limit/2]).
:- use_module('../text/text_file').
:- use_module(formats/board_format).
:- use_module(formats/coordinate_formats).
:- use_module(formats/map_format).
:- use_module(formats/refusal).
:- use_module(formats/term_format).

/** <module> Reading a cave, in any of the formats

The text is cut into Number-Line pairs. The content decides which format
reads them, and that gives a sheet:

    sheet(Board, FirstLine, ShapeLine-Doubt, Items)

An item is item(Thing, Cell, Line), with Thing as in cave_holds/3. The
game that asked then accepts the cave or refuses it, and the sheet lets
its refusal name a line in every format. Doubt is `none`, or why a map may
have been meant in another size.
*/

:- meta_predicate
    read_cave(+, +, 3, -),
    or_else(0, 0).

max_bytes(67_108_864).
max_line_length(50_000).
max_lines(1_000_000).
max_map_lines(5000).                    % the largest map with a rule between its rows, and a title

%!  read_cave(+Input, +Options, :Accept, -World) is det.
%
%   Input is file(File) or text(Text), and holds a cave in any format.
%   World comes from call(Accept, Cave, Sheet, World).
%
%   Cave is mirrored so that it starts at (0,0). If Input marks no start,
%   Cave has `none`. Options:
%
%     - start(+Corner)
%       Where such a cave starts: `top_left` (the default), `top_right`,
%       `bottom_left` or `bottom_right`.
%     - max_side(+Cells)
%       A larger map is refused unread, as side(Cells).
%
%   @error bad_world_file(File, Line, Cause), where Line may be `none`,
%   and File is `text` if there is none.

read_cave(Input, Options, Accept, World) :-
    option(start(Corner), Options, top_left),
    option(max_side(Side), Options, inf),
    must_be(oneof([top_left, top_right, bottom_left, bottom_right]), Corner),
    catch(( input_text(Input, Text),
            text_sheet(Text, Side, Drawn),
            from_start(Drawn, Corner, Sheet),
            sheet_cave(Sheet, Cave),
            call(Accept, Cave, Sheet, Accepted)
          ),
          refusal(Line, Cause),
          (   Input = file(File)
          ->  throw(error(bad_world_file(File, Line, Cause), _))
          ;   throw(error(bad_world_file(text, Line, Cause), _))
          )),
    World = Accepted.

%!  refuse_cave(+Sheet, +Part, +Cause) is det.
%
%   For Accept of read_cave/4: stop at the line of Part, which is `shape`,
%   `whole` or Thing-Cell. Cause is one of refusal.pl, or rule(Error) for
%   any error term that has a message.

refuse_cave(sheet(_, FirstLine, ShapeLine-Doubt, Items), Part, Cause) :-
    (   Part == shape
    ->  refuse_at(ShapeLine, maybe(Cause, Doubt))
    ;   Part = Thing-Cell,
        memberchk(item(Thing, Cell, Line), Items)
    ->  refuse_at(Line, Cause)
    ;   refuse_at(FirstLine, Cause)
    ).

%!  size_doubt(+Sheet, -Doubt) is semidet.
%
%   The map may have been meant in another size. Doubt is `blank_cells`,
%   `blank_rows` or `dash_row`; or `json_axes`, if JSON's size may have been
%   meant as two numbers, and so its cells as (X,Y).

size_doubt(sheet(_, _, _-Doubt, _), Doubt) :-
    Doubt \== none.

input_text(text(Typed), Text) :-
    must_be(text, Typed),
    text_to_string(Typed, Saved),
    with_newlines(Saved, Text).
input_text(file(File), Text) :-
    must_be(text, File),
    (   exists_directory(File)
    ->  refuse_at(none, folder)
    ;   exists_file(File),
        size_file(File, Size),
        max_bytes(Max),
        Size > Max
    ->  refuse_at(none, too_many_bytes(Max))
    ;   file_text(File, Text)
    ).

text_lines(Text, Lines) :-
    (   sub_string(Text, _, _, _, "\0\")
    ->  refuse_at(none, binary)
    ;   max_lines(Max),
        call_nth(sub_string(Text, _, _, _, "\n"), Max)
    ->  Excess is Max + 1,
        refuse_at(Excess, too_many_lines(Max))
    ;   setup_call_cleanup(open_string(Text, In), read_lines(In, 1, Lines), close(In))
    ).

%   What we print is looked for last, so that it can be a map's title.

text_sheet(Text, Side, Sheet) :-
    text_lines(Text, Lines),
    or_else(lines_sheet(Lines, Side, Sheet), ( may_hold_term(Text), term_sheet(Lines, Sheet) )).

lines_sheet(Lines, Side, Sheet) :-
    max_line_length(MaxLength),
    forall(( member(Number-Line, Lines), string_length(Line, Length), Length > MaxLength ),
           refuse_at(Number, line_too_long(MaxLength))),
    max_map_lines(Max),
    Enough is Max + 1,
    findall(Typed, limit(Enough, typed_line(Lines, Typed)), Head),
    (   coordinate_format(Head, Format)
    ->  ( length(Head, Enough) -> findall(Typed, typed_line(Lines, Typed), All) ; All = Head ),
        coordinate_sheet(Format, All, Sheet)
    ;   nth0(Max, Head, Excess-_)
    ->  refuse_at(Excess, too_many_lines(Max))
    ;   Head == [],
        member(_-Line, Lines),
        sub_string(Line, 0, _, _, "##")
    ->  refuse_at(none, wall)
    ;   or_else(map_sheet(Head, Side, Sheet), board_sheet(Lines, Sheet))
    ).

%   The refusal of Reader stands if Other finds nothing of its own.

or_else(Reader, Other) :-
    catch(Reader, refusal(Line, Cause), ( Other -> true ; refuse_at(Line, Cause) )).

read_lines(In, Number, Lines) :-
    read_string(In, "\n", "", Found, Line),
    ( split_string(Line, "", " ", [""]) -> Lines = More ; Lines = [Number-Line|More] ),
    (   Found == -1
    ->  More = []
    ;   Next is Number + 1,
        read_lines(In, Next, More)
    ).

typed_line(Lines, Number-Typed) :-
    member(Number-Line, Lines),
    split_string(Line, "#%", "", [Uncommented|_]),
    Uncommented \== "",
    plain_text(Uncommented, Typed),
    \+ split_string(Typed, "", " \"", [""]).

from_start(sheet(Board, FirstLine, Shape, Drawn), Default, sheet(Board, FirstLine, Shape, Items)) :-
    at_most_one(wumpus, Drawn, _),
    at_most_one(gold, Drawn, _),
    at_most_one(start, Drawn, Start),
    (   Start == none
    ->  once(corner_cell(Default, Board, Origin))
    ;   corner_cell(_, Board, Start)
    ->  Origin = Start
    ;   memberchk(item(start, _, Line), Drawn),
        refuse_at(Line, start_elsewhere)
    ),
    (   Origin == (0,0)
    ->  Items = Drawn
    ;   maplist(seen_from(Origin), Drawn, Items)
    ).

corner_cell(top_left,     board(Cell, _), Cell).
corner_cell(top_right,    board((Top,_), (_,Right)), (Top,Right)).
corner_cell(bottom_left,  board((_,Left), (Bottom,_)), (Bottom,Left)).
corner_cell(bottom_right, board(_, Cell), Cell).

seen_from((Row0,Column0), item(Thing, (Row1,Column1), Line), item(Thing, (Row,Column), Line)) :-
    (   Row0 =:= 0 -> Row = Row1 ; Row is Row0 - Row1 ),
    (   Column0 =:= 0 -> Column = Column1 ; Column is Column0 - Column1 ).

sheet_cave(sheet(Board, _, _, Items), cave(Board, Start, Wumpus, Gold, Pits)) :-
    at_most_one(start, Items, Start),
    at_most_one(wumpus, Items, Wumpus),
    at_most_one(gold, Items, Gold),
    findall(Pit, member(item(pit, Pit, _), Items), Listed),
    sort(Listed, Pits).

at_most_one(Thing, Items, Place) :-
    findall(Cell-Line, member(item(Thing, Cell, Line), Items), Found),
    (   Found = [First-_, Second-Line|_]
    ->  refuse_at(Line, second(Thing, Second, First))
    ;   Found = [Cell-_]
    ->  Place = Cell
    ;   Place = none
    ).
