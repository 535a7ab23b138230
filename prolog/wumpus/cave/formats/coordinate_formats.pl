:- module(wumpus_coordinate_formats,
          [ coordinate_format/2,        % +Lines, -Format
            coordinate_sheet/3          % +Format, +Lines, -Sheet
          ]).
:- use_module(library(apply), [convlist/3, exclude/3, maplist/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../cave').
:- use_module(refusal).

/** <module> The world files of two other simulators

Both list coordinates as X Y from a corner start, which becomes (0,0).

  - `holder`: lines `size N`, `wumpus X Y`, `gold X Y` and `pit X Y`,
    counted from 1.
  - `uci`: lines of numbers, counted from 0: columns and rows, the wumpus,
    the gold, the number of pits, and the pits.
*/

%!  coordinate_format(+Lines, -Format) is semidet.
%
%   The first of Lines are in Format. It takes two telling lines, so that
%   a title such as "Size 4" above a map decides nothing.

coordinate_format(Lines, Format) :-
    findall(Words, ( limit(12, member(Line, Lines)), line_record(Line, _-Words) ), Head),
    (   append(_, [First|Later], Head),
        holder_words(First),
        member(Second, Later),
        holder_words(Second)
    ->  Format = holder
    ;   append(_, [[A, B], [C, D]|_], Head),
        maplist(integer, [A, B, C, D])
    ->  Format = uci
    ).

line_record(Number-Line, Number-Words) :-
    string_lower(Line, Lower),
    split_string(Lower, " \t,;:\"", "", Parts),
    exclude(==(""), Parts, Texts),
    Texts \== [],
    maplist(word, Texts, Words).

word(Text, Word) :-
    (   split_string(Text, "", "-0123456789", [""]),
        number_string(Integer, Text)
    ->  Word = Integer
    ;   Word = Text
    ).

holder_words(["size", Size]) :-
    integer(Size).
holder_words([Thing, X, Y]) :-
    memberchk(Thing, ["wumpus", "gold", "pit"]),
    integer(X),
    integer(Y).

%!  coordinate_sheet(+Format, +Lines, -Sheet) is det.

coordinate_sheet(Format, Lines, Sheet) :-
    convlist(line_record, Lines, Worded),
    below_title(Worded, Records),
    sheet(Format, Records, Sheet).

%   A title is dropped only if it cannot be a mistyped record.

below_title([Record|Records], Body) :-
    Record = _-Words,
    (   (   Words = [First|_], integer(First)
        ;   Words = [_, X, Y], integer(X), integer(Y)
        ;   holder_words(Words)
        ;   Words = [Thing, Next|_],
            memberchk(Thing, ["wumpus", "gold", "pit"]),
            split_string(Next, "0123456789", "", [_, _|_])
        )
    ->  Body = [Record|Records]
    ;   below_title(Records, Body)
    ).

sheet(holder, Records,
      sheet(Board, FirstLine, SizeLine-none, [item(start, (0,0), FirstLine)|Items])) :-
    Records = [FirstLine-_|_],
    (   member(Line-Words, Records),
        \+ holder_words(Words)
    ->  refuse_at(Line, expected('"size N", "wumpus X Y", "gold X Y" or "pit X Y"'))
    ;   true
    ),
    findall(Line-N, member(Line-["size", N], Records), Sizes),
    (   Sizes = [SizeLine-Size]
    ->  must_be_side_at(SizeLine, Size),
        rectangle(Size, Size, Board)
    ;   length(Sizes, Count),
        refuse_at(FirstLine, size_count(Count))
    ),
    convlist(holder_item, Records, Items).
sheet(uci, Records,
      sheet(Board, FirstLine, FirstLine-none, [item(start, (0,0), FirstLine), Wumpus, Gold|Pits])) :-
    Records = [FirstLine-_|_],
    (   Records = [SizeRecord, WumpusRecord, GoldRecord, CountLine-Count|PitRecords]
    ->  true
    ;   refuse_at(FirstLine, expected('lines for the size, wumpus, gold and pit count'))
    ),
    uci_item(size, SizeRecord, item(_, (Rows,Columns), _)),
    must_be_side_at(FirstLine, Rows),
    must_be_side_at(FirstLine, Columns),
    rectangle(Rows, Columns, Board),
    uci_item(wumpus, WumpusRecord, Wumpus),
    uci_item(gold, GoldRecord, Gold),
    maplist(uci_item(pit), PitRecords, AllPits),
    exclude(swapped_off(Board), AllPits, Pits),
    length(AllPits, Listed),
    (   Count == [Listed]
    ->  true
    ;   Count = [Announced],
        integer(Announced)
    ->  refuse_at(CountLine, pit_count(Announced, Listed))
    ;   refuse_at(CountLine, expected('the number of pits'))
    ).

%   UCI's generator swaps the coordinates of each pit, and its simulator
%   drops those that then miss the board.

swapped_off(Board, item(_, (Row,Column), _)) :-
    \+ board_cell(Board, (Row,Column)),
    board_cell(Board, (Column,Row)).

holder_item(Line-[Name, X, Y], item(Thing, (Row,Column), Line)) :-
    atom_string(Thing, Name),
    Row is Y - 1,
    Column is X - 1.

uci_item(Thing, Line-Words, item(Thing, (Y,X), Line)) :-
    (   Words = [X, Y],
        integer(X),
        integer(Y)
    ->  true
    ;   Thing == size
    ->  refuse_at(Line, no_map)
    ;   format(atom(What), 'two whole numbers for the ~w', [Thing]),
        refuse_at(Line, expected(What))
    ).
