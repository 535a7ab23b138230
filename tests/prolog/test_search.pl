:- module(test_search, []).
:- use_module('../../prolog/wumpus').
:- use_module('../../prolog/wumpus_testing').
:- use_module('../../prolog/wumpus/exercise/gamble').
:- use_module('../../prolog/wumpus/exercise/search').
:- use_module('../../prolog/wumpus/reason/knowledge', [cell_index/3]).
:- use_module('../../prolog/wumpus/text/message_text').
:- use_module(fixtures).

load_named(Name) :-
    once(fixture(world, Name, File)),
    load_world(File).

named_run(Name, Run, Options) :-
    load_named(Name),
    grid:current_world(World),
    run_world(World, Run, Options).

:- begin_tests(fixtures).

test(there_are_enough) :-
    aggregate_all(count, fixture(world, _, _), Named),
    aggregate_all(count, fixture(malformed_world, _, _), Malformed),
    assertion(Named >= 20),
    assertion(Malformed >= 10).

test(expected_run, [forall((fixture(world, _, File), member(Strategy, [exercise, complete]))),
                    Moves-Outcome == ExpectedMoves-ExpectedOutcome]) :-
    once(expected(File, run(Strategy, ExpectedMoves, ExpectedOutcome))),
    read_world(File, World),
    run_world(World, run(_, Outcome, Steps), [strategy(Strategy)]),
    findall(Move, member(step(Move, _, _), Steps), Moves).

test(expected_need, [forall(fixture(world, _, File)), Needs == [Need]]) :-
    findall(Expected, expected(File, needs(Expected)), Needs),
    read_world(File, World),
    world_needs(World, Need).

test(expected_error, [forall(fixture(malformed_world, _, File)), Text == Expected]) :-
    once(expected(File, error(Line, Cause))),
    (   Line == none
    ->  format(string(Expected), "~w: ~w", [File, Cause])
    ;   format(string(Expected), "~w:~w: ~w", [File, Line, Cause])
    ),
    catch(read_world(File, _), Error, message_text(Error, Text)).

test(search_moves, [forall(fixture(world, _, File)), Moves-End == Expected-Outcome]) :-
    once(expected(File, run(exercise, Expected, Outcome))),
    read_world(File, World),
    search_moves(search, World, Moves, End).

test(search_moves_tells_a_death, Moves-End == [query((1,1))]-died) :-
    search_moves([_, _]>>(grid:query((1,1), _)), world(2, (1,1), none, [(1,1)]), Moves, End).

test(the_python_exercises, Corners-Next == 20899048083289-([[1,1],[-1,-1]]-2)) :-
    once(tile_example(tiles, File, Corners, 273)),
    exists_file(File),
    once(flip_example('tie-goes-to-the-first-row', _, _, 4, Next, [[1,1],[1,1]])).

test(written_world_reads_back, [forall(fixture(world, _, File)), Again == World]) :-
    read_world(File, World),
    world_text(World, Text),
    parse_world(Text, Again).

:- end_tests(fixtures).

:- begin_tests(search).

test(leaves_no_choice_point, [forall(member(Strategy, [exercise, complete, bold])),
                              Gold-Deterministic == (0,3)-true]) :-
    load_named(example),
    call_cleanup(search(4, Gold, [strategy(Strategy)]), Deterministic = true).

test(is_steadfast, fail) :-
    load_named(example),
    search(4, (3,3)).

test(fails_when_stuck, fail) :-
    load_named('walled-in'),
    search(4, _).

test(second_search_needs_a_reset, Gold == (0,3)) :-
    load_named(example),
    search(4, _),
    warnings_of(\+ search(4, _), [Warning]),
    once(sub_string(Warning, _, _, _, "grid:reset")),
    grid:reset,
    search(4, Gold).

test(bad_size, error(type_error(positive_integer, four))) :-
    search(four, _).

test(unknown_strategy, error(domain_error(oneof([exercise, complete, bold]), brave))) :-
    search(4, _, [strategy(brave)]).

test(bad_probability, error(invalid_option(pit_probability(1)))) :-
    search(4, _, [pit_probability(1)]).

test(a_bad_file_keeps_the_game, Gold == (0,3)) :-
    load_named(example),
    once(fixture(malformed_world, _, File)),
    catch(load_world(File), error(bad_world_file(File, _, _), _), true),
    search(4, Gold).

