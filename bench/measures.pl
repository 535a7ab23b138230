:- use_module('../prolog/wumpus').
:- use_module('../prolog/wumpus/exercise/search').
:- use_module('../prolog/wumpus/reason/knowledge').
:- use_module('../prolog/wumpus/reason/odds').
:- use_module(lean_grid).
:- set_prolog_flag(optimise, true).

/** <module> The measurements that are made in plain swipl

Each goal prints a JSON array.
*/

%   Without gold, so that the agent goes on until the board is done.

open_world(Size, world(Size, Wumpus, none, Pits)) :-
    random_world(Size, world(_, Wumpus, _, Pits), [seed(1), pit_probability(0.01)]).

start(Size) :-
    open_world(Size, World),
    grid:set_debug(false),
    grid:set_world(World),
    lean_world(World).

%   Setup is not timed. What it binds is gone before the next goal, whose
%   garbage collections it would slow. Stacks left large would spare it some.

seconds(Setup-Goal, Seconds) :-
    grid:reset,
    findall(Time,
            ( once(Setup),
              garbage_collect,
              trim_stacks,
              statistics(cputime, Start),
              once(Goal),
              statistics(cputime, End),
              Time is End - Start
            ),
            [Seconds]).

fastest(Goals, Repeats, Best) :-
    findall(Times, (between(1, Repeats, _), maplist(seconds, Goals, Times)), [First|Rounds]),
    foldl(maplist([A, B, C]>>(C is min(A, B))), Rounds, First, Best).

searching(Size, Strategy, true-search_grid(Size, [strategy(Strategy)], _)).

%!  scale(+Size, +Repeats) is det.
%
%   The number of moves, and the seconds of a plain loop that makes them in
%   the lean grid, of one in ours, of `exercise` and of `complete`. The loops
%   count through the cells: walking a list of them all would slow them.

scale(Size, Repeats) :-
    start(Size),
    findall(Count-Cells-Stretches,
            ( search_grid(Size, [], _, note_move, Made, []),
              length(Made, Count),
              findall(Cell, member(shoot(Cell), Made), Cells),
              findall(Cell, member(query(Cell), Made), Queried),
              msort(Queried, Sorted),
              foldl(add_to_spans, Sorted, [], Backwards),
              reverse(Backwards, Stretches)
            ),
            [Length-Shots-Spans]),
    maplist(searching(Size), [exercise, complete], Searches),
    fastest([true-lean_loop(Shots, Spans), true-bare_loop(Shots, Spans)|Searches], Repeats, Best),
    print([Length|Best]).

note_move(Move-_, _, [Move|Moves], Moves).

add_to_spans((Row,Column), Spans0, Spans) :-
    (   Spans0 = [span(Row, First, Last)|Earlier],
        Column =:= Last + 1
    ->  Spans = [span(Row, First, Column)|Earlier]
    ;   Spans = [span(Row, Column, Column)|Spans0]
    ).

bare_loop(Shots, Spans) :-
    maplist(grid:shoot, Shots),
    \+ ( member(span(Row, First, Last), Spans),
         between(First, Last, Column),
         \+ grid:query((Row,Column), _)
       ).

%!  growth(+Small, +Large, +Repeats) is det.
%
%   The seconds of ten searches of the Small board, and of one of the Large.

growth(Small, Large, Repeats) :-
    Tenfold = forall(between(1, 10, _), ( grid:reset, search_grid(Small, [], _) )),
    fastest([start(Small)-Tenfold, start(Large)-search_grid(Large, [], _)], Repeats, Best),
    print(Best).

%!  gambles(+Size, +Repeats) is det.
%
%   The number of gambles of `bold`, and the seconds of `complete` and of
%   `bold`.

gambles(Size, Repeats) :-
    start(Size),
    search_grid(Size, [strategy(bold)], _, count_gamble, 0, Count),
    maplist(searching(Size), [complete, bold], Searches),
    fastest(Searches, Repeats, Best),
    print([Count|Best]).

count_gamble(_, choice(Rule, _), Count0, Count) :-
    ( Rule = gamble(_) -> Count is Count0 + 1 ; Count = Count0 ).

user:message_hook(grid(died(_, _)), warning, _).

%!  peak_memory(+Size) is det.
%
%   The process's largest resident size in kB, after one search.

peak_memory(Size) :-
    open_world(Size, World),
    grid:set_debug(false),
    grid:set_world(World),
    \+ search(Size, _),
    read_file_to_string('/proc/self/status', Status, []),
    split_string(Status, "\n", "", Lines),
    member(Line, Lines),
    split_string(Line, "\t", " kB", ["VmHWM:", Kilobytes]),
    format("[~s]", [Kilobytes]).

%!  batch(+Size, +Count) is det.
%
%   The wins and the seconds of drawing and playing Count worlds.

batch(Size, Count) :-
    Last is Count - 1,
    get_time(Start),
    aggregate_all(count,
                  ( between(0, Last, Seed),
                    random_world(Size, World, [seed(Seed)]),
                    grid:with_world(World, search(Size, _), [])
                  ),
                  Wins),
    get_time(End),
    Seconds is End - Start,
    print([Wins, Seconds]).

%!  least_risky_wins(+Size, +Count) is det.
%
%   For each seed from 0, whether the baseline finds the gold: 1 or 0.

least_risky_wins(Size, Count) :-
    Last is Count - 1,
    findall(Won,
            ( between(0, Last, Seed),
              random_world(Size, World, [seed(Seed)]),
              (   grid:with_world(World, search(Size, _, [strategy(least_risky)]), [])
              ->  Won = 1
              ;   Won = 0
              )
            ),
            Wins),
    print(Wins).

least_risky_rate(Size) :-
    exact_rates(Size, rates(Wins, _, _, _), [strategy(least_risky)]),
    print([Wins]).

%   The baseline: the least risky cell, the first on a tie, with the arrow
%   going first if the wumpus may be there.

:- multifile wumpus_strategy:strategy/3.

wumpus_strategy:strategy(least_risky, complete, user:least_risky).

least_risky(K, Prior, Move, none, none) :-
    findall(Index, (board_index(K, Index), \+ visited(K, Index)), Indices),
    outlook(K, Prior, Outlook),
    cells_odds(K, Outlook, Indices, Pairs),
    aggregate_all(max(Rounded, Choice),
                  ( member(Index-odds(Pit, Wumpus, _), Pairs),
                    (   Wumpus > 0,
                        known_arrow(K, ready)
                    ->  Choice = shoot(Index),
                        Survival is 1 - Pit
                    ;   Choice = query(Index),
                        Survival is (1 - Pit) * (1 - Wumpus)
                    ),
                    Survival > 0,
                    Rounded is round(Survival * 1.0e9)
                  ),
                  max(_, Move)).
