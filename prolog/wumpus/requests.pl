:- module(wumpus_requests,
          [ answer/2                    % +Request, -JSON
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(exact).
:- use_module(json_forms).
:- use_module(map_text).
:- use_module(moments).
:- use_module(needs).
:- use_module(odds, [pit_probability_option/2]).
:- use_module(own_grid).
:- use_module(reasons, [cited_cells/2]).
:- use_module(replay).
:- use_module(run).
:- use_module(search).
:- use_module(tally).
:- use_module(why).
:- use_module(wording).
:- use_module(world_file).

/** <module> What Python can ask about worlds and runs

Nothing is kept between requests. Play is deterministic, so a request
names a run by its world and its player, strategy(Name) or moves(Moves),
and the run is played again.
*/

%!  answer(+Request, -JSON) is semidet.
%
%   Fails for an unknown Request.

answer(check_world(World), null) :-
    must_be_world(World).
answer(parse_world(Text), JSON) :-
    parse_world(Text, World),
    world_json(World, JSON).
answer(world_text(World), Text) :-
    world_text(World, Text).
answer(world_needs(World), Need) :-
    world_needs(World, Need).
answer(random_world(Size, Options), JSON) :-
    random_world(Size, World, Options),
    world_json(World, JSON).
answer(play(World, Player, Options), JSON) :-
    play(Player, World, Options, Outcome, Turns),
    play_json(Outcome, Turns, JSON).
answer(transcript(World, Player, Options), Text) :-
    arg(1, World, Size),
    (   Player = moves(Moves)
    ->  Play = replay_moves(Moves, _)
    ;   Play = search_grid(Size, [Player|Options], _)
    ),
    with_output_to(string(Text), in_world(World, Play, [debug(true)])).
answer(reasons(World, Player, Options), JSON) :-
    (   Player = moves(Moves)
    ->  run_moves(World, Moves, run(_, _, Steps), Options)
    ;   run_world(World, run(_, _, Steps), [Player|Options])
    ),
    maplist(step_reason_json, Steps, JSON).
answer(verdict(World), _{kind: Kind, text: Text}) :-
    stuck_verdict(World, Verdict),
    functor(Verdict, Kind, _),
    sentence(stuck(Verdict), Text).
answer(why(World, Moves, Cell, Options), _{text: Text, cells: Cells, counter_world: Counter}) :-
    bare_run(World, Moves, Run),
    cell_account(Run, Cell, Options, Safety, Text),
    (   Safety = unsafe(Grounds, CounterWorld)
    ->  world_json(CounterWorld, Counter)
    ;   Grounds = Safety,
        Counter = null
    ),
    cited_cells(Grounds, Cited),
    maplist(cell_json, Cited, Cells).
answer(odds(World, Moves, Options), _{pit: Pit, wumpus: Wumpus, estimated: Estimated}) :-
    bare_run(World, Moves, Run),
    board_odds(Run, Pairs, Options),
    findall(Chance, member(_-odds(Chance, _, _), Pairs), Pits),
    findall(Chance, member(_-odds(_, Chance, _), Pairs), Wumpuses),
    findall([Row, Column], member((Row,Column)-odds(_, _, estimate), Pairs), Estimated),
    packed(Pits, Pit),
    packed(Wumpuses, Wumpus).
answer(hint(World, Moves, Options), JSON) :-
    bare_run(World, Moves, Run),
    (   hint(Run, Move, Reason, Options)
    ->  Move =.. [Action, Cell],
        cell_json(Cell, CellJSON),
        reason_json(Move, Reason, ReasonJSON),
        JSON = _{action: Action, cell: CellJSON, reason: ReasonJSON}
    ;   JSON = null
    ).
answer(moment(World, Moves, Options), JSON) :-
    bare_run(World, Moves, Run),
    moment(Run, Moment, Options),
    moment_json(Moment, JSON).
answer(moment_changes(World, Moves, Options), JSON) :-
    bare_run(World, Moves, Run),
    moment_changes(Run, Moments, Options),
    maplist(moment_json, Moments, JSON).
answer(tally(Source, Player, Options), JSON) :-
    tally(Source, Player, Options, JSON).
answer(exact_rates(Size, Options), _{win: Win, death: Death, queries: Queries, worlds: Count}) :-
    exact_rates(Size, rates(Win, Death, Queries, Count), Options).

play(strategy(Name), World, Options, Outcome, Text) :-
    arg(1, World, Size),
    Play = search_grid(Size, [strategy(Name)|Options], Outcome, note_turn, none, _),
    with_output_to(string(Text), in_world(World, Play, [])).
play(moves(Moves), World, Options, Outcome, Text) :-
    pit_probability_option(Options, _),
    replay(World, Moves, Turns),
    turns_outcome(Turns, Outcome),
    turns_json(Turns, Text).

note_turn(Turn, _, State, State) :-
    write_turn(Turn).

step_reason_json(step(Move, _, Reason), JSON) :-
    reason_json(Move, Reason, JSON).

%   A run without its reasons, which questions about it do not need.

bare_run(World, Moves, run(Size, _, Steps)) :-
    arg(1, World, Size),
    replay(World, Moves, Turns),
    findall(step(Move, Result, _), member(Move-Result, Turns), Steps).
