:- module(wumpus_exact,
          [ exact_rates/3,              % +Size, -Rates, +Options
            must_be_exact_size/1        % @Size
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [member/2]).
:- use_module('../reason/knowledge').
:- use_module(belief).
:- use_module(moves).
:- use_module(strategy).
:- set_prolog_flag(optimise, true).

/** <module> A strategy's true rates over all standard random worlds

A strategy is deterministic, so its games form one tree that branches on
the readings. The gold is left out of the tree: it is equally likely on
each cell off the start, so each cell survived wins an equal share.
*/

max_size(4).

%!  must_be_exact_size(@Size) is det.

must_be_exact_size(Size) :-
    (   integer(Size),
        max_size(Max),
        between(2, Max, Size)
    ->  true
    ;   throw(error(invalid_option(exact_size(Size)), _))
    ).

%!  exact_rates(+Size, -Rates, +Options) is det.
%
%   Rates is rates(Wins, Deaths, Queries, Worlds): the chance of finding
%   the gold and of dying, the mean number of queries, and how many
%   worlds there are. Options are strategy(Name) and pit_probability(P).
%
%   @error invalid_option(exact_size(Size)) unless Size is 2, 3 or 4.

exact_rates(Size, rates(Wins, Deaths, Queries, Worlds), Options) :-
    must_be_exact_size(Size),
    game_prior(Options, Prior),
    size_knowledge(Size, K),
    new_agent(K, Options, Agent),
    findall(Index, unvisited_index(K, Index), Indices),
    knowledge_belief(K, Prior, Indices, Spots, Belief),
    length(Indices, Cells),
    aggregate_all(sums(sum(W), sum(D), sum(Q)),
                  query_in_tree(K, Agent, Spots, Belief, 1.0, Cells, W-D-Q),
                  sums(WinSum, DeathSum, QuerySum)),
    Wins is WinSum / Cells,
    Deaths is DeathSum / Cells,
    Queries is QuerySum / Cells,
    Worlds is (2 ** (Cells - 2) - 1) * (Cells - 2) * Cells.

%   Enumerates the queries of the tree. Reach is the chance of coming to
%   one if there were no gold, and Left the number of cells that can still
%   hold it. The three shares are summed over those places of the gold.

query_in_tree(K, Agent, Spots, Belief, Reach, Left, Shares) :-
    next_move(Agent, Move, _),
    Move =.. [Action, Cell],
    cell_index(K, Cell, Index),
    Spot = spot(Index, _, _),
    (   Action == shoot
    ->  memberchk(Spot, Spots),
        belief_shot(Spot, Belief, Next),
        agent_learns(Move-[], Agent),
        query_in_tree(K, Agent, Spots, Next, Reach, Left, Shares)
    ;   (   memberchk(Spot, Spots)
        ->  query_outcomes(Spot, Belief, Outcomes),
            Fresh = 1
        ;   Outcomes = [outcome(1.0, [no_breeze, no_stench], Belief)],      % the start
            Fresh = 0
        ),
        (   query_shares(Outcomes, Fresh, Reach, Left, Shares)
        ;   member(outcome(Chance, Signs, Next), Outcomes),
            findall(Reading, (member(Sign, Signs), functor(Reading, Sign, 1)), Readings),
            agent_learns(Move-Readings, Agent),
            Onward is Reach * Chance,
            Fewer is Left - Fresh,
            query_in_tree(K, Agent, Spots, Next, Onward, Fewer, Shares)
        )
    ).

query_shares(Outcomes, Fresh, Reach, Left, Wins-Deaths-Queries) :-
    foldl(add_chance, Outcomes, 0.0, Survival),
    Wins is Reach * Survival * Fresh,
    Queries is Reach * Left,
    (   Survival > 1 - 1.0e-12
    ->  Deaths = 0.0
    ;   Deaths is Queries * (1 - Survival)
    ).

add_chance(outcome(Chance, _, _), Sum0, Sum) :-
    Sum is Sum0 + Chance.

:- multifile prolog:error_message//1.

prolog:error_message(invalid_option(exact_size(Size))) -->
    { max_size(Max) },
    [ 'exact rates are limited to boards from 2x2 to ~dx~d, not size ~p'-[Max, Max, Size] ].
