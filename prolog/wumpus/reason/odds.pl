:- module(wumpus_odds,
          [ outlook/3,                  % +Knowledge, +Prior, -Outlook
            outlook/4,                  % +Knowledge, +Prior, +Untouched, -Outlook
            untouched_odds/2,           % +Outlook, -Odds
            cells_odds/4,               % +Knowledge, +Outlook, +Indices, -Pairs
            linked_odds/4,              % +Knowledge, +Outlook, +Indices, -Pairs
            wumpus_chance/4,            % +Knowledge, +Outlook, +Index, -Wumpus
            one_cell_odds/4,            % +Knowledge, +Prior, +Index, -Odds
            linked_cells/3              % +Knowledge, +Index, -Indices
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [foldl/5]).
:- use_module(library(assoc),
              [assoc_to_keys/2, empty_assoc/1, get_assoc/3, put_assoc/4]).
:- use_module(library(lists), [append/2, append/3, member/2]).
:- use_module(library(ordsets), [ord_subtract/3, ord_union/3]).
:- use_module(counting).
:- use_module(knowledge).
:- use_module(prior).
:- use_module(proofs).
:- set_prolog_flag(optimise, true).

/** <module> The chance of a pit and of the wumpus on a cell

The odds follow from the facts and a prior:
odds(Pit, Wumpus, Precision), where Wumpus is the chance of the live
wumpus and Precision is `exact` or `estimate`.

The wumpus is equally likely on each place left to it. A breeze is a
clause: at least one of the neighbours that may be a pit is one. Clauses
that a certain pit explains are dropped, and the rest fall into parts
that share no cell and are counted apart.
*/

%   A part that needs more states than this is estimated.

max_states(2048).

%!  outlook(+Knowledge, +Prior, -Outlook) is det.
%!  outlook(+Knowledge, +Prior, +Untouched, -Outlook) is det.
%
%   Outlook holds the figures that depend on the whole board. A caller
%   that knows the number of untouched/2 cells saves a pass over it.

outlook(K, Prior, Outlook) :-
    (   ( pit_is_owed(K, Prior) ; known_stenches(K, []) )
    ->  untouched_count(K, Untouched)
    ;   true                            % nothing depends on their number
    ),
    outlook(K, Prior, Untouched, Outlook).

outlook(K, Prior, Untouched, outlook(P, Pit, Wumpus, Suspect)) :-
    prior_pit_chance(Prior, P),
    (   ( \+ pit_is_owed(K, Prior) ; Untouched =:= 0 )
    ->  Pit = P
    ;   Untouched =:= 1
    ->  Pit = 1.0
    ;   Pit is P / (1 - (1 - P) ** Untouched)
    ),
    (   known_stenches(K, []),
        wumpus_bounds(K, anywhere, Excluded),
        \+ wumpus_dead(K)
    ->  aggregate_all(count, (member(Index, Excluded), untouched(K, Index)), RuledOut),
        Suspect is 1.0 / max(1, Untouched - RuledOut),
        Wumpus = Suspect
    ;   aggregate_all(count, wumpus_place(K, _), Places),
        Suspect is 1.0 / max(1, Places),
        Wumpus = 0.0
    ).

untouched_count(K, Untouched) :-
    findall(Index,
            ( visited_index(K, Visited),
              neighbour(K, Visited, Index),
              \+ visited(K, Index)
            ),
            Found),
    sort(Found, Frontier),
    unvisited_count(K, Unvisited),
    length(Frontier, Touched),
    Untouched is Unvisited - Touched.

%!  untouched_odds(+Outlook, -Odds) is det.
%
%   Odds hold for every untouched/2 cell that is not singled_out/2.

untouched_odds(outlook(_, Pit, Wumpus, _), odds(Pit, Wumpus, exact)).

%!  one_cell_odds(+Knowledge, +Prior, +Index, -Odds) is det.

one_cell_odds(K, Prior, Index, Odds) :-
    outlook(K, Prior, Outlook),
    cells_odds(K, Outlook, [Index], [_-Odds]).

%!  cells_odds(+Knowledge, +Outlook, +Indices, -Pairs) is det.
%
%   Pairs has Index-Odds for each of Indices, in the same order.

cells_odds(K, Outlook, Indices, Pairs) :-
    empty_assoc(Counted),
    foldl(cell_odds(K, Outlook), Indices, Pairs, Counted, _).

%!  linked_odds(+Knowledge, +Outlook, +Indices, -Pairs) is det.
%
%   As cells_odds/4, for the ordered set Indices and their linked_cells/3.

linked_odds(K, Outlook, Indices, Pairs) :-
    empty_assoc(None),
    foldl(cell_odds(K, Outlook), Indices, Own, None, Counted),
    assoc_to_keys(Counted, Linked),
    ord_subtract(Linked, Indices, Others),
    foldl(cell_odds(K, Outlook), Others, Further, Counted, _),
    ord_union(Own, Further, Pairs).

%!  wumpus_chance(+Knowledge, +Outlook, +Index, -Wumpus) is det.

wumpus_chance(K, outlook(_, _, _, Suspect), Index, Wumpus) :-
    (   live_suspect(K, Index)
    ->  Wumpus = Suspect
    ;   Wumpus = 0.0
    ).

cell_odds(K, Outlook, Index, Index-odds(Pit, Wumpus, Precision), Counted0, Counted) :-
    Outlook = outlook(P, Free, _, _),
    wumpus_chance(K, Outlook, Index, Wumpus),
    (   \+ may_be_pit(K, Index)
    ->  Pit-Precision-Counted = 0.0-exact-Counted0
    ;   get_assoc(Index, Counted0, Pit-Precision)
    ->  Counted = Counted0
    ;   certain_pit(K, Index, _)
    ->  Pit-Precision-Counted = 1.0-exact-Counted0
    ;   part(K, Index, Clauses),
        Clauses \== []
    ->  count_part(K, P, Clauses, Counted0, Counted),
        get_assoc(Index, Counted, Pit-Precision)
    ;   Pit-Precision-Counted = Free-exact-Counted0
    ).

count_part(K, P, Clauses, Counted0, Counted) :-
    max_states(Max),
    (   clause_marginals(Clauses, P, Max, Marginals, _)
    ->  Precision = exact
    ;   Precision = estimate,
        clauses_cells(Clauses, Cells),
        findall(Index-Pit, (member(Index, Cells), nearby_estimate(K, P, Index, Pit)), Marginals)
    ),
    put_marginals(Marginals, Precision, Counted0, Counted).

put_marginals([], _, Counted, Counted).
put_marginals([Index-Pit|Marginals], Precision, Counted0, Counted) :-
    put_assoc(Index, Counted0, Pit-Precision, Counted1),
    put_marginals(Marginals, Precision, Counted1, Counted).

%   The exact chance if only the clauses of Index and of the cells that
%   share one with it were known. Those are at most 16, so this is quick.

nearby_estimate(K, P, Index, Pit) :-
    findall(Clause,
            ( open_clause(K, Index, Own),
              member(Mate, Own),
              open_clause(K, Mate, Clause)
            ),
            Found),
    sort(Found, Clauses),
    clause_marginals(Clauses, P, inf, Marginals, _),
    memberchk(Index-Pit, Marginals).

open_clause(K, Index, Clause) :-
    neighbour(K, Index, Breeze),
    breeze_clause(K, Breeze, Clause),
    \+ ( member(Cell, Clause),
         certain_pit(K, Cell, _)
       ).

%!  linked_cells(+Knowledge, +Index, -Indices) is det.
%
%   Indices are the cells whose chance of a pit can change with news
%   about Index: the cells of its part, if it has one.

linked_cells(K, Index, Indices) :-
    (   may_be_pit(K, Index)
    ->  part(K, Index, Clauses),
        clauses_cells(Clauses, Indices)
    ;   Indices = []
    ).

clauses_cells(Clauses, Cells) :-
    append(Clauses, All),
    sort(All, Cells).

part(K, Index, Clauses) :-
    empty_assoc(None),
    grow_part([Index], K, None, None, Found),
    assoc_to_keys(Found, Clauses).

grow_part([], _, _, Found, Found).
grow_part([Index|Pending0], K, Seen0, Found0, Found) :-
    (   get_assoc(Index, Seen0, _)
    ->  grow_part(Pending0, K, Seen0, Found0, Found)
    ;   put_assoc(Index, Seen0, true, Seen),
        findall(Clause, open_clause(K, Index, Clause), Clauses),
        add_clauses(Clauses, Found0, Found1, Pending0, Pending),
        grow_part(Pending, K, Seen, Found1, Found)
    ).

add_clauses([], Found, Found, Pending, Pending).
add_clauses([Clause|Clauses], Found0, Found, Pending0, Pending) :-
    put_assoc(Clause, Found0, true, Found1),
    append(Clause, Pending0, Pending1),
    add_clauses(Clauses, Found1, Found, Pending1, Pending).
