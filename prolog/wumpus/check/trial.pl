:- module(wumpus_trial,
          [ trial/4,                    % +Seat, +World, +Manner, -Trial
            trial_world/2,              % +Trial, -World
            trial_manner/2,             % +Trial, -Manner
            trial_stop/2,               % +Trial, -Stop
            trial_fault/2,              % +Trial, ?Fault
            trial_remark/2,             % +Trial, ?Fault
            shows/2,                    % ?Kind, +Trial
            diagnoses/4                 % +Seat, +Trial, +Faults, -Diagnoses
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(option), [option/3]).
:- use_module('../play/player').
:- use_module('../play/turns').
:- use_module('../text/commonest').
:- use_module(audit).

/** <module> One play with its audit, and where in the code its faults arose

    trial(World, Manner, Turns, End, Faults, Remarks)
*/

%!  trial(+Seat, +World, +Manner, -Trial) is det.
%
%   The audit is strict if the seat has the option strict(true).

trial(Seat, World, Manner, trial(World, Manner, Turns, End, Faults, Remarks)) :-
    seat_turns(Seat, World, Manner, Turns, End),
    seat_game(Seat, Game),
    seat_options(Seat, Options),
    option(strict(Strict), Options, false),
    audit(Game, World, Turns, End, Strict, Faults, Remarks).

%!  trial_world(+Trial, -World) is det.
%!  trial_manner(+Trial, -Manner) is det.
%!  trial_stop(+Trial, -Stop) is det.
%!  trial_fault(+Trial, ?Fault) is nondet.
%!  trial_remark(+Trial, ?Fault) is nondet.
%!  shows(?Kind, +Trial) is nondet.

trial_world(trial(World, _, _, _, _, _), World).

trial_manner(trial(_, Manner, _, _, _, _), Manner).

trial_stop(trial(_, _, _, End, _, _), Stop) :-
    end_stop(End, Stop).

trial_fault(trial(_, _, _, _, Faults, _), Fault) :-
    member(Fault, Faults).

trial_remark(trial(_, _, _, _, _, Remarks), Remark) :-
    member(Remark, Remarks).

shows(Kind, Trial) :-
    trial_fault(Trial, fault(Kind, _, _, _)).

%!  diagnoses(+Seat, +Trial, +Faults, -Diagnoses) is det.
%
%   Diagnoses has diagnosis(Fault, Evidence, Place) for each of Faults,
%   where Place may be `none`. The play is repeated for it, traced, and the
%   program then leaves these notes:
%
%     - at(Step, Place), where it made the move with that index;
%     - stopped(Place), where it raised an error, or was seen looping;
%     - clue(Step, Clue, Place), about a fault at Step, or at `any`. The
%       Evidence is then with(Clue, Original).

diagnoses(Seat, Trial, Faults, Diagnoses) :-
    Trial = trial(World, Manner, Turns, _, _, _),
    trial_stop(Trial, Stop),
    seat_loading(Seat, loaded(Loading)),
    (   ( Faults == [] ; memberchk(Stop, [timeout(waiting(_)), error(crash)]) )
    ->  Traced = []
    ;   findall(Step, member(fault(_, Step, _, _), Faults), Steps),
        (   is_costly(Stop)
        ->  seat_with_limit(0.5, Seat, Tracer),
            Tracing = [sampled|Manner]
        ;   Tracer-Tracing = Seat-Manner
        ),
        seat_turns(Tracer, World, [traced(Steps)|Tracing], _, _),
        seat_aftermath(Seat, _, Traced, _)
    ),
    findall(clue(any, Clue, none), member(Clue, Manner), Given),
    append(Traced, Given, Played),
    append(Played, Loading, Notes),
    length(Turns, Count),
    maplist(diagnosis(Notes, Count), Faults, Diagnoses).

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
