:- module(wumpus_search,
          [ search_grid/3,              % +Size, +Options, -Outcome
            search_grid/6,              % +Size, +Options, -Outcome, :OnTurn, ?S0, ?S
            strategy_begins/5,          % +World, +Options, +Count, !Knowledge, -LastTurn
            strategy_play/6             % +World, +Options, :OnTurn, ?S0, ?S, -End
          ]).
:- use_module(library(error), [domain_error/2, must_be/2]).
:- use_module('../reason/knowledge').
:- use_module(moves).
:- use_module(strategy).
:- use_module(world).
:- set_prolog_flag(optimise, true).

/** <module> The loop between an agent and the grid
*/

:- meta_predicate
    search_grid(+, +, -, 4, ?, ?),
    strategy_play(+, +, 3, ?, ?, -).

%!  search_grid(+Size, +Options, -Outcome) is det.
%!  search_grid(+Size, +Options, -Outcome, :OnTurn, ?S0, ?S) is det.
%
%   Play the game in progress. Outcome is found(Cell), `stuck` or `died`.
%   Options are those of new_agent/3. OnTurn folds over the turns, as
%
%       call(OnTurn, Move-Result, choice(Rule, Knowledge), S0, S)
%
%   with the Rule of next_move/3, before Knowledge learns from the move.

search_grid(Size, Options, Outcome) :-
    search_grid(Size, Options, Outcome, ignore_turn, none, _).

search_grid(Size, Options, Outcome, OnTurn, S0, S) :-
    must_be(positive_integer, Size),
    must_be(list, Options),
    size_knowledge(Size, K),
    new_agent(K, Options, Agent),
    play(Agent, K, Reached, OnTurn, S0, S),
    Outcome = Reached.

play(Agent, K, Outcome, OnTurn, S0, S) :-
    (   next_move(Agent, Move, Rule)
    ->  attempt(Move, Result),
        Turn = Move-Result,
        ( OnTurn = _:ignore_turn -> S1 = S0 ; call(OnTurn, Turn, choice(Rule, K), S0, S1) ),
        (   atom(Result)
        ->  failure_outcome(Result, Outcome),
            S = S1
        ;   agent_learns(Turn, Agent)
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

%   play/6 skips this call, which would slow every move.

ignore_turn(_, _, S, S).

failure_outcome(died, died).
failure_outcome(refused, stuck).

%!  strategy_begins(+World, +Options, +Count, !Knowledge, -LastTurn) is semidet.
%
%   Knowledge, at first the opening/2, learns from the first Count moves
%   of our agent in World.

strategy_begins(World, Options, Count, K, LastTurn) :-
    new_agent(K, Options, Agent),
    in_world(World, make_moves(Count, Agent, LastTurn), []).

make_moves(Count, Agent, LastTurn) :-
    next_move(Agent, Move, _),
    attempt(Move, Result),
    agent_learns(Move-Result, Agent),
    (   Count > 1
    ->  Left is Count - 1,
        make_moves(Left, Agent, LastTurn)
    ;   LastTurn = Move-Result
    ).

%!  strategy_play(+World, +Options, :OnTurn, ?S0, ?S, -End) is det.
%
%   Our agent plays World, with the Options of new_agent/3. End is as in
%   plays.pl.

strategy_play(World, Options, OnTurn, S0, S, End) :-
    world_size(World, Size),
    in_world(World, search_grid(Size, Options, Outcome, without_choice(OnTurn), S0, S), []),
    outcome_end(Outcome, End).

without_choice(OnTurn, Turn, _, S0, S) :-
    call(OnTurn, Turn, S0, S).

outcome_end(found(Gold), end(seen(Gold, alive), answer(Gold))).
outcome_end(stuck,       end(seen(none, alive), failed)).
outcome_end(died,        end(seen(none, dead), failed)).
