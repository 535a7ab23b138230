:- module(short_suite, []).
:- use_module(library(lists), [member/2]).
:- use_module(library(prolog_wrap)).

/** <module> While is_on/0 holds, the grader's suite has only its named worlds

pytest loads this into Annita's engine. The seeded worlds take most of a
check's time, and add nothing to a test of wording, options or files.
*/

:- dynamic is_on/0.

:- initialization(wrap_predicate(wumpus_suite:suite(Seed, Worlds), short_suite, Whole,
                                 ( short_suite:is_on -> short_suite:named(Seed, Worlds) ; Whole ))).

:- public named/2.

named(Seed, Worlds) :-
    wumpus_memory:remembered(wumpus_suite:make_suite(Seed), All),
    findall(named(Name)-World, member(named(Name)-World, All), Worlds).
