:- module(wumpus_search,
          [ search_grid/3,              % +Size, +Options, -Outcome
            search_grid/6,              % +Size, +Options, -Outcome, :Scribe, ?S0, ?S
            attempt/2                   % +Move, -Result
          ]).
:- use_module(library(error), [domain_error/2, must_be/2]).
:- use_module(knowledge).
:- use_module(own_grid, []).
:- use_module(strategy).
:- set_prolog_flag(optimise, true).

/** <module> The loop between an agent and the grid

This is the only place where the agent meets the world, and it calls
nothing there but grid:query/2 and grid:shoot/1.
*/

:- meta_predicate
    search_grid(+, +, -, 4, ?, ?).

%!  search_grid(+Size, +Options, -Outcome) is det.
%!  search_grid(+Size, +Options, -Outcome, :Scribe, ?S0, ?S) is det.
%
%   Play the game in progress. Outcome is found(Cell), `stuck` or `died`.
%   Options are those of new_agent/3. Scribe folds over the moves, as
%
%       call(Scribe, Move-Result, choice(Ground, Knowledge), S0, S)
%
%   with Result as in attempt/2, and Knowledge from before the move.

search_grid(Size, Options, Outcome) :-
    search_grid(Size, Options, Outcome, no_record, none, _).

no_record(_, _, State, State).

search_grid(Size, Options, Outcome, Scribe, S0, S) :-
    must_be(positive_integer, Size),
    must_be(list, Options),
    initial_knowledge(Size, K),
    new_agent(K, Options, Agent),
    play(Agent, Ending, Scribe, S0, S),
    Outcome = Ending.

play(Agent0, Outcome, Scribe, S0, S) :-
    next_move(Agent0, Choice, Ground, Agent1),
    agent_knowledge(Agent1, K),
    (   move_on_cell(Choice, K, Move)
    ->  attempt(Move, Result),
        call(Scribe, Move-Result, choice(Ground, K), S0, S1),
        (   atom(Result)
        ->  failure_outcome(Result, Outcome),
            S = S1
        ;   agent_learns(Choice, Result, Agent1, Agent)
        ->  (   known_gold(K, Index)
            ->  index_cell(K, Index, Cell),
                Outcome = found(Cell),
                S = S1
            ;   play(Agent, Outcome, Scribe, S1, S)
            )
        ;   domain_error(grid_readings, Result)
        )
    ;   Outcome = stuck,
        S = S0
    ).

failure_outcome(died, died).
failure_outcome(refused, stuck).

%!  attempt(+Move, -Result) is det.
%
%   Make the move query(Cell) or shoot(Cell). Result is the list of
%   readings ([] for a shot), `died` for a query that failed, or
%   `refused` for a shot that failed.

attempt(query(Cell), Result) :-
    (   grid:query(Cell, Readings)
    ->  Result = Readings
    ;   Result = died
    ).
attempt(shoot(Cell), Result) :-
    (   grid:shoot(Cell)
    ->  Result = []
    ;   Result = refused
    ).
