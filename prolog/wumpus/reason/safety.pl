:- module(wumpus_safety,
          [ safety/3,                   % +Knowledge, +Index, -Safety
            pit_proof/3,                % +Knowledge, +Index, -NoPit
            safety_proofs/5,            % +Logic, +Knowledge, +Index, -NoPit, -NoWumpus
            wumpus_doubt/3,             % +Knowledge, +Index, -Doubt
            cited_cells/2               % +Term, -Cells
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module(knowledge).
:- use_module(proofs).

/** <module> Why a cell is safe or not, as a term

The terms made here name cells, not indices. explain/wording.pl words
them, and docs/reference/prolog.md lists them.
*/

%!  safety(+Knowledge, +Index, -Safety) is det.
%
%   By complete reasoning, Safety is `start`, `queried`,
%   safe(NoPit, NoWumpus), or unsafe(Doubts) with a list of pit(Doubt)
%   and wumpus(Doubt).

safety(K, Index, Safety) :-
    (   start_index(K, Index)
    ->  Safety = start
    ;   visited(K, Index)
    ->  Safety = queried
    ;   safety_proofs(complete, K, Index, NoPit, NoWumpus)
    ->  Safety = safe(NoPit, NoWumpus)
    ;   findall(Doubt, doubt(K, Index, Doubt), Doubts),
        Safety = unsafe(Doubts)
    ).

%!  safety_proofs(+Logic, +Knowledge, +Index, -NoPit, -NoWumpus) is semidet.
%!  pit_proof(+Knowledge, +Index, -NoPit) is semidet.
%
%   NoPit is no_breeze(Neighbour), and NoWumpus is as in wumpus_proof/4.

safety_proofs(Logic, K, Index, NoPit, NoWumpus) :-
    pit_proof(K, Index, NoPit),
    wumpus_proof(Logic, K, Index, Proof),
    proof_on_cells(K, Proof, NoWumpus).

pit_proof(K, Index, no_breeze(Cell)) :-
    calm_neighbour(K, Index, Neighbour),
    index_cell(K, Neighbour, Cell).

proof_on_cells(K, Proof, OnCells) :-
    Proof =.. [Name|Indices],
    maplist(index_cell(K), Indices, Cells),
    OnCells =.. [Name|Cells].

doubt(K, Index, pit(Doubt)) :-
    may_be_pit(K, Index),
    (   certain_pit(K, Index, Breeze)
    ->  index_cell(K, Breeze, Cell),
        Doubt = only_place([Cell])
    ;   visited_beside(K, Index, breeze, _, Cells),
        Doubt = beside(Cells)
    ).
doubt(K, Index, wumpus(Doubt)) :-
    live_suspect(K, Index),
    wumpus_doubt(K, Index, Doubt).

%!  wumpus_doubt(+Knowledge, +Index, -Doubt) is det.
%
%   Doubt is only_place(Stenches) if the wumpus must be on the suspect
%   Index, and otherwise beside(Stenches).

wumpus_doubt(K, Index, Doubt) :-
    visited_beside(K, Index, _, stench, Cells),
    (   Cells \== [],
        \+ ( wumpus_place(K, Other),
             Other \== Index
           )
    ->  Doubt = only_place(Cells)
    ;   Doubt = beside(Cells)
    ).

visited_beside(K, Index, Breeze, Stench, Cells) :-
    findall(Cell,
            ( neighbour(K, Index, Neighbour),
              visited(K, Neighbour, Breeze, Stench),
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
