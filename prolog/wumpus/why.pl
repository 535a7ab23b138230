:- module(wumpus_why,
          [ cell_safety/4,              % +Run, +Cell, -Safety, +Options
            board_odds/3,               % +Run, -Pairs, +Options
            why/2,                      % +Run, +Cell
            why/3,                      % +Run, +Cell, +Options
            cell_account/5              % +Run, +Cell, +Options, -Safety, -Text
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(counter_world).
:- use_module(knowledge).
:- use_module(map_text).
:- use_module(odds).
:- use_module(own_grid).
:- use_module(reasons).
:- use_module(run).
:- use_module(wording).

/** <module> Questions about a point in a run

Each predicate takes the options after(Count), to ask after the first
Count steps instead of at the end, and pit_probability(P).
*/

%!  cell_safety(+Run, +Cell, -Safety, +Options) is det.
%
%   Safety is `start`, `queried`, safe(NoPit, NoWumpus) with the two
%   proofs, or unsafe(Doubts, CounterWorld). CounterWorld fits every
%   reading so far and has a hazard at Cell.

cell_safety(Run, Cell, Safety, Options) :-
    cell_account(Run, Cell, Options, Found, _),
    Safety = Found.

%!  why(+Run, +Cell) is det.
%!  why(+Run, +Cell, +Options) is det.
%
%   Print cell_safety/4 in words, with the counter-world as a map.

why(Run, Cell) :-
    why(Run, Cell, []).

why(Run, Cell, Options) :-
    cell_account(Run, Cell, Options, Safety, Text),
    format("~s~n", [Text]),
    (   Safety = unsafe(_, World)
    ->  world_text(World, Map),
        format("This world fits every reading so far:~n~s", [Map])
    ;   true
    ).

%!  cell_account(+Run, +Cell, +Options, -Safety, -Text) is det.
%
%   Text words the Safety of cell_safety/4.

cell_account(Run, Cell, Options, Safety, Text) :-
    run_prior(Run, Options, K, Prior),
    arg(1, Run, Size),
    must_have_own_grid,
    grid:must_be_cell(Size, Cell),
    cell_index(K, Cell, Index),
    safety(K, Index, Found),
    cells_odds(K, Prior, [Index], [_-Odds]),
    sentence(cell(Cell, Found, Odds), Text),
    (   Found = unsafe(Doubts)
    ->  counter_world(K, Index, World),
        Safety = unsafe(Doubts, World)
    ;   Safety = Found
    ).

max_odds_size(1000).

%!  board_odds(+Run, -Pairs, +Options) is det.
%
%   Pairs has Cell-odds(Pit, Wumpus, Precision) for each cell, in reading
%   order: the chance of a pit, that of the live wumpus, and whether the
%   first is `exact` or an `estimate`.
%
%   @error invalid_option(odds_size(Max)) on a larger board.

board_odds(Run, Pairs, Options) :-
    max_odds_size(Max),
    (   subsumes_term(run(_, _, _), Run),
        arg(1, Run, Size),
        Size > Max
    ->  throw(error(invalid_option(odds_size(Max)), _))
    ;   true
    ),
    run_prior(Run, Options, K, Prior),
    findall(Index, board_index(K, Index), Indices),
    cells_odds(K, Prior, Indices, ByIndex),
    maplist(keyed_by_cell(K), ByIndex, Pairs).

keyed_by_cell(K, Index-Odds, Cell-Odds) :-
    index_cell(K, Index, Cell).

run_prior(Run, Options, K, Prior) :-
    run_knowledge(Run, Options, K),
    pit_probability_option(Options, P),
    prior(K, P, Prior).

:- multifile prolog:error_message//1.

prolog:error_message(invalid_option(odds_size(Max))) -->
    [ 'the odds of every cell are limited to boards of ~dx~d; ask about one cell'-[Max, Max] ].
