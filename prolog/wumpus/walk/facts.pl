:- module(wumpus_walk_facts,
          [ event_facts/4,              % +Event, +Robot, +Percept, -Facts
            line_of_fire/2              % +Robot, -Line
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(caves).
:- use_module(robot).

/** <module> What a walk teaches, as the facts of knowledge.pl
*/

%!  event_facts(+Event, +Robot, +Percept, -Facts) is det.
%
%   Facts follow from Event, after which Robot had Percept. Arriving on
%   the start counts as `moved`.

event_facts(moved, Robot, [Stench, Breeze, Glitter|_], Facts) =>
    robot_pose(Robot, Cell, _),
    ( Breeze == yes -> Air = breeze ; Air = no_breeze ),
    ( Stench == yes -> Smell = stench ; Smell = no_stench ),
    ( Glitter == yes -> Gold = [gold(Cell)] ; Gold = [] ),
    Facts = [visited(Cell, Air, Smell)|Gold].
event_facts(bumped, Robot, _, Facts) =>
    robot_pose(Robot, (X,Y), Heading),
    max_side(Max),
    findall(board_ends(board((1,1), Last)),
            member(Heading-Last, [right-(X,Max), up-(Max,Y)]),
            Facts).
event_facts(missed, Robot, _, Facts) =>
    line_of_fire(Robot, Line),
    Facts = [shot(Line), wumpus_not_on(Line)].
event_facts(killed, Robot, _, Facts) =>
    line_of_fire(Robot, Line),
    Facts = [shot(Line), wumpus_among(Line), wumpus_dead].
event_facts(_, _, _, Facts) =>
    Facts = [].

%!  line_of_fire(+Robot, -Line) is det.
%
%   Line is a board with the cells ahead, in a cave of any size.

line_of_fire(Robot, board(First, Last)) :-
    robot_pose(Robot, (X,Y), Heading),
    max_side(Max),
    Left is X - 1, Right is X + 1, Below is Y - 1, Above is Y + 1,
    memberchk(Heading-First-Last,
              [ right-(Right,Y)-(Max,Y), up-(X,Above)-(X,Max),
                left-(1,Y)-(Left,Y),     down-(X,1)-(X,Below)
              ]).
