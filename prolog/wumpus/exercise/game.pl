:- module(wumpus_exercise, [counter_cave/3]).
:- reexport(moves, [opening/2, turn_facts/2, game_prior/2]).
:- reexport(needs, [random_world/3]).
:- reexport(plays, [moves_play/5, end_outcome/2, fatal_turn/4, count_turn/3]).
:- reexport(search, [strategy_begins/5, strategy_play/6]).

/** <module> The exercise as a game

This is what the shared layers ask of it, for reasoning, playing and tallying.
*/

%!  counter_cave(+Knowledge, +Found, -Cave) is det.
%
%   Cave is the counter_world/4 that was Found, made legal in this game.

counter_cave(_, Cave, Cave).
