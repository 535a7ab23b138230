:- module(wumpus_odds,
          [ pit_probability_option/2,   % +Options, -P
            frontier/3,                 % +Knowledge, -Indices, -Untouched
            prior/3,                    % +Knowledge, +P, -Prior
            prior/4,                    % +Knowledge, +P, +Untouched, -Prior
            untouched_odds/2,           % +Prior, -Odds
            cells_odds/4,               % +Knowledge, +Prior, +Indices, -Pairs
            certain_pit/3,              % +Knowledge, +Index, -Breeze
            breeze_clause/3,            % +Knowledge, +Breeze, -Clause
            linked_cells/3              % +Knowledge, +Index, -Indices
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [foldl/5]).
:- use_module(library(assoc),
              [assoc_to_keys/2, empty_assoc/1, get_assoc/3, put_assoc/4]).
:- use_module(library(lists), [append/2, append/3, member/2]).
:- use_module(library(option), [option/3]).
:- use_module(counting).
:- use_module(knowledge).
:- set_prolog_flag(optimise, true).

/** <module> The chance of a pit and of the wumpus on a cell

The odds are those of the standard random world, given the readings:
odds(Pit, Wumpus, Precision), where Wumpus is the chance of the live
wumpus and Precision is `exact` or `estimate`.

The wumpus is equally likely on each place left to it. A breeze is a
clause: at least one of the neighbours that may be a pit is one. Clauses
that a certain pit explains are dropped, and the rest fall into parts
that share no cell and are counted apart.
*/

%   A part that needs more states than this is estimated.

max_states(2048).

%!  pit_probability_option(+Options, -P) is det.
%
%   P is the option pit_probability(P) as a float, by default 0.2.
%
%   @error invalid_option(pit_probability(P)) if it is out of range.

pit_probability_option(Options, P) :-
    option(pit_probability(Given), Options, 0.2),
    (   number(Given),
        Given >= 0.000001,
        Given =< 0.999999
    ->  P is float(Given)
    ;   throw(error(invalid_option(pit_probability(Given)), _))
    ).

%!  frontier(+Knowledge, -Indices, -Untouched) is det.
%
%   Indices is the ordered set of the unmeasured cells beside a measured
%   one, and Untouched counts the cells beyond them.

frontier(K, Indices, Untouched) :-
    findall(Index,
            ( board_index(K, Measured),
              measured(K, Measured),
              neighbour(K, Measured, Index),
              \+ measured(K, Index)
            ),
            Found),
    sort(Found, Indices),
    aggregate_all(count, (board_index(K, Index), \+ measured(K, Index)), Unmeasured),
    length(Indices, Touched),
    Untouched is Unmeasured - Touched.

%!  prior(+Knowledge, +P, -Prior) is det.
%!  prior(+Knowledge, +P, +Untouched, -Prior) is det.
%
%   Prior holds the figures that depend on the whole board. A caller that
%   knows the number of untouched/2 cells saves a pass over it.

prior(K, P, Prior) :-
    frontier(K, _, Untouched),
    prior(K, P, Untouched, Prior).

prior(K, P, Untouched, prior(P, Pit, Wumpus, Suspect)) :-
    (   ( breeze_felt(K) ; Untouched =:= 0 )
    ->  Pit = P
    ;   Untouched =:= 1
    ->  Pit = 1.0
    ;   Pit is P / (1 - (1 - P) ** Untouched)       % there is at least one
    ),
    (   unsmelt(K)
    ->  Suspect is 1.0 / max(1, Untouched),
        Wumpus = Suspect
    ;   aggregate_all(count, wumpus_place(K, _), Places),
        Suspect is 1.0 / max(1, Places),
        Wumpus = 0.0
    ).

unsmelt(K) :-
    known_stenches(K, []),
    \+ known_arrow(K, killed(_)).

%!  untouched_odds(+Prior, -Odds) is det.
%
%   Odds hold for every untouched/2 cell that was not shot at.

untouched_odds(prior(_, Pit, Wumpus, _), odds(Pit, Wumpus, exact)).

%!  cells_odds(+Knowledge, +Prior, +Indices, -Pairs) is det.
%
%   Pairs has Index-Odds for each of Indices, in the same order.

cells_odds(K, Prior, Indices, Pairs) :-
    empty_assoc(Counted),
    foldl(cell_odds(K, Prior), Indices, Pairs, Counted, _).

cell_odds(K, prior(P, Free, _, Suspect), Index, Index-odds(Pit, Wumpus, Precision),
          Counted0, Counted) :-
    (   live_suspect(K, Index)
    ->  Wumpus = Suspect
    ;   Wumpus = 0.0
    ),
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
    (   clause_marginals(Clauses, P, Max, Marginals)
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
    clause_marginals(Clauses, P, inf, Marginals),
    memberchk(Index-Pit, Marginals).

%!  certain_pit(+Knowledge, +Index, -Breeze) is semidet.
%
%   Index is the only cell that can explain the breeze at Breeze.

certain_pit(K, Index, Breeze) :-
    may_be_pit(K, Index),
    neighbour(K, Index, Breeze),
    measured(K, Breeze, breeze, _),
    \+ ( neighbour(K, Breeze, Other),
         Other \== Index,
         may_be_pit(K, Other)
       ),
    !.

%!  breeze_clause(+Knowledge, +Breeze, -Clause) is semidet.
%
%   There was a breeze at Breeze, so one of the cells of Clause is a pit.

breeze_clause(K, Breeze, Clause) :-
    measured(K, Breeze, breeze, _),
    findall(Index, (neighbour(K, Breeze, Index), may_be_pit(K, Index)), Clause).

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

:- multifile prolog:error_message//1.

prolog:error_message(invalid_option(pit_probability(P))) -->
    [ 'the pit probability is ~p; it must be from 0.000001 to 0.999999'-[P] ].
