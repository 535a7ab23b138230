:- module(wumpus_account,
          [ cell_account/5,             % +Knowledge, +Prior, +Cell, -Safety, -Text
            must_fit_odds/1,            % +Board
            every_cells_odds/3          % +Knowledge, +Prior, -Pairs
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(error), [domain_error/2]).
:- use_module('../cave/cave').
:- use_module('../reason/counter_world').
:- use_module('../reason/knowledge').
:- use_module('../reason/odds').
:- use_module('../reason/safety').
:- use_module(wording).

/** <module> Answers about one cell, and about all
*/

max_odds_side(1000).

%!  cell_account(+Knowledge, +Prior, +Cell, -Safety, -Text) is det.
%
%   Safety is as in safety/3, but unsafe(Doubts, Cave) also has a
%   counter_world/4. Text words it.
%
%   @error domain_error(cell_on_board(Rows, Columns), Cell)

cell_account(K, Prior, Cell, Safety, Text) :-
    must_be_on_board(K, Cell),
    cell_index(K, Cell, Index),
    safety(K, Index, Found),
    one_cell_odds(K, Prior, Index, Odds),
    cell_sentence(Cell, Found, Odds, Text),
    (   Found = unsafe(Doubts)
    ->  counter_world(K, Prior, Index, Cave),
        Safety = unsafe(Doubts, Cave)
    ;   Safety = Found
    ).

must_be_on_board(K, Cell) :-
    known_board(K, Board),
    (   ground(Cell),
        board_cell(Board, Cell)
    ->  true
    ;   board_extent(Board, Rows, Columns),
        domain_error(cell_on_board(Rows, Columns), Cell)
    ).

%!  must_fit_odds(+Board) is det.
%
%   @error invalid_option(odds_size(Max)) if Board is too large for
%   every_cells_odds/3.

must_fit_odds(Board) :-
    board_extent(Board, Rows, Columns),
    max_odds_side(Max),
    (   Rows * Columns > Max * Max
    ->  throw(error(invalid_option(odds_size(Max)), _))
    ;   true
    ).

%!  every_cells_odds(+Knowledge, +Prior, -Pairs) is det.
%
%   Pairs has Cell-Odds for each cell, in reading order.

every_cells_odds(K, Prior, Pairs) :-
    known_board(K, Board),
    must_fit_odds(Board),
    outlook(K, Prior, Outlook),
    findall(Index, board_index(K, Index), Indices),
    cells_odds(K, Outlook, Indices, ByIndex),
    maplist(keyed_by_cell(K), ByIndex, Pairs).

keyed_by_cell(K, Index-Odds, Cell-Odds) :-
    index_cell(K, Index, Cell).

:- multifile prolog:error_message//1.

prolog:error_message(invalid_option(odds_size(Max))) -->
    [ 'the odds of every cell are limited to boards of ~dx~d; ask about one cell'-[Max, Max] ].
