:- module(wumpus_counter_world,
          [ counter_world/3             % +Knowledge, +Index, -World
          ]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(assoc), [assoc_to_keys/2, get_assoc/3, list_to_assoc/2, put_assoc/4]).
:- use_module(library(lists), [member/2]).
:- use_module(knowledge).
:- use_module(odds, [breeze_clause/3]).

/** <module> A world that shows a cell to be unsafe
*/

%!  counter_world(+Knowledge, +Index, -World) is semidet.
%
%   World is legal, gives every reading that Knowledge holds, and has a
%   pit or the live wumpus at Index. It has no gold unless that was seen,
%   and a further pit only where a breeze asks for one. Fails if Index
%   is safe.

counter_world(K, Index, world(Size, Wumpus, Gold, Pits)) :-
    (   may_be_pit(K, Index)
    ->  Planted = [Index-pit],
        once(( wumpus_place(K, Place), Place \== Index
             ; wumpus_place(K, Place)
             ))
    ;   live_suspect(K, Index),
        Planted = [],
        Place = Index
    ),
    board_size(K, Size),
    index_cell(K, Place, Wumpus),
    (   known_gold(K, Glitter)
    ->  index_cell(K, Glitter, Gold)
    ;   Gold = none
    ),
    fitting_pits(K, Planted, Indices),
    maplist(index_cell(K), Indices, Pits).

fitting_pits(K, Planted, Indices) :-
    findall(Clause, (board_index(K, Breeze), breeze_clause(K, Breeze, Clause)), Clauses),
    list_to_assoc(Planted, Pits0),
    foldl(explain_breeze, Clauses, Pits0, Pits),
    assoc_to_keys(Pits, Needed),
    (   Needed == []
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
