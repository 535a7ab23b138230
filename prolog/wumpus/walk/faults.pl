:- module(wumpus_walk_faults,
          [ move_fault/4,               % +Leg, +View, -Kind, -Evidence
            detour/4,                   % +View, +Leg, -Waste, -Evidence
            leaving_fault/3,            % +View, -Kind, -Evidence
            clearly_beats/3,            % +View, +Score, +Other
            home_in_time/2              % +View, +Spare
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../cave/cave').
:- use_module('../reason/knowledge').
:- use_module('../reason/proofs').
:- use_module(chart).
:- use_module(choices).
:- use_module(facts).
:- use_module(legs).
:- use_module(reasons).
:- use_module(robot).
:- use_module(rules).

/** <module> What is a fault in a walk

View is what the robot knows at the start of a leg; nothing here sees the
cave. Where a verdict rests on an estimate, it needs a clear margin: a
sound agent may estimate otherwise. fault_wording.pl words the Evidence.
*/

%   A gamble is bad if it is expected to lose this share of the gold's reward.

bad_gamble_share(0.1).

%   An agent may turn back this many actions before it has to.

reserve(15).

%!  clearly_beats(+View, +Score, +Other) is semidet.

clearly_beats(view(Rules, _, _), Score, Other) :-
    rule(action_cost, Rules, Cost),
    rule(gold_reward, Rules, Reward),
    Score > Other + 5 * Cost + Reward / 200.

%!  home_in_time(+View, +Spare) is semidet.
%
%   The robot can take Spare actions, and then still walk home and climb.

home_in_time(view(Rules, Robot, Chart), Spare) :-
    robot_pose(Robot, Cell, Heading),
    steps_home(Chart, Cell, Heading, Steps),
    actions_left(Rules, Robot, Left),
    Spare + Steps < Left.

with_rule(Field, Value, view(Rules0, Robot, Chart), view(Rules, Robot, Chart)) :-
    put_dict(Field, Rules0, Value, Rules).


                 /*******************************
                 *        STEPS AND SHOTS       *
                 *******************************/

%!  move_fault(+Leg, +View, -Kind, -Evidence) is semidet.
%
%   The last action of Leg is a fault.

move_fault(Leg, View, Kind, Evidence) :-
    Leg = leg(_, _, Action-result(Event, _, Robot, _)),
    (   Action == shoot
    ->  Kind = 'wasted-shot',
        wasted_shot(View, Robot, Evidence)
    ;   Action == forward,
        ( Event == bumped -> cell_ahead(Robot, Cell) ; robot_pose(Robot, Cell, _) ),
        View = view(_, _, Chart),
        \+ proved_safe(Chart, Cell),
        leg_way(View, Leg, Way),
        cell_safety(View, Cell, Safety),
        (   Safety = unsafe(Doubts),
            member(Doubt, Doubts),
            arg(1, Doubt, only_place(_))
        ->  Kind-Evidence = deadly-deadly(Cell, unsafe([Doubt]))
        ;   risk_fault(View, Way, Kind, Odds, Why),
            stands_without_prior(View, Way),
            Evidence = risk(Cell, Event, Safety, Odds, Why)
        )
    ).

%   Few students know that UCI's generator keeps pits to a square.

stands_without_prior(View, Way) :-
    (   View = view(Rules, _, _),
        rule(prior, Rules, uci)
    ->  with_rule(prior, unknown, View, Naive),
        risk_fault(Naive, Way, _, _, _)
    ;   true
    ).

risk_fault(View, Way, Kind, odds(Pit, Wumpus, Prior), Why) :-
    View = view(Rules, _, _),
    Way = way(Cell, _, _, _),
    cell_chances(View, Cell, Chances),
    Chances = chances(_, Pit, Wumpus, _),
    death_chance(enter, Chances, Death),
    Death > 0,
    rule(prior, Rules, Prior),
    once(needless_risk(View, Way, Chances, Death, Kind, Why)).

needless_risk(View, _, _, Death, gamble, had_gold(Leaving)) :-
    View = view(Rules, Robot, _),
    robot_has(Robot, gold),
    !,
    leaving_score(View, Leaving),
    score_after(View, 0, AtMost),
    rule(death_cost, Rules, Loss),
    rule(gold_reward, Rules, Reward),
    ( robot_has(Robot, arrow) -> rule(kill_reward, Rules, Bounty) ; Bounty = 0 ),
    clearly_beats(View, Leaving, AtMost + Bounty - Death * (Loss + Reward)).
needless_risk(View, _, _, Death, gamble, safe_left(Cell, Safety)) :-
    worthwhile_cell(View, choice(_, _, way(Cell, _, _, Route), _)),
    View = view(Rules, _, _),
    rule(death_cost, Rules, Loss),
    rule(action_cost, Rules, Cost),
    length(Route, There),
    clearly_beats(View, Death * Loss, 2 * (There + 2) * Cost),
    cell_safety(View, Cell, Safety).
needless_risk(View, _, chances(_, Pit, Wumpus, Both), _, 'unused-arrow', had_arrow(Shot)) :-
    Wumpus > Pit,
    View = view(Rules, Robot, _),
    robot_has(Robot, arrow),
    rule(death_cost, Rules, Loss),
    rule(shot_cost, Rules, Shot),
    bad_gamble_margin(Rules, Margin),
    (Wumpus - Both) * Loss > Shot + Margin.
needless_risk(View0, Way, Chances, Death, 'bad-odds', bad_odds(Going, Leaving)) :-
    View0 = view(Rules, _, _),
    rule(gold_reward, Rules, Reward),
    rule(tries, Rules, Tries),
    AllTries is Reward * Tries,         % what this try finds out pays in the later ones
    with_rule(gold_reward, AllTries, View0, View),
    leaving_score(View, Leaving),
    rule(death_cost, Rules, Loss),
    rule(kill_reward, Rules, Bounty),
    bad_gamble_margin(Rules, Margin),
    Death * Loss > Margin + Bounty,
    gamble_score(View, Way, Chances, Going),
    Going + Margin + Bounty < Leaving.

bad_gamble_margin(Rules, Margin) :-
    bad_gamble_share(Share),
    rule(gold_reward, Rules, Reward),
    Margin is Share * Reward.

wasted_shot(View, Shooter, Evidence) :-
    View = view(Rules, _, Chart),
    chart_knowledge(Chart, K),
    robot_pose(Shooter, Cell, Heading),
    (   \+ suspect_ahead(K, Shooter)
    ->  (   known_stenches(K, [])
        ->  Places = []
        ;   findall(Place, (wumpus_place(K, Index), index_cell(K, Index, Place)), Places)
        ),
        Evidence = empty_line(Cell, Heading, Places)
    ;   robot_has(Shooter, gold),
        rule(kill_reward, Rules, 0),
        rule(shot_cost, Rules, Shot),
        rule(action_cost, Rules, Cost),
        steps_home(Chart, Cell, Heading, Steps),
        Cell = (X,Y),
        Shot > Cost * (Steps - (X + Y - 2)),    % no short cut that it opens can pay for it
        Evidence = shot_with_gold(Cell, Shot)
    ).

suspect_ahead(K, Robot) :-
    line_of_fire(Robot, Line),
    known_board(K, Board),
    board_overlap(Board, Line, Part),
    board_cell(Part, Cell),
    cell_index(K, Cell, Index),
    live_suspect(K, Index).


                 /*******************************
                 *            ROUTES            *
                 *******************************/

%!  detour(+View, +Leg, -Waste, -Evidence) is semidet.
%
%   Leg took Waste actions more than the shortest way over visited cells.
%   A route that counts cells and not turns may zigzag, and is let off.

detour(View, Leg, Waste, detour(From, Aim, Taken, Shortest)) :-
    Leg = leg(_, Travel, _),
    length(Travel, Before),
    Before > 3,
    shortest(View, Leg, Aim, Steps, Route),
    aggregate_all(count, member(forward, Route), Cells),
    Waste is Before - Steps,
    Waste > Cells + 3,
    View = view(Rules, Robot, _),
    \+ rule(action_cost, Rules, 0),
    robot_pose(Robot, From, _),
    Taken is Before + 1,
    Shortest is Steps + 1.

shortest(View, Leg, Aim, Steps, Route) :-
    View = view(_, Start, Chart),
    robot_pose(Start, From, Heading),
    Leg = leg(_, _, Action-result(_, _, Robot, _)),
    (   Action == climb
    ->  Aim = climb,
        steps_home(Chart, From, Heading, Steps),
        route_to(Chart, From, Heading, (1,1), [], Route)
    ;   Action == grab
    ->  robot_pose(Robot, From, _),
        Aim-Steps-Route = grab-0-[]
    ;   leg_way(View, Leg, way(Cell, _, _, Route)),
        Aim =.. [Action, Cell],
        length(Route, Steps)
    ).


                 /*******************************
                 *            LEAVING           *
                 *******************************/

%!  leaving_fault(+View, -Kind, -Evidence) is semidet.
%
%   It is a fault to go home from View without the gold.

leaving_fault(View, Kind, went_home(From, Passed, Going, Leaving)) :-
    View = view(_, Robot, _),
    robot_pose(Robot, From, _),
    (   worthwhile_cell(View, Choice)
    ->  true
    ;   robot_has(Robot, arrow),
        cautious(View, Cautious),
        worthwhile_choice(Cautious, Choice)
    ),
    Choice = choice(Going, Move, way(Cell, Door, _, _), chances(Exists, _, Wumpus, _)),
    (   Move == enter
    ->  Kind = 'left-early',
        cell_safety(View, Cell, Safety),
        Passed = safe_cell(Cell, Safety, Exists)
    ;   Kind = 'unused-arrow',
        Passed = shot(Cell, Door, Wumpus)
    ),
    leaving_score(View, Leaving).

%   A cell that is proved safe pays for the walk, with no help from the arrow.

worthwhile_cell(Real, Choice) :-
    cautious(Real, View),
    View = view(Rules, Robot, Chart),
    (   nearest_safe_choice(View, Choice),
        Choice = choice(Going, _, _, chances(Exists, _, _, _)),
        Exists > 0.999,
        leaving_score(View, Leaving),
        clearly_beats(View, Going, Leaving)
    ->  true
    ;   without_arrow(Robot, Unarmed),
        worthwhile_choice(view(Rules, Unarmed, Chart), Choice)
    ).

worthwhile_choice(View, Choice) :-
    best_choice(safe, View, Choice),
    Choice = choice(Going, _, _, _),
    leaving_score(View, Leaving),
    clearly_beats(View, Going, Leaving).

%   Only the gold counts, and the limit comes sooner.

cautious(view(Rules0, Robot, Chart), view(Rules, Robot, Chart)) :-
    reserve(Actions),
    rule(action_cost, Rules0, Cost),
    rule(max_actions, Rules0, Max0),
    rule(min_score, Rules0, Min0),
    ( Max0 == none -> Max = none ; Max is Max0 - Actions ),
    ( Min0 == none -> Min = none ; Min is Min0 + Actions * Cost ),
    put_dict(_{kill_reward: 0, max_actions: Max, min_score: Min}, Rules0, Rules).
