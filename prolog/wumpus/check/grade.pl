:- module(wumpus_grade,
          [ grade/3                     % +File, -Report, +Options
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(option), [option/3]).
:- use_module(library(solution_sequences), [distinct/2]).
:- use_module(audit).
:- use_module(session).
:- use_module(shrink).
:- use_module(suite).

/** <module> Checking one submission: play the suite, audit, shrink
*/

%   The suite, and then the shrinking, may each take this long.

total_limit(Limit, Total) :-
    Total is 20 * Limit.

%!  grade(+File, -Report, +Options) is det.
%
%   Report is report(score(Worlds, Played, Passed), Faults, Warnings): how
%   many worlds the suite has, were played, and went without a fault; a
%   fault for each kind found; and what Prolog said while loading. File
%   is absolute.
%
%   A fault is fault(Kind, Evidence, Scene). Scene is `none` if no one
%   world shows it, and otherwise
%
%       scene(Origin, World, Moves, Ending, Step, Knew, Output)
%
%   for the smallest World found, which was shrunk from the suite's world
%   Origin. Options are seed(Seed) and those of with_session/4.

grade(File, report(score(Count, Played, Passed), Faults, Warnings), Options) :-
    option(seed(Seed), Options, 0),
    must_be(integer, Seed),
    suite(Seed, Worlds),
    length(Worlds, Count),
    time_limit_option(Options, Limit),
    with_session(File, Options, Session,
                 grade_session(Session, Limit, Worlds, Played-Passed, Faults, Warnings)).

grade_session(Session, Limit, Worlds, Played-Passed, Faults, Warnings) :-
    session_loading(Session, Loading),
    (   Loading = loaded(Warnings)
    ->  total_limit(Limit, Total),
        play_suite(Worlds, Session, Limit, Total, Trials, Overrun),
        length(Trials, Played),
        aggregate_all(count, member(_-trial(_, _, _, []), Trials), Passed),
        findall(Kind-Named, first_of_kind(Trials, Kind, Named), Firsts),
        deadline(Total, Deadline),
        maplist(fault(Session, Limit, Deadline), Firsts, Found),
        append(Found, Overrun, Faults)
    ;   loading_fault(Loading, Fault),
        Played-Passed-Faults-Warnings = 0-0-[Fault]-[]
    ).

loading_fault(broken(Cause), fault('load-error', load(Cause), none)).
loading_fault(ended(Ending), fault(Kind, Ending, none)) :-
    functor(Ending, Kind, 1).

trial(Session, Limit, World, trial(World, Moves, Ending, Findings)) :-
    session_play(Session, World, Limit, Attempts, Ended),
    legal_play(World, Attempts, Ended, Moves, Legal),
    (   Ended = timeout(_)              % it costs time, whatever else went wrong
    ->  Ending = Ended
    ;   Ending = Legal
    ),
    audit(World, Moves, Ending, Findings).

%   Overrun lists the fault of using up the Budget. An ending that is slow
%   to come would be as slow in the later worlds, so it stops the suite too.

play_suite([], _, _, _, [], []).
play_suite([Name-World|Worlds], Session, Limit, Budget, Trials, Overrun) :-
    (   Budget > 0
    ->  get_time(Start),
        trial(Session, Limit, World, Trial),
        get_time(End),
        Left is Budget - min(Limit, End - Start),   % more was spent suspended
        Trials = [Name-Trial|Later],
        (   arg(3, Trial, Ending),
            costly(Ending)
        ->  Later-Overrun = []-[]
        ;   play_suite(Worlds, Session, Limit, Left, Later, Overrun)
        )
    ;   total_limit(Limit, Total),
        Trials-Overrun = []-[fault(timeout, timeout(total(Total)), none)]
    ).

costly(timeout(_)).
costly(error(memory)).
costly(error(crash)).
costly(error(output)).

first_of_kind(Trials, Kind, Name-Trial) :-
    distinct(Kind, ( member(Name-Trial, Trials), shows(Kind, Trial) )).

shows(Kind, trial(_, _, _, Findings)) :-
    member(finding(Kind, _, _, _), Findings).

fault(Session, Limit, Deadline, Kind-(Origin-First),
      fault(Kind, Evidence, scene(Origin, World, Moves, Ending, Step, Knew, Output))) :-
    smallest_trial(Kind, Session, Limit, Deadline, First, Trial, Output),
    Trial = trial(World, Moves, Ending, Findings),
    memberchk(finding(Kind, Step, Evidence, Knew), Findings).

%   A hang is recognised within a fraction of the limit, and then proved
%   on the smallest world alone. What it printed depends on the clock.

smallest_trial(Kind, Session, Limit, Deadline, First, Trial, Output) :-
    First = trial(World, _, Ending, _),
    (   Ending = timeout(_)
    ->  Patience is min(Limit, 0.2)
    ;   Patience = Limit
    ),
    StillFails = still_fails(Kind, Session, Patience, Deadline),
    shrink(StillFails, World, Shrunk),
    with_gold_missed(Kind, Session, Patience, StillFails, Shrunk, Smallest),
    (   \+ ( Ending = timeout(_), Smallest == World ),
        trial(Session, Limit, Smallest, Last),
        shows(Kind, Last)
    ->  Trial = Last,
        (   arg(3, Last, timeout(_))
        ->  Output = ""
        ;   session_output(Session, Output)
        )
    ;   Trial = First,
        Output = ""
    ).

still_fails(Kind, Session, Patience, Deadline, World) :-
    get_time(Now),
    Now < Deadline,
    trial(Session, Patience, World, Trial),
    shows(Kind, Trial).

%   Giving up convinces more where it costs the gold.

:- meta_predicate with_gold_missed(+, +, +, 1, +, -).

with_gold_missed(Kind, Session, Patience, StillFails, World, Clearer) :-
    (   Kind == 'gave-up',
        trial(Session, Patience, World, trial(_, _, _, Findings)),
        memberchk(finding(Kind, _, unplayed(Move, _), _), Findings),
        arg(1, Move, Missed),
        World = world(Size, Wumpus, _, Pits),
        call(StillFails, world(Size, Wumpus, Missed, Pits))
    ->  Clearer = world(Size, Wumpus, Missed, Pits)
    ;   Clearer = World
    ).
