:- module(wumpus_world,
          [ world_size/2,               % +World, -Size
            world_cave/2,               % ?World, ?Cave
            world_text/2                % +World, -Text
          ]).
:- reexport(own_grid).
:- use_module('../cave/cave').
:- use_module('../cave/map_text').

/** <module> The exercise's worlds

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

%!  world_text(+World, -Text:string) is det.
%
%   Text is World in the `.grid` format, in aligned columns.

world_text(World, Text) :-
    must_be_world(World),
    world_cave(World, Cave),
    cave_text(Cave, Text).
