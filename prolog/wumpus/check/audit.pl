:- module(wumpus_audit,
          [ audit/6,                    % +World, +Turns, +End, +Strict, -Faults, -Remarks
            every_fault/2,              % +Play, -Faults
            play_world/2,               % +Play, -World
            play_options/2,             % +Play, -PlayOptions
            play_stop/2,                % +Play, -Stop
            play_fault/2,               % +Play, ?Fault
            play_remark/2,              % +Play, ?Fault
            shows/2                     % ?Kind, +Play
          ]).
:- use_module(library(apply), [partition/4]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module('../exercise/moves').
:- use_module('../play/turns').
:- use_module('../reason/knowledge').
:- use_module('../reason/safety').
:- use_module(faults).

/** <module> Judging an agent's moves by what it could know

Each move is compared with what our own knowledge makes of the turns before
it. Nothing that the agent says about itself is believed. A *play* is

    play(World, PlayOptions, Turns, End, Faults, Remarks)
*/

%!  audit(+World, +Turns, +End, +Strict, -Faults, -Remarks) is det.
%
%   Faults has the first fault(Kind, Step, Evidence, Knew) of each kind,
%   in the order of the game. Step counts the moves before the fault.
%   Knew is knew(Visited, Breezes, Stenches, Safe, Arrow): how many cells
%   were visited, where there was a breeze and a stench, the other cells
%   that were provably safe, and `ready` or `spent`. Remarks has those of a
%   kind beyond(Kind), unless Strict is `true`, which makes them faults.

audit(World, Turns, End, Strict, Faults, Remarks) :-
    opening(World, K),
    foldl_turns(wumpus_moves, audit_turn(Strict), Turns, K, 0-[], Count-Found),
    (   End = end(_, repeating(_, _))
    ->  Step is Count - 1
    ;   Step = Count
    ),
    new_faults(last_fault(End, K), Strict, Step, K, Found, All),
    partition(subsumes_term(fault(beyond(_), _, _, _)), All, Remarks, Faults).

audit_turn(Strict, Turn, K, Step-Found0, Next-Found) :-
    new_faults(move_fault(Turn, K), Strict, Step, K, Found0, Found),
    Next is Step + 1.

%!  every_fault(+Play, -Faults) is det.
%
%   Faults are those of Play and each later move of the same kind, in the
%   order of the game. Knew is unbound in the later ones.

every_fault(play(World, _, Turns, _, Firsts, _), Faults) :-
    opening(World, K),
    foldl_turns(wumpus_moves, later_faults(Firsts), Turns, K, 0-Later, _-[]),
    append(Later, Firsts, All),
    sort(2, @=<, All, Faults).

later_faults(Firsts, Turn, K, Step-Later, Next-Rest) :-
    findall(fault(Kind, Step, Evidence, _),
            ( member(fault(Kind, First, _, _), Firsts),
              First < Step,
              move_fault(Turn, K, Kind, Evidence)
            ),
            Later, Rest),
    Next is Step + 1.

last_fault(End, K, Kind, Evidence) :-
    (   end_fault(End, Kind, Evidence)
    *-> true
    ;   stopping_fault(End, K, Kind, Evidence)
    ).

:- meta_predicate new_faults(2, +, +, +, +, -).

new_faults(Judge, Strict, Step, K, Found0, Found) :-
    findall(fault(Kind, Step, Evidence, Knew),
            ( call(Judge, Judged, Evidence),
              ( Strict-Judged = true-beyond(Kind) -> true ; Kind = Judged ),
              \+ memberchk(fault(Kind, _, _, _), Found0),
              knew(K, Knew)
            ),
            New),
    append(Found0, New, Found).

knew(K, knew(Visited, Breezes, Stenches, Safe, Arrow)) :-
    cells_where(K, Index, visited(K, Index), All),
    length(All, Visited),
    cells_where(K, Index, visited(K, Index, breeze, _), Breezes),
    cells_where(K, Index, visited(K, Index, _, stench), Stenches),
    cells_where(K, Index, (safety(K, Index, Safety), Safety = safe(_, _)), Safe),
    (   known_arrow(K, ready)
    ->  Arrow = ready
    ;   Arrow = spent
    ).

:- meta_predicate cells_where(+, ?, 0, -).

cells_where(K, Index, Condition, Cells) :-
    findall(Cell, (board_index(K, Index), Condition, index_cell(K, Index, Cell)), Cells).

%!  play_world(+Play, -World) is det.
%!  play_options(+Play, -PlayOptions) is det.
%!  play_stop(+Play, -Stop) is det.
%!  play_fault(+Play, ?Fault) is nondet.
%!  play_remark(+Play, ?Fault) is nondet.
%!  shows(?Kind, +Play) is nondet.

play_world(play(World, _, _, _, _, _), World).

play_options(play(_, PlayOptions, _, _, _, _), PlayOptions).

play_stop(play(_, _, _, End, _, _), Stop) :-
    end_stop(End, Stop).

play_fault(play(_, _, _, _, Faults, _), Fault) :-
    member(Fault, Faults).

play_remark(play(_, _, _, _, _, Remarks), Remark) :-
    member(Remark, Remarks).

shows(Kind, Play) :-
    play_fault(Play, fault(Kind, _, _, _)).
