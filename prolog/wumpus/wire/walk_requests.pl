:- module(wumpus_walk_requests,
          [ game_answer/2,              % +Request, -JSON
            walk_cave_json/2            % +Cave, -JSON
          ]).
:- reexport('../walk/game').
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../runner/session', [prolog_program/4]).
:- use_module('../runner/sources', [library_file/2]).
:- use_module('../text/message_text').
:- use_module('../walk/caves').
:- use_module('../walk/exact').
:- use_module('../walk/move_wording').
:- use_module('../walk/plays', [strategy_tries/3, world_parts/3, world_percept/2]).
:- use_module('../walk/random_cave').
:- use_module('../walk/reasons').
:- use_module('../walk/robot').
:- use_module('../walk/rules').
:- use_module('../walk/world_file').
:- use_module(json_forms).

/** <module> The walk as Python sees it

This module is the game, with its own requests added.
*/

%!  game_answer(+Request, -JSON) is semidet.
%
%   Fails for a Request that is not the walk's own.

game_answer(read_cave(Input, Options), _{cave: JSON, unmarked: Unmarked, doubt: Text}) :-
    input_cave(Input, Options, Cave, Notes),
    ( memberchk(unmarked, Notes) -> Unmarked = true ; Unmarked = false ),
    Doubt = guessed_size(_, _),
    ( memberchk(Doubt, Notes) -> message_text(Doubt, Text) ; Text = null ),
    walk_cave_json(Cave, JSON).
game_answer(random_caves(First, Last, Options), Caves) :-
    findall(JSON,
            ( between(First, Last, Seed),
              random_cave(Cave, [seed(Seed)|Options]),
              walk_cave_json(Cave, JSON)
            ),
            Caves).
game_answer(host_command(Options), [Words, Needs]) :-
    library_file('wumpus/walk/host.pl', Host),
    prolog_program(Host, Host, Options, program(Command, _, Paths)),
    maplist(atom_string, Command, Words),
    maplist(atom_string, Paths, Needs).
game_answer(cave_map(Cave), Text) :-
    cave_map(Cave, Text).
game_answer(tries(World, Name), _{rules: RulesJSON, tries: Letters}) :-
    world_parts(World, Rules, _),
    findall(Field-JSON, (rule(Field, Rules, Value), none_as_null(Value, JSON)), Pairs),
    dict_pairs(RulesJSON, _, Pairs),
    strategy_tries(World, Name, Tries),
    maplist(turns_letters, Tries, Letters).
game_answer(turns(World, Actions), _{first: First, turns: JSON}) :-
    world_percept(World, First),
    moves_play(World, Actions, unfinished, Turns, _),
    maplist(turn_json, Turns, JSON).
game_answer(reasons(World, Player), JSON) :-
    walk_reasons(World, Player, _, Reasons),
    maplist(reason_json, Reasons, JSON).
game_answer(results(World, Actions), _{opening: Opening, results: Results, outcome: Ending}) :-
    world_percept(World, Percept),
    opening_sentence(Percept, Opening),
    moves_play(World, Actions, unfinished, Turns, end(Robot, _)),
    findall(Text, (member(_-Result, Turns), result_sentence(Result, Text)), Results),
    outcome_sentence(Robot, Ending).
game_answer(hint(World, Actions), JSON) :-
    (   walk_hint(World, Actions, Action, Reason)
    ->  reason_json(Reason, ReasonJSON),
        JSON = _{action: Action, reason: ReasonJSON}
    ;   JSON = null
    ).
game_answer(exact_score(Options), _{mean: Mean, gold: Gold, death: Death}) :-
    exact_score(exact(Mean, Gold, Death), Options).

none_as_null(Value, JSON) :-
    ( Value == none -> JSON = null ; JSON = Value ).

%!  walk_cave_json(+Cave, -JSON) is det.

walk_cave_json(Cave, JSON) :-
    neutral_cave(Cave, Neutral),
    cave_json(Neutral, JSON).

turns_letters(Turns, Text) :-
    findall(Letter, (member(Action-_, Turns), action(Action, Letter)), Letters),
    atomics_to_string(Letters, Text).

turn_json(_-result(_, _, Robot, Percept), [X, Y, Heading, Percept, Score, Outcome]) :-
    robot_pose(Robot, (X,Y), Heading),
    robot_score(Robot, Score),
    robot_outcome(Robot, Outcome).

reason_json(Reason, JSON) :-
    reason_sentence(Reason, Text),
    ( Reason =.. [_, (_,_), Safety|_] -> Grounds = Safety ; Grounds = [] ),
    reason_json(Reason, Text, Grounds, JSON).
