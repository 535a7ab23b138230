:- module(wumpus_world_file,
          [ input_world/3,              % +Input, +Options, -World
            read_world/2,               % +File, -World
            read_world/3,               % +File, -World, +Options
            parse_world/2               % +Text, -World
          ]).
:- use_module('../cave/cave').
:- use_module('../cave/cave_file').
:- use_module(world).

/** <module> Which caves in a file are a world of the exercise
*/

%!  read_world(+File, -World) is det.
%!  read_world(+File, -World, +Options) is det.
%!  parse_world(+Text, -World) is det.
%!  input_world(+Input, +Options, -World) is det.
%
%   World is read from any format, and mirrored so that it starts top
%   left. A map that marks no start has it in the corner of the option
%   start(Corner), by default `top_left`. Input and Corner are as in
%   read_cave/4.
%
%   @error bad_world_file(File, Line, Cause), where Line may be `none`,
%   and File is `text` if there is none.

read_world(File, World) :-
    read_world(File, World, []).

read_world(File, World, Options) :-
    input_world(file(File), Options, World).

parse_world(Text, World) :-
    input_world(text(Text), [], World).

input_world(Input, Options, World) :-
    must_have_own_grid,
    read_cave(Input, Options, accept, World).

accept(Cave, Sheet, World) :-
    (   misfit(Cave, Part, Cause)
    ->  refuse_cave(Sheet, Part, Cause)
    ;   world_cave(World, Cave),
        catch(must_be_world(World), error(invalid_world(Flaw), _), refuse(Flaw, Cave, Sheet))
    ).

refuse(Flaw, Cave, Sheet) :-
    ( Flaw =.. [_, Thing, Cell] -> Part = Thing-Cell ; Part = whole ),
    (   Flaw = start_not_quiet(_, _),
        \+ cave_holds(Cave, start, _)
    ->  refuse_cave(Sheet, Part, maybe(rule(invalid_world(Flaw)), other_start))
    ;   refuse_cave(Sheet, Part, rule(invalid_world(Flaw)))
    ).

misfit(Cave, shape, not_square(Rows, Columns)) :-
    cave_board(Cave, Board),
    board_extent(Board, Rows, Columns),
    Rows =\= Columns.
misfit(Cave, whole, no_wumpus) :-
    \+ cave_holds(Cave, wumpus, _).
