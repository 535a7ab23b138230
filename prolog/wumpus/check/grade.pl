:- module(wumpus_grade,
          [ grade/4                     % +File, +Suite, -Report, +Options
          ]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [append/3, member/2, select/4]).
:- use_module(library(option), [option/2, option/3]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module(library(solution_sequences), [distinct/2]).
:- use_module('../exercise/plays').
:- use_module('../play/turns').
:- use_module('../runner/session', [time_limit_option/2]).
:- use_module('../runner/wording', [evidence_place/2]).
:- use_module(agent).
:- use_module(audit).
:- use_module(faults, [probe/2]).
:- use_module(smaller).

/** <module> Checking one agent: play the suite, audit, shrink
*/

%   In time limits: the CPU time for the suite, and the clock time for
%   shrinking, which decides no verdict.

suite_limits(60).
shrink_limits(20).

%   How many plays may run into a limit while one fault is shrunk.

costly_shrinks(8).

%   After so many breakdowns that cost time, an agent gets so many times its
%   slowest sound play. After the last number it is played no further.

hurry_after(1).
hurry_factor(20).
give_up_after(12).

%!  grade(+File, +Suite, -Report, +Options) is det.
%
%   Suite has Origin-World pairs. Report is
%
%       report(Plays, Findings, Remarks, Warnings)
%
%   with a play for each world that was played, a finding for each kind of
%   fault, Origin-Evidence for each kind of remark, and the evidence of each
%   warning. A finding is finding(Kind, Evidence, Place, Example). Example
%   is `none` if no one world shows the fault, and otherwise
%
%       example(Origin, Play, Step, Knew, Output)
%
%   for the smallest world found, which was shrunk from the world Origin.
%
%   Options are give_up_after(Count), for how many worlds may hang or use up
%   the memory; patience(Times), for how many time limits a slow agent gets;
%   shrink_seconds(Seconds); examples(false), for findings with only a kind;
%   and those of with_agent/4.

grade(File, Suite, Report, Options) :-
    with_agent(File, Options, Agent, grade_agent(Agent, Suite, Options, Report)).

grade_agent(Agent, Suite, Options, report(Plays, Findings, Remarks, Warnings)) :-
    agent_loading(Agent, Loading),
    (   Loading = loaded(Notes)
    ->  time_limit_option(Options, Limit),
        give_up_after(Usual),
        option(give_up_after(Most), Options, Usual),
        suite_limits(Times),
        Total is Times * Limit,
        patience(Options, Patience),
        play_suite(Suite, Agent, Most, pace(Total, 0, 0, Patience), Played, Pace),
        Pace = pace(Left, _, Slowest, _),
        hurried(Agent, Slowest, Hurried),
        foldl(probe(Hurried), [found, stuck], Played, Probed),
        pairs_values(Probed, Plays),
        (   memberchk(error(Cause), Notes)
        ->  loading_finding('load-error', load(Cause), Findings),   % the rest may follow from it
            Remarks = []
        ;   findings(Agent, Hurried, Probed, Options, Found),
            findall(finding(timeout, timeout(total(Total)), none, none),
                    ( Left =< 0, \+ memberchk(finding(timeout, _, _, _), Found) ),
                    Overrun),
            append(Found, Overrun, Findings),
            findall(Origin-Evidence, first_remark(Probed, Origin, Evidence), Remarks)
        ),
        findall(load(Warning), member(warning(Warning), Notes), Said),
        findall(Evidence, once(second_search(Hurried, Probed, Evidence)), Stale),
        append(Said, Stale, Warnings)
    ;   Loading = broken(Kind, Evidence),
        loading_finding(Kind, Evidence, Findings),
        Plays-Remarks-Warnings = []-[]-[]
    ).

loading_finding(Kind, Evidence, [finding(Kind, Evidence, Place, none)]) :-
    evidence_place(Evidence, Place).


                 /*******************************
                 *           THE SUITE          *
                 *******************************/

%   The pace has the CPU seconds left, the breakdowns that cost time, the
%   seconds of the slowest sound play, and the patience. An agent that waits
%   costs far more than its limit, so it gets no second chance.

play_suite(Suite, Agent, Most, Pace0, Played, Pace) :-
    Pace0 = pace(Left0, Breakdowns0, Slowest0, Patience0),
    (   Suite = [Origin-World|Worlds],
        Left0 > 0,
        Breakdowns0 < Most
    ->  hurry_after(Few),
        ( Breakdowns0 < Few -> Paced = Agent ; hurried(Agent, Slowest0, Paced) ),
        patient_play(Paced, Patience0, Slowest0, World, Play),
        agent_last_play(Agent, Seconds, _),
        Left is Left0 - Seconds,
        play_stop(Play, Stop),
        (   Stop = timeout(waiting(_))
        ->  Breakdowns = Most
        ;   is_costly(Stop)
        ->  Breakdowns is Breakdowns0 + 1
        ;   Breakdowns = Breakdowns0
        ),
        (   shows(_, Play)
        ->  Slowest-Patience = Slowest0-1
        ;   Slowest is max(Slowest0, Seconds),
            Patience = Patience0
        ),
        Played = [Origin-Play|Later],
        play_suite(Worlds, Agent, Most, pace(Left, Breakdowns, Slowest, Patience), Later, Pace)
    ;   Played-Pace = []-Pace0
    ).

patience(Options, Times) :-
    ( option(strict(true), Options) -> Times = 1 ; option(patience(Times), Options, 10) ).

%   The statement sets no time. An agent without a fault so far may just be
%   slow, if it repeats no move and the world is large or it was slow before.

patient_play(Agent, Patience, Slowest, World, Play) :-
    agent_play(Agent, World, [], First),
    (   Patience > 1,
        First = play(world(Size, _, _, _), _, _, end(_, timeout(Limit)), [_], _),
        number(Limit),
        ( Size >= 6 ; Slowest > Limit / 30 ),
        patient_agent(Patience, Agent, Patient),
        agent_play(Patient, World, [], play(_, _, Turns, End, [], Remarks))
    ->  Slow = fault(beyond(timeout), 0, slow(Limit), none),
        Play = play(World, [], Turns, End, [], [Slow|Remarks])
    ;   Play = First
    ).

hurried(Agent, Slowest, Hurried) :-
    hurry_factor(Factor),
    Seconds is max(0.2, Factor * Slowest),
    limited_agent(Seconds, Agent, Hurried).

%   Plays that went well, and are long enough to tell something.

sound_play(Played, Name, Origin-Play) :-
    member(Origin-Play, Played),
    Play = play(_, _, [_, _, _, _|_], End, [], []),
    end_outcome(End, Outcome),
    functor(Outcome, Name, _).

%   In a probe only a wrong answer is a fault, and it replaces the play.

probe(Agent, Outcome, Played, Probed) :-
    (   \+ ( member(_-Other, Played), shows('wrong-answer', Other) ),
        once(sound_play(Played, Outcome, Origin-Play)),
        play_world(Play, World),
        probe(World, Probe),
        agent_play(Agent, World, [Probe], play(_, _, Turns, End, Faults, _)),
        Fault = fault('wrong-answer', _, _, _),
        memberchk(Fault, Faults)
    ->  once(select(Origin-Play, Played,
                    Origin-play(World, [Probe], Turns, End, [Fault], []), Probed))
    ;   Probed = Played
    ).

second_search(Agent, Played, second_search(Evidence)) :-
    member(Outcome, [found, stuck]),
    once(sound_play(Played, Outcome, _-First)),
    once(( sound_play(Played, found, _-Second), Second \== First )),
    play_world(First, Earlier),
    play_world(Second, World),
    agent_play(Agent, World, [after(Earlier)], Play),
    play_fault(Play, fault(Kind, _, Evidence, _)),
    Kind \== timeout.

first_remark(Played, Origin, Evidence) :-
    distinct(Kind, ( member(Origin-Play, Played),
                     play_remark(Play, fault(Kind, _, Evidence, _))
                   )).


                 /*******************************
                 *       THE SMALLEST WORLD     *
                 *******************************/

findings(_, _, Played, Options, Findings) :-
    option(examples(false), Options),
    !,
    findall(finding(Kind, none, none, none), first_of_kind(Played, Kind, _), Findings).
findings(Agent, Hurried, Played, Options, Findings) :-
    time_limit_option(Options, Limit),
    shrink_limits(Times),
    Usual is Times * Limit,
    option(shrink_seconds(Seconds), Options, Usual),
    get_time(Now),
    Deadline is Now + Seconds,
    findall(Kind-Named, first_of_kind(Played, Kind, Named), Firsts),
    maplist(finding(Agent, Hurried, Deadline), Firsts, Findings).

%   A timeout in a hurry proves nothing.

first_of_kind(Played, Kind, Origin-Play) :-
    distinct(Kind,
             ( append(Before, [Origin-Play|_], Played),
               shows(Kind, Play),
               \+ ( Kind == timeout,
                    member(_-Earlier, Before),
                    play_stop(Earlier, Stop),
                    is_costly(Stop)
                  )
             )).

finding(Agent, Hurried, Deadline, Kind-(Origin-First),
        finding(Kind, Evidence, Place, example(Origin, Play, Step, Knew, Output))) :-
    costly_shrinks(Costly),
    smallest_play(Kind, Agent, Hurried, allowance(Deadline, Costly), First, Play, Output),
    Fault = fault(Kind, Step, _, Knew),
    once(play_fault(Play, Fault)),
    diagnoses(Agent, Play, [Fault], [diagnosis(_, Evidence, Place)]).

%   A hang is recognised within a fraction of the limit, and then proved
%   on the smallest world alone. What it printed depends on the clock.

smallest_play(Kind, Agent, Hurried, Allowance, First, Play, Output) :-
    play_stop(First, Stop),
    (   Stop = timeout(waiting(_))
    ->  Shrunk = First
    ;   ( Stop = timeout(_) ; \+ is_costly(Stop) )
    ->  shrink(Kind, Hurried, Allowance, First, Shrunk)
    ;   shrink(Kind, Agent, Allowance, First, Shrunk)
    ),
    play_world(Shrunk, Smallest),
    play_stop(Shrunk, ItsStop),
    (   ItsStop = timeout(_),
        ( Shrunk == First ; Kind \== timeout )
    ->  Play-Output = Shrunk-""
    ;   still_fails(Kind, Agent, allowance(inf, 1), First, Smallest, Play)
    ->  (   Kind == timeout
        ->  Output = ""
        ;   agent_last_play(Agent, _, Output)
        )
    ;   Play-Output = First-""
    ).

%   No world that is one step smaller than that of Smallest shows the fault.

shrink(Kind, Agent, Allowance, Play, Smallest) :-
    play_world(Play, World),
    (   distinct(Smaller, smaller_world(World, Smaller)),
        still_fails(Kind, Agent, Allowance, Play, Smaller, Next)
    ->  shrink(Kind, Agent, Allowance, Next, Smallest)
    ;   play_fault(Play, fault(Kind, _, Evidence, _)),
        clearer_world(Evidence, World, Clearer),
        still_fails(Kind, Agent, Allowance, Play, Clearer, Next)
    ->  Smallest = Next
    ;   Smallest = Play
    ).

still_fails(Kind, Agent, Allowance, Earlier, World, Play) :-
    Allowance = allowance(Deadline, Costly),
    succ(Fewer, Costly),
    get_time(Now),
    Now < Deadline,
    play_options(Earlier, PlayOptions),
    forall(member(Probe, PlayOptions), once(probe(World, Probe))),
    agent_play(Agent, World, PlayOptions, Play),
    play_stop(Play, Stop),
    (   is_costly(Stop)
    ->  nb_setarg(2, Allowance, Fewer)
    ;   true
    ),
    once(shows(Kind, Play)).
