:- module(test_walk, []).
:- use_module('../../prolog/wumpus_testing').
:- use_module('../../prolog/wumpus_walk').
:- use_module('../../prolog/wumpus/reason/counting').
:- use_module('../../prolog/wumpus/reason/memory').
:- use_module('../../prolog/wumpus/text/message_text').
:- use_module('../../prolog/wumpus/walk/agent').
:- use_module('../../prolog/wumpus/walk/chart').
:- use_module('../../prolog/wumpus/walk/choices').
:- use_module('../../prolog/wumpus/walk/plays').
:- use_module('../../prolog/wumpus/walk/robot').
:- use_module('../../prolog/wumpus/walk/sizes').
:- use_module(fixtures).

/** <module> The walking game in plain swipl
*/

expectation(Kind, File, Expectation) :-
    fixture(Kind, _, File),
    expected(File, Expectation).

mind_after(World, Actions, Mind) :-
    moves_play(World, Actions, unfinished, Turns, _),
    turns_mind(World, Turns, Mind).

bold_run(Seed, Run) :-
    random_cave(Cave, [rules(uci), seed(Seed)]),
    walk_run(Cave, Run, [rules(uci), strategy(bold)]).

:- begin_tests(walk_fixtures).

test(there_are_enough, forall(member(Kind-Form, [cave-play(_, _, _, _, _), cave-result(_, _, _, _),
                                                 malformed_cave-error(_, _)]))) :-
    aggregate_all(count, expectation(Kind, _, Form), Count),
    Count >= 5.

test(play, [forall(expectation(cave, File, play(Rules, Actions, Outcome, Score, Percepts))),
            Found == Outcome-Score-Percepts]) :-
    walk_run(File, run(World, End, Points, Steps), [rules(Rules), actions(Actions)]),
    world_percept(World, First),
    findall(Percept, member(step(_, _, _, Percept, _), Steps), Later),
    Found = End-Points-[First|Later].

test(strategies, [forall(expectation(cave, File, result(Name, Rules, Outcome, Score))),
                  End-Points == Outcome-Score]) :-
    walk_run(File, run(_, End, Points, _), [rules(Rules), strategy(Name)]).

test(malformed, [forall(expectation(malformed_cave, File, error(Line, Cause)))]) :-
    catch(read_cave(File, _), Error, true),
    message_text(Error, Text),
    format(string(Start), "~w:~w: ~w", [File, Line, Cause]),
    string_concat(Start, _, Text).

test(a_map_reads_back, [forall(between(1, 20, Seed)), Again == Cave]) :-
    random_cave(Cave, [rules(uci), seed(Seed)]),
    cave_map(Cave, Map),
    parse_cave(Map, Again).

test(a_size_that_is_guessed_is_told, [forall(member(Map-Expected-Remedy,
        [ ",,,G\n,,W,\n,,P,"-size(4,3)-"every empty cell",
          "My cave\n,\nP,\nW,G\n,"-size(2,4)-"every empty cell",
          "| | | |\n|---|---|---|\n| | W | G |"-size(3,2)-"every empty cell",
          "Title,,\n,,\n.,W,G\nA,.,P"-size(3,3)-"every empty cell",
          "W,G,\nA,P,"-size(3,2)-"every empty cell",
          "|W|G|\n|-|-|\n|-|P|"-size(2,3)-"|---|"
        ])), Size == Expected]) :-
    warnings_of(parse_cave(Map, cave(Size, _, _, _)), [Warning]),
    Size = size(Width,Height),
    format(string(Start), "read as a cave ~d wide and ~d high", [Width, Height]),
    string_concat(Start, _, Warning),
    once(sub_string(Warning, _, _, _, Remedy)).

test(a_sure_size_is_not, [forall(member(Map, [ ",,,\n,.,W,\n,.,G,", "| G |\n| W |\n| A |",
                                               "|W|G|\n|---|---|\n|-|P|", "Title,\n,\nW,G\n.,.\n.,." ])),
                          Warnings == []]) :-
    warnings_of(parse_cave(Map, _), Warnings).

:- end_tests(walk_fixtures).

:- begin_tests(walk_agents).

test(exact_equals_playing_every_cave, [forall(member(Name, [complete, bold]))]) :-
    Options = [strategy(Name), pit_probability(0.1), death_cost(300)],
    exact_score(exact(Mean, _, _), [size(3,2)|Options]),
    Cells = [(1,2), (2,1), (2,2), (3,1), (3,2)],
    aggregate_all(sum(Weight * Score / 25),
                  ( foldl([Cell, Ps0-W0, Ps-W]>>( Ps-W = Ps0-W0*0.9 ; Ps-W = [Cell|Ps0]-W0*0.1 ),
                          Cells, []-1, Pits-Weight),
                    member(Wumpus, Cells),
                    member(Gold, Cells),
                    strategy_play(walk(Options, cave(size(3,2), Wumpus, Gold, Pits)), Options,
                                  count_turn, 0, Score, _)
                  ),
                  Played),
    abs(Mean - Played) < 1.0e-9.

