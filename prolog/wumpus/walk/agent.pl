:- module(wumpus_walk_agent,
          [ must_be_strategy/1,         % +Name
            new_mind/4,                 % +Rules, +Size, +Percept, -Mind
            perceive/4,                 % +Action, +Percept, !Mind0, -Mind
            live_through/3,             % +Turn, !Mind0, -Mind
            next_action/5,              % +Strategy, +Mind0, -Action, -Decision, -Mind
            mind_view/2,                % +Mind, -View
            mind_glitter/1,             % +Mind
            next_try/3                  % +Mind, +Actions0, -Actions
          ]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [append/2, append/3]).
:- use_module('../reason/knowledge').
:- use_module('../reason/proofs').
:- use_module(chart).
:- use_module(choices).
:- use_module(facts).
:- use_module(robot).
:- use_module(rules).

/** <module> The strategies `complete` and `bold`

    mind(View, Percept, Plan)

A mind gets percepts and nothing else, save the size if the rules tell it.
View is as in choices.pl. Plan is `none`, or plan(Actions, Decision) for
the rest of a route. decide/4 is the whole strategy.
*/

daring(complete, safe).
daring(bold, hopeful).

%!  must_be_strategy(+Name) is det.

must_be_strategy(Name) :-
    (   atom(Name),
        daring(Name, _)
    ->  true
    ;   throw(error(invalid_option(walking_strategy(Name)), _))
    ).

%!  next_action(+Strategy, +Mind0, -Action, -Decision, -Mind) is det.
%
%   Decision is new(What) at the first action of a route, and kept(What)
%   at the others. What is fetch(Cell), `home`, `leave`, or a choice of
%   choices.pl as glance(Choice) or weighed(Choice).

next_action(Strategy, mind(View, Percept, Plan), Action, Decision,
            mind(View, Percept, plan(Actions, What))) :-
    (   Plan = plan([Action|Actions], What),
        \+ ( Percept = [_, _, yes|_], Action \== grab )
    ->  Decision = kept(What)
    ;   daring(Strategy, Daring),
        decide(Daring, View, What, [Action|Actions]),
        Decision = new(What)
    ).

decide(Daring, View, What, Actions) :-
    View = view(_, Robot, Chart),
    leaving_score(View, Leaving),
    (   \+ robot_has(Robot, gold),
        gold_cell(Chart, Gold)
    ->  What = fetch(Gold),
        route_and(grab, View, Gold, Actions)
    ;   \+ robot_has(Robot, gold),
        nearest_safe_choice(View, Choice),
        beats(Choice, Leaving)
    ->  What = glance(Choice),
        choice_actions(Choice, Actions)
    ;   may_gain(View),
        best_choice(Daring, View, Choice),
        beats(Choice, Leaving)
    ->  What = weighed(Choice),
        choice_actions(Choice, Actions)
    ;   ( robot_has(Robot, gold) -> What = home ; What = leave ),
        route_and(climb, View, (1,1), Actions)
    ).

gold_cell(Chart, Cell) :-
    chart_knowledge(Chart, K),
    known_gold(K, Index),
    index_cell(K, Index, Cell).

may_gain(view(Rules, Robot, _)) :-
    \+ ( robot_has(Robot, gold), rule(kill_reward, Rules, 0) ).

beats(choice(Score, _, _, _), Leaving) :-
    Score > Leaving.

choice_actions(choice(_, Kind, way(_, _, _, Route), _), Actions) :-
    ( Kind == enter -> Last = forward ; Last = shoot ),
    append(Route, [Last], Actions).

route_and(Last, view(_, Robot, Chart), Goal, Actions) :-
    robot_pose(Robot, Cell, Heading),
    route_to(Chart, Cell, Heading, Goal, [], Route),
    append(Route, [Last], Actions).

%!  new_mind(+Rules, +Size, +Percept, -Mind) is det.
%
%   Mind is on the start, with Percept. It forgets Size unless the rules'
%   prior is `told`.

new_mind(Rules, Size, Percept, mind(view(Rules, Robot, Chart), Percept, none)) :-
    (   rule(prior, Rules, told)
    ->  new_chart(Size, Blank)
    ;   new_chart(unknown, Blank)
    ),
    new_robot(Robot),
    event_facts(moved, Robot, Percept, Facts),
    chart_learn(Facts, Blank, Chart).

%!  perceive(+Action, +Percept, !Mind0, -Mind) is det.
%
%   The game goes on after Action, with Percept.

perceive(Action, Percept, mind(view(Rules, Robot0, Chart0), Before, Plan),
         mind(view(Rules, Robot, Chart), Percept, Plan)) :-
    felt_event(Action, Robot0, Before, Percept, Event),
    advance(Event, Rules, Robot0, Robot, _),
    event_facts(Event, Robot, Percept, Facts),
    chart_learn(Facts, Chart0, Chart).

felt_event(forward, _, _, [_, _, _, Bump, _], Event) :-
    ( Bump == yes -> Event = bumped ; Event = moved ).
felt_event(left, _, _, _, left).
felt_event(right, _, _, _, right).
felt_event('lost-turn', _, _, _, lost).
felt_event(grab, _, [_, _, Glitter, _, _], _, Event) :-
    ( Glitter == yes -> Event = grabbed ; Event = nothing ).
felt_event(shoot, Robot, _, [_, _, _, _, Scream], Event) :-
    (   \+ robot_has(Robot, arrow)
    ->  Event = nothing
    ;   Scream == yes
    ->  Event = killed
    ;   Event = missed
    ).
felt_event(climb, _, _, _, nothing).

%!  live_through(+Turn, !Mind0, -Mind) is det.
%
%   Mind knows what came of Turn, unless that ended the game.

live_through(Action-result(_, _, Robot, Percept), Mind0, Mind) :-
    (   robot_outcome(Robot, unfinished)
    ->  perceive(Action, Percept, Mind0, Mind)
    ;   Mind = Mind0
    ).

%!  mind_view(+Mind, -View) is det.

mind_view(mind(View, _, _), View).

%!  mind_glitter(+Mind) is semidet.

mind_glitter(mind(_, [_, _, yes|_], _)).

%!  next_try(+Mind, +Actions0, -Actions) is multi.
%
%   Mind is as it was before the last of Actions0, a whole try. Actions
%   is a way to play the cave again whose score it knows: the same, a climb
%   at once, or straight to the gold and back, past the revived wumpus.

next_try(_, Actions, Actions).
next_try(_, _, [climb]).
next_try(mind(view(Rules, _, Chart), _, _), _, Actions) :-
    gold_cell(Chart, Gold),
    chart_knowledge(Chart, K),
    findall(Cell, (wumpus_dead(K), wumpus_place(K, Index), index_cell(K, Index, Cell)), Avoid),
    route_to(Chart, (1,1), right, Gold, Avoid, There),
    new_robot(Start),
    foldl(follow(Rules), There, Start, Robot),
    robot_pose(Robot, _, Heading),
    route_to(Chart, Gold, Heading, (1,1), Avoid, Back),
    append([There, [grab], Back, [climb]], Actions).

follow(Rules, Action, Robot0, Robot) :-
    ( Action == forward -> Event = moved ; Event = Action ),
    advance(Event, Rules, Robot0, Robot, _).

:- multifile prolog:error_message//1.

prolog:error_message(invalid_option(walking_strategy(Name))) -->
    [ 'unknown strategy ~p; choose from complete, bold'-[Name] ].
