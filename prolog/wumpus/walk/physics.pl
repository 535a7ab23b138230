:- module(wumpus_walk_physics,
          [ cave_site/2,                % +Cave, -Site
            first_percept/2,            % +Site, -Percept
            act/5                       % +Action, +Rules, +Site, +Robot0, -Result
          ]).
:- use_module(library(apply), [maplist/2]).
:- use_module(robot).
:- set_prolog_flag(optimise, true).

/** <module> What an action does in a cave, and what the robot then perceives

A percept is [Stench, Breeze, Glitter, Bump, Scream], each `yes` or `no`.
Python has a twin of this module and of robot.pl; the fixtures hold the
two to the same results.
*/

%!  cave_site(+Cave, -Site) is det.
%
%   Site is Cave with its pits in an array, so that an action costs the
%   same in any cave.

cave_site(cave(Size, Wumpus, Gold, Pits), site(Size, Wumpus, Gold, Floor)) :-
    Size = size(Width,Height),
    Slots is (Width + 2) * (Height + 2),
    functor(Floor, floor, Slots),
    maplist(dig(Height, Floor), Pits).

dig(Height, Floor, (X,Y)) :-
    Slot is X * (Height + 2) + Y + 1,
    arg(Slot, Floor, pit).

pit_at(site(size(_,Height), _, _, Floor), X, Y) :-
    Slot is X * (Height + 2) + Y + 1,
    arg(Slot, Floor, Ground),
    Ground == pit.

%!  first_percept(+Site, -Percept) is det.

first_percept(Site, Percept) :-
    new_robot(Robot),
    percept(Site, Robot, nothing, Percept).

%!  act(+Action, +Rules, +Site, +Robot0, -Result) is det.
%
%   Result is result(Event, Points, Robot, Percept), as in robot.pl.

act(Action, Rules, Site, Robot0, result(Event, Points, Robot, Percept)) :-
    event(Action, Site, Robot0, Event),
    advance(Event, Rules, Robot0, Robot, Points),
    percept(Site, Robot, Event, Percept).

event(forward, Site, Robot, Event) :-
    Site = site(size(Width,Height), Wumpus, _, _),
    robot_pose(Robot, (X0,Y0), Heading),
    heading(Heading, _, DX, DY),
    X is X0 + DX,
    Y is Y0 + DY,
    (   ( X < 1 ; Y < 1 ; X > Width ; Y > Height )
    ->  Event = bumped
    ;   ( pit_at(Site, X, Y) ; Wumpus == (X,Y), \+ heard_scream(Robot) )
    ->  Event = died
    ;   Event = moved
    ).
event(left, _, _, left).
event(right, _, _, right).
event('lost-turn', _, _, lost).
event(grab, Site, Robot, Event) :-
    (   glitters(Site, Robot)
    ->  Event = grabbed
    ;   Event = nothing
    ).
event(shoot, site(_, (WumpusX,WumpusY), _, _), Robot, Event) :-
    robot_pose(Robot, (X,Y), Heading),
    heading(Heading, _, DX, DY),
    (   \+ robot_has(Robot, arrow)
    ->  Event = nothing
    ;   sign(WumpusX - X) =:= DX,
        sign(WumpusY - Y) =:= DY
    ->  Event = killed
    ;   Event = missed
    ).
event(climb, _, Robot, Event) :-
    (   robot_pose(Robot, (1,1), _)
    ->  Event = climbed
    ;   Event = nothing
    ).

percept(Site, Robot, Event, [Stench, Breeze, Glitter, Bump, Scream]) :-
    Site = site(_, (WumpusX,WumpusY), _, _),
    robot_pose(Robot, (X,Y), _),
    ( abs(WumpusX - X) + abs(WumpusY - Y) =< 1 -> Stench = yes  ; Stench = no ),
    ( pit_beside(Site, X, Y)                   -> Breeze = yes  ; Breeze = no ),
    ( glitters(Site, Robot)                    -> Glitter = yes ; Glitter = no ),
    ( Event == bumped                          -> Bump = yes    ; Bump = no ),
    ( Event == killed                          -> Scream = yes  ; Scream = no ).

pit_beside(Site, X, Y) :-
    heading(_, _, DX, DY),
    NearX is X + DX,
    NearY is Y + DY,
    pit_at(Site, NearX, NearY).

glitters(site(_, _, Gold, _), Robot) :-
    robot_pose(Robot, Gold, _),
    \+ robot_has(Robot, gold).
