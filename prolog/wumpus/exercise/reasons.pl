:- module(wumpus_reasons,
          [ move_reason/4               % +Rule, +Knowledge, +Move, -Reason
          ]).
:- use_module('../reason/knowledge').
:- use_module('../reason/odds').
:- use_module('../reason/safety').

/** <module> Why a move was made

move_wording.pl words the terms, and docs/reference/prolog.md lists them.
*/

%!  move_reason(+Rule, +Knowledge, +Move, -Reason) is det.
%
%   Reason accounts for Move, given Knowledge from before it. Rule comes
%   from next_move/3, or is own(Prior) for a move by someone else, which
%   is judged by complete reasoning.

move_reason(Rule, K, Move, Reason) :-
    Move =.. [Action, Cell],
    cell_index(K, Cell, Index),
    once(reason(Rule, Action, K, Index, Reason)).

reason(first_safe(Logic), query, K, Index, first_safe(NoPit, NoWumpus)) :-
    safety_proofs(Logic, K, Index, NoPit, NoWumpus).
reason(first_target(Logic), shoot, K, Index, Reason) :-
    pit_proof(K, Index, NoPit),
    wumpus_doubt(K, Index, Doubt),
    Doubt =.. [Certainty, Stenches],
    (   Logic-Certainty == complete-only_place
    ->  Reason = only_suspect(NoPit, Stenches)
    ;   Reason = first_target(NoPit, Stenches)
    ).
reason(gamble(Prior), query, K, Index, gamble(Odds)) :-
    one_cell_odds(K, Prior, Index, Odds).
reason(gamble(Prior), shoot, K, Index, covering_shot(Odds)) :-
    one_cell_odds(K, Prior, Index, Odds).
reason(own(Prior), query, K, Index, Reason) :-
    safety(K, Index, Safety),
    (   Safety = unsafe(_)
    ->  one_cell_odds(K, Prior, Index, Odds),
        Reason = guess(Odds)
    ;   Reason = Safety
    ).
reason(own(Prior), shoot, K, Index, Reason) :-
    (   known_arrow(K, ready)
    ->  one_cell_odds(K, Prior, Index, Odds),
        Reason = free_shot(Odds)
    ;   Reason = no_arrow
    ).
