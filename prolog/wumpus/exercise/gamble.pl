:- module(wumpus_gamble,
          [ best_gamble/3               % +Knowledge, +Prior, -Move
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [foldl/4, include/3]).
:- use_module(library(assoc), [get_assoc/3, ord_list_to_assoc/2]).
:- use_module(library(lists), [member/2]).
:- use_module(library(ordsets), [ord_subset/2]).
:- use_module('../cave/cave').
:- use_module('../reason/knowledge').
:- use_module('../reason/odds').
:- use_module('../reason/proofs').
:- use_module(endgame).
:- set_prolog_flag(optimise, true).

/** <module> The gamble with the best prospects

A gamble that is survived with chance S and then yields G cells has the
prospects S*G/(1-S). If gambles were independent, taking them in that
order would be optimal. G is 1 plus the chance that the cell has no
breeze, since only that opens safe cells. Counting those cells as well
does not win more often: it draws the agent away from the corners.

With few cells left, the endgame is searched exactly instead.
*/

%   Each further cell multiplies the work by about five.

endgame_cells(10).

%!  best_gamble(+Knowledge, +Prior, -Move) is semidet.
%
%   Move is query(Index), or shoot(Index) to clear the way for it. Fails
%   if every move is fatal.

best_gamble(K, Prior, Move) :-
    frontier(K, Frontier, Untouched),
    (   few_cells_left(K, Frontier, Untouched, Indices)
    ->  endgame_move(K, Prior, Indices, Move)
    ;   outlook(K, Prior, Untouched, Outlook),
        cells_odds(K, Outlook, Frontier, Pairs),
        ord_list_to_assoc(Pairs, Known),
        candidates(K, Frontier, Candidates),
        aggregate_all(max(Prospects, Choice),
                      ( member(Index, Candidates),
                        prospects(chart(K, Outlook, Known), Index, Choice, Prospects)
                      ),
                      max(_, Move))
    ).

few_cells_left(K, Frontier, Untouched, Indices) :-
    endgame_cells(Max),
    Untouched =< Max,
    include(uncertain(K), Frontier, Doubtful),
    length(Doubtful, Count),
    Count + Untouched =< Max,
    findall(Index,
            (   member(Index, Doubtful)
            ;   board_index(K, Index), untouched(K, Index)
            ;   known_stenches(K, [_|_]), wumpus_place(K, Index), \+ visited(K, Index)
            ),
            Found),
    sort(Found, Indices).

uncertain(K, Index) :-
    \+ certain_pit(K, Index, _).

%   Cells far from every reading differ only in how many neighbours they
%   have, so the first of each kind stands for the rest.

candidates(K, Frontier, Candidates) :-
    findall(Index,
            (   member(Near, Frontier),
                ( Index = Near ; neighbour(K, Near, Index), \+ visited(K, Index) )
            ;   was_shot_at(K, Index),
                \+ visited(K, Index)
            ;   member(Kind, [corner, edge, inner]),
                once(( cell_of_kind(Kind, K, Index), far(K, Index) ))
            ),
            Found),
    sort(Found, Candidates).

cell_of_kind(Kind, K, Index) :-
    known_board(K, Board),
    board_extent(Board, Size, Size),
    Last is Size - 1,
    Inner is Size - 2,
    (   Kind == corner
    ->  member(Cell, [(0,Last), (Last,0), (Last,Last)])
    ;   Kind == edge
    ->  between(1, Inner, Along),
        member(Cell, [(0,Along), (Along,0), (Along,Last), (Last,Along)])
    ;   between(1, Inner, Row),
        between(1, Inner, Column),
        Cell = (Row,Column)
    ),
    cell_index(K, Cell, Index).

far(K, Index) :-
    untouched(K, Index),
    forall(neighbour(K, Index, Beside), untouched(K, Beside)).

%   Rounding lets the first of equal gambles win.

prospects(Chart, Index, Move, Prospects) :-
    Chart = chart(K, _, _),
    chart_odds(Chart, Index, odds(Pit, Wumpus, _)),
    (   Wumpus > 0,
        known_arrow(K, ready)
    ->  Move = shoot(Index),
        Survival is 1 - Pit
    ;   Move = query(Index),
        Survival is (1 - Pit) * (1 - Wumpus)
    ),
    Survival > 0,
    calm_chance(Chart, Index, Calm),
    Prospects is round(1.0e9 * log(Survival * (1 + Calm) / max(1 - Survival, 1.0e-12))).

%   The neighbours are taken as independent, unless a breeze lies wholly
%   among them.

calm_chance(Chart, Index, Calm) :-
    Chart = chart(K, _, _),
    findall(Beside, (neighbour(K, Index, Beside), may_be_pit(K, Beside)), Unknown),
    (   member(Beside, Unknown),
        neighbour(K, Beside, Breeze),
        breeze_clause(K, Breeze, Clause),
        ord_subset(Clause, Unknown)
    ->  Calm = 0
    ;   foldl(no_pit_there(Chart), Unknown, 1.0, Calm)
    ).

no_pit_there(Chart, Index, Chance0, Chance) :-
    chart_odds(Chart, Index, odds(Pit, _, _)),
    Chance is Chance0 * (1 - Pit).

chart_odds(chart(K, Outlook, Known), Index, Odds) :-
    (   get_assoc(Index, Known, Found)
    ->  Odds = Found
    ;   was_shot_at(K, Index)
    ->  cells_odds(K, Outlook, [Index], [_-Odds])
    ;   untouched_odds(Outlook, Odds)
    ).