test(memory_changes_no_action, Cold == Warm) :-
    findall(Run, (between(1, 30, Seed), forget_all, bold_run(Seed, Run)), Cold),
    findall(Run, (between(1, 30, Seed), bold_run(Seed, Run)), Warm).

%   A breeze at (4,1), with (1,1) to (3,1) calm: the pit is at (4,2) or, in a cave that
%   is at least 5 each way, at (5,1).
test(odds_weigh_the_sizes_of_uci) :-
    World = walk([rules(uci)], cave(size(4,4), (4,4), (3,4), [(4,2)])),
    mind_after(World, [forward, forward, forward], Mind),
    mind_view(Mind, View),
    cell_chances(View, (5,1), chances(Exists, Pit, _, _)),
    findall(Width-Height-Weight,
            ( uci_size(size(Width,Height), Chance),
              Cells is Width * Height,
              Sniffed is 7 + min(Width, 5) - 3,
              ( min(Width, Height) > 4 -> Breeze = 0.36 ; Breeze = 0.2 ),
              Weight is Chance * Breeze * (Cells - 4) * (Cells - Sniffed) / (Cells - 1) ** 2
            ),
            Sizes),
    aggregate_all(sum(X), member(_-_-X, Sizes), All),
    aggregate_all(sum(X), (member(W-_-X, Sizes), W > 4), Wide),
    aggregate_all(sum(X * 0.2 / 0.36), (member(W-H-X, Sizes), min(W, H) > 4), Pitted),
    abs(Exists - Wide / All) + abs(Pit - Pitted / All) < 1.0e-9.

test(the_distance_home_is_the_shortest, [forall(between(1, 6, Seed)), Wrong == []]) :-
    Options = [gold_reward(100000), pit_probability(0.03)],
    random_cave(Cave, [size(12,11), seed(Seed)|Options]),
    strategy_tries(walk(Options, Cave), complete, [Turns]),
    pairs_keys(Turns, All),
    once(append(Actions, [climb], All)),
    mind_after(walk(Options, Cave), Actions, Mind),
    mind_view(Mind, view(_, _, Chart)),
    chart_visits(Chart, _, Visited),
    findall((X,Y), (between(1, 12, X), between(1, 11, Y), \+ memberchk((X,Y), Visited)), Avoid),
    findall(Cell,
            ( limit(8, member(Cell, Visited)),
              route_to(Chart, Cell, up, (1,1), Avoid, Route),
              length(Route, Steps),
              \+ steps_home(Chart, Cell, up, Steps)
            ),
            Wrong).

test(the_chance_of_clauses_in_parts) :-
    clause_marginals([[a, b], [c], [d, e], [e, f]], 0.2, inf, Marginals, Log),
    abs(exp(Log) - 0.36 * 0.2 * (0.2 + 0.8 * 0.04)) < 1.0e-12,
    length(Marginals, 6).

:- end_tests(walk_agents).

:- begin_tests(walk_library).

test(why, [Lines == ["(3,1) is not safe: only a pit here explains the breeze at (2,1). Odds: pit 100%, wumpus 0%."]]) :-
    beside_tests('../../grids/walk/textbook.grid', File),
    walk_run(File, Run, []),
    with_output_to(string(Text), walk_why(Run, (3,1))),
    split_string(Text, "\n", "", [First|_]),
    Lines = [First].

test(refusals, [forall(member(Goal-Formal,
        [ walk(cave(size(2,2), (1,1), (2,2), []))-invalid_world(walk(on_start(wumpus, (1,1)))),
          walk(cave(4))-invalid_world(walk(no_cave(cave(4)))),
          random_cave(_, [rules(aima)])-invalid_option(rule_set(aima)),
          random_cave(_, [shot_cost(-1)])-invalid_option(rule_range(shot_cost, -1, _, _)),
          random_cave(_, [max_actions(none)])-invalid_option(endless),
          walk_mean(1, _, [strategy(exercise)])-invalid_option(walking_strategy(exercise)),
          walk_mean(1, _, [actions([jump])])-domain_error(_, jump),
          exact_score(_, [size(5,4)])-invalid_option(exact_walk(16))
        ])), error(Formal)]) :-
    call(Goal).

:- end_tests(walk_library).
