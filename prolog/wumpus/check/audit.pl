:- module(wumpus_audit,
          [ audit/5,                    % +Game, +World, +Turns, +End, -Faults
            audit/7                     % +Game, +World, +Turns, +End, +Strict, -Faults, -Remarks
          ]).
:- use_module(library(apply), [partition/4]).
:- use_module(library(lists), [append/3]).
:- use_module('../play/turns').
:- use_module('../reason/knowledge').
:- use_module('../reason/safety').

/** <module> Judging a player's moves by what it could know

The game compares each move with what our own knowledge makes of the turns
before it. Nothing that the player says about itself is believed.
*/

%!  audit(+Game, +World, +Turns, +End, -Faults) is det.
%!  audit(+Game, +World, +Turns, +End, +Strict, -Faults, -Remarks) is det.
%
%   Faults has the first fault(Kind, Step, Evidence, Knew) of each kind,
%   in the order of the game. Step counts the moves before the fault.
%   Knew is knew(Visited, Breezes, Stenches, Safe, Arrow): how many cells
%   were visited, where there was a breeze and a stench, the other cells
%   that were provably safe, and `ready` or `spent`. Remarks has those of a
%   kind beyond(Kind), unless Strict is `true`, which makes them faults.

audit(Game, World, Turns, End, Faults) :-
    audit(Game, World, Turns, End, false, Faults, _).

audit(Game, World, Turns, End, Strict, Faults, Remarks) :-
    Game:opening(World, K),
    foldl_turns(Game, audit_turn(Game, Strict), Turns, K, 0-[], Count-Found),
    (   End = end(_, repeating(_, _))
    ->  Step is Count - 1
    ;   Step = Count
    ),
    new_faults(last_fault(Game, End, K), Strict, Step, K, Found, All),
    partition(subsumes_term(fault(beyond(_), _, _, _)), All, Remarks, Faults).

audit_turn(Game, Strict, Turn, K, Step-Found0, Next-Found) :-
    new_faults(Game:move_fault(Turn, K), Strict, Step, K, Found0, Found),
    Next is Step + 1.

last_fault(Game, End, K, Kind, Evidence) :-
    (   end_fault(Game, End, Kind, Evidence)
    *-> true
    ;   Game:stopping_fault(End, K, Kind, Evidence)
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
