:- module(wumpus_risks,
          [ no_risks/1,                 % -Risks
            survey/3,                   % +Knowledge, +Risks, -Survey
            surveyed_cells/3,           % +Survey, -Doubtful, -Untouched
            update_risks/5,             % +Knowledge, +Outlook, +Survey, +Risks0, -Risks
            candidate_risks/4           % +Knowledge, +Outlook, +Risks, -Pairs
          ]).
:- use_module(library(apply), [convlist/3, exclude/3, foldl/4, maplist/3, partition/4]).
:- use_module(library(assoc), [empty_assoc/1, get_assoc/3, put_assoc/4]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(ordsets), [ord_subset/2, ord_union/3]).
:- use_module('../cave/cave').
:- use_module('../reason/knowledge').
:- use_module('../reason/odds').
:- use_module('../reason/proofs').
:- set_prolog_flag(optimise, true).

/** <module> The pit risks of the cells worth a gamble, kept from one gamble to the next

    risks(frontier(Breezes, Doubtful, Touched), Pits, Near, Far)

A gamble comes when no safe cell is left, so the frontier is the Touched
unvisited cells beside a breeze or a stench. Doubtful has those that are
no certain pit, and Pits maps each to its chance of a pit. Breezes are the
known_breezes/2 that were taken into account.

Near has Index-risk(Pit, Calm) for the frontier and its neighbours, where
Calm is the chance of no breeze. Only what lies around a new reading is
worked out again. Cells further off differ only in how many neighbours they
have, so Far has the first of each kind, which stands for the rest.
*/

%!  no_risks(-Risks) is det.
%
%   Risks is for a first gamble.

no_risks(risks(frontier([], [], 0), Pits, [], [corner-none, edge-none, inner-none])) :-
    empty_assoc(Pits).

%!  survey(+Knowledge, +Risks, -Survey) is det.
%!  surveyed_cells(+Survey, -Doubtful, -Untouched) is det.
%
%   Survey tells where the frontier has moved since Risks. Untouched counts
%   the cells beyond it.

survey(K, risks(frontier(Earlier, Doubtful0, Touched0), Pits, _, _),
       survey(frontier(Breezes, Doubtful, Touched), Changed, Untouched)) :-
    known_breezes(K, Breezes),
    known_stenches(K, Stenches),
    since(Breezes, Earlier, Signs, Stenches),
    unvisited_beside(K, Signs, Fresh),
    partition(visited(K), Doubtful0, Entered, Kept),
    ord_union(Entered, Fresh, Changed),
    ord_union(Kept, Fresh, Frontier),
    exclude(is_certain_pit(K), Frontier, Doubtful),
    exclude(has_key(Pits), Fresh, Added),
    maplist(length, [Added, Entered], [More, Fewer]),
    Touched is Touched0 + More - Fewer,
    unvisited_count(K, Unvisited),
    Untouched is Unvisited - Touched.

surveyed_cells(survey(frontier(_, Doubtful, _), _, Untouched), Doubtful, Untouched).

since(Latest, Earlier, New0, New) :-
    (   Latest == Earlier
    ->  New0 = New
    ;   Latest = [Item|Before],
        New0 = [Item|New1],
        since(Before, Earlier, New1, New)
    ).

unvisited_beside(K, Indices, Unvisited) :-
    findall(Beside,
            ( member(Index, Indices), neighbour(K, Index, Beside), \+ visited(K, Beside) ),
            Found),
    sort(Found, Unvisited).

is_certain_pit(K, Index) :-
    certain_pit(K, Index, _).

has_key(Assoc, Key) :-
    get_assoc(Key, Assoc, _).

%!  update_risks(+Knowledge, +Outlook, +Survey, +Risks0, -Risks) is det.
%
%   A change at a cell can make a pit certain among its mates, and that
%   explains the breezes of their mates in turn.

