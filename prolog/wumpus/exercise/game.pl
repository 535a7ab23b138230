:- module(wumpus_exercise,
          [ model_player/1              % -Player
          ]).
:- reexport(referee).
:- reexport(needs, [random_world/3]).
:- reexport(search, [strategy_begins/5, strategy_play/6]).
:- reexport(skills).
:- reexport(suite).

/** <module> The exercise as a game

This and referee.pl are all that the shared layers ask of a game.
*/

%!  model_player(-Player) is det.
%
%   Player has every skill.

model_player(strategy(exercise)).
