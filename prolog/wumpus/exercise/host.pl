:- module(wumpus_host, []).
:- set_module(base(system)).
:- use_module(library(lists), [member/2]).
:- use_module('../host/cause').
:- use_module('../host/isolation', [end_process/0]).
:- use_module('../host/submission').
:- use_module('../host/survey').
:- use_module('../host/tracing').
:- use_module('../host/worker').
:- use_module(recorder).

% An agent may make its moves from any thread, so here they all share one game.
:- asserta((system:term_expansion((:- thread_local(Facts)), (:- dynamic(Facts))) :-
                prolog_load_context(module, grid))).
:- use_module('../../grid', []).

/** <module> The program in which someone's search/2 plays

The options of a play are any of

  - given(Cell): call search/2 with that answer filled in;
  - after(World): search World first, unrecorded;
  - traced(Steps): tell the notes of diagnoses/4 for those steps;
  - sampled: with those, tell now and then where it is running.
*/

:- public serve/0, load/2, play/2, note_directive/1, on_move/2, on_stop/1, note_running/0.

:- dynamic
    agent_module/1,
    searched_at/1.

serve :-
    serve(load, play).

load(File, Record) :-
    at_halt(forall(( \+ agent_module(_), halting_place(Place) ), finish(halt_at(Place)))),
    grid:default_world(World),
    grid:with_world(World, wumpus_submission:load_submission(File, [search/2], grid, Module, Result),
                    wumpus_host:[on_move(note_directive)]),
    (   Result = loaded(Loading)
    ->  assertz(agent_module(Module)),
        findall(Sign/1,
                member(Sign, [breeze, no_breeze, stench, no_stench, glitter, no_glitter, wumpus]),
                Readings),
        catch(survey(Readings, Surveyed), error(_, _), Surveyed = []),
        findall(Note,
                ( member(Note, Loading) ; search_note(Note) ; swipl_note(Module, Note)
                ; member(Note, Surveyed)
                ),
                Notes),
        Record = loaded(Notes)
    ;   Record = Result
    ).

note_directive(_) :-
    (   searched_at(_)
    ->  true
    ;   source_location(File, Line)
    ->  source_place(File, Line, none, Place),
        assertz(searched_at(Place))
    ;   assertz(searched_at(none))
    ).

search_note(Note) :-
    searched_at(Place),
    (   Note = warning(searched(Place))
    ;   has_learnt_facts,
        Note = clue(any, stale_facts, Place)
    ).

%   The grader finds both of these by itself, and swipl does not.

swipl_note(_, warning(no_grid)) :-
    \+ asked_for_stand_in.
swipl_note(Module, warning(not_exported(Module))) :-
    Module \== user.

play(World, PlayOptions) :-
    agent_module(Module),
    forall(member(after(Earlier), PlayOptions), play_recorded(Module, Earlier, _, nonvar, nonvar)),
    ignore(memberchk(given(Answer), PlayOptions)),
    (   memberchk(traced(Steps), PlayOptions)
    ->  trace_play(Steps),
        forall(member(sampled, PlayOptions), thread_create(sample, _, [detached(true)])),
        play_recorded(Module, World, Answer, on_move(Steps), on_stop)
    ;   play_recorded(Module, World, Answer, tell_move, finish)
    ).

trace_play(Steps) :-
    start_tracing,
    use_module(library(prolog_wrap), []),
    Tell = forall(current_place(Place), tell_note(stopped(Place))),
    (   current_prolog_flag(version, Version),
        Version >= 90313                % halt leaves the agent's code before any hook runs
    ->  prolog_wrap:wrap_predicate(system:halt(_), wumpus_host, Halt, ( wumpus_host:Tell, Halt ))
    ;   at_halt(Tell)
    ),
    prolog_wrap:wrap_predicate(grid:query(Cell, Found), wumpus_host, Query,
                               wumpus_host:compare_readings(Steps, Cell, Found, Query)).

on_move(Steps, Move) :-
    flag(wumpus_moves, Step, Step + 1),
    tell_move(Move),
    forall(( memberchk(Step, Steps), current_place(Place) ), tell_note(at(Step, Place))).

on_stop(Stop) :-
    forall(( Stop = error(exception(_, _)), exception_place(Place) ), tell_note(stopped(Place))),
    finish(Stop),
    end_process.                        % tracing cannot be undone

sample :-
    repeat,
    sleep(0.005),
    thread_signal(main, wumpus_host:note_running),
    fail.

note_running :-
    forall(recursion_place(Place), tell_note(stopped(Place))).

%   A query also fails if its readings do not unify with what the agent wrote.

:- public compare_readings/4.

compare_readings(Steps, Cell, Pattern, Query) :-
    Query = call(Closure),
    Closure =.. [Original, _, _],
    Fresh =.. [Original, Cell, Readings],
    call(Fresh),
    (   Pattern = Readings
    ->  true
    ;   flag(wumpus_moves, Step, Step),
        memberchk(Step, Steps),
        ( current_place(Place) -> true ; Place = none ),
        plain_term(Pattern, Wanted),
        plain_term(Readings, Found),
        tell_note(clue(Step, unmatched(Cell, Wanted, Found), Place)),
        fail
    ).