test(why_ends_with_the_verdict) :-
    load_named('needs-reasoning'),
    with_output_to(string(Text), \+ search(4, _, [why(true)])),
    once(sub_string(Text, _, _, _, "why: (0,1) is the first safe cell")),
    once(sub_string(Text, _, _, _, "Stuck. Better reasoning would have found the gold")).

:- end_tests(search).

:- begin_tests(reasons).

test(reason, [forall(member(Name-Strategy-Number-Expected,
        [ example-exercise-7-first_safe(no_breeze((1,1)), no_stench((2,0))),
          example-exercise-11-first_target(no_breeze((0,2)), [(0,2)]),
          example-exercise-12-first_safe(no_breeze((0,2)), shot),
          example-complete-6-first_safe(no_breeze((0,2)), far_from((1,1))),
          hit-complete-6-only_suspect(no_breeze((0,1)), [(0,1)]),
          'dead-wumpus-clears'-exercise-9-first_safe(no_breeze((0,3)), killed((0,2)))
        ])), Reason == Expected]) :-
    named_run(Name, run(_, _, Steps), [strategy(Strategy)]),
    nth1(Number, Steps, step(_, _, Reason)).

test(certain_pit, Doubts == [pit(only_place([(2,1)]))]) :-
    named_run(example, Run, []),
    cell_safety(Run, (2,2), unsafe(Doubts, world(_, _, _, Pits)), []),
    memberchk((2,2), Pits).

test(after_too_many_steps, error(type_error(between(0, 12), 13))) :-
    named_run(example, Run, []),
    cell_safety(Run, (2,2), _, [after(13)]).

test(verdict, [forall(member(Name-Expected,
        [ 'needs-reasoning'-better_reasoning, 'needs-luck'-only_a_gamble,
          'gold-in-pit'-gold_in_pit((2,2)), 'no-gold'-no_gold
        ])), Verdict == Expected]) :-
    load_named(Name),
    grid:current_world(World),
    stuck_verdict(World, Verdict).

test(own_moves_are_judged, Kinds == [safe, queried, guess, free_shot, no_arrow]) :-
    run_moves(world(4, (1,2), (0,3), [(2,2)]),
              [query((0,1)), query((0,1)), query((3,3)), shoot((1,2)), shoot((1,2))],
              run(_, stuck, Steps), []),
    findall(Kind, (member(step(_, _, Reason), Steps), functor(Reason, Kind, _)), Kinds).

test(not_a_move, error(domain_error(query_or_shoot, walk((0,1))))) :-
    run_moves(world(4, (1,2), (0,3), [(2,2)]), [walk((0,1))], _, []).

test(illegal_world, [forall(member(Goal, [world_text, stuck_verdict, world_needs])),
                     error(invalid_world(off_board(wumpus, (0,7))))]) :-
    call(Goal, world(3, (0,7), none, [(1,1)]), _).

:- end_tests(reasons).

compare_gamble(Move-_, choice(Rule, K)) -->
    (   { Rule = gamble(Prior) }
    ->  { Move =.. [Action, Cell],
          cell_index(K, Cell, Index),
          Made =.. [Action, Index],
          best_gamble(K, Prior, Afresh, none, _)
        },
        [Made-Afresh]
    ;   []
    ).

:- begin_tests(gambles).

test(kept_risks_choose_as_fresh_ones_do, Made == Afresh) :-
    findall(Pair,
            ( between(1, 30, Seed),
              random_world(14, world(_, Wumpus, _, Pits), [seed(Seed), pit_probability(0.1)]),
              grid:set_world(world(14, Wumpus, none, Pits)),
              warnings_of(search_grid(14, [strategy(bold)], _, compare_gamble, Pairs, []), _),
              Pairs = [_|Later],
              member(Pair, Later)
            ),
            All),
    assertion((length(All, Count), Count > 100)),
    pairs_keys_values(All, Made, Afresh).

:- end_tests(gambles).

:- begin_tests(exact).

test(published_rate, [forall(member(Strategy-Expected, [exercise-512563, complete-536177])),
                      PerMillion-Deaths == Expected-0.0]) :-
    exact_rates(4, rates(Wins, Deaths, _, _), [strategy(Strategy)]),
    PerMillion is round(Wins * 1.0e6).

test(too_large, error(invalid_option(exact_size(5)))) :-
    exact_rates(5, _, []).

:- end_tests(exact).
