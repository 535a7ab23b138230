:- module(wumpus_reasons,
          [ move_reason/4,              % +Ground, +Knowledge, +Move, -Reason
            safety/3,                   % +Knowledge, +Index, -Safety
            cited_cells/2               % +Term, -Cells
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module(knowledge).
:- use_module(odds).

/** <module> Why a move was made, and why a cell is safe or not

The terms made here name cells as (Row,Column). wording.pl words them,
and docs/prolog.md lists them.
*/

%!  move_reason(+Ground, +Knowledge, +Move, -Reason) is det.
%
%   Reason accounts for Move, given Knowledge from before it. Ground comes
%   from next_move/4, or is own(P) for a move by someone else, which is
%   judged by complete reasoning with pit probability P.

move_reason(Ground, K, Move, Reason) :-
    Move =.. [Action, Cell],
    cell_index(K, Cell, Index),
    once(reason(Ground, Action, K, Index, Reason)).

reason(first_safe(Logic), query, K, Index, first_safe(NoPit, NoWumpus)) :-
    proofs(Logic, K, Index, NoPit, NoWumpus).
reason(first_target(Logic), shoot, K, Index, Reason) :-
    no_pit(K, Index, NoPit),
    (   Logic == complete,
        wumpus_doubt(K, Index, only_place(Stenches))
    ->  Reason = only_suspect(NoPit, Stenches)
    ;   stenches_beside(K, Index, Stenches),
        Reason = first_target(NoPit, Stenches)
    ).
reason(gamble(P), query, K, Index, gamble(Odds)) :-
    one_cell_odds(K, P, Index, Odds).
reason(gamble(P), shoot, K, Index, covering_shot(Odds)) :-
    one_cell_odds(K, P, Index, Odds).
reason(own(P), query, K, Index, Reason) :-
    safety(K, Index, Safety),
    (   Safety = unsafe(_)
    ->  one_cell_odds(K, P, Index, Odds),
        Reason = guess(Odds)
    ;   Reason = Safety
    ).
reason(own(P), shoot, K, Index, Reason) :-
    (   known_arrow(K, ready)
    ->  one_cell_odds(K, P, Index, Odds),
        Reason = free_shot(Odds)
    ;   Reason = no_arrow
    ).

one_cell_odds(K, P, Index, Odds) :-
    prior(K, P, Prior),
    cells_odds(K, Prior, [Index], [_-Odds]).

%!  safety(+Knowledge, +Index, -Safety) is det.
%
%   By complete reasoning, Safety is `start`, `queried`,
%   safe(NoPit, NoWumpus), or unsafe(Doubts) with a list of pit(Doubt)
%   and wumpus(Doubt).

safety(K, Index, Safety) :-
    (   start_index(K, Index)
    ->  Safety = start
    ;   measured(K, Index)
    ->  Safety = queried
    ;   proofs(complete, K, Index, NoPit, NoWumpus)
    ->  Safety = safe(NoPit, NoWumpus)
    ;   findall(Doubt, doubt(K, Index, Doubt), Doubts),
        Safety = unsafe(Doubts)
    ).

proofs(Logic, K, Index, NoPit, NoWumpus) :-
    no_pit(K, Index, NoPit),
    wumpus_proof(Logic, K, Index, Proof),
    proof_on_cells(K, Proof, NoWumpus).

no_pit(K, Index, NoPit) :-
    pit_proof(K, Index, Proof),
    proof_on_cells(K, Proof, NoPit).

proof_on_cells(K, Proof, OnCells) :-
    Proof =.. [Name|Indices],
    maplist(index_cell(K), Indices, Cells),
    OnCells =.. [Name|Cells].

doubt(K, Index, pit(Doubt)) :-
    may_be_pit(K, Index),
    (   certain_pit(K, Index, Breeze)
    ->  index_cell(K, Breeze, Cell),
        Doubt = only_place([Cell])
    ;   measured_beside(K, Index, breeze, _, Cells),
        Doubt = beside(Cells)
    ).
doubt(K, Index, wumpus(Doubt)) :-
    live_suspect(K, Index),
    wumpus_doubt(K, Index, Doubt).

wumpus_doubt(K, Index, Doubt) :-
    stenches_beside(K, Index, Cells),
    (   Cells \== [],
        \+ ( wumpus_place(K, Other),
             Other \== Index
           )
    ->  Doubt = only_place(Cells)
    ;   Doubt = beside(Cells)
    ).

stenches_beside(K, Index, Cells) :-
    measured_beside(K, Index, _, stench, Cells).

measured_beside(K, Index, Breeze, Stench, Cells) :-
    findall(Cell,
            ( neighbour(K, Index, Neighbour),
              measured(K, Neighbour, Breeze, Stench),
              index_cell(K, Neighbour, Cell)
            ),
            Cells).

%!  cited_cells(+Term, -Cells) is det.
%
%   Cells is the ordered set of the cells whose readings a reason or a
%   safety rests on.

cited_cells(Term, Cells) :-
    findall((Row,Column), sub_term((Row,Column), Term), Found),
    sort(Found, Cells).
