:- module(wumpus_moments,
          [ moment/3,                   % +Knowledge, +Prior, -Moment
            moment_changes/4            % +FactLists, !Knowledge, +Prior, -Moments
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [foldl/4, include/3, maplist/3]).
:- use_module(library(assoc), [empty_assoc/1, get_assoc/3, put_assoc/4]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../reason/counter_world').
:- use_module('../reason/knowledge').
:- use_module('../reason/odds').
:- use_module('../reason/prior').
:- use_module('../reason/proofs').
:- use_module('../reason/safety').
:- use_module(wording, [proved_hazard/3]).

/** <module> What is known at a moment of a run, for a view to draw

    moment(Elsewhere, Cells, Parts)

Cells has known(Cell, State, Safety, Odds) for each cell that a fact
touches, and for the last that none does. Elsewhere is the Odds of every
other cell. State is

  - `queried`: visited, as the start is;
  - `safe`: proved safe by complete reasoning;
  - `pit`, `wumpus`: proved to hold it, and `pit` if it holds both;
  - `suspect`: beside a breeze or stench that it may explain;
  - `unknown`: beside no visited cell.

Parts is parts(Places, Spare, Sources), of which the counter_world/4 of any
cell is made. Places has Cell-Life for the first two places of the wumpus,
where it would be `alive` or `dead`. Spare is the pit of a world that needs
no other, or `none`. Sources has Breeze-Pit for each breeze_source/3.
*/

%!  moment(+Knowledge, +Prior, -Moment) is det.

moment(K, Prior, Moment) :-
    findall(Index, (board_index(K, Index), touched(K, Index)), Indices),
    far_cells(K, Far),
    moment_of(Indices, K, Prior, Far, Moment).

moment_of(Touched, K, Prior, Far, moment(Elsewhere, Cells, parts(Places, Spare, Sources))) :-
    Far = far(Untouched, First, _),
    outlook(K, Prior, Untouched, Outlook),
    untouched_odds(Outlook, Elsewhere),
    last_cells(K, Far, Last),
    append(Last, Touched, Found),
    sort(Found, Indices),
    cells_odds(K, Outlook, Indices, Pairs),
    maplist(description(K), Pairs, Cells),
    findall(Place, limit(2, supposed_wumpus(K, First, Place)), Places),
    (   pit_is_owed(K, Prior),
        First = [Index|_]
    ->  index_cell(K, Index, Spare)
    ;   Spare = none
    ),
    sources(K, Indices, Sources).

touched(K, Index) :-
    (   untouched(K, Index)
    ->  once(singled_out(K, Index))
    ;   on_board(K, Index)
    ).

description(K, Index-Odds, known(Cell, State, Safety, Odds)) :-
    index_cell(K, Index, Cell),
    safety(K, Index, Safety),
    (   proved_hazard(Safety, Odds, Hazard)
    ->  State = Hazard
    ;   safety_state(Safety, State)
    ).

safety_state(start, queried).
safety_state(queried, queried).
safety_state(safe(_, _), safe).
safety_state(unsafe(Doubts), State) :-
    (   Doubts = [pit(beside([]))|_]
    ->  State = unknown
    ;   State = suspect
    ).

supposed_wumpus(K, First, Cell-Life) :-
    (   known_stenches(K, []),
        wumpus_bounds(K, anywhere, Excluded)
    ->  member(Index, First),
        \+ memberchk(Index, Excluded)
    ;   wumpus_place(K, Index)
    ),
    index_cell(K, Index, Cell),
    (   ( wumpus_dead(K) ; was_shot_at(K, Index) )
    ->  Life = dead
    ;   Life = alive
    ).

sources(K, Indices, Sources) :-
    findall(Near,
            ( member(Index, Indices),
              ( Near = Index ; neighbour(K, Index, Near) ),
              visited(K, Near, breeze, _)
            ),
            Found),
    sort(Found, Breezes),
    findall(Breeze-Pit,
            ( member(Index, Breezes),
              breeze_source(K, Index, Source),
              index_cell(K, Index, Breeze),
              index_cell(K, Source, Pit)
            ),
            Sources).

%   The untouched/2 cells are far(Count, First, Others). First has enough of
%   them for two places of the wumpus. Others may have been touched since,
%   and are sifted only when their turn comes, so that a step stays cheap.

far_cells(K, Far) :-
    findall(Index, (board_index(K, Index), untouched(K, Index)), Indices),
    length(Indices, Count),
    sifted(K, Count, Indices, Far).

sifted(K, Count, Indices, far(Count, First, Others)) :-
    excluded_count(K, Excluded),
    Wanted is Excluded + 2,
    sift(Indices, K, Wanted, First, Others).

sift(Indices, K, Wanted, First, Others) :-
    (   Wanted > 0,
        Indices = [Index|Later]
    ->  (   untouched(K, Index)
        ->  First = [Index|More],
            Left is Wanted - 1
        ;   First-Left = More-Wanted
        ),
        sift(Later, K, Left, More, Others)
    ;   First-Others = []-Indices
    ).

%   When so few are left, one of them may be sure to hold a hazard.

last_cells(K, far(Count, First, _), Last) :-
    excluded_count(K, Excluded),
    (   Count =< Excluded + 1
    ->  Last = First
    ;   Last = []
    ).

excluded_count(K, Count) :-
    wumpus_bounds(K, _, Excluded),
    length(Excluded, Count).

%!  moment_changes(+FactLists, !Knowledge, +Prior, -Moments) is det.
%
%   Moments has the moment of Knowledge, and one after it learns each of
%   FactLists. Those list only the cells and sources that changed, and only
%   these are worked out, so a step costs no more on a larger board.

moment_changes(FactLists, K, Prior, [First|Moments]) :-
    moment(K, Prior, First),
    empty_assoc(Nothing),
    news(First, _, Nothing, Shown),
    far_cells(K, Far),
    changes(FactLists, K, Prior, Far, Shown, Moments).

changes([], _, _, _, _, []).
changes([Facts|Later], K, Prior, far(Untouched0, First, Others), Shown0, [News|Moments]) :-
    findall(Near, (member(Fact, Facts), near_fact(Fact, K, Near)), Nearby),
    sort(Nearby, Around),
    findall(Linked, (member(Near, Around), linked_cells(K, Near, Linked)), Parts),
    count_untouched(K, Around, Before),
    learn(Facts, K, _),
    count_untouched(K, Around, After),
    Untouched is Untouched0 - Before + After,
    append(First, Others, Unsifted),
    sifted(K, Untouched, Unsifted, Far),
    findall(Affected, affected(K, [Around|Parts], Affected), Found),
    moment_of(Found, K, Prior, Far, Moment),
    news(Moment, News, Shown0, Shown),
    changes(Later, K, Prior, Far, Shown, Moments).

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

news(moment(Elsewhere, Cells, parts(Places, Spare, Sources)),
     moment(Elsewhere, NewCells, parts(Places, Spare, NewSources))) -->
    new_entries(Cells, NewCells),
    new_entries(Sources, NewSources).

new_entries(Entries, New, Shown0, Shown) :-
    include(is_news(Shown0), Entries, New),
    foldl(remember, New, Shown0, Shown).

is_news(Shown, Entry) :-
    entry_key(Entry, Key),
    \+ get_assoc(Key, Shown, Entry).

remember(Entry, Shown0, Shown) :-
    entry_key(Entry, Key),
    put_assoc(Key, Shown0, Entry, Shown).

entry_key(known(Cell, _, _, _), Cell).
entry_key(Breeze-_, source(Breeze)).
