:- module(wumpus_exercise,
          [ prolog_host/1               % -File
          ]).

/** <module> The exercise as a game

This is all that the layers above ask of a game.
*/

% For reasoning: the first facts, those of each turn, and the prior.
:- reexport(moves, [opening/2, turn_facts/2, game_prior/2]).

% For playing and tallying.
:- reexport(plays, [strategy_play/6, moves_play/5, end_outcome/2, count_turn/3]).
:- reexport(needs, [random_world/3]).

% For grading.
:- reexport(faults).
:- reexport(fault_wording, [evidence_text/2, hint_text/2, knew_text/2]).
:- reexport(suite, [suite/2, origin_text/2]).
:- reexport(smaller).

%!  prolog_host(-File) is det.
%
%   File is the program that plays this game with someone's Prolog file.

prolog_host(File) :-
    module_property(wumpus_exercise, file(Self)),
    absolute_file_name('host.pl', File, [relative_to(Self)]).
