:- module(wumpus_grade,
          [ grade/5                     % +Game, +Player, ?Suite, -Report, +Options
          ]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [append/3, member/2, select/4]).
:- use_module(library(option), [option/3]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module(library(solution_sequences), [distinct/2]).
:- use_module('../play/player').
:- use_module('../play/turns').
:- use_module('../runner/session', [time_limit_option/2]).
:- use_module('../runner/wording', [evidence_place/2]).
:- use_module(trial).

/** <module> Checking one player: play the suite, audit, shrink
*/

%   In time limits: the CPU time for the suite, and the clock time for
%   shrinking, which decides no verdict.

suite_limits(60).
shrink_limits(20).

%   How many plays may run into a limit while one fault is shrunk.

costly_shrinks(8).

%!  grade(+Game, +Player, ?Suite, -Report, +Options) is det.
%
%   Suite has Origin-World pairs. If it is unbound, it becomes the game's own
%   for the option seed(Seed), and then the option worlds(Pairs). Report is
%
%       report(Trials, Cases, Remarks, Warnings)
%
%   with a trial for each world that was played, a case for each kind of
%   fault, Origin-Evidence for each kind of remark, and the evidence of
%   each warning. A case is case(Kind, Evidence, Place, Example). Example
%   is `none` if no one world shows the fault, and otherwise
%
%       example(Origin, Trial, Step, Knew, Output)
%
%   for the smallest world found, which was shrunk from the world Origin.
%
%   Options are strict(Boolean); costly_worlds(Count), for how many may
%   hang or use up the memory, by default 12; shrink_seconds(Seconds); and
%   those of with_player/5.

grade(Game, Player, Suite, Report, Options) :-
    (   var(Suite)
    ->  option(seed(Seed), Options, 0),
        option(worlds(Added), Options, []),
        with_player(Game, Player, [meanwhile(Game:suite(Seed, _))|Options], Seat,
                    ( Game:suite(Seed, Own),
                      append(Own, Added, Suite),
                      grade_seat(Seat, Suite, Options, Report)
                    ))
    ;   with_player(Game, Player, Options, Seat, grade_seat(Seat, Suite, Options, Report))
    ).

grade_seat(Seat, Suite, Options, report(Trials, Cases, Remarks, Warnings)) :-
    seat_loading(Seat, Loading),
    (   Loading = loaded(Notes)
    ->  time_limit_option(Options, Limit),
        option(costly_worlds(Costly), Options, 12),
        suite_limits(Times),
        Total is Times * Limit,
        play_suite(Suite, Seat, budget(Total, Costly, 0), Played, budget(Left, _, Slowest)),
        hurried(Seat, Slowest, Hurried),
        foldl(probe(Hurried), [found, stuck], Played, Probed),
        pairs_values(Probed, Trials),
        (   memberchk(error(Cause), Notes)
        ->  loading_case('load-error', load(Cause), Cases),     % the rest may follow from it
            Remarks = []
        ;   cases(Seat, Hurried, Probed, Options, Found),
            findall(case(timeout, timeout(total(Total)), none, none),
                    ( Left =< 0, \+ memberchk(case(timeout, _, _, _), Found) ),
                    Overrun),
            append(Found, Overrun, Cases),
            findall(Origin-Evidence, first_remark(Probed, Origin, Evidence), Remarks)
        ),
        findall(load(Warning), member(warning(Warning), Notes), Said),
        findall(Evidence, once(second_search(Hurried, Probed, Evidence)), Stale),
        append(Said, Stale, Warnings)
    ;   Loading = broken(Kind, Evidence),
        loading_case(Kind, Evidence, Cases),
        Trials-Remarks-Warnings = []-[]-[]
    ).

loading_case(Kind, Evidence, [case(Kind, Evidence, Place, none)]) :-
    evidence_place(Evidence, Place).


                 /*******************************
                 *           THE SUITE          *
                 *******************************/

%   The budget has the CPU seconds left, the costly stops that may still
%   come, and the seconds of the slowest sound play. After one costly stop
%   the agent has failed; it plays on in a hurry, for its other skills.

play_suite(Suite, Seat, Budget0, Played, Budget) :-
    Budget0 = budget(Left0, Costly0, Slowest0),
    (   Suite = [Origin-World|Worlds],
        Left0 > 0,
        Costly0 > 0
    ->  trial(Seat, World, [], Trial),
        seat_aftermath(Seat, Seconds, _, _),
        Left is Left0 - Seconds,
        trial_stop(Trial, Stop),
        (   Stop = timeout(waiting(_))
        ->  Costly-Slowest-Next = 0-Slowest0-Seat
        ;   is_costly(Stop)
        ->  Costly is Costly0 - 1,
            Slowest = Slowest0,
            hurried(Seat, Slowest, Next)
        ;   shows(_, Trial)
        ->  Costly-Slowest-Next = Costly0-Slowest0-Seat
        ;   Slowest is max(Slowest0, Seconds),
            Costly-Next = Costly0-Seat
        ),
        Played = [Origin-Trial|Later],
        play_suite(Worlds, Next, budget(Left, Costly, Slowest), Later, Budget)
    ;   Played-Budget = []-Budget0
    ).

hurried(Seat, Slowest, Hurried) :-
    Seconds is max(0.2, 20 * Slowest),
    seat_with_limit(Seconds, Seat, Hurried).

%   Plays that went well, and are long enough to tell something.

sound_play(Seat, Played, Name, Origin-Trial) :-
    member(Origin-Trial, Played),
    Trial = trial(_, _, [_, _, _, _|_], End, [], []),
    seat_game(Seat, Game),
    Game:end_outcome(End, Outcome),
    functor(Outcome, Name, _).

%   In a probe only a wrong answer is a fault, and it replaces the play.

probe(Seat, Outcome, Played, Probed) :-
    (   is_program(Seat),
        \+ ( member(_-Other, Played), shows('wrong-answer', Other) ),
        once(sound_play(Seat, Played, Outcome, Origin-Trial)),
        trial_world(Trial, World),
        seat_game(Seat, Game),
        Game:probe(World, Manner),
        trial(Seat, World, [Manner], trial(_, _, Turns, End, Faults, _)),
        Fault = fault('wrong-answer', _, _, _),
        memberchk(Fault, Faults)
    ->  once(select(Origin-Trial, Played,
                    Origin-trial(World, [Manner], Turns, End, [Fault], []), Probed))
    ;   Probed = Played
    ).

second_search(Seat, Played, second_search(Evidence)) :-
    is_program(Seat),
    member(Outcome, [found, stuck]),
    once(sound_play(Seat, Played, Outcome, _-First)),
    once(( sound_play(Seat, Played, found, _-Second), Second \== First )),
    trial_world(First, Earlier),
    trial_world(Second, World),
    trial(Seat, World, [after(Earlier)], Trial),
    trial_fault(Trial, fault(Kind, _, Evidence, _)),
    Kind \== timeout.

first_remark(Played, Origin, Evidence) :-
    distinct(Kind, ( member(Origin-Trial, Played),
                     trial_remark(Trial, fault(Kind, _, Evidence, _))
                   )).


                 /*******************************
                 *       THE SMALLEST WORLD     *
                 *******************************/

cases(Seat, Hurried, Played, Options, Cases) :-
    time_limit_option(Options, Limit),
    shrink_limits(Times),
    Usual is Times * Limit,
    option(shrink_seconds(Seconds), Options, Usual),
    get_time(Now),
    Deadline is Now + Seconds,
    findall(Kind-Named, first_of_kind(Played, Kind, Named), Firsts),
    maplist(case(Seat, Hurried, Deadline), Firsts, Cases).

%   A timeout in a hurry proves nothing.

first_of_kind(Played, Kind, Origin-Trial) :-
    distinct(Kind,
             ( append(Before, [Origin-Trial|_], Played),
               shows(Kind, Trial),
               \+ ( Kind == timeout,
                    member(_-Earlier, Before),
                    trial_stop(Earlier, Stop),
                    is_costly(Stop)
                  )
             )).

case(Seat, Hurried, Deadline, Kind-(Origin-First),
     case(Kind, Evidence, Place, example(Origin, Trial, Step, Knew, Output))) :-
    costly_shrinks(Costly),
    smallest_trial(Kind, Seat, Hurried, allowance(Deadline, Costly), First, Trial, Output),
    Fault = fault(Kind, Step, _, Knew),
    once(trial_fault(Trial, Fault)),
    diagnoses(Seat, Trial, [Fault], [diagnosis(_, Evidence, Place)]).

%   A hang is recognised within a fraction of the limit, and then proved
%   on the smallest world alone. What it printed depends on the clock.

smallest_trial(Kind, Seat, Hurried, Allowance, First, Trial, Output) :-
    trial_stop(First, Stop),
    (   Stop = timeout(waiting(_))
    ->  Shrunk = First
    ;   ( Stop = timeout(_) ; \+ is_costly(Stop) )
    ->  shrink(Kind, Hurried, Allowance, First, Shrunk)
    ;   shrink(Kind, Seat, Allowance, First, Shrunk)
    ),
    trial_world(Shrunk, Smallest),
    trial_stop(Shrunk, ItsStop),
    (   ItsStop = timeout(_),
        ( Shrunk == First ; Kind \== timeout )
    ->  Trial-Output = Shrunk-""
    ;   still_fails(Kind, Seat, allowance(inf, 1), First, Smallest, Trial)
    ->  (   Kind == timeout
        ->  Output = ""
        ;   seat_aftermath(Seat, _, _, Output)
        )
    ;   Trial-Output = First-""
    ).

%   No world that is one step smaller than that of Smallest shows the fault.

shrink(Kind, Seat, Allowance, Trial, Smallest) :-
    seat_game(Seat, Game),
    trial_world(Trial, World),
    (   distinct(Smaller, Game:smaller_world(World, Smaller)),
        still_fails(Kind, Seat, Allowance, Trial, Smaller, Next)
    ->  shrink(Kind, Seat, Allowance, Next, Smallest)
    ;   trial_fault(Trial, fault(Kind, _, Evidence, _)),
        Game:clearer_world(Evidence, World, Clearer),
        still_fails(Kind, Seat, Allowance, Trial, Clearer, Next)
    ->  Smallest = Next
    ;   Smallest = Trial
    ).

still_fails(Kind, Seat, Allowance, Earlier, World, Trial) :-
    Allowance = allowance(Deadline, Costly),
    succ(Fewer, Costly),
    get_time(Now),
    Now < Deadline,
    trial_manner(Earlier, Manner),
    seat_game(Seat, Game),
    forall(member(Probe, Manner), once(Game:probe(World, Probe))),
    trial(Seat, World, Manner, Trial),
    trial_stop(Trial, Stop),
    (   is_costly(Stop)
    ->  nb_setarg(2, Allowance, Fewer)
    ;   true
    ),
    once(shows(Kind, Trial)).
