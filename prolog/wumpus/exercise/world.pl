:- module(wumpus_world,
          [ world_size/2,               % +World, -Size
            world_cave/2,               % ?World, ?Cave
            input_world/2,              % +Input, -World
            read_world/2,               % +File, -World
            parse_world/2,              % +Text, -World
            world_text/2                % +World, -Text
          ]).
:- reexport(own_grid).
:- use_module('../cave/cave').
:- use_module('../cave/cave_file').
:- use_module('../cave/map_text').

/** <module> The exercise's worlds: which caves are one

A world is world(Size, Wumpus, Gold, Pits), as in grid.pl.
*/

%!  world_size(+World, -Size) is det.
%
%   Anything else than a world is left for the grid to refuse.

world_size(World, Size) :-
    (   World = world(Side, _, _, _)
    ->  Size = Side
    ;   true
    ).

%!  world_cave(+World, -Cave) is det.
%!  world_cave(-World, +Cave) is det.
%
%   The start goes unmarked, since it is always top left.

world_cave(world(Size, Wumpus, Gold, Pits), cave(Board, Start, Wumpus, Gold, Pits)) :-
    (   var(Board)
    ->  rectangle(Size, Size, Board),
        Start = none
    ;   board_extent(Board, Size, Size)
    ).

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

%!  world_text(+World, -Text:string) is det.
%
%   Text is World in the `.grid` format, in aligned columns.

world_text(World, Text) :-
    must_be_world(World),
    world_cave(World, Cave),
    cave_text(Cave, Text).

:- multifile prolog:error_message//1.

prolog:error_message(start_elsewhere(Cell)) -->
    [ 'the start is marked at (~w), but it must be top left, at (0,0)'-[Cell] ].
