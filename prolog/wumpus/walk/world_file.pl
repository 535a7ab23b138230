:- module(wumpus_walk_world_file,
          [ input_cave/4                % +Input, +Options, -Cave, -Notes
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(option), [option/3]).
:- use_module('../cave/cave').
:- use_module('../cave/cave_file').
:- use_module(caves).

/** <module> Which caves in a file can be walked

A map that starts in another corner than bottom left is mirrored.
*/

%!  input_cave(+Input, +Options, -Cave, -Notes) is det.
%
%   Input is as in read_cave/4. Notes has `unmarked` if the start is only
%   that of the option start(Corner), by default `bottom_left`. It has the
%   message guessed_size(Size, Doubt) if the map can be read in another size.
%
%   @error bad_world_file(File, Line, Cause)

input_cave(Input, Options, Cave, Notes) :-
    option(start(Corner), Options, bottom_left),
    max_side(Max),
    catch(read_cave(Input, [start(Corner), max_side(Max)], accept, Cave-Notes),
          error(bad_world_file(File, Line, Cause0), _),
          (   own_cause(Cause0, Cause),
              throw(error(bad_world_file(File, Line, Cause), _))
          )).

%   The readers speak of squares, and of rows and columns from 0.

own_cause(Cause0, Cause) :-
    (   reworded(Cause0, Flaw)
    ->  Cause = rule(invalid_world(walk(Flaw)))
    ;   Cause = Cause0
    ).

reworded(second(Thing, _, _), several(Thing)).
reworded(row_length(Length, Expected), ragged(Length, Expected)).
reworded(side(Cells), side(Cells)).

accept(Read, Sheet, Cave-Notes) :-
    Read = cave(Board, Mark, Wumpus0, Gold0, Pits0),
    board_extent(Board, Height, Width),
    findall(Note,
            (   Mark == none, Note = unmarked
            ;   size_doubt(Sheet, Doubt), Note = guessed_size(size(Width,Height), Doubt)
            ),
            Notes),
    maplist(place_cell, [Wumpus0, Gold0|Pits0], [Wumpus, Gold|Unsorted]),
    sort(Unsorted, Pits),
    Cave = cave(size(Width,Height), Wumpus, Gold, Pits),
    (   cave_flaw(Cave, Flaw)
    ->  (   size_doubt(Sheet, json_axes)
        ->  Part = shape
        ;   Flaw =.. [_, Thing, Cell|_],
            cave_holds(Read, Thing, Place),
            place_cell(Place, Cell)
        ->  Part = Thing-Place
        ;   Part = whole
        ),
        refuse_cave(Sheet, Part, rule(invalid_world(walk(Flaw))))
    ;   true
    ).

place_cell(none, none).
place_cell((Row,Column), (X,Y)) :-
    X is Column + 1,
    Y is Row + 1.

:- multifile prolog:message//1.

prolog:message(guessed_size(size(Side,Side), json_axes)) -->
    !,
    [ 'read with cells as (row, column) from 0; ',
      'for (x, y) from 1, write "size": [~d, ~d]'-[Side, Side] ].
prolog:message(guessed_size(size(Width,Height), Doubt)) -->
    [ 'read as a cave ~d wide and ~d high; if that is wrong, '-[Width, Height] ],
    (   { Doubt == dash_row }
    ->  [ 'write the rule under the first row as "|---|"' ]
    ;   [ 'write "." in every empty cell' ]
    ).
