:- module(wumpus_faults,
          [ move_fault/4,               % +Turn, +Knowledge, -Kind, -Evidence
            end_fault/3,                % +End, -Kind, -Evidence
            stopping_fault/4,           % +End, +Knowledge, -Kind, -Evidence
            method_move/3,              % +Knowledge, -Move, -Reason
            probe/2,                    % +World, -PlayOption
            due_move/2,                 % +Evidence, -Move
            evidence_world/2            % +Evidence, -CounterWorld
          ]).
:- use_module(library(lists), [member/2]).
:- use_module('../exercise/moves').
:- use_module('../exercise/world').
:- use_module('../play/turns').
:- use_module('../reason/counter_world').
:- use_module('../reason/knowledge').
:- use_module('../reason/proofs').
:- use_module('../reason/safety').

/** <module> What the exercise counts as a fault

Only the statement decides. A kind beyond(Kind) is something that it does
not ask for: a remark, or that fault if the audit is strict.
*/

%!  move_fault(+Turn, +Knowledge, -Kind, -Evidence) is nondet.
%
%   Knowledge is from before Turn.

move_fault(query(Cell)-Result, K, unsafe, unsafe(Cell, Result, Doubts, Oversight, CounterWorld)) :-
    cell_index(K, Cell, Index),
    safety(K, Index, Safety),
    Safety = unsafe(Doubts),
    once(oversight(K, Index, Doubts, Oversight)),
    game_prior([], Prior),
    counter_world(K, Prior, Index, Cave),
    world_cave(CounterWorld, Cave).
move_fault(shoot(Cell)-refused, _, 'second-shot', second_shot(Cell)).
move_fault(shoot(Cell)-[], K, Kind, Evidence) :-
    (   method_move(K, query(Safe), Reason)
    ->  Kind-Evidence = 'early-shot'-early_shot(Cell, Safe, Reason)
    ;   known_gold(K, Index)
    ->  index_cell(K, Index, Gold),
        Kind-Evidence = beyond('early-shot')-shot_after_gold(Cell, Gold)
    ).
move_fault(shoot(Cell)-[], K, 'wrong-target', wrong_target(Cell, Safety, Targets)) :-
    findall(Logic-Target,
            ( member(Logic, [neighbours, complete]),
              first_target(Logic, K, Index),
              index_cell(K, Index, Target)
            ),
            Targets),
    \+ memberchk(_-Cell, Targets),
    cell_index(K, Cell, Aim),
    safety(K, Aim, Safety).

%   What may have led the agent to take the cell for safe.

oversight(K, Index, _, shot_at_pit) :-
    was_shot_at(K, Index).
oversight(K, _, [wumpus(_)], after_miss) :-
    known_arrow(K, shot(_)).
oversight(_, _, [wumpus(_)], no_wumpus_proof).
oversight(K, Index, _, diagonal) :-
    untouched(K, Index),
    index_cell(K, Index, (Row,Column)),
    neighbour(K, Index, Beside),
    neighbour(K, Beside, Other),
    visited(K, Other, no_breeze, _),
    index_cell(K, Other, (OtherRow,OtherColumn)),
    OtherRow \== Row,
    OtherColumn \== Column.
oversight(_, _, [pit(_)], no_pit_proof).
oversight(_, _, _, no_proof).

%!  method_move(+Knowledge, -Move, -Reason) is semidet.
%
%   The statement, taken to the letter, still offers Move: a cell that is
%   safe without the dead wumpus, or else the shot.

method_move(K, Move, Reason) :-
    (   safe_cell(K, Cell, NoPit, NoWumpus),
        NoWumpus \= killed(_)
    ->  Move-Reason = query(Cell)-first_safe(NoPit, NoWumpus)
    ;   known_arrow(K, ready),
        first_target(neighbours, K, Index),
        index_cell(K, Index, Cell),
        pit_proof(K, Index, NoPit),
        wumpus_doubt(K, Index, Doubt),
        Doubt =.. [_, Stenches],
        Move-Reason = shoot(Cell)-first_target(NoPit, Stenches)
    ).

safe_cell(K, Cell, NoPit, NoWumpus) :-
    pit_free(K, Index),
    safety_proofs(neighbours, K, Index, NoPit, NoWumpus),
    index_cell(K, Index, Cell).

first_target(Logic, K, Index) :-
    pit_free(K, Index),
    \+ wumpus_proof(Logic, K, Index, _),
    !.

pit_free(K, Index) :-
    unvisited_index(K, Index),
    calm_neighbour(K, Index, _).

%!  end_fault(+End, -Kind, -Evidence) is semidet.
%!  stopping_fault(+End, +Knowledge, -Kind, -Evidence) is semidet.
%
%   The agent raised an error, hung or answered wrongly; it failed too soon.

end_fault(End, Kind, Evidence) :-
    End = end(seen(Gold, Robot), Told),
    end_stop(End, Stop),
    (   ( Stop = error(_) ; Stop = timeout(_) )
    ->  functor(Stop, Kind, 1),
        Evidence = Told
    ;   Stop = answer(Answer)
    ->  ( Gold == none -> true ; Answer \== Gold ),
        Kind-Evidence = 'wrong-answer'-wrong_answer(Answer, Gold)
    ;   Stop-Robot == failed-alive,
        Gold \== none,
        Kind-Evidence = 'gave-up'-ignored_gold(Gold)
    ).

stopping_fault(end(seen(none, alive), failed), K, Kind, unplayed(Move, Reason)) :-
    (   method_move(K, Move, Reason)
    ->  Kind = 'gave-up'
    ;   safe_cell(K, Cell, NoPit, NoWumpus)
    ->  Kind-Move-Reason = beyond('gave-up')-query(Cell)-first_safe(NoPit, NoWumpus)
    ).

%!  probe(+World, -PlayOption) is nondet.
%
%   A play of World without a fault is worth repeating with PlayOption.
%   It fills in a wrong answer, which search/2 must not accept.

probe(world(Size, _, Gold, _), given(Cell)) :-
    Last is Size - 1,
    member(Cell, [(Last,Last), (0,0)]),
    Cell \== Gold.

%!  due_move(+Evidence, -Move) is semidet.
%
%   The agent should have made Move at its fault.

due_move(unplayed(Move, _), Move).
due_move(early_shot(_, Safe, _), query(Safe)).
due_move(wrong_target(_, _, [_-Target|_]), shoot(Target)).

%!  evidence_world(+Evidence, -CounterWorld) is semidet.
%
%   CounterWorld reads the same up to the wrong move, which kills there.

evidence_world(unsafe(_, _, _, _, CounterWorld), CounterWorld).
evidence_world(with(_, Evidence), CounterWorld) :-
    evidence_world(Evidence, CounterWorld).
