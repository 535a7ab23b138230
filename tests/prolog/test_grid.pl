:- module(test_grid, []).
:- use_module('../../prolog/grid', []).
:- use_module(fixtures).

example :-
    grid:set_world(world(4, (1,2), (0,3), [(2,2)])).

fails_with(Goal, Warning) :-
    warnings_of(\+ Goal, [Warning]).

:- begin_tests(grid_moves).

test(readings, [setup(example), forall(member(Cell-Expected,
        [ (0,0)-[no_breeze((0,0)), no_stench((0,0)), no_glitter((0,0))],
          (0,2)-[no_breeze((0,2)), stench((0,2)), no_glitter((0,2))],
          (2,3)-[breeze((2,3)), no_stench((2,3)), no_glitter((2,3))],
          (0,3)-[no_breeze((0,3)), no_stench((0,3)), glitter((0,3))],
          (3,3)-[no_breeze((3,3)), no_stench((3,3)), no_glitter((3,3))]
        ])), Readings == Expected]) :-
    grid:query(Cell, Readings).

test(no_breeze_round_the_edge, Breeze == no_breeze((2,0))) :-
    grid:set_world(world(3, (2,2), none, [(1,2)])),
    grid:query((2,0), [Breeze|_]).

test(dead_wumpus_is_seen_and_still_stinks, setup(example)) :-
    grid:shoot((1,2)),
    grid:query((1,2), [breeze(_), no_stench(_), no_glitter(_), wumpus((1,2))]),
    grid:query((0,2), [_, stench(_), _]).

test(pit_kills_for_good, setup(example)) :-
    fails_with(grid:query((2,2), _),
               "The robot fell into the pit at (2,2). Call grid:reset to start afresh."),
    Dead = "The robot is dead: it died at (2,2). Call grid:reset to start afresh.",
    fails_with(grid:query((0,0), _), Dead),
    fails_with(grid:shoot((0,0)), Dead).

test(a_miss_leaves_the_wumpus_deadly, setup(example)) :-
    grid:shoot((0,3)),
    fails_with(grid:query((1,2), _),
               "The wumpus at (1,2) ate the robot. Call grid:reset to start afresh.").

test(shot_wumpus_in_a_pit_still_kills) :-
    grid:set_world(world(2, (1,1), none, [(1,1)])),
    grid:shoot((1,1)),
    fails_with(grid:query((1,1), _), _).

test(spent_arrow_survives_backtracking, setup(example)) :-
    \+ \+ grid:shoot((0,3)),
    fails_with(grid:shoot((1,2)),
               "The arrow is spent: it was shot at (0,3). Call grid:reset to start afresh."),
    grid:query((0,1), _).

test(death_holds_when_readings_were_bound, setup(example)) :-
    fails_with(grid:query((2,2), wrong), _),
    fails_with(grid:query((0,1), _), _).

test(wrong_readings_only_fail, setup(example)) :-
    warnings_of(\+ grid:query((0,1), wrong), []),
    grid:query((0,1), _).

test(reset_revives_and_rearms, setup(example)) :-
    grid:shoot((0,0)),
    fails_with(grid:query((2,2), _), _),
    grid:reset,
    grid:shoot((1,2)),
    grid:query((1,2), _).

test(unbound, [setup(example), forall(member(Cell, [_, (_,1), (1,_)])),
               error(instantiation_error)]) :-
    grid:query(Cell, _).

test(off_board, [setup(example), forall(member(Cell, [(4,0), (0,4), (-1,0), (0,1.0), a, [0,1]])),
                 error(domain_error(cell_on_board(4), Cell))]) :-
    grid:query(Cell, _).

test(off_board_shot_keeps_the_arrow, setup(example)) :-
    catch(grid:shoot((9,9)), error(domain_error(_, _), _), true),
    grid:shoot((1,2)).

test(debug_text, [setup((example, grid:set_debug(true))), cleanup(grid:set_debug(false)),
        Text == "\nPang! You shot at 1,2\n\nInvestigating 1,2,\nfound: [breeze,wumpus]\n"]) :-
    with_output_to(string(Text), (grid:shoot((1,2)), grid:query((1,2), _))).

test(debug_off, [setup(example), Text == ""]) :-
    with_output_to(string(Text), grid:query((0,1), _)).

:- end_tests(grid_moves).

:- begin_tests(grid_worlds).

test(illegal, [forall(member(World-Fault,
        [ world(1, (0,0), none, [])-size(1),
          world(2001, (3,3), none, [(4,4)])-size(2001),
          world(4, (3,3), none, [])-no_pit,
          world(4, (0,1), none, [(3,3)])-start_not_quiet(wumpus, (0,1)),
          world(4, (3,3), (0,0), [(3,3)])-start_not_quiet(gold, (0,0)),
          world(4, (3,3), none, [(4,0)])-off_board(pit, (4,0)),
          maze-not_a_world(maze)
        ])), error(invalid_world(Fault))]) :-
    grid:set_world(World).

test(with_world_puts_the_game_back, [setup(example), forall(member(End, [true, fail, throw(x)]))]) :-
    grid:shoot((0,0)),
    ignore(catch(grid:with_world(world(2, (1,1), none, [(1,1)]), (grid:shoot((1,1)), End), []),
                 x, true)),
    garbage_collect,
    grid:current_world(world(4, _, _, _)),
    fails_with(grid:shoot((1,1)), _).

test(each_thread_has_a_game, setup(example)) :-
    thread_create(grid:shoot((0,0)), Thread),
    thread_join(Thread),
    grid:shoot((0,0)).

:- end_tests(grid_worlds).
