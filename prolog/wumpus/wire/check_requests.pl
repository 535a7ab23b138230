:- module(wumpus_check_requests, []).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [foldl/4, maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module('../check/agent').
:- use_module('../check/audit').
:- use_module('../check/fault_wording').
:- use_module('../check/faults').
:- use_module('../check/grade').
:- use_module('../check/repair').
:- use_module('../check/report').
:- use_module('../check/skills').
:- use_module('../check/suite').
:- use_module('../exercise/game').
:- use_module('../runner/sources').
:- use_module(exercise_requests, [play_json/3, world_json/2, write_turn/1]).
:- use_module(requests, [tally_json/4]).

/** <module> Someone's agent for the exercise, as Python sees it

A request about an agent ends in its file and the options of with_agent/4.
*/

:- public game_answer/2, agent_result/3.

game_answer(play(World, File, Options), JSON) :-
    with_loaded_agent(File, Options, Agent,
                      ( agent_play(Agent, World, [], Play),
                        every_fault(Play, Faults),
                        diagnoses(Agent, Play, Faults, Diagnoses)
                      )),
    audited_json(Play, Diagnoses, JSON).
game_answer(tally(Source, File, Options), JSON) :-
    with_loaded_agent(File, Options, Agent,
                      tally_json(wumpus_exercise, Source, agent_result(Agent), JSON)).
game_answer(grade(Seed, Added, File, Options),
            _{worlds: Count, played: Played, passed: Passed, faults: Faults, remarks: RemarkTexts,
              warnings: WarningTexts, skills: Skills}) :-
    suite(Seed, Own),
    append(Own, Added, Suite),
    grade(File, Suite, report(Plays, Findings, Remarks, Warnings), Options),
    length(Suite, Count),
    length(Plays, Played),
    aggregate_all(count, (member(Play, Plays), \+ shows(_, Play)), Passed),
    maplist(finding_json, Findings, Faults),
    maplist(remark_text, Remarks, RemarkTexts),
    maplist(evidence_text, Warnings, WarningTexts),
    skill_scores(Plays, Findings, Scores),
    findall([Skill, Score], member(Skill-Score, Scores), Skills).
game_answer(repair(Seed, Added, ProgressFile, File, Options), JSON) :-
    suite(Seed, Own),
    append(Own, Added, Suite),
    find_repair(File, Seed, Suite, add_line(ProgressFile), Result, Options),
    repair_json(Result, JSON).
game_answer(audit(World, Moves, Stop), JSON) :-         % moves that were made from Python
    moves_play(World, Moves, Stop, Turns, End),
    audit(World, Turns, End, false, Faults, Remarks),
    maplist(untraced_diagnosis, Faults, Diagnoses),
    audited_json(play(World, [], Turns, End, Faults, Remarks), Diagnoses, JSON).
game_answer(suite(Seed), JSON) :-
    suite(Seed, Worlds),
    findall(_{name: Name, term: Term},
            ( member(Origin-World, Worlds),
              ( Origin = named(Name) -> true ; Name = null ),
              format(string(Term), "~W", [World, [quoted(true), spacing(next_argument)]])
            ),
            JSON).
game_answer(dodona_files, [Confiner, Launcher|Sources]) :-
    maplist(library_file,
            [ 'wumpus/runner/confine.py', 'wumpus/runner/launcher.py',
              'wumpus/check/dodona.pl', 'wumpus/exercise/host.pl'
            ],
            [Confiner, Launcher|Programs]),
    needed_sources(Programs, Sources).

add_line(File, Value) :-
    setup_call_cleanup(open(File, append, Out), writeln(Out, Value), close(Out)).

repair_json(none, null).
repair_json(cut_short, _{cut_short: Text}) :-
    cut_short_text(Text).
repair_json(repair(Edits, Changes), _{edits: Edits, lines: Lines, changes: Each}) :-
    repair_lines(repair(Edits, Changes), Lines),
    findall([At, Count, New], (member(change(At, Old, New), Changes), length(Old, Count)), Each).

with_loaded_agent(File, Options, Agent, Goal) :-
    game_prior(Options, _),
    with_agent(File, Options, Agent, ( must_have_loaded(Agent), Goal )).

must_have_loaded(Agent) :-
    (   agent_loading(Agent, broken(_, Evidence))
    ->  refuse_agent(Evidence)
    ;   agent_loading(Agent, loaded(Notes)),
        memberchk(error(Cause), Notes)
    ->  refuse_agent(load(Cause))
    ;   true
    ).

refuse_agent(Evidence) :-
    evidence_text(Evidence, Text),
    throw(error(bad_agent(Text), _)).

:- multifile prolog:error_message//1.

prolog:error_message(bad_agent(Text)) -->
    [ '~s'-[Text] ].

%   An agent that hangs would cost the time limit in world after world.

agent_result(Agent, World, result(End, Count, Erred)) :-
    agent_turns(Agent, World, [], Turns, End),
    foldl(count_turn, Turns, 0, Count),
    (   end_fault(End, Kind, Evidence)
    ->  ( Kind == timeout -> refuse_agent(hangs(Evidence)) ; Erred = true )
    ;   Erred = false
    ).

audited_json(play(_, _, Turns, End, _, _), Diagnoses, JSON) :-
    with_output_to(string(Text), maplist(write_turn, Turns)),
    play_json(Text, End, Plain),
    (   get_dict(outcome, Plain, stuck),
        member(Ending, [error, timeout, 'wrong-answer', 'gave-up']),
        memberchk(diagnosis(fault(Ending, _, _, _), _, _), Diagnoses)
    ->  true
    ;   get_dict(ending, Plain, Ending)
    ),
    (   end_fault(End, Kind, _),
        memberchk(diagnosis(fault(Kind, _, _, _), Evidence, _), Diagnoses)
    ->  evidence_text(Evidence, Error)
    ;   Error = null
    ),
    maplist(diagnosis_json, Diagnoses, Faults),
    put_dict(_{ending: Ending, error: Error, faults: Faults}, Plain, JSON).

untraced_diagnosis(Fault, diagnosis(Fault, Evidence, none)) :-
    Fault = fault(_, _, Evidence, _).

diagnosis_json(diagnosis(fault(Kind, Step, Original, _), Evidence, Place), JSON) :-
    evidence_text(Evidence, Message),
    (   due_move(Original, Move)
    ->  Move =.. [Action, (Row,Column)],
        Due = [Action, [Row, Column]]
    ;   Due = null
    ),
    with_place(Place, _{kind: Kind, message: Message, step: Step, due: Due}, JSON).

with_place(none, JSON, JSON).
with_place(place(Name, Line, Predicate, Source), Bare, JSON) :-
    atom_string(Name, File),
    (   Predicate == none
    ->  Indicator = null
    ;   format(string(Indicator), "~q", [Predicate])
    ),
    put_dict(_{file: File, line: Line, predicate: Indicator, source: Source}, Bare, JSON).

finding_json(finding(Kind, Evidence, Place, Example), JSON) :-
    evidence_text(Evidence, Message),
    hint_text(Evidence, Hint),
    (   evidence_world(Evidence, CounterWorld)
    ->  world_json(CounterWorld, Counter)
    ;   Counter = null
    ),
    example_json(Example, diagnosis(fault(Kind, _, _, _), Evidence, Place), ExampleJSON),
    with_place(Place,
               _{kind: Kind, message: Message, hint: Hint, counter_world: Counter,
                 example: ExampleJSON},
               JSON).

example_json(none, _, null).
example_json(example(Origin, Play, Step, Knew, Output), Own,
             _{found_in: Name, world: WorldJSON, play: PlayJSON, step: Step, knew: Text, goal: Goal,
               output: Output}) :-
    origin_text(Origin, Name),
    play_world(Play, World),
    world_json(World, WorldJSON),
    play_options(Play, PlayOptions),
    world_goal(World, PlayOptions, Goal),
    findall(Diagnosis,
            ( play_fault(Play, Fault),
              Diagnosis = diagnosis(Fault, _, _),
              ( Diagnosis = Own -> true ; untraced_diagnosis(Fault, Diagnosis) )
            ),
            Diagnoses),
    audited_json(Play, Diagnoses, PlayJSON),
    knew_text(Knew, Text).
