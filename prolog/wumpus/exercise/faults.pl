:- module(wumpus_faults,
          [ move_fault/4,               % +Turn, +Knowledge, -Kind, -Evidence
            answer_fault/3,             % +End, -Kind, -Evidence
            stopping_fault/4,           % +End, +Knowledge, -Kind, -Evidence
            evidence_world/2,           % +Evidence, -CounterWorld
            play_ending/3               % +End, +Faults, -Ending
          ]).
:- use_module(library(lists), [member/2]).
:- use_module('../reason/counter_world').
:- use_module('../reason/knowledge').
:- use_module('../reason/safety').
:- use_module(moves).
:- use_module(plays).
:- use_module(reasons).
:- use_module(strategy).
:- use_module(world).

/** <module> What the exercise counts as a fault

There are no rules of reasoning here. The knowledge and strategy modules
say what was safe, and what the method would have done.
*/

%!  move_fault(+Turn, +Knowledge, -Kind, -Evidence) is nondet.
%
%   Knowledge is from before Turn.

move_fault(query(Cell)-Result, K, unsafe, unsafe(Cell, Result, Doubts, CounterWorld)) :-
    cell_index(K, Cell, Index),
    safety(K, Index, Safety),
    Safety = unsafe(Doubts),
    game_prior([], Prior),
    counter_world(K, Prior, Index, Cave),
    world_cave(CounterWorld, Cave).
move_fault(shoot(Cell)-refused, _, 'second-shot', second_shot(Cell)).
move_fault(shoot(Cell)-[], K, 'early-shot', early_shot(Cell, Safe, Reason)) :-
    method_move(K, query(Safe), Reason).
move_fault(shoot(Cell)-[], K, 'wrong-target', wrong_target(Cell, Targets)) :-
    findall(Logic-Target,
            ( member(Logic, [neighbours, complete]),
              first_target(Logic, K, Target)
            ),
            Targets),
    \+ memberchk(_-Cell, Targets).

method_move(K, Move, Reason) :-
    offered_move(K, [strategy(exercise)], Move, Rule),
    move_reason(Rule, K, Move, Reason).

%!  answer_fault(+End, -Kind, -Evidence) is semidet.
%!  stopping_fault(+End, +Knowledge, -Kind, -Evidence) is semidet.
%
%   The answer does not fit the readings; the agent failed too soon.

answer_fault(end(seen(Gold, Robot), Stop), Kind, Evidence) :-
    (   Stop = answer(Answer)
    ->  ( Gold == none -> true ; Answer \== Gold ),
        Kind-Evidence = 'wrong-answer'-wrong_answer(Answer, Gold)
    ;   Stop-Robot == failed-alive,
        Gold \== none,
        Kind-Evidence = 'gave-up'-ignored_gold(Gold)
    ).

stopping_fault(end(seen(none, alive), failed), K, 'gave-up', unplayed(Move, Reason)) :-
    method_move(K, Move, Reason).

%!  evidence_world(+Evidence, -CounterWorld) is semidet.
%
%   CounterWorld reads the same up to the wrong move, which kills there.

evidence_world(unsafe(_, _, _, CounterWorld), CounterWorld).

%!  play_ending(+End, +Faults, -Ending) is det.
%
%   Ending is `found` or `died`, or says why the outcome is `stuck`: the
%   kind of the fault that ended the play, `unfinished`, or `stuck` itself.

play_ending(End, Faults, Ending) :-
    end_outcome(End, Outcome),
    (   Outcome \== stuck
    ->  functor(Outcome, Ending, _)
    ;   member(Kind, [error, timeout, 'wrong-answer', 'gave-up']),
        memberchk(fault(Kind, _, _, _), Faults)
    ->  Ending = Kind
    ;   End = end(_, unfinished)
    ->  Ending = unfinished
    ;   Ending = stuck
    ).
