:- module(wumpus_endgame,
          [ endgame_move/4              % +Knowledge, +Prior, +Indices, -Move
          ]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [member/2]).
:- use_module('../reason/memory').
:- use_module(belief).
:- set_prolog_flag(optimise, true).

/** <module> The best gamble among a few cells, by looking ahead to the end

The gold is equally likely on each unqueried cell, so the best play is
the one that is expected to survive the most cells. Every order of
gambles and every reading is tried; between gambles, the look-ahead makes
the safe moves that `complete` would.
*/

%!  endgame_move(+Knowledge, +Prior, +Indices, -Move) is semidet.
%
%   Move is query(Index) or shoot(Index) for one of Indices, which are as
%   in knowledge_belief/5. Fails if every move is fatal.

endgame_move(K, Prior, Indices, Move) :-
    knowledge_belief(K, Prior, Indices, Spots, Belief),
    remembered(opening_move(Spots, Belief), Best),
    Best =.. [Action, spot(Index, _, _)],
    Move =.. [Action, Index].

%   Values is a trie with the value of each belief that the look-ahead has met.

opening_move(Spots, Belief, Best) :-
    setup_call_cleanup(trie_new(Values),
                       best_move(Spots, Values, Belief, _-Best),
                       trie_destroy(Values)).

belief_value(Spots, Values, Belief, Value) :-
    belief_key(Belief, Key),
    (   trie_lookup(Values, Key, Known)
    ->  Value = Known
    ;   best_move(Spots, Values, Belief, Value-_),
        trie_insert(Values, Key, Value)
    ).

best_move(Spots, Values, Belief, Best) :-
    (   riskless_move(Spots, Belief, Riskless)
    ->  Moves = [Riskless]
    ;   findall(Move, gamble(Spots, Belief, Move), Moves)
    ),
    foldl(keep_better(Spots, Values, Belief), Moves, 0.0-stop, Best).

riskless_move(Spots, Belief, query(Spot)) :-
    member(Spot, Spots),
    spot_status(Belief, Spot, no, no).
riskless_move(Spots, Belief, shoot(Spot)) :-
    arrow_ready(Belief),
    member(Spot, Spots),
    spot_status(Belief, Spot, no, possible).

gamble(Spots, Belief, Move) :-
    member(Spot, Spots),
    spot_status(Belief, Spot, _, Wumpus),
    (   Move = query(Spot)
    ;   Wumpus == possible,
        arrow_ready(Belief),
        Move = shoot(Spot)
    ).

%   The margin makes the first of equal moves win, whatever the rounding.

keep_better(Spots, Values, Belief, Move, Value0-Move0, Best) :-
    (   Move = shoot(Spot)
    ->  belief_shot(Spot, Belief, Entering)
    ;   Move = query(Spot),
        Entering = Belief
    ),
    query_outcomes(Spot, Entering, Outcomes),
    foldl(add_outcome(Spots, Values), Outcomes, 0.0, Value),
    (   Value > Value0 * (1 + 1.0e-9)
    ->  Best = Value-Move
    ;   Best = Value0-Move0
    ).

add_outcome(Spots, Values, outcome(Chance, _, Next), Sum0, Sum) :-
    belief_value(Spots, Values, Next, Later),
    Sum is Sum0 + Chance * (1 + Later).
