:- module(wumpus_walk,
          [ walk/1,                     % +Cave
            walk/2,                     % +Cave, :Options
            walk_run/3,                 % +Cave, -Run, :Options
            walk_why/2,                 % +Run, +Cell
            walk_odds/2,                % +Run, -Pairs
            walk_mean/3,                % +Count, -Mean, :Options
            walk_audit/2,               % +Cave, :Options
            walk_faults/3,              % +Cave, -Faults, :Options
            read_cave/2,                % +File, -Cave
            parse_cave/2                % +Text, -Cave
          ]).
:- reexport(wumpus/walk/caves, [cave_map/2]).
:- reexport(wumpus/walk/exact, [exact_score/2]).
:- reexport(wumpus/walk/random_cave, [random_cave/2]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [maplist/3, maplist/4]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(lists), [member/2]).
:- use_module(library(option), [option/2, option/3]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module(wumpus/explain/account).
:- use_module(wumpus/walk/audit).
:- use_module(wumpus/walk/caves, [must_be_cave/1, neutral_cave/2]).
:- use_module(wumpus/walk/fault_wording).
:- use_module(wumpus/walk/game, [counter_cave/3, turns_knowledge/4]).
:- use_module(wumpus/walk/move_wording).
:- use_module(wumpus/walk/plays).
:- use_module(wumpus/walk/reasons).
:- use_module(wumpus/walk/robot).
:- use_module(wumpus/walk/world_file).

/** <module> The walking game of Russell and Norvig, played and explained

    ?- walk('grids/walk/textbook.grid', [why(true)]).

    ?- random_cave(Cave, [rules(uci), seed(7)]),
       walk_run(Cave, Run, [rules(uci), strategy(bold)]),
       walk_why(Run, (3,1)).

A cave is cave(size(Width,Height), Wumpus, Gold, Pits), or the name of a
file that holds one. Cells are (X,Y), from (1,1) bottom left. The options
are rules(Name), any number of the rules, such as shot_cost(1),
start(Corner) for a map that marks none, and one player:

  - strategy(+Name)
    `complete` (the default) or `bold`.
  - actions(+Actions)
    A list of `forward`, `left`, `right`, `grab`, `shoot` and `climb`.
  - agent(:Step, +State0)
    Your own agent: call(Step, Percept, Action, State0, State) gives each
    action. Percept is [Stench, Breeze, Glitter, Bump, Scream], each `yes`
    or `no`. See examples/walker.pl.
*/

:- meta_predicate
    walk(+, :),
    walk_run(+, -, :),
    walk_mean(+, -, :),
    walk_audit(+, :),
    walk_faults(+, -, :).

%!  walk(+Cave) is det.
%!  walk(+Cave, :Options) is det.
%
%   Play Cave and print each action. With why(true), print the reason for
%   each decision too.

walk(Cave) :-
    walk(Cave, []).

walk(Cave, Module:Options) :-
    option(why(Why), Options, false),
    must_be(boolean, Why),
    given_play(Cave, Module:Options, World, Player),
    walk_reasons(World, Player, Turns, Reasons),
    world_percept(World, Percept),
    opening_sentence(Percept, Opening),
    format("~s~n", [Opening]),
    maplist(print_turn(Why), Turns, Reasons),
    turns_robot(Turns, Robot),
    outcome_sentence(Robot, Ending),
    format("The robot ~s~n", [Ending]).

print_turn(Why, Action-Result, Reason) :-
    (   Why == true,
        Reason \= on_route(_),
        Reason \== own
    ->  reason_sentence(Reason, Because),
        format("why: ~s~n", [Because])
    ;   true
    ),
    Result = result(_, _, Robot, _),
    robot_score(Robot, Score),
    result_sentence(Result, Text),
    format("~t~d~6|  ~w~t~17|~s~n", [Score, Action, Text]).

%!  walk_run(+Cave, -Run, :Options) is det.
%
%   Run is run(World, Outcome, Score, Steps), of the first try. Outcome is
%   `gold`, `left`, `died`, `limit` or `unfinished`. Each of Steps is
%   step(Action, Cell, Heading, Percept, Reason): where the robot is after
%   Action, what it perceives there, and why it acted so.

walk_run(Cave, run(World, Outcome, Score, Steps), Options) :-
    given_play(Cave, Options, World, Player),
    walk_reasons(World, Player, Turns, Reasons),
    maplist(turn_step, Turns, Reasons, Steps),
    turns_robot(Turns, Robot),
    robot_outcome(Robot, Outcome),
    robot_score(Robot, Score).

turn_step(Action-result(_, _, Robot, Percept), Reason, step(Action, Cell, Heading, Percept, Reason)) :-
    robot_pose(Robot, Cell, Heading).

given_play(Given, Module:Options, World, Player) :-
    must_be(list, Options),
    (   compound(Given)
    ->  must_be_cave(Given),
        Cave = Given
    ;   read_with_warnings(file(Given), Options, Cave)
    ),
    World = walk(Options, Cave),
    player(World, Module:Options, Player).

player(World, Module:Options, Player) :-
    (   memberchk(agent(Step, State), Options)
    ->  play(World, Module:Step, State, Turns, _),
        pairs_keys(Turns, Actions),
        Player = moves(Actions)
    ;   option(actions(Actions), Options)
    ->  must_be(list, Actions),
        Player = moves(Actions)
    ;   option(strategy(Name), Options, complete),
        Player = strategy(Name)
    ).

%!  walk_mean(+Count, -Mean, :Options) is det.
%
%   Mean is the player's score over the random caves of Count seeds, from
%   the option seed(First) on, by default 0. Options go to random_cave/2 too.

walk_mean(Count, Mean, Module:Options) :-
    must_be(positive_integer, Count),
    option(seed(First), Options, 0),
    Last is First + Count - 1,
    aggregate_all(sum(Score),
                  ( between(First, Last, Seed),
                    random_cave(Cave, [seed(Seed)|Options]),
                    cave_score(walk(Options, Cave), Module:Options, Score)
                  ),
                  Total),
    Mean is float(Total) / Count.

cave_score(World, Options, Score) :-
    player(World, Options, Player),
    player_tries(World, Player, Tries),
    tries_score(Tries, Score).

%!  walk_audit(+Cave, :Options) is semidet.
%!  walk_faults(+Cave, -Faults, :Options) is det.
%
%   Judge the player's first try by what it could know. Faults has
%   fault(Kind, Step, Cost, Message, Hint) in the order of the game, where
%   Step counts the actions before it. An agent that fails has the kind
%   `failure`. walk_audit/2 prints them, and succeeds if there are none.
%   See docs/reference/audit.md.

walk_audit(Cave, Options) :-
    walk_faults(Cave, Faults, Options),
    forall(member(fault(Kind, Step, Cost, Message, Hint), Faults),
           ( Number is Step + 1,
             format("~w, at step ~d, cost ~d: ~s~nHint: ~s~n", [Kind, Number, Cost, Message, Hint])
           )),
    Faults == [].

walk_faults(Cave, Faults, Module:Options) :-
    given_play(Cave, Module:Options, World, Player),
    player_tries(World, Player, [Turns|_]),
    turns_robot(Turns, Robot),
    ( memberchk(agent(_, _), Options) -> Stop = failed ; Stop = unfinished ),
    audit_walk(World, Turns, end(Robot, Stop), Found),
    maplist(worded_fault, Found, Faults).

worded_fault(fault(Kind, Step, Cost, Evidence), fault(Kind, Step, Cost, Message, Hint)) :-
    fault_words(Evidence, Message, Hint).

%!  walk_why(+Run, +Cell) is det.
%
%   Print why Cell is safe at the end of Run. If it is not, print its odds
%   and a cave that fits every percept and has a hazard there.

walk_why(Run, Cell) :-
    run_knowledge(Run, K, Prior),
    cell_account(K, Prior, Cell, Safety, Text),
    format("~s~n", [Text]),
    (   Safety = unsafe(_, Found)
    ->  counter_cave(K, Found, Neutral),
        neutral_cave(Counter, Neutral),
        cave_map(Counter, Map),
        format("This cave fits every percept:~n~s", [Map])
    ;   true
    ).

%!  walk_odds(+Run, -Pairs) is det.
%
%   Pairs has Cell-odds(Pit, Wumpus, Precision) for each cell, at the end
%   of Run and given the size of the cave.

walk_odds(Run, Pairs) :-
    run_knowledge(Run, K, Prior),
    every_cells_odds(K, Prior, Pairs).

run_knowledge(run(World, _, _, Steps), K, Prior) :-
    findall(Action, member(step(Action, _, _, _, _), Steps), Actions),
    moves_play(World, Actions, unfinished, Turns, _),
    turns_knowledge(World, Turns, K, Prior).

%!  read_cave(+File, -Cave) is det.
%!  parse_cave(+Text, -Cave) is det.
%
%   Cave is read from a map, or from a Holder or UCI file. If a map can be
%   read in another size, a warning says how it was read.
%
%   @error bad_world_file(File, Line, Cause)

read_cave(File, Cave) :-
    read_with_warnings(file(File), [], Cave).

parse_cave(Text, Cave) :-
    read_with_warnings(text(Text), [], Cave).

read_with_warnings(Input, Options, Cave) :-
    input_cave(Input, Options, Cave, Notes),
    Doubt = guessed_size(_, _),
    forall(member(Doubt, Notes), print_message(warning, Doubt)).
