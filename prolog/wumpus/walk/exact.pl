:- module(wumpus_walk_exact,
          [ exact_score/2               % -Result, +Options
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [foldl/4, partition/4]).
:- use_module(library(lists), [member/2, sum_list/2]).
:- use_module(library(option), [option/3]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module('../cave/cave').
:- use_module(agent).
:- use_module(caves).
:- use_module(facts).
:- use_module(physics).
:- use_module(robot).
:- use_module(rules).
:- use_module(sizes).
:- set_prolog_flag(optimise, true).

/** <module> A strategy's true mean score, over all random caves of a small size

The strategy plays all caves at once, and they are told apart only when
its next action would give different results in them. Pits, wumpus and
gold fall independently, so a set of caves is

    caves(Size, Undecided, Layouts, Wumpuses, Golds)

Layouts has Pits-Chance for the cells that are no longer Undecided.
*/

max_cells(16).

%!  exact_score(-Result, +Options) is det.
%
%   Result is exact(Mean, GoldRate, DeathRate). Options are those of the
%   rules, strategy(Name) and size(Width,Height), by default 4 by 4.

exact_score(exact(Mean, Golds, Deaths), Options) :-
    options_rules(Options, Rules),
    option(strategy(Strategy), Options, complete),
    must_be_strategy(Strategy),
    all_caves(Rules, Options, Caves),
    aggregate_all(r(sum(Chance * Score), sum(Chance * Gold), sum(Chance * Death)),
                  ( ending(Strategy, Rules, Caves, Robot, Chance),
                    robot_score(Robot, Score),
                    ( robot_outcome(Robot, gold) -> Gold = 1 ; Gold = 0 ),
                    ( robot_outcome(Robot, died) -> Death = 1 ; Death = 0 )
                  ),
                  r(Mean, Golds, Deaths)).

all_caves(Rules, Options, caves(Size, Undecided, [[]-1.0], Cells, Cells)) :-
    Size = size(Width,Height),
    ( memberchk(Size, Options) -> true ; Size = size(4,4) ),
    must_be_size(Size),
    max_cells(Max),
    (   Width * Height =< Max,
        rule(tries, Rules, 1)
    ->  true
    ;   throw(error(invalid_option(exact_walk(Max)), _))
    ),
    pit_area(Rules, Size, Area),
    off_start(Size, Cells),
    off_start(Area, Undecided).

off_start(size(Width,Height), Cells) :-
    findall((X,Y), (between(1, Width, X), between(1, Height, Y), X + Y > 2), Cells).

ending(Strategy, Rules, Caves0, Robot, Chance) :-
    new_robot(Start),
    split_on_arrival(Rules, (1,1), Start, Caves0, Caves),
    any_site(Caves, Site),
    first_percept(Site, Percept),
    Caves = caves(Size, _, _, _, _),
    new_mind(Rules, Size, Percept, Mind),
    play_on(Strategy, Rules, Mind, Start, Caves, Robot, Chance).

play_on(Strategy, Rules, Mind0, Robot0, Caves0, Robot, Chance) :-
    next_action(Strategy, Mind0, Action, _, Mind1),
    split(Action, Rules, Robot0, Caves0, Caves),
    any_site(Caves, Site),
    act(Action, Rules, Site, Robot0, result(_, _, Robot1, Percept)),
    (   robot_outcome(Robot1, unfinished)
    ->  perceive(Action, Percept, Mind1, Mind),
        play_on(Strategy, Rules, Mind, Robot1, Caves, Robot, Chance)
    ;   Robot = Robot1,
        caves_chance(Caves, Chance)
    ).

any_site(caves(Size, _, [Pits-_|_], [Wumpus|_], [Gold|_]), Site) :-
    cave_site(cave(Size, Wumpus, Gold, Pits), Site).

caves_chance(caves(size(Width,Height), _, Layouts, Wumpuses, Golds), Chance) :-
    pairs_values(Layouts, Chances),
    sum_list(Chances, Pits),
    length(Wumpuses, Lairs),
    length(Golds, Hides),
    Chance is Pits * Lairs * Hides / (Width * Height - 1) ** 2.

%   On backtracking, each part of Caves0 in which Action has one result.

split(Action, Rules, Robot, Caves0, Caves) :-
    Caves0 = caves(Size, _, _, _, _),
    (   Action == forward,
        cell_ahead(Robot, Cell),
        within(Size, Cell)
    ->  split_on_arrival(Rules, Cell, Robot, Caves0, Caves)
    ;   Action == shoot
    ->  line_of_fire(Robot, Line),
        by_wumpus(board_cell(Line), _, Caves0, Caves)
    ;   Caves = Caves0
    ).

split_on_arrival(Rules, Cell, Robot, Caves0, Caves) :-
    by_pits(==(Cell), Rules, Pit, Caves0, Caves1),
    (   heard_scream(Robot)
    ->  Wumpus-Caves2 = false-Caves1
    ;   by_wumpus(==(Cell), Wumpus, Caves1, Caves2)
    ),
    (   Pit-Wumpus == false-false
    ->  by_pits(near(Cell), Rules, _, Caves2, Caves3),
        by_wumpus(near(Cell), _, Caves3, caves(Size, Undecided, Layouts, Wumpuses, Golds0)),
        either(==(Cell), _, Golds0, Golds),
        Caves = caves(Size, Undecided, Layouts, Wumpuses, Golds)
    ;   Caves = Caves2
    ).

by_wumpus(Test, Truth, caves(Size, Undecided, Layouts, Wumpuses0, Golds),
          caves(Size, Undecided, Layouts, Wumpuses, Golds)) :-
    either(Test, Truth, Wumpuses0, Wumpuses).

by_pits(Test, Rules, Truth, caves(Size, Undecided0, Layouts0, Wumpuses, Golds),
        caves(Size, Undecided, Layouts, Wumpuses, Golds)) :-
    rule(pit_probability, Rules, P),
    partition(Test, Undecided0, Due, Undecided),
    foldl(decide_pit(P), Due, Layouts0, Layouts1),
    either(has_pit(Test), Truth, Layouts1, Layouts).

decide_pit(P, Cell, Layouts0, Layouts) :-
    findall(Pits-Chance,
            ( member(Pits0-Chance0, Layouts0),
              (   Pits = Pits0, Chance is Chance0 * (1 - P)
              ;   Pits = [Cell|Pits0], Chance is Chance0 * P
              )
            ),
            Layouts).

either(Test, Truth, All, Part) :-
    partition(Test, All, Passing, Failing),
    member(Truth-Part, [true-Passing, false-Failing]),
    Part \== [].

has_pit(Test, Pits-_) :-
    member(Pit, Pits),
    call(Test, Pit).

near((X1,Y1), (X2,Y2)) :-
    abs(X1 - X2) + abs(Y1 - Y2) =< 1.

:- multifile prolog:error_message//1.

prolog:error_message(invalid_option(exact_walk(Max))) -->
    [ 'an exact score needs caves of at most ~d cells, and one try'-[Max] ].
