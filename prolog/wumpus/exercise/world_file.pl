:- module(wumpus_world_file,
          [ input_world/2,              % +Input, -World
            read_world/2,               % +File, -World
            parse_world/2               % +Text, -World
          ]).
:- use_module('../cave/cave').
:- use_module('../cave/cave_file').
:- use_module(world).

/** <module> Which caves in a file are a world of the exercise
*/

%!  read_world(+File, -World) is det.
%!  parse_world(+Text, -World) is det.
%!  input_world(+Input, -World) is det.
%
%   World is read from a map, or a Holder or UCI file. Input is as in
%   read_cave/3.
%
%   @error bad_world_file(File, Line, Cause), where Line may be `none`,
%   and File is `text` if there is none.

read_world(File, World) :-
    input_world(file(File), World).

parse_world(Text, World) :-
    input_world(text(Text), World).

input_world(Input, World) :-
    must_have_own_grid,
    read_cave(Input, accept, World).

accept(Cave, Sheet, World) :-
    (   misfit(Cave, Part, Cause)
    ->  refuse_cave(Sheet, Part, Cause)
    ;   world_cave(World, Cave),
        catch(must_be_world(World),
              error(invalid_world(Flaw), _),
              (   Flaw =.. [_, Thing, Cell]
              ->  refuse_cave(Sheet, Thing-Cell, rule(invalid_world(Flaw)))
              ;   refuse_cave(Sheet, whole, rule(invalid_world(Flaw)))
              ))
    ).

misfit(Cave, shape, not_square(Rows, Columns)) :-
    cave_board(Cave, Board),
    board_extent(Board, Rows, Columns),
    Rows =\= Columns.
misfit(Cave, start-Cell, rule(start_elsewhere(Cell))) :-
    cave_holds(Cave, start, Cell),
    Cell \== (0,0).
misfit(Cave, whole, no_wumpus) :-
    \+ cave_holds(Cave, wumpus, _).

:- multifile prolog:error_message//1.

prolog:error_message(start_elsewhere(Cell)) -->
    [ 'the start is marked at (~w), but it must be top left, at (0,0)'-[Cell] ].
