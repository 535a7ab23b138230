:- module(wumpus_counter_world,
          [ counter_world/4             % +Knowledge, +Prior, +Index, -Cave
          ]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(assoc), [assoc_to_keys/2, get_assoc/3, list_to_assoc/2, put_assoc/4]).
:- use_module(library(lists), [member/2]).
:- use_module(knowledge).
:- use_module(prior).
:- use_module(proofs).

/** <module> A world that shows a cell to be unsafe
*/

%!  counter_world(+Knowledge, +Prior, +Index, -Cave) is semidet.
%
%   Cave is possible under Prior, fits every fact of Knowledge, and has a
%   pit or the live wumpus at Index. It has no gold unless that was seen,
%   and a further pit only where a breeze asks for one. Fails if Index
%   is safe.

counter_world(K, Prior, Index, cave(Board, Start, Wumpus, Gold, Pits)) :-
    (   may_be_pit(K, Index)
    ->  Planted = [Index-pit],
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
    findall(Clause, (board_index(K, Breeze), breeze_clause(K, Breeze, Clause)), Clauses),
    list_to_assoc(Planted, Pits0),
    foldl(explain_breeze, Clauses, Pits0, Pits),
    assoc_to_keys(Pits, Needed),
    (   Needed == [],
        pit_is_owed(K, Prior)
    ->  once(( board_index(K, Any), may_be_pit(K, Any) )),
        Indices = [Any]
    ;   Indices = Needed
    ).

explain_breeze(Clause, Pits0, Pits) :-
    (   member(Index, Clause),
        get_assoc(Index, Pits0, _)
    ->  Pits = Pits0
    ;   Clause = [First|_],
        put_assoc(First, Pits0, pit, Pits)
    ).
