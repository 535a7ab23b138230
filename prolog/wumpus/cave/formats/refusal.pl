:- module(wumpus_refusal,
          [ refuse_at/2,                % +Line, +Cause
            only_world/2,               % +Found, -Only
            must_be_side_at/2           % +Line, +Cells
          ]).

/** <module> What can be wrong with a world file, and its wording
*/

max_side(2000).

%!  refuse_at(+Line, +Cause) is det.
%
%   Stop reading. read_cave/4 adds the file's name.

refuse_at(Line, Cause) :-
    throw(refusal(Line, Cause)).

%!  only_world(+Found, -Only) is semidet.
%
%   Only is the one Line-World pair in Found. A second is refused.

only_world([Only|Others], Only) :-
    (   Others = [Line-_|_]
    ->  refuse_at(Line, second_world)
    ;   true
    ).

%!  must_be_side_at(+Line, +Cells) is det.
%
%   Refuse a board with a side of that many Cells, if it is past the limit.

must_be_side_at(Line, Cells) :-
    (   max_side(Max),
        between(1, Max, Cells)
    ->  true
    ;   refuse_at(Line, side(Cells))
    ).

:- multifile
    prolog:error_message//1,
    prolog:message//1.

prolog:error_message(bad_world_file(Source, Line, Cause)) -->
    (   { Line == none }
    ->  [ '~w: '-[Source] ]
    ;   [ '~w:~d: '-[Source, Line] ]
    ),
    cause(Cause).

prolog:message(world_file_cause(Cause)) -->
    cause(Cause).

cause(rule(Error)) -->
    prolog:error_message(Error).
cause(maybe(Cause, Advice)) -->
    cause(Cause),
    advice(Advice).
cause(side(Cells)) -->
    { max_side(Max) },
    [ 'the size is ~d, outside the limit: a board is 2x2 to ~dx~d'-[Cells, Max, Max] ].
cause(folder) -->
    [ 'is a folder; name a world file' ].
cause(binary) -->
    [ 'is not a text file; save a spreadsheet as CSV' ].
cause(too_many_bytes(Max)) -->
    { MiB is Max >> 20 },
    [ 'is larger than the limit of ~d MiB'-[MiB] ].
cause(too_many_lines(Max)) -->
    [ 'the file is longer than the limit of ~D lines'-[Max] ].
cause(line_too_long(Max)) -->
    [ 'the line is longer than the limit of ~D characters'-[Max] ].
cause(no_map) -->
    [ 'no map found, nor a world in another known form' ],
    advice(forms).
cause(wall) -->
    [ 'no map found: "#" starts a comment, so leave out any wall around the map' ],
    advice(forms).
cause(no_json_world) -->
    [ 'this JSON holds no world' ],
    advice(keys).
cause(unknown_key(Key)) -->
    [ 'unknown key "~w"'-[Key] ],
    advice(keys).
cause(bad_term) -->
    [ 'this world cannot be read' ],
    advice(keys),
    [ ', as in world(4, (1,2), (0,3), [(2,2)])' ].
cause(second_world) -->
    [ 'a second world starts here; give each its own file' ].
cause(part(Why)) -->
    [ 'this shows only part of a world: ' ],
    part(Why).
cause(start_elsewhere) -->
    [ 'the start must be marked in a corner' ].
cause(no_wumpus) -->
    [ 'no wumpus: a world has exactly one' ].
cause(second(Thing, Cell, First)) -->
    [ 'a second ~w at (~w); the first is at (~w)'-[Thing, Cell, First] ].
cause(unknown_letter(Letter, Column)) -->
    [ 'unknown letter ~q in column ~d: a cell is "." or letters from P, W and G'-
      [Letter, Column]
    ],
    ( { Column =:= 0, number_string(_, Letter) } -> advice(numbers) ; [] ).
cause(bad_cell(Text, Column)) -->
    [ '~q in column ~d is not one cell: is a separator missing?'-[Text, Column] ].
cause(row_length(Length, Expected)) -->
    [ 'not square: this row has ~d cells where ~d are expected'-[Length, Expected] ].
cause(not_square(Rows, Columns)) -->
    (   { Rows =:= 1 }
    ->  [ 'not square: 1 row of ~d cells'-[Columns] ]
    ;   [ 'not square: ~d rows of ~d cells'-[Rows, Columns] ]
    ).
cause(expected(What)) -->
    [ 'expected ~w'-[What] ].
cause(size_count(Count)) -->
    [ 'expected one line "size N", found ~d'-[Count] ].
cause(pit_count(Announced, Listed)) -->
    [ 'the pit count is ~d, but the file lists ~d'-[Announced, Listed] ].

part(excerpt)    --> [ 'the board is cut from a larger one' ].
part(knowledge)  --> [ 'the board has only what the agent knew' ].
part(gold_taken) --> [ 'the board has no gold, as when the robot has taken it' ].
part(shortened)  --> [ 'its list of pits is shortened; save it as a map' ].

advice(none) -->
    [].
advice(json_axes) -->
    [ '; its cells were read as (row, column) from 0: for (x, y) from 1, give "size" two numbers' ].
advice(forms) -->
    [ '; expected a map (rows of cells, each "." or letters from P, W and G), a Holder or UCI \c
       file, or a board, JSON or term as Annita prints it'
    ].
advice(keys) -->
    [ '; a world has a "size", a cell each for "wumpus" and "gold", and a list of "pits"' ].
advice(numbers) -->
    [ '; rows may have numbers if the columns have theirs above them' ].
advice(blank_cells) -->
    [ '; a spreadsheet drops an empty last row or column, so write "." in it' ].
advice(other_start) -->
    [ '; if the start is in another corner, mark it with S or give --start' ].
advice(dash_row) -->
    [ ', counting the dashes under the first; write a rule as "|---|"' ].
advice(blank_rows) -->
    [ ', counting the blank ones; write "." for an empty cell to tell them from a margin' ].
