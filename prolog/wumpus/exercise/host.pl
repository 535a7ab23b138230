:- module(wumpus_host, []).
:- set_module(base(system)).
:- use_module('../../grid', []).
:- use_module('../program/worker').
:- use_module(recorder).

/** <module> The program in which someone's search/2 plays
*/

:- public serve/0.

serve :-
    serve(search/2, grid, play_recorded).
