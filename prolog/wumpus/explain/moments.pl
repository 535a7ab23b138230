:- module(wumpus_moments,
          [ moment/3,                   % +Knowledge, +Prior, -Moment
            moment_changes/4            % +FactLists, !Knowledge, +Prior, -Moments
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [foldl/4, include/3, maplist/3]).
:- use_module(library(assoc), [empty_assoc/1, get_assoc/3, put_assoc/4]).
:- use_module(library(lists), [member/2]).
:- use_module('../reason/knowledge').
:- use_module('../reason/odds').
:- use_module('../reason/proofs').
:- use_module('../reason/safety').

/** <module> What is known at a moment of a run, for a view to draw

    moment(Elsewhere, Cells)

Cells has known(Cell, State, Safety, Odds) for each cell that a fact
touches. Elsewhere is the Odds of every other cell. State is

  - `queried`: visited, as the start is;
  - `safe`: proved safe by complete reasoning;
  - `pit`, `wumpus`: proved to hold it;
  - `suspect`: beside a breeze or stench that it may explain;
  - `unknown`: singled_out/2, but beside no visited cell.
*/

%!  moment(+Knowledge, +Prior, -Moment) is det.

moment(K, Prior, moment(Elsewhere, Cells)) :-
    outlook(K, Prior, Outlook),
    untouched_odds(Outlook, Elsewhere),
    findall(Index, (board_index(K, Index), touched(K, Index)), Indices),
    descriptions(K, Outlook, Indices, Cells).

touched(K, Index) :-
    (   untouched(K, Index)
    ->  once(singled_out(K, Index))
    ;   on_board(K, Index)
    ).

descriptions(K, Outlook, Indices, Cells) :-
    cells_odds(K, Outlook, Indices, Pairs),
    maplist(description(K), Pairs, Cells).

description(K, Index-Odds, known(Cell, State, Safety, Odds)) :-
    index_cell(K, Index, Cell),
    safety(K, Index, Safety),
    safety_state(Safety, State).

safety_state(start, queried).
safety_state(queried, queried).
safety_state(safe(_, _), safe).
safety_state(unsafe(Doubts), State) :-
    (   memberchk(pit(only_place(_)), Doubts)
    ->  State = pit
    ;   memberchk(wumpus(only_place(_)), Doubts)
    ->  State = wumpus
    ;   Doubts = [pit(beside([]))|_]
    ->  State = unknown
    ;   State = suspect
    ).

%!  moment_changes(+FactLists, !Knowledge, +Prior, -Moments) is det.
%
%   Moments has the moment of Knowledge, and one after it learns each of
%   FactLists. Those list only the cells that changed, and only these are
%   worked out, so a step costs no more on a larger board.

moment_changes(FactLists, K, Prior, [First|Moments]) :-
    moment(K, Prior, First),
    First = moment(_, Cells),
    empty_assoc(Nothing),
    foldl(remember, Cells, Nothing, Shown),
    frontier(K, _, Untouched),
    changes(FactLists, K, Prior, Untouched, Shown, Moments).

changes([], _, _, _, _, []).
changes([Facts|Later], K, Prior, Untouched0, Shown0, [moment(Elsewhere, Changed)|Moments]) :-
    findall(Near, (member(Fact, Facts), near_fact(Fact, K, Near)), Nearby),
    sort(Nearby, Around),
    findall(Linked, (member(Near, Around), linked_cells(K, Near, Linked)), Parts),
    count_untouched(K, Around, Before),
    learn(Facts, K, _),
    count_untouched(K, Around, After),
    Untouched is Untouched0 - Before + After,
    findall(Affected, affected(K, [Around|Parts], Affected), Found),
    sort(Found, Indices),
    outlook(K, Prior, Untouched, Outlook),
    untouched_odds(Outlook, Elsewhere),
    descriptions(K, Outlook, Indices, Cells),
    include(is_news(Shown0), Cells, Changed),
    foldl(remember, Changed, Shown0, Shown),
    changes(Later, K, Prior, Untouched, Shown, Moments).

near_fact(visited(Cell, _, _), K, Near) :-
    cell_index(K, Cell, Index),
    ( Near = Index ; neighbour(K, Index, Near) ).
near_fact(board_ends(_), K, Near) :-
    board_index(K, Near).

count_untouched(K, Indices, Count) :-
    aggregate_all(count, (member(Index, Indices), untouched(K, Index)), Count).

affected(K, Groups, Index) :-
    (   member(Group, Groups),
        member(Index, Group)
    ;   singled_out(K, Index)
    ;   known_stenches(K, Stenches),
        member(Stench, Stenches),
        neighbour(K, Stench, Index)
    ),
    touched(K, Index).

is_news(Shown, Description) :-
    Description = known(Cell, _, _, _),
    \+ get_assoc(Cell, Shown, Description).

remember(Description, Shown0, Shown) :-
    Description = known(Cell, _, _, _),
    put_assoc(Cell, Shown0, Description, Shown).
