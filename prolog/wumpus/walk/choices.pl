:- module(wumpus_walk_choices,
          [ leaving_score/2,            % +View, -Score
            score_after/3,              % +View, +Actions, -Score
            cell_chances/3,             % +View, +Cell, -Chances
            nearest_safe_choice/2,      % +View, -Choice
            best_choice/3,              % +Daring, +View, -Choice
            gamble_score/4,             % +View, +Way, +Chances, -Score
            death_chance/3              % +Kind, +Chances, -Death
          ]).
:- use_module(library(apply), [convlist/3, foldl/4, include/3, maplist/3, maplist/4]).
:- use_module(library(lists), [member/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../reason/knowledge').
:- use_module('../reason/memory').
:- use_module('../reason/proofs').
:- use_module(chart).
:- use_module(imagine).
:- use_module(position).
:- use_module(robot).
:- use_module(rules).
:- use_module(sizes).
:- set_prolog_flag(optimise, true).

/** <module> What the robot could do next, and the score to expect of it

    view(Rules, Robot, Chart)
    choice(Score, Kind, Way, Chances)

A choice follows a way_out/4, and then by its Kind will `enter` the cell,
`shoot` at it so as to enter, or `hunt`: shoot for the reward alone.
Chances are as in position_chances/3. Score is the final score to expect.
A choice always leaves time to come home.
*/

%   In a large cave only so many of the nearest ways out are weighed.

max_ways(40).

%   The mean number of actions that exploring takes for each new cell.

actions_per_cell(2.5).

%   An imagined robot takes no second gamble, and a real one may. This is
%   what that adds to the chance of later gold, fitted on seeded caves.

later_gambles(safe, 1.0).
later_gambles(hopeful, 1.2).
later_gambles(any, 1.2).

%!  leaving_score(+View, -Score) is det.
%!  score_after(+View, +Actions, -Score) is det.
%
%   Score is the final one if the robot now goes back over visited cells
%   and climbs, or if getting out takes that many Actions.

leaving_score(View, Score) :-
    View = view(_, Robot, Chart),
    robot_pose(Robot, Cell, Heading),
    steps_home(Chart, Cell, Heading, Steps),
    score_after(View, Steps + 1, Score).

score_after(view(Rules, Robot, _), Actions, Score) :-
    robot_score(Robot, Now),
    rule(action_cost, Rules, Cost),
    ( robot_has(Robot, gold) -> rule(gold_reward, Rules, Reward) ; Reward = 0 ),
    Score is Now + Reward - Cost * Actions.

%   The actions to the door, from there until out of the cave, and the same
%   by way of the cell behind the door.

trip(view(_, _, Chart), way(_, Door, Facing, Route), trip(There, Back, Through)) :-
    length(Route, There),
    steps_home(Chart, Door, Facing, Steps),
    Back is Steps + 1,
    opposite(Facing, Returning),
    steps_home(Chart, Door, Returning, Rest),
    Through is Rest + 5.

opposite(right, left).
opposite(up, down).
opposite(left, right).
opposite(down, up).

%   One action is kept for the grab.

in_time(view(Rules, Robot, _), Kind, trip(There, Back, Through)) :-
    (   Kind == enter
    ->  Then = Robot
    ;   advance(missed, Rules, Robot, Then, _)
    ),
    actions_left(Rules, Then, Left),
    (   Kind == hunt
    ->  There + Back =< Left
    ;   There + Through + 1 =< Left
    ).

prize(view(Rules, _, _), Prize) :-
    rule(gold_reward, Rules, Reward),
    rule(action_cost, Rules, Cost),
    Prize is Reward - Cost.


                 /*******************************
                 *        THE USUAL CASE        *
                 *******************************/

%!  nearest_safe_choice(+View, -Choice) is semidet.
%
%   Choice enters the nearest cell that is proved safe and may be in the
%   cave. Its score counts that one cell and none beyond, which is quick.

nearest_safe_choice(View, choice(Score, enter, Way, chances(Exists, 0.0, 0.0, 0.0))) :-
    View = view(_, Robot, Chart),
    robot_pose(Robot, Cell, Heading),
    findall(Way-Exists-Gold,
            once(( way_out(Chart, Cell, Heading, Way),
                   Way = way(Target, _, _, _),
                   proved_safe(Chart, Target),
                   gold_chance(View, Target, Exists, Gold),
                   Exists > 0
                 )),
            [Way-Exists-Gold]),
    trip(View, Way, Trip),
    in_time(View, enter, Trip),
    Trip = trip(There, Back, Through),
    score_after(View, There + Exists * Through + (1 - Exists) * (1 + Back), Without),
    prize(View, Prize),
    Score is Without + Gold * Prize.

gold_chance(view(Rules, _, Chart), Cell, Exists, Gold) :-
    rule(prior, Rules, Prior),
    chart_bounds(Chart, Least, Most),
    chart_visits(Chart, Visits, _),
    believed_sizes(Prior, Least, Most, Sizes),
    foldl(add_size(Cell, Visits), Sizes, sums(0.0, 0.0, 0.0), sums(Total, Inside, Here)),
    Total > 0,
    !,
    Exists is Inside / Total,
    Gold is Here / Total.

add_size((X,Y), Visits, belief(size(Width,Height), _, Weight),
         sums(Total0, Inside0, Here0), sums(Total, Inside, Here)) :-
    EachCell is Weight / (Width * Height - 1),
    Unfound is EachCell * (Width * Height - Visits),
    Total is Total0 + Unfound,
    (   X =< Width,
        Y =< Height
    ->  Inside is Inside0 + Unfound,
        Here is Here0 + EachCell
    ;   Inside-Here = Inside0-Here0
    ).


                 /*******************************
                 *        THINKING AHEAD        *
                 *******************************/

%!  best_choice(+Daring, +View, -Choice) is semidet.
%
%   Choice has the highest score of those that Daring admits: the `safe`
%   ones, also the `hopeful` gambles, or `any`. But one that is worth
%   it and risks nothing comes first: the gamble will still be there, and
%   more will be known. Fails if there is no choice.

best_choice(Daring, View, Choice) :-
    View = view(Rules, Robot, Chart),
    robot_pose(Robot, Cell, Heading),
    max_ways(Max),
    findall(Kind-Way,
            limit(Max, ( way_out(Chart, Cell, Heading, Way), admitted(Daring, View, Way, Kind) )),
            Found),
    convlist(option(View), Found, Timely),
    sort(1, @<, Timely, Options),
    Options \== [],
    chart_position(Chart, Rules, Robot, Position),
    findall(Target, member(option(_-Target, _, _), Options), Targets),
    remembered(position_chances(Position, Targets), Chances),
    maplist(with_chances, Options, Chances, Rated),
    include(promising(Daring, View), Rated, Promising),
    Promising \== [],
    maplist(venture, Promising, Ventures),
    remembered(imagined_yields(Position, Ventures), Yields),
    maplist(scored(Daring, View), Promising, Yields, Choices),
    sort(1, @>=, Choices, Ranked),
    leaving_score(View, Leaving),
    (   member(Choice, Ranked),
        Choice = choice(Score, Kind, _, Odds),
        Score > Leaving,
        death_chance(Kind, Odds, 0.0)
    ->  true
    ;   Ranked = [Choice|_]
    ).

admitted(Daring, view(Rules, Robot, Chart), way(Target, _, _, _), Kind) :-
    chart_knowledge(Chart, K),
    cell_index(K, Target, Index),
    (   \+ robot_has(Robot, gold),
        (   Daring == safe
        ->  \+ may_be_pit(K, Index)
        ;   \+ certain_pit(K, Index, _)
        ),
        (   Kind = enter,
            \+ ( Daring == safe, live_suspect(K, Index) )
        ;   Kind = shoot
        )
    ;   Kind = hunt,
        \+ rule(kill_reward, Rules, 0)
    ),
    (   Kind == enter
    ->  true
    ;   robot_has(Robot, arrow),
        live_suspect(K, Index)
    ).

option(View, Kind-Way, option(Kind-Target, Way, Trip)) :-
    Way = way(Target, _, _, _),
    trip(View, Way, Trip),
    in_time(View, Kind, Trip).

%!  cell_chances(+View, +Cell, -Chances) is det.
%
%   Cell is beside a visited one.

cell_chances(view(Rules, Robot, Chart), Cell, Chances) :-
    chart_position(Chart, Rules, Robot, Position),
    position_chances(Position, [Cell], [Chances]).

%!  gamble_score(+View, +Way, +Chances, -Score) is det.
%
%   Score is the final one that `bold` expects of entering by Way.

gamble_score(View, Way, Chances, Score) :-
    View = view(Rules, Robot, Chart),
    trip(View, Way, Trip),
    Rated = rated(enter, Way, Trip, Chances),
    venture(Rated, Venture),
    chart_position(Chart, Rules, Robot, Position),
    remembered(imagined_yields(Position, [Venture]), [Yield]),
    scored(hopeful, View, Rated, Yield, choice(Score, _, _, _)).

with_chances(option(Kind-_, Way, Trip), Chances, rated(Kind, Way, Trip, Chances)).

%   A gamble is hopeless if it loses even when it opens the whole cave.

promising(Daring, View, rated(Kind, _, _, Chances)) :-
    Chances = chances(Exists, _, _, _),
    Exists > 0,
    death_chance(Kind, Chances, Death),
    (   ( Daring == any ; Death =:= 0 )
    ->  true
    ;   View = view(Rules, _, _),
        rule(death_cost, Rules, Loss),
        rule(pit_probability, Rules, P),
        prize(View, Prize),
        Death * Loss < (Exists - Death) * (1 - P) * Prize
    ).

%!  death_chance(+Kind, +Chances, -Death) is det.

death_chance(enter, chances(_, Pit, Wumpus, Both), Death) :-
    Death is Pit + Wumpus - Both.
death_chance(shoot, chances(_, Pit, _, _), Pit).
death_chance(hunt, _, 0.0).

venture(rated(Kind, way(Target, _, _, _), _, _), Venture) :-
    (   Kind == enter
    ->  Venture = enter(Target)
    ;   Venture = shoot(Target)
    ).

scored(Daring, View, rated(Kind, Way, trip(There, Back, Through), Chances), Yield,
       choice(Score, Kind, Way, Chances)) :-
    View = view(Rules, _, _),
    Chances = chances(Exists, _, Wumpus, _),
    (   Kind == enter
    ->  Shot = 0
    ;   rule(shot_cost, Rules, ShotCost),
        rule(kill_reward, Rules, Reward),
        Shot is Wumpus * Reward - ShotCost
    ),
    (   Kind == hunt
    ->  score_after(View, There + Back, Home),
        Score is Home + Shot
    ;   death_chance(Kind, Chances, Death),
        Alive is Exists - Death,
        score_after(View, There + Death + Alive * Through + (1 - Exists) * (1 + Back), Home),
        rule(death_cost, Rules, Loss),
        yield_points(Daring, View, There + Through, Yield, Gain),
        Score is Home + Shot + Alive * Gain - Death * Loss
    ).

%   The robot need not go on to the cells that it opens, and may not have the time.

yield_points(Daring, View, Trip, yield(First, Proved, Cells, Shots), Points) :-
    View = view(Rules, Robot, _),
    prize(View, Prize),
    rule(action_cost, Rules, Cost),
    rule(shot_cost, Rules, ShotCost),
    actions_per_cell(Actions),
    later_gambles(Daring, Factor),
    Later is min(1 - First, Factor * Proved),
    actions_left(Rules, Robot, Left),
    Walk is Cells * Actions,
    ( Trip + Walk > Left -> Share is (Left - Trip) / Walk ; Share = 1 ),
    Points is First * Prize + Share * max(0, Later * Prize - Walk * Cost - Shots * ShotCost).
