:- module(wumpus_world_faults,
          [ fault_at/2,                 % +Line, +Cause
            must_be_size_at/2           % +Line, +Size
          ]).
:- use_module(own_grid, []).

/** <module> What can be wrong with a world file, and its wording
*/

%!  fault_at(+Line, +Cause) is det.
%
%   Stop reading. read_world/2 adds the file's name.

fault_at(Line, Cause) :-
    throw(world_fault(Line, Cause)).

%!  must_be_size_at(+Line, +Size) is det.

must_be_size_at(Line, Size) :-
    catch(grid:must_be_size(Size),
          error(invalid_world(Fault), _),
          fault_at(Line, rule(Fault))).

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

cause(rule(Fault)) -->
    prolog:error_message(invalid_world(Fault)).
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
    [ 'no map found: expected rows of cells, each "." or letters from P, W and G' ].
cause(no_wumpus) -->
    [ 'no wumpus: a world has exactly one' ].
cause(second(Thing, Cell, First)) -->
    [ 'a second ~w at (~w); the first is at (~w)'-[Thing, Cell, First] ].
cause(unknown_letter(Letter, Column)) -->
    [ 'unknown letter ~q in column ~d: a cell is "." or letters from P, W and G'-
      [Letter, Column]
    ].
cause(bad_cell(Text, Column)) -->
    [ '~q in column ~d is not one cell: is a separator missing?'-[Text, Column] ].
cause(start_elsewhere(Cell)) -->
    [ 'the start is marked at (~w), but it must be top left, at (0,0)'-[Cell] ].
cause(row_length(Length, Expected)) -->
    [ 'not square: this row has ~d cells where ~d are expected'-[Length, Expected] ].
cause(not_square(Rows, Columns)) -->
    (   { Rows =:= 1 }
    ->  [ 'not square: 1 row of ~d cells'-[Columns] ]
    ;   [ 'not square: ~d rows of ~d cells'-[Rows, Columns] ]
    ).
cause(blank_rows(Cause)) -->
    cause(Cause),
    [ ', counting the blank ones; write "." for an empty cell to tell them from a margin' ].
cause(expected(What)) -->
    [ 'expected ~w'-[What] ].
cause(size_count(Count)) -->
    [ 'expected one line "size N", found ~d'-[Count] ].
cause(pit_count(Announced, Listed)) -->
    [ 'the pit count is ~d, but the file lists ~d'-[Announced, Listed] ].
