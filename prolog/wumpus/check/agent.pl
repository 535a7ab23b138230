:- module(wumpus_graded_agent,
          [ with_agent/4,               % +File, +Options, -Agent, :Goal
            agent_loading/2,            % +Agent, -Loading
            limited_agent/3,            % +Seconds, +Agent0, -Agent
            patient_agent/3,            % +Times, +Agent0, -Agent
            agent_turns/5,              % +Agent, +World, +PlayOptions, -Turns, -End
            agent_play/4,               % +Agent, +World, +PlayOptions, -Play
            agent_last_play/3,          % +Agent, -Seconds, -Output
            diagnoses/4                 % +Agent, +Play, +Faults, -Diagnoses
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/2, member/2]).
:- use_module(library(option), [option/3]).
:- use_module('../exercise/plays').
:- use_module('../play/turns').
:- use_module('../runner/session').
:- use_module('../runner/sources').
:- use_module('../text/commonest').
:- use_module(audit).

/** <module> Someone's search/2, ready for one world after another

    agent(Session, Seconds, Strict)

Seconds is its CPU time for a world, and Strict is as in audit.pl. The
options of one play are those that exercise/host.pl lists.
*/

:- meta_predicate
    with_agent(+, +, -, 0).

%!  with_agent(+File, +Options, -Agent, :Goal) is semidet.
%
%   Load File in a process of its own, and run Goal once. Options are
%   strict(Boolean) and those of with_session/4.

with_agent(File, Options, agent(Session, Seconds, Strict), Goal) :-
    time_limit_option(Options, Seconds),
    option(strict(Strict), Options, false),
    library_file('wumpus/exercise/host.pl', Host),
    prolog_program(Host, File, Options, Program),
    with_session(Program, Options, Session, Goal).

%!  agent_loading(+Agent, -Loading) is det.
%
%   Loading is loaded(Notes), or broken(Kind, Evidence) with the fault.

agent_loading(agent(Session, _, _), Loading) :-
    session_loading(Session, Loading).

%!  limited_agent(+Seconds, +Agent0, -Agent) is det.
%!  patient_agent(+Times, +Agent0, -Agent) is det.
%
%   Agent has at most Seconds for a world, or Times as long.

limited_agent(Seconds, agent(Session, Limit, Strict), agent(Session, Shorter, Strict)) :-
    Shorter is min(Limit, Seconds).

patient_agent(Times, agent(Session, Limit, Strict), agent(Session, Longer, Strict)) :-
    Longer is Times * Limit.

%!  agent_turns(+Agent, +World, +PlayOptions, -Turns, -End) is det.
%!  agent_play(+Agent, +World, +PlayOptions, -Play) is det.
%
%   Let Agent play World. Play is audited, as in audit.pl.

agent_turns(agent(Session, Seconds, _), World, PlayOptions, Turns, End) :-
    session_play(Session, World, PlayOptions, Seconds, Moves, Stop),
    moves_play(World, Moves, Stop, Turns, End).

agent_play(Agent, World, PlayOptions, play(World, PlayOptions, Turns, End, Faults, Remarks)) :-
    agent_turns(Agent, World, PlayOptions, Turns, End),
    Agent = agent(_, _, Strict),
    audit(World, Turns, End, Strict, Faults, Remarks).

%!  agent_last_play(+Agent, -Seconds, -Output) is det.
%
%   The last play took Seconds of CPU time, and printed Output.

agent_last_play(agent(Session, _, _), Seconds, Output) :-
    last_play(Session, Seconds, _, Output).

%!  diagnoses(+Agent, +Play, +Faults, -Diagnoses) is det.
%
%   Diagnoses has diagnosis(Fault, Evidence, Place) for each of Faults,
%   where Place may be `none`. The play is repeated for it, traced, and the
%   program then leaves these notes:
%
%     - at(Step, Place), where it made the move with that index;
%     - stopped(Place), where it raised an error, or was seen looping;
%     - clue(Step, Clue, Place), about a fault at Step, or at `any`. The
%       Evidence is then with(Clue, Original).

diagnoses(Agent, Play, Faults, Diagnoses) :-
    Play = play(_, PlayOptions, Turns, _, _, _),
    findall(Step, member(fault(_, Step, _, _), Faults), Steps),
    traced_notes(Agent, Play, Steps, Traced),
    findall(clue(any, Clue, none), member(Clue, PlayOptions), Given),
    agent_loading(Agent, loaded(Loading)),
    append([Traced, Given, Loading], Notes),
    length(Turns, Count),
    maplist(diagnosis(Notes, Count), Faults, Diagnoses).

traced_notes(agent(Session, Limit, _), Play, Steps, Notes) :-
    Play = play(World, PlayOptions, _, _, _, _),
    play_stop(Play, Stop),
    (   ( Steps == [] ; memberchk(Stop, [timeout(waiting(_)), error(crash)]) )
    ->  Notes = []
    ;   (   is_costly(Stop)
        ->  Seconds is min(Limit, 0.5),
            Tracing = [sampled|PlayOptions]
        ;   Seconds-Tracing = Limit-PlayOptions
        ),
        session_play(Session, World, [traced(Steps)|Tracing], Seconds, _, _),
        last_play(Session, _, Notes, _)
    ).

diagnosis(Notes, Count, Fault, diagnosis(Fault, Evidence, Place)) :-
    Fault = fault(Kind, Step, Original, _),
    (   member(clue(When, Clue, CluePlace), Notes),
        memberchk(When, [Step, any])
    ->  Evidence = with(Clue, Original)
    ;   Evidence-CluePlace = Original-none
    ),
    (   Step >= Count,
        memberchk(Kind, [error, timeout]),
        findall(Seen, member(stopped(Seen), Notes), Sightings),
        commonest(Sightings, Stopped)
    ->  Place = Stopped
    ;   ( Step < Count ; Kind == error ),
        memberchk(at(Step, Moved), Notes)
    ->  Place = Moved
    ;   Place = CluePlace
    ).
