:- module(wumpus_audit,
          [ audit/4,                    % +World, +Moves, +Ending, -Findings
            legal_play/5                % +World, +Moves0, +Ending0, -Moves, -Ending
          ]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module('../counter_world').
:- use_module('../knowledge').
:- use_module('../own_grid').
:- use_module('../reasons').
:- use_module('../replay').
:- use_module('../strategy').

/** <module> Judging an agent's moves by what it could know

The moves are played again in the true world, and each is compared with
what our own knowledge and strategy modules make of the readings before
it. Nothing that the agent says about itself is believed.

An Ending tells how search/2 ended: answer(Term), `failed`,
timeout(Seconds), or error(Cause) with a Cause of fault_wording.pl.
*/

%!  audit(+World, +Moves, +Ending, -Findings) is det.
%
%   Findings has the first finding(Kind, Step, Evidence, Knew) of each
%   kind, in the order of the game. Step counts the moves before the
%   fault. Knew is knew(Measured, Breezes, Stenches, Safe, Arrow): how
%   many cells were measured, where there was a breeze and a stench, the
%   unqueried cells that were provably safe, and `ready` or `spent`.

audit(World, Moves0, Ending0, Findings) :-
    legal_play(World, Moves0, Ending0, Moves, Ending),
    replay(World, Moves, Turns),
    arg(1, World, Size),
    initial_knowledge(Size, K0),
    foldl_turns(audit_turn, Turns, K0, K, 0-[], Last-Found),
    (   memberchk(_-died, Turns)
    ->  Robot = dead
    ;   Robot = alive
    ),
    new_findings(ending_fault(Ending, Robot, K), Last, K, Found, Findings).

%!  legal_play(+World, +Moves0, +Ending0, -Moves, -Ending) is det.
%
%   A move that names no cell of the board ends the play with an error,
%   even if the agent caught that and went on.

legal_play(World, Moves0, Ending0, Moves, Ending) :-
    must_have_own_grid,
    arg(1, World, Size),
    (   append(Before, [Move|_], Moves0),
        arg(1, Move, Cell),
        \+ catch(grid:must_be_cell(Size, Cell), error(_, _), fail)
    ->  Moves = Before,
        Ending = error(no_cell(Move, Size))
    ;   Moves = Moves0,
        Ending = Ending0
    ).

audit_turn(Turn, K, Step-Found0, Next-Found) :-
    new_findings(move_fault(Turn, K), Step, K, Found0, Found),
    Next is Step + 1.

:- meta_predicate new_findings(2, +, +, +, -).

new_findings(Fault, Step, K, Found0, Found) :-
    findall(finding(Kind, Step, Evidence, Knew),
            ( call(Fault, Kind, Evidence),
              \+ memberchk(finding(Kind, _, _, _), Found0),
              knew(K, Knew)
            ),
            New),
    append(Found0, New, Found).

move_fault(query(Cell)-Result, K, unsafe, unsafe(Cell, Result, Doubts, CounterWorld)) :-
    cell_index(K, Cell, Index),
    safety(K, Index, Safety),
    Safety = unsafe(Doubts),
    counter_world(K, Index, CounterWorld).
move_fault(shoot(Cell)-refused, _, 'second-shot', second_shot(Cell)).
move_fault(shoot(Cell)-[], K, 'early-shot', early_shot(Cell, Safe, Reason)) :-
    offered_move(K, [strategy(exercise)], query(Safe), Ground),
    move_reason(Ground, K, query(Safe), Reason).
move_fault(shoot(Cell)-[], K, 'wrong-target', wrong_target(Cell, Targets)) :-
    findall(Logic-Target,
            ( member(Logic, [neighbours, complete]),
              first_target(Logic, K, Target)
            ),
            Targets),
    \+ memberchk(_-Cell, Targets).

ending_fault(failed, alive, K, 'gave-up', Evidence) :-
    (   known_gold(K, Index)
    ->  index_cell(K, Index, Gold),
        Evidence = ignored_gold(Gold)
    ;   offered_move(K, [strategy(exercise)], Move, Ground),
        move_reason(Ground, K, Move, Reason),
        Evidence = unplayed(Move, Reason)
    ).
ending_fault(answer(Answer), _, K, 'wrong-answer', wrong_answer(Answer, Gold)) :-
    (   known_gold(K, Index)
    ->  index_cell(K, Index, Gold),
        Answer \== Gold
    ;   Gold = none
    ).
ending_fault(error(Cause), _, _, error, error(Cause)).
ending_fault(timeout(Limit), _, _, timeout, timeout(Limit)).

knew(K, knew(Measured, Breezes, Stenches, Safe, Arrow)) :-
    cells_where(K, Index, measured(K, Index), All),
    length(All, Measured),
    cells_where(K, Index, measured(K, Index, breeze, _), Breezes),
    cells_where(K, Index, measured(K, Index, _, stench), Stenches),
    cells_where(K, Index, (safety(K, Index, Safety), Safety = safe(_, _)), Safe),
    (   known_arrow(K, ready)
    ->  Arrow = ready
    ;   Arrow = spent
    ).

:- meta_predicate cells_where(+, ?, 0, -).

cells_where(K, Index, Condition, Cells) :-
    findall(Cell, (board_index(K, Index), Condition, index_cell(K, Index, Cell)), Cells).
