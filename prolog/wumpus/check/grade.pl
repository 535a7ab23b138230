:- module(wumpus_grade,
          [ grade/4                     % +Game, +Player, -Report, +Options
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(option), [option/3]).
:- use_module(library(solution_sequences), [distinct/2]).
:- use_module('../play/player').
:- use_module('../play/turns').
:- use_module('../program/session', [deadline/2, time_limit_option/2]).
:- use_module(audit).

/** <module> Checking one player: play the suite, audit, shrink

A *trial* is trial(World, Turns, End, Faults): one play, with its audit.
*/

%   The suite, and then the shrinking, may each take this long.

total_limit(Limit, Total) :-
    Total is 20 * Limit.

%!  grade(+Game, +Player, -Report, +Options) is det.
%
%   Report is report(score(Worlds, Played, Passed), Cases, Warnings): how
%   many worlds the suite has, were played, and went without a fault; a
%   case for each kind of fault found; and what was said while loading.
%
%   A case is case(Kind, Evidence, Example). Example is `none` if no one
%   world shows the fault, and otherwise
%
%       example(Origin, Trial, Step, Knew, Output)
%
%   for the smallest world found, which was shrunk from the suite's world
%   Origin. Options are seed(Seed) and those of with_player/5.

grade(Game, Player, report(score(Count, Played, Passed), Cases, Warnings), Options) :-
    option(seed(Seed), Options, 0),
    must_be(integer, Seed),
    Game:suite(Seed, Worlds),
    length(Worlds, Count),
    time_limit_option(Options, Limit),
    with_player(Game, Player, Options, Seat,
                grade_seat(Seat, Limit, Worlds, Played-Passed, Cases, Warnings)).

grade_seat(Seat, Limit, Worlds, Played-Passed, Cases, Warnings) :-
    seat_loading(Seat, Loading),
    (   Loading = loaded(Warnings)
    ->  total_limit(Limit, Total),
        play_suite(Worlds, Seat, Limit, Total, Trials, Overrun),
        length(Trials, Played),
        aggregate_all(count, (member(_-Trial, Trials), \+ shows(_, Trial)), Passed),
        findall(Kind-Named, first_of_kind(Trials, Kind, Named), Firsts),
        deadline(Total, Deadline),
        maplist(case(Seat, Deadline), Firsts, Found),
        append(Found, Overrun, Cases)
    ;   Loading = broken(Kind, Evidence),
        Played-Passed-Cases-Warnings = 0-0-[case(Kind, Evidence, none)]-[]
    ).

trial(Seat, World, trial(World, Turns, End, Faults)) :-
    seat_turns(Seat, World, Turns, End),
    seat_game(Seat, Game),
    audit(Game, World, Turns, End, Faults).

trial_world(trial(World, _, _, _), World).

trial_stop(trial(_, _, End, _), Stop) :-
    end_stop(End, Stop).

trial_fault(trial(_, _, _, Faults), Fault) :-
    member(Fault, Faults).

shows(Kind, Trial) :-
    trial_fault(Trial, fault(Kind, _, _, _)).

%   Overrun lists the fault of using up the Budget. An ending that is slow
%   to come would be as slow in the later worlds, so it stops the suite too.

play_suite([], _, _, _, [], []).
play_suite([Origin-World|Worlds], Seat, Limit, Budget, Trials, Overrun) :-
    (   Budget > 0
    ->  get_time(Start),
        trial(Seat, World, Trial),
        get_time(End),
        Left is Budget - min(Limit, End - Start),   % more was spent suspended
        Trials = [Origin-Trial|Later],
        (   trial_stop(Trial, Stop),
            costly(Stop)
        ->  Later-Overrun = []-[]
        ;   play_suite(Worlds, Seat, Limit, Left, Later, Overrun)
        )
    ;   total_limit(Limit, Total),
        Trials-Overrun = []-[case(timeout, timeout(total(Total)), none)]
    ).

costly(timeout(_)).
costly(error(memory)).
costly(error(crash)).
costly(error(output)).

first_of_kind(Trials, Kind, Origin-Trial) :-
    distinct(Kind, ( member(Origin-Trial, Trials), shows(Kind, Trial) )).

case(Seat, Deadline, Kind-(Origin-First),
     case(Kind, Evidence, example(Origin, Trial, Step, Knew, Output))) :-
    smallest_trial(Kind, Seat, Deadline, First, Trial, Output),
    once(trial_fault(Trial, fault(Kind, Step, Evidence, Knew))).

%   A hang is recognised within a fraction of the limit, and then proved
%   on the smallest world alone. What it printed depends on the clock.

smallest_trial(Kind, Seat, Deadline, First, Trial, Output) :-
    (   trial_stop(First, timeout(_))
    ->  seat_with_limit(0.2, Seat, Hurried)
    ;   Hurried = Seat
    ),
    shrink(Kind, Hurried, Deadline, First, Shrunk),
    trial_world(Shrunk, Smallest),
    (   \+ ( trial_stop(First, timeout(_)), Shrunk == First ),
        trial(Seat, Smallest, Last),
        shows(Kind, Last)
    ->  Trial = Last,
        (   trial_stop(Last, timeout(_))
        ->  Output = ""
        ;   seat_output(Seat, Output)
        )
    ;   Trial = First,
        Output = ""
    ).

%   No world that is one step smaller than that of Smallest shows the fault.

shrink(Kind, Seat, Deadline, Trial, Smallest) :-
    seat_game(Seat, Game),
    trial_world(Trial, World),
    (   distinct(Smaller, Game:smaller_world(World, Smaller)),
        still_fails(Kind, Seat, Deadline, Smaller, Next)
    ->  shrink(Kind, Seat, Deadline, Next, Smallest)
    ;   trial_fault(Trial, fault(Kind, _, Evidence, _)),
        Game:clearer_world(Evidence, World, Clearer),
        still_fails(Kind, Seat, Deadline, Clearer, Next)
    ->  Smallest = Next
    ;   Smallest = Trial
    ).

still_fails(Kind, Seat, Deadline, World, Trial) :-
    get_time(Now),
    Now < Deadline,
    trial(Seat, World, Trial),
    shows(Kind, Trial).
