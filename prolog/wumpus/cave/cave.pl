:- module(wumpus_cave,
          [ rectangle/3,                % +Rows, +Columns, -Board
            board_extent/3,             % +Board, -Rows, -Columns
            board_cell/2,               % +Board, ?Cell
            board_overlap/3,            % +Board1, +Board2, -Board
            cave_board/2,               % +Cave, -Board
            cave_holds/3                % +Cave, ?Thing, ?Cell
          ]).
:- use_module(library(lists), [member/2]).
:- set_prolog_flag(optimise, true).

/** <module> A board and what stands on it, before any game's rules

    board(FirstCell, LastCell)
    cave(Board, Start, Wumpus, Gold, Pits)

A cell is a pair of integers, and a board is the rectangle between two of
them. The pair is called (Row,Column) here, but nothing depends on which
way they run or where they begin, so each game uses its own coordinates.

Start, Wumpus and Gold are each a cell or `none`, and Pits is a list.
*/

%!  rectangle(+Rows, +Columns, -Board) is det.
%
%   Board has that many rows and columns, counted from 0.

rectangle(Rows, Columns, board((0,0), (Bottom,Right))) :-
    Bottom is Rows - 1,
    Right is Columns - 1.

%!  board_extent(+Board, -Rows, -Columns) is det.

board_extent(board((Top,Left), (Bottom,Right)), Rows, Columns) :-
    Rows is Bottom - Top + 1,
    Columns is Right - Left + 1.

%!  board_cell(+Board, ?Cell) is nondet.
%
%   Cell is on Board. The cells come in reading order.

board_cell(board((Top,Left), (Bottom,Right)), (Row,Column)) :-
    between(Top, Bottom, Row),
    between(Left, Right, Column).

%!  board_overlap(+Board1, +Board2, -Board) is det.
%
%   Board has the cells that are on both, which may be none.

board_overlap(board((Top1,Left1), (Bottom1,Right1)), board((Top2,Left2), (Bottom2,Right2)),
              board((Top,Left), (Bottom,Right))) :-
    Top is max(Top1, Top2),
    Left is max(Left1, Left2),
    Bottom is min(Bottom1, Bottom2),
    Right is min(Right1, Right2).

%!  cave_board(+Cave, -Board) is det.

cave_board(cave(Board, _, _, _, _), Board).

%!  cave_holds(+Cave, ?Thing, ?Cell) is nondet.
%
%   Thing, which is `start`, `pit`, `wumpus` or `gold`, is on Cell.

cave_holds(cave(_, Start, Wumpus, Gold, Pits), Thing, Cell) :-
    (   Thing-Cell = start-Start
    ;   Thing = pit, member(Cell, Pits)
    ;   Thing-Cell = wumpus-Wumpus
    ;   Thing-Cell = gold-Gold
    ),
    Cell \== none.
