:- module(wumpus_walk_game,
          [ opening/2,                  % +World, -Knowledge
            turn_facts/2,               % +Turn, -Facts
            turns_knowledge/4,          % +World, +Turns, -Knowledge, -Prior
            fatal_turn/4,               % +World, +Turn, -Cell, -Wumpus
            counter_cave/3,             % +Knowledge, +Found, -Cave
            game_prior/2,               % +Options, -Prior
            random_world/3              % +Side, -World, +Options
          ]).
:- reexport(plays, [strategy_play/6, moves_play/5, end_outcome/2, count_turn/3]).
:- use_module(library(lists), [last/2]).
:- use_module('../cave/cave').
:- use_module('../play/turns', [learn_turns/3]).
:- use_module('../reason/knowledge').
:- use_module('../reason/prior').
:- use_module(caves).
:- use_module(facts).
:- use_module(plays, [world_percept/2]).
:- use_module(random_cave).
:- use_module(robot).

/** <module> The walk as a game

This is what the shared layers ask of it, for reasoning, playing and tallying.
*/

%!  opening(+World, -Knowledge) is det.
%
%   Knowledge is that of an onlooker, who sees the size of the cave and
%   shares the robot's percepts. What is proved safe does not depend on
%   the size, but the odds do.

opening(World, K) :-
    World = walk(_, Cave),
    neutral_cave(Cave, Neutral),
    cave_board(Neutral, Board),
    new_knowledge(Board, (1,1), K),
    world_percept(World, Percept),
    new_robot(Robot),
    event_facts(moved, Robot, Percept, Facts),
    learn(Facts, K, _).

%!  turn_facts(+Turn, -Facts) is det.

turn_facts(_-result(Event, _, Robot, Percept), Facts) :-
    (   Event == bumped                 % an onlooker knows the walls
    ->  Facts = []
    ;   event_facts(Event, Robot, Percept, Facts)
    ).

%!  turns_knowledge(+World, +Turns, -Knowledge, -Prior) is det.

turns_knowledge(World, Turns, K, Prior) :-
    opening(World, K),
    learn_turns(wumpus_walk_game, Turns, K),
    World = walk(Options, _),
    game_prior(Options, Prior).

%!  fatal_turn(+World, +Turn, -Cell, -Wumpus) is semidet.

fatal_turn(walk(_, cave(_, Wumpus, _, _)), _-result(died, _, Robot, _), Cell, Wumpus) :-
    robot_pose(Robot, Cell, _).

%!  counter_cave(+Knowledge, +Found, -Cave) is det.
%
%   A cave must have gold. If none was seen, it lies on the last unvisited cell.

counter_cave(K, cave(Board, Start, Wumpus, Seen, Pits), cave(Board, Start, Wumpus, Gold, Pits)) :-
    (   Seen == none
    ->  findall(Index, unvisited_index(K, Index), Unvisited),
        last(Unvisited, Last),
        index_cell(K, Last, Gold)
    ;   Gold = Seen
    ).

%!  game_prior(+Options, -Prior) is det.

game_prior(Options, Prior) :-
    pit_probability_option(Options, P),
    new_prior(P, 0, Prior).

%!  random_world(+Side, -World, +Options) is det.
%
%   Options are those of random_cave/2, and give the size.

random_world(_, walk(Options, Cave), Options) :-
    random_cave(Cave, Options).
