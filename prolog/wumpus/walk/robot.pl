:- module(wumpus_walk_robot,
          [ action/2,                   % ?Action, ?Letter
            heading/4,                  % ?Heading, ?Number, ?DX, ?DY
            new_robot/1,                % -Robot
            advance/5,                  % +Event, +Rules, +Robot0, -Robot, -Points
            actions_left/3,             % +Rules, +Robot, -Count
            robot_pose/3,               % +Robot, -Cell, -Heading
            cell_ahead/2,               % +Robot, -Cell
            without_arrow/2,            % +Robot0, -Robot
            robot_has/2,                % +Robot, +Thing
            heard_scream/1,             % +Robot
            robot_score/2,              % +Robot, -Score
            robot_outcome/2             % +Robot, -Outcome
          ]).
:- use_module(rules).
:- set_prolog_flag(optimise, true).

/** <module> The robot, and what each event does to it and to the score

    robot(Cell, Heading, kit(Arrow, Gold, Scream), Score, Actions, Outcome)

An *event* is what came of an action: `moved`, `bumped`, `died`, `left`,
`right`, `grabbed`, `missed`, `killed`, `climbed`, `nothing` or `lost`. The
percepts tell the event, so an agent keeps track of itself with this
module too. Nothing here sees the cave.
*/

%!  action(?Action, ?Letter) is nondet.
%
%   `lost-turn` stands for an illegal answer, where that is let pass.

action(forward, 'F').
action(left,    'L').
action(right,   'R').
action(grab,    'G').
action(shoot,   'S').
action(climb,   'C').
action('lost-turn', -).

%!  heading(?Heading, ?Number, ?DX, ?DY) is nondet.
%
%   A turn to the left adds 1 to Number.

heading(right, 0,  1,  0).
heading(up,    1,  0,  1).
heading(left,  2, -1,  0).
heading(down,  3,  0, -1).

%!  new_robot(-Robot) is det.

new_robot(robot((1,1), right, kit(yes, no, no), 0, 0, unfinished)).

%!  advance(+Event, +Rules, +Robot0, -Robot, -Points) is det.
%
%   Event changed the score by Points.

advance(Event, Rules, robot(Cell0, Heading0, Kit0, Score0, Actions0, _), Robot, Points) :-
    pose_after(Event, Cell0-Heading0, Cell-Heading),
    kit_after(Event, Kit0, Kit),
    points(Event, Rules, Kit, Points),
    Score is Score0 + Points,
    Actions is Actions0 + 1,
    Robot = robot(Cell, Heading, Kit, Score, Actions, Outcome),
    (   ending(Event, Kit, Ending)
    ->  Outcome = Ending
    ;   actions_left(Rules, Robot, 0)
    ->  Outcome = limit
    ;   Outcome = unfinished
    ).

pose_after(Event, Pose0, Pose) :-
    Pose0 = (X0,Y0)-Heading0,
    heading(Heading0, Number0, DX, DY),
    (   ( Event == moved ; Event == died )
    ->  X is X0 + DX,
        Y is Y0 + DY,
        Pose = (X,Y)-Heading0
    ;   quarter_turns(Event, Turns),
        Number is (Number0 + Turns) mod 4,
        heading(Heading, Number, _, _)
    ->  Pose = (X0,Y0)-Heading
    ;   Pose = Pose0
    ).

quarter_turns(left, 1).
quarter_turns(right, 3).

kit_after(missed,  kit(_, Gold, Scream),  Kit) => Kit = kit(no, Gold, Scream).
kit_after(killed,  kit(_, Gold, _),       Kit) => Kit = kit(no, Gold, yes).
kit_after(grabbed, kit(Arrow, _, Scream), Kit) => Kit = kit(Arrow, yes, Scream).
kit_after(_,       Kit0,                  Kit) => Kit = Kit0.

points(missed, Rules, _, Points) =>
    rule(shot_cost, Rules, Shot),
    Points is -Shot.
points(killed, Rules, _, Points) =>
    rule(shot_cost, Rules, Shot),
    rule(kill_reward, Rules, Reward),
    Points is Reward - Shot.
points(died, Rules, _, Points) =>
    rule(action_cost, Rules, Cost),
    rule(death_cost, Rules, Death),
    Points is -Death - Cost.
points(climbed, Rules, kit(_, yes, _), Points) =>
    rule(action_cost, Rules, Cost),
    rule(gold_reward, Rules, Reward),
    Points is Reward - Cost.
points(_, Rules, _, Points) =>
    rule(action_cost, Rules, Cost),
    Points is -Cost.

ending(died, _, died).
ending(climbed, kit(_, yes, _), gold).
ending(climbed, kit(_, no, _), left).

%!  actions_left(+Rules, +Robot, ?Count) is semidet.
%
%   Count more actions of the usual cost may begin.

actions_left(Rules, robot(_, _, _, Score, Actions, _), Count) :-
    rule(max_actions, Rules, Max),
    rule(min_score, Rules, Min),
    rule(action_cost, Rules, Cost),
    (   Max == none
    ->  ByCount = inf
    ;   ByCount is Max - Actions
    ),
    (   Min == none
    ->  Count = ByCount
    ;   Score < Min
    ->  Count = 0
    ;   Cost =:= 0
    ->  Count = ByCount
    ;   Count is min(ByCount, (Score - Min) // Cost + 1)
    ).

%!  robot_pose(+Robot, -Cell, -Heading) is det.
%!  robot_score(+Robot, -Score) is det.
%!  robot_outcome(+Robot, -Outcome) is det.
%
%   Outcome is `unfinished`, `gold`, `left`, `died` or `limit`.

robot_pose(robot(Cell, Heading, _, _, _, _), Cell, Heading).

robot_score(robot(_, _, _, Score, _, _), Score).

robot_outcome(robot(_, _, _, _, _, Outcome), Outcome).

%!  cell_ahead(+Robot, -Cell) is det.

cell_ahead(robot(Here, Heading, _, _, _, _), Cell) :-
    pose_after(moved, Here-Heading, Cell-_).

%!  without_arrow(+Robot0, -Robot) is det.

without_arrow(robot(Cell, Heading, Kit0, Score, Actions, Outcome),
              robot(Cell, Heading, Kit, Score, Actions, Outcome)) :-
    kit_after(missed, Kit0, Kit).

%!  robot_has(+Robot, +Thing) is semidet.
%!  heard_scream(+Robot) is semidet.
%
%   Thing is `arrow` or `gold`.

robot_has(robot(_, _, kit(Arrow, Gold, _), _, _, _), Thing) :-
    (   Thing == arrow
    ->  Arrow == yes
    ;   Gold == yes
    ).

heard_scream(robot(_, _, kit(_, _, yes), _, _, _)).
