:- module(wumpus_proofs,
          [ wumpus_proof/4,             % +Logic, +Knowledge, +Index, -Proof
            live_suspect/2,             % +Knowledge, +Index
            wumpus_place/2,             % +Knowledge, -Index
            certain_pit/3,              % +Knowledge, +Index, -Breeze
            breeze_clause/3,            % +Knowledge, +Breeze, -Clause
            untouched/2,                % +Knowledge, +Index
            singled_out/2,              % +Knowledge, ?Index
            was_shot_at/2               % +Knowledge, ?Index
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(knowledge).
:- set_prolog_flag(optimise, true).

/** <module> What the facts prove about a cell

A cell is safe if it holds no pit and no live wumpus. It holds no pit if
it has a calm_neighbour/3, and nothing else proves that: a pit fits on
every other unvisited cell.

For the wumpus there are two logics. `neighbours` asks for a neighbour
without stench, or a fact about the wumpus itself. `complete` adds that
the one wumpus is beside every stench, and then proves all that can be.
*/

%!  wumpus_proof(+Logic, +Knowledge, +Index, -Proof) is semidet.
%
%   Under Logic, what was learnt elsewhere shows that Index holds no live
%   wumpus. Proof is no_stench(Neighbour), killed(Place), `dead` (at a
%   place not known), `ruled_out`, `shot` (the arrow came here) or, under
%   `complete` only, far_from(Stench).

wumpus_proof(Logic, K, Index, Proof) :-
    (   quiet_neighbour(K, Index, Quiet)    % the usual case: one witness for both
    ->  Proof = no_stench(Quiet)
    ;   stenchless_neighbour(K, Index, Neighbour)
    ->  Proof = no_stench(Neighbour)
    ;   wumpus_dead(K)
    ->  (   wumpus_bounds(K, [Place], _)
        ->  Proof = killed(Place)
        ;   Proof = dead
        )
    ;   out_of_bounds(K, Index)
    ->  Proof = ruled_out
    ;   was_shot_at(K, Index)
    ->  Proof = shot
    ;   Logic == complete,
        distant_stench(K, Index, Stench)
    ->  Proof = far_from(Stench)
    ).

stenchless_neighbour(K, Index, Neighbour) :-
    neighbour(K, Index, Neighbour),
    visited(K, Neighbour, _, no_stench).

distant_stench(K, Index, Stench) :-
    known_stenches(K, Stenches),
    member(Stench, Stenches),
    Stench \== Index,
    \+ beside(K, Stench, Index).

out_of_bounds(K, Index) :-
    wumpus_bounds(K, Among, Excluded),
    (   memberchk(Index, Excluded)
    ->  true
    ;   Among \== anywhere,
        \+ memberchk(Index, Among)
    ).

%!  live_suspect(+Knowledge, +Index) is semidet.
%
%   Index may hold the live wumpus, by complete reasoning.

live_suspect(K, Index) :-
    \+ visited(K, Index),
    \+ wumpus_proof(complete, K, Index, _).

%!  wumpus_place(+Knowledge, -Index) is nondet.
%
%   The wumpus, dead or alive, may be at Index.

wumpus_place(K, Index) :-
    wumpus_bounds(K, Among, _),
    (   Among \== anywhere
    ->  member(Index, Among),
        on_board(K, Index),
        (   wumpus_dead(K)              % if it was not seen, its own cell would stink
        ->  ( Among = [_] -> true ; \+ visited(K, Index, _, no_stench) )
        ;   \+ visited(K, Index)
        )
    ;   (   known_stenches(K, [Stench|_])
        ->  neighbour(K, Stench, Index)
        ;   board_index(K, Index)
        ),
        \+ visited(K, Index)
    ),
    \+ stenchless_neighbour(K, Index, _),
    \+ distant_stench(K, Index, _),
    \+ out_of_bounds(K, Index).

%!  certain_pit(+Knowledge, +Index, -Breeze) is semidet.
%
%   Index is the only cell that can explain the breeze at Breeze.

certain_pit(K, Index, Breeze) :-
    may_be_pit(K, Index),
    neighbour(K, Index, Breeze),
    visited(K, Breeze, breeze, _),
    \+ ( neighbour(K, Breeze, Other),
         Other \== Index,
         may_be_pit(K, Other)
       ),
    !.

%!  breeze_clause(+Knowledge, +Breeze, -Clause) is semidet.
%
%   There was a breeze at Breeze, so one of the cells of Clause is a pit.

breeze_clause(K, Breeze, Clause) :-
    visited(K, Breeze, breeze, _),
    findall(Index, (neighbour(K, Breeze, Index), may_be_pit(K, Index)), Clause).

%!  untouched(+Knowledge, +Index) is semidet.
%
%   Neither Index nor a neighbour was visited.

untouched(K, Index) :-
    may_be_pit(K, Index),
    \+ ( neighbour(K, Index, Neighbour),
         visited(K, Neighbour)
       ).

%!  singled_out(+Knowledge, ?Index) is nondet.
%!  was_shot_at(+Knowledge, ?Index) is nondet.
%
%   A fact about the arrow or the wumpus names Index; the arrow came there.

singled_out(K, Index) :-
    wumpus_bounds(K, Among, Excluded),
    (   was_shot_at(K, Index)
    ;   member(Index, Excluded)
    ;   Among \== anywhere,
        member(Index, Among)
    ),
    on_board(K, Index).

was_shot_at(K, Index) :-
    known_arrow(K, shot(Indices)),
    member(Index, Indices).
