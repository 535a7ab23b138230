:- module(wumpus_gamble,
          [ best_gamble/5               % +Knowledge, +Prior, -Move, +Risks0, -Risks
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../reason/knowledge').
:- use_module('../reason/odds').
:- use_module('../reason/proofs').
:- use_module(endgame).
:- use_module(risks).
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

%!  best_gamble(+Knowledge, +Prior, -Move, +Risks0, -Risks) is semidet.
%
%   Move is query(Index), or shoot(Index) to clear the way for it. Fails
%   if every move is fatal. Risks0 is `none` for the first gamble of a
%   game, and then the Risks of the one before.

best_gamble(K, Prior, Move, Earlier, Risks) :-
    ( Earlier == none -> no_risks(Risks0) ; Risks0 = Earlier ),
    survey(K, Risks0, Survey),
    surveyed_cells(Survey, Doubtful, Untouched),
    (   few_cells_left(K, Doubtful, Untouched, Indices)
    ->  endgame_move(K, Prior, Indices, Move),
        Risks = Risks0
    ;   outlook(K, Prior, Untouched, Outlook),
        update_risks(K, Outlook, Survey, Risks0, Risks),
        candidate_risks(K, Outlook, Risks, Pairs),
        aggregate_all(max(Prospects, Choice),
                      ( member(Index-Risk, Pairs),
                        prospects(K, Outlook, Index, Risk, Choice, Prospects)
                      ),
                      max(_, Move))
    ).

few_cells_left(K, Doubtful, Untouched, Indices) :-
    endgame_cells(Max),
    length(Doubtful, Count),
    Count + Untouched =< Max,
    findall(Index,
            (   member(Index, Doubtful)
            ;   Untouched > 0, unvisited_index(K, Index), untouched(K, Index)
            ;   known_stenches(K, [_|_]), wumpus_place(K, Index), \+ visited(K, Index)
            ),
            Found),
    sort(Found, Indices).

%   Rounding lets the first of equal gambles win.

prospects(K, Outlook, Index, risk(Pit, Calm), Move, Prospects) :-
    wumpus_chance(K, Outlook, Index, Wumpus),
    (   Wumpus > 0,
        known_arrow(K, ready)
    ->  Move = shoot(Index),
        Survival is 1 - Pit
    ;   Move = query(Index),
        Survival is (1 - Pit) * (1 - Wumpus)
    ),
    Survival > 0,
    Prospects is round(1.0e9 * log(Survival * (1 + Calm) / max(1 - Survival, 1.0e-12))).
