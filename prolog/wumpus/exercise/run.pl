:- module(wumpus_run,
          [ search_run/3,               % +Size, -Run, +Options
            run_world/3,                % +World, -Run, +Options
            run_moves/4,                % +World, +Moves, -Run, +Options
            hint/4,                     % +Run, -Move, -Reason, +Options
            knowledge_hint/5,           % +Knowledge, +Turns, -Move, -Reason, +Options
            cell_safety/4,              % +Run, +Cell, -Safety, +Options
            board_odds/3,               % +Run, -Pairs, +Options
            why/2,                      % +Run, +Cell
            why/3                       % +Run, +Cell, +Options
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(error), [must_be/2, type_error/2]).
:- use_module(library(lists), [append/3]).
:- use_module(library(option), [option/3]).
:- use_module('../cave/cave').
:- use_module('../explain/account').
:- use_module('../play/turns').
:- use_module(moves).
:- use_module(plays).
:- use_module(reasons).
:- use_module(search).
:- use_module(strategy).
:- use_module(world).

/** <module> A run: the moves of one game with their reasons, and questions about it

    run(Size, Outcome, Steps)

Outcome is found(Cell), `stuck` or `died`. A step is step(Move, Result,
Reason), with Reason as in move_reason/4.

Each question takes the options after(Count), to ask after the first Count
steps instead of at the end, and pit_probability(P).
*/

%!  search_run(+Size, -Run, +Options) is det.
%
%   Run is the search of the game in progress, however it ends. Options
%   are strategy(Name) and pit_probability(P).

search_run(Size, run(Size, Outcome, Steps), Options) :-
    search_grid(Size, Options, Reached, record_step, Recorded, []),
    Outcome-Steps = Reached-Recorded.

record_step(Move-Result, choice(Rule, K), [step(Move, Result, Reason)|Steps], Steps) :-
    move_reason(Rule, K, Move, Reason).

%!  run_world(+World, -Run, +Options) is det.
%
%   As search_run/3, but silently and in a game of World of its own.

run_world(World, Run, Options) :-
    world_size(World, Size),
    in_world(World, search_run(Size, Run, Options), []).

%!  run_moves(+World, +Moves, -Run, +Options) is det.
%
%   Run is what becomes of Moves, a list of query(Cell) and shoot(Cell),
%   in World. Its reasons say which moves were safe and which were
%   guesses. The one option is pit_probability(P).

run_moves(World, Moves, run(Size, Outcome, Steps), Options) :-
    game_prior(Options, Prior),
    must_be_moves(Moves),
    moves_play(World, Moves, unfinished, Turns, End),
    world_size(World, Size),
    size_knowledge(Size, K),
    foldl_turns(wumpus_moves, record_own_step(Prior), Turns, K, Steps, []),
    end_outcome(End, Outcome).

record_own_step(Prior, Turn, K) -->
    record_step(Turn, choice(own(Prior), K)).

%!  hint(+Run, -Move, -Reason, +Options) is semidet.
%!  knowledge_hint(+Knowledge, +Turns, -Move, -Reason, +Options) is semidet.
%
%   Move is what a strategy would do next, for Reason. Fails if it would
%   stop, or the game is over. A further option is strategy(Name), by
%   default `bold`.

hint(Run, Move, Reason, Options) :-
    run_knowledge(Run, Options, Turns, K),
    knowledge_hint(K, Turns, Move, Reason, Options).

knowledge_hint(K, Turns, Move, Reason, Options) :-
    turns_end(Turns, unfinished, End),
    end_outcome(End, stuck),
    append(Options, [strategy(bold)], WithDefault),
    new_agent(K, WithDefault, Agent),
    next_move(Agent, Offered, Rule),
    move_reason(Rule, K, Offered, Reason),
    Move = Offered.

%!  cell_safety(+Run, +Cell, -Safety, +Options) is det.
%
%   Safety is `start`, `queried`, safe(NoPit, NoWumpus) with the two
%   proofs, or unsafe(Doubts, CounterWorld). CounterWorld fits every
%   reading so far and has a hazard at Cell.

cell_safety(Run, Cell, Safety, Options) :-
    run_account(Run, Cell, Options, Found, _),
    Safety = Found.

%!  why(+Run, +Cell) is det.
%!  why(+Run, +Cell, +Options) is det.
%
%   Print cell_safety/4 in words, with the counter-world as a map.

why(Run, Cell) :-
    why(Run, Cell, []).

why(Run, Cell, Options) :-
    run_account(Run, Cell, Options, Safety, Text),
    format("~s~n", [Text]),
    (   Safety = unsafe(_, World)
    ->  world_text(World, Map),
        format("This world fits every reading so far:~n~s", [Map])
    ;   true
    ).

run_account(Run, Cell, Options, Safety, Text) :-
    run_knowledge(Run, Options, _, K),
    game_prior(Options, Prior),
    run_size(Run, Size),
    must_be_cell(Size, Cell),
    cell_account(K, Prior, Cell, Found, Text),
    (   Found = unsafe(Doubts, Cave)
    ->  world_cave(World, Cave),
        Safety = unsafe(Doubts, World)
    ;   Safety = Found
    ).

%!  board_odds(+Run, -Pairs, +Options) is det.
%
%   Pairs has Cell-odds(Pit, Wumpus, Precision) for each cell, in reading
%   order: the chance of a pit, that of the live wumpus, and whether the
%   first is `exact` or an `estimate`.
%
%   @error invalid_option(odds_size(Max)) on a larger board.

board_odds(Run, Pairs, Options) :-
    run_size(Run, Size),
    rectangle(Size, Size, Board),
    must_fit_odds(Board),
    run_knowledge(Run, Options, _, K),
    game_prior(Options, Prior),
    every_cells_odds(K, Prior, Pairs).

run_size(Run, Size) :-
    (   subsumes_term(run(_, _, _), Run)
    ->  Run = run(Size, _, _)
    ;   type_error(run, Run)
    ).

run_knowledge(Run, Options, Turns, K) :-
    run_size(Run, Size),
    Run = run(_, _, Steps),
    must_be(list, Steps),
    length(Steps, Length),
    option(after(Count), Options, Length),
    must_be(between(0, Length), Count),
    length(Taken, Count),
    append(Taken, _, Steps),
    maplist(step_turn, Taken, Turns),
    size_knowledge(Size, K),
    learn_turns(wumpus_moves, Turns, K).

step_turn(step(Move, Result, _), Move-Result).