update_risks(K, Outlook, survey(Frontier, Changed, _), risks(_, Pits0, Near0, Far0),
             risks(Frontier, Pits, Near, Far)) :-
    with_mates(K, Changed, Mates),
    with_mates(K, Mates, Affected),
    linked_odds(K, Outlook, Affected, Pairs),
    foldl(put_pit, Pairs, Pits0, Pits),
    findall(Index, member(Index-_, Pairs), Counted),
    unvisited_beside(K, Counted, Around),
    ord_union(Counted, Around, Stale),
    maplist(index_risk(K, Outlook, Pits), Stale, Renewed),
    append(Renewed, Near0, Both),
    sort(1, @<, Both, Latest),
    exclude(is_settled(K), Latest, Near),
    convlist(first_far(K), Far0, Far).

%   Mates may be the pit of one and the same breeze.

with_mates(K, Indices, All) :-
    findall(Mate,
            ( member(Index, Indices),
              neighbour(K, Index, Breeze),
              visited(K, Breeze, breeze, _),
              neighbour(K, Breeze, Mate),
              may_be_pit(K, Mate)
            ),
            Found),
    sort(Found, Mates),
    ord_union(Indices, Mates, All).

put_pit(Index-odds(Pit, _, _), Pits0, Pits) :-
    put_assoc(Index, Pits0, Pit, Pits).

is_settled(K, Index-risk(Pit, _)) :-
    (   visited(K, Index)
    ->  true
    ;   Pit >= 1
    ).

%   A cell that is not far never becomes so, and nor does a kind that has none.

first_far(K, Kind-Earlier, Kind-Index) :-
    (   Earlier \== none,
        far(K, Earlier)
    ->  Index = Earlier
    ;   once(( cell_of_kind(Kind, K, Index), far(K, Index) ))
    ).

cell_of_kind(Kind, K, Index) :-
    known_board(K, Board),
    board_extent(Board, Size, Size),
    Last is Size - 1,
    Inner is Size - 2,
    (   Kind == corner
    ->  member(Cell, [(0,Last), (Last,0), (Last,Last)]),
        cell_index(K, Cell, Index)
    ;   Kind == edge
    ->  between(1, Inner, Along),
        member(Cell, [(0,Along), (Along,0), (Along,Last), (Last,Along)]),
        cell_index(K, Cell, Index)
    ;   unvisited_index(K, Index),
        index_cell(K, Index, (Row,Column)),
        between(1, Inner, Row),
        between(1, Inner, Column)
    ).

far(K, Index) :-
    untouched(K, Index),
    forall(neighbour(K, Index, Beside), untouched(K, Beside)).

%!  candidate_risks(+Knowledge, +Outlook, +Risks, -Pairs) is det.
%
%   Pairs has Index-risk(Pit, Calm) for each cell worth a gamble, in
%   reading order.

candidate_risks(K, Outlook, risks(_, Pits, Near, Far), Pairs) :-
    findall(Index,
            ( member(_-Index, Far) ; was_shot_at(K, Index), \+ visited(K, Index) ),
            Others),
    maplist(index_risk(K, Outlook, Pits), Others, Rated),
    append(Rated, Near, All),
    sort(1, @<, All, Pairs).

%   The neighbours are taken as independent, unless a breeze lies wholly
%   among them.

index_risk(K, Outlook, Pits, Index, Index-risk(Pit, Calm)) :-
    pit_chance(Outlook, Pits, Index, Pit),
    findall(Beside, (neighbour(K, Index, Beside), may_be_pit(K, Beside)), Unknown),
    (   member(Beside, Unknown),
        neighbour(K, Beside, Breeze),
        breeze_clause(K, Breeze, Clause),
        ord_subset(Clause, Unknown)
    ->  Calm = 0
    ;   foldl(no_pit_there(Outlook, Pits), Unknown, 1.0, Calm)
    ).

no_pit_there(Outlook, Pits, Index, Chance0, Chance) :-
    pit_chance(Outlook, Pits, Index, Pit),
    Chance is Chance0 * (1 - Pit).

pit_chance(Outlook, Pits, Index, Pit) :-
    (   get_assoc(Index, Pits, Found)
    ->  Pit = Found
    ;   untouched_odds(Outlook, odds(Pit, _, _))
    ).
