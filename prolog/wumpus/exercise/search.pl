:- module(wumpus_search,
          [ search_grid/3,              % +Size, +Options, -Outcome
            search_grid/6               % +Size, +Options, -Outcome, :OnTurn, ?S0, ?S
          ]).
:- use_module(library(error), [domain_error/2, must_be/2]).
:- use_module('../reason/knowledge').
:- use_module(moves).
:- use_module(strategy).
:- set_prolog_flag(optimise, true).

/** <module> The loop between an agent and the grid
*/

:- meta_predicate
    search_grid(+, +, -, 4, ?, ?).

%!  search_grid(+Size, +Options, -Outcome) is det.
%!  search_grid(+Size, +Options, -Outcome, :OnTurn, ?S0, ?S) is det.
%
%   Play the game in progress. Outcome is found(Cell), `stuck` or `died`.
%   Options are those of new_agent/3. OnTurn folds over the turns, as
%
%       call(OnTurn, Move-Result, choice(Rule, Knowledge), S0, S)
%
%   with the Rule of next_move/4, before Knowledge learns from the move.

search_grid(Size, Options, Outcome) :-
    search_grid(Size, Options, Outcome, no_record, none, _).

no_record(_, _, State, State).

search_grid(Size, Options, Outcome, OnTurn, S0, S) :-
    must_be(positive_integer, Size),
    must_be(list, Options),
    size_knowledge(Size, K),
    new_agent(K, Options, Agent),
    play(Agent, K, Reached, OnTurn, S0, S),
    Outcome = Reached.

play(Agent0, K, Outcome, OnTurn, S0, S) :-
    next_move(Agent0, Choice, Rule, Agent1),
    (   move_on_cell(Choice, K, Move)
    ->  attempt(Move, Result),
        call(OnTurn, Move-Result, choice(Rule, K), S0, S1),
        (   atom(Result)
        ->  failure_outcome(Result, Outcome),
            S = S1
        ;   agent_learns(Move-Result, Agent1, Agent)
        ->  (   known_gold(K, Index)
            ->  index_cell(K, Index, Cell),
                Outcome = found(Cell),
                S = S1
            ;   play(Agent, K, Outcome, OnTurn, S1, S)
            )
        ;   domain_error(grid_readings, Result)
        )
    ;   Outcome = stuck,
        S = S0
    ).

failure_outcome(died, died).
failure_outcome(refused, stuck).
