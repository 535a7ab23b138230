:- module(wumpus_referee,
          [ prolog_host/1               % -File
          ]).
:- use_module('../runner/sources').

% For reasoning: the first facts, those of each turn, and the prior.
:- reexport(moves, [opening/2, turn_facts/2, game_prior/2]).

% For playing and tallying.
:- reexport(plays, [moves_play/5, end_outcome/2, count_turn/3]).

% For grading.
:- reexport(faults, except([method_move/3])).
:- reexport(fault_wording).
:- reexport(smaller).
:- reexport(world, [world_text/2]).

/** <module> The exercise as a game that can judge, but not play

game.pl adds our strategies. This part goes to Dodona, where none may be.
*/

%!  prolog_host(-File) is det.
%
%   File is the program that plays this game with someone's Prolog file.

prolog_host(File) :-
    library_file('wumpus/exercise/host.pl', File).
