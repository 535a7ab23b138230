:- module(wumpus_counter_world,
          [ counter_world/4,            % +Knowledge, +Prior, +Index, -Cave
            breeze_source/3             % +Knowledge, +Breeze, -Pit
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(knowledge).
:- use_module(prior).
:- use_module(proofs).

/** <module> A world that shows a cell to be unsafe

Each part of it depends only on the cells nearby. That lets a replay hold
the counter-world of every cell at every step: see explain/moments.pl.
*/

%!  counter_world(+Knowledge, +Prior, +Index, -Cave) is semidet.
%
%   Cave is possible under Prior, fits every fact of Knowledge, and has a
%   pit or the live wumpus at Index. It has no gold unless that was seen,
%   and the breeze_source/3 of each breeze that Index does not explain.
%   Fails if Index is safe.

counter_world(K, Prior, Index, cave(Board, Start, Wumpus, Gold, Pits)) :-
    (   may_be_pit(K, Index)
    ->  Planted = [Index],
        once(( wumpus_place(K, Place), Place \== Index
             ; wumpus_place(K, Place)
             ))
    ;   live_suspect(K, Index),
        Planted = [],
        Place = Index
    ),
    known_board(K, Board),
    start_index(K, StartIndex),
    index_cell(K, StartIndex, Start),
    index_cell(K, Place, Wumpus),
    (   known_gold(K, Glitter)
    ->  index_cell(K, Glitter, Gold)
    ;   Gold = none
    ),
    fitting_pits(K, Prior, Planted, Indices),
    maplist(index_cell(K), Indices, Pits).

fitting_pits(K, Prior, Planted, Indices) :-
    findall(Pit,
            ( member(Pit, Planted)
            ; known_breezes(K, Breezes),
              member(Breeze, Breezes),
              breeze_source(K, Breeze, Pit),
              \+ ( Planted = [Index], beside(K, Breeze, Index) )
            ),
            Pits),
    sort(Pits, Needed),
    (   Needed == [],
        pit_is_owed(K, Prior)
    ->  once(( board_index(K, Any), may_be_pit(K, Any) )),
        Indices = [Any]
    ;   Indices = Needed
    ).

%!  breeze_source(+Knowledge, +Breeze, -Pit) is semidet.
%
%   There was a breeze at Breeze, which a pit at Pit explains: a certain
%   one, or else the first that is possible.

breeze_source(K, Breeze, Pit) :-
    breeze_clause(K, Breeze, Clause),
    (   member(Certain, Clause),
        certain_pit(K, Certain, _)
    ->  Pit = Certain
    ;   Clause = [Pit|_]
    ).
