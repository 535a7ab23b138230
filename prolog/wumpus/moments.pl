:- module(wumpus_moments,
          [ moment/3,                   % +Run, -Moment, +Options
            moment_changes/3            % +Run, -Moments, +Options
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [foldl/4, include/3, maplist/3]).
:- use_module(library(assoc), [empty_assoc/1, get_assoc/3, put_assoc/4]).
:- use_module(library(lists), [member/2]).
:- use_module(knowledge).
:- use_module(odds).
:- use_module(reasons).
:- use_module(replay).
:- use_module(run).

/** <module> What is known at a moment of a run, for a view to draw

    moment(Elsewhere, Cells)

Cells has known(Cell, State, Safety, Odds) for each cell that a reading
or the arrow touches. Elsewhere is the Odds of every other cell. State is

  - `queried`: measured, as the start is;
  - `safe`: proved safe by complete reasoning;
  - `pit`, `wumpus`: proved to hold it;
  - `suspect`: beside a breeze or stench that it may explain;
  - `unknown`: shot at, but touched by no reading.

Both predicates take the options after(Count) and pit_probability(P).
*/

%!  moment(+Run, -Moment, +Options) is det.

moment(Run, moment(Elsewhere, Cells), Options) :-
    run_knowledge(Run, Options, K),
    pit_probability_option(Options, P),
    prior(K, P, Prior),
    untouched_odds(Prior, Elsewhere),
    findall(Index, (board_index(K, Index), touched(K, Index)), Indices),
    descriptions(K, Prior, Indices, Cells).

touched(K, Index) :-
    (   known_arrow(K, shot(Index))
    ->  true
    ;   \+ untouched(K, Index)
    ).

descriptions(K, Prior, Indices, Cells) :-
    cells_odds(K, Prior, Indices, Pairs),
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

%!  moment_changes(+Run, -Moments, +Options) is det.
%
%   Moments has the moment before the first step and one after each step.
%   Each lists only the cells that changed, and only those are worked
%   out, so a step costs no more on a larger board.

moment_changes(Run, [First|Moments], Options) :-
    run_turns(Run, Options, Turns),
    pit_probability_option(Options, P),
    arg(1, Run, Size),
    moment(Run, First, [after(0), pit_probability(P)]),
    First = moment(_, Cells),
    empty_assoc(Nothing),
    foldl(remember, Cells, Nothing, Shown),
    length(Cells, Touched),
    Untouched is Size * Size - Touched,
    initial_knowledge(Size, K),
    changes(Turns, P, K, Untouched, Shown, Moments).

changes([], _, _, _, _, []).
changes([Turn|Turns], P, K0, Untouched0, Shown0, [moment(Elsewhere, Changed)|Moments]) :-
    Turn = Move-_,
    arg(1, Move, Cell),
    cell_index(K0, Cell, Index),
    findall(Near, (Near = Index ; neighbour(K0, Index, Near)), Around),
    findall(Linked, (member(Near, Around), linked_cells(K0, Near, Linked)), Parts),
    count_untouched(K0, Around, Before),
    learn_turn(Turn, K0, K),
    count_untouched(K, Around, After),
    Untouched is Untouched0 - Before + After,
    findall(Affected, affected(K, [Around|Parts], Affected), Found),
    sort(Found, Indices),
    prior(K, P, Untouched, Prior),
    untouched_odds(Prior, Elsewhere),
    descriptions(K, Prior, Indices, Cells),
    include(is_news(Shown0), Cells, Changed),
    foldl(remember, Changed, Shown0, Shown),
    changes(Turns, P, K, Untouched, Shown, Moments).

count_untouched(K, Indices, Count) :-
    aggregate_all(count, (member(Index, Indices), untouched(K, Index)), Count).

affected(K, Groups, Index) :-
    (   member(Group, Groups),
        member(Index, Group)
    ;   known_arrow(K, shot(Index))
    ;   known_stenches(K, Stenches),
        member(Stench, Stenches),
        neighbour(K, Stench, Index)
    ),
    touched(K, Index).

is_news(Shown, Description) :-
    arg(1, Description, Cell),
    \+ get_assoc(Cell, Shown, Description).

remember(Description, Shown0, Shown) :-
    arg(1, Description, Cell),
    put_assoc(Cell, Shown0, Description, Shown).
