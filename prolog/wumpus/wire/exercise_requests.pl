:- module(wumpus_exercise_requests,
          [ game_answer/2,              % +Request, -JSON
            play_json/3,                % +Turns, +End, -JSON
            world_json/2,               % +World, -JSON
            write_turn/1                % +Turn
          ]).
:- reexport('../exercise/game').
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module('../cave/cave', [rectangle/3]).
:- use_module('../exercise/needs', [stuck_verdict/2, world_needs/2]).
:- use_module('../exercise/world').
:- use_module(json_forms).
:- use_module(requests, [moves_knowledge/5]).
:- autoload('../exercise/exact', [exact_rates/3, must_be_exact_size/1]).
:- autoload('../exercise/move_wording', [move_sentence/3, verdict_sentence/2]).
:- autoload('../exercise/recorder', [most_told/2]).
:- autoload('../exercise/run', [knowledge_hint/5, run_moves/4, run_world/3]).
:- autoload('../exercise/world_file', [input_world/3]).
:- autoload('../explain/account', [must_fit_odds/1]).
:- set_prolog_flag(optimise, true).

/** <module> The exercise as Python sees it

This module is the game, with its JSON forms and its own requests added.
What a plain search does not need is autoloaded, so that it starts sooner.
*/

%!  game_answer(+Request, -JSON) is semidet.
%
%   Fails for a Request that is not the exercise's own.

game_answer(check_world(World), null) :-
    must_be_world(World).
game_answer(check_board(Size, Options), null) :-
    ( memberchk(exact, Options) -> must_be_exact_size(Size) ; must_be_size(Size) ),
    game_prior(Options, _).
game_answer(read_world(Input, Options), JSON) :-
    input_world(Input, Options, World),
    world_json(World, JSON).
game_answer(random_world(Size, Options), JSON) :-
    random_world(Size, World, Options),
    world_json(World, JSON).
game_answer(world_text(World), Text) :-
    world_text(World, Text).
game_answer(world_needs(World), Need) :-
    world_needs(World, Need).
game_answer(play(World, Player, Options), JSON) :-
    game_prior(Options, _),
    with_output_to(string(Turns), write_play(Player, World, Options, End)),
    play_json(Turns, End, JSON).
game_answer(most_told, [Repeats, Shots]) :-
    most_told(Repeats, Shots).
game_answer(check_cells(Size, Cells), null) :-
    maplist(must_be_cell(Size), Cells).
game_answer(check_odds(Size), null) :-
    rectangle(Size, Size, Board),
    must_fit_odds(Board).
game_answer(count_steps(World, Player, Options, Enough), Count) :-
    catch(strategy_play(World, [Player|Options], count_until(Enough), 0, Count, _),
          enough_steps,
          Count = Enough).
game_answer(reasons(World, Player, Options), JSON) :-
    (   Player = moves(Moves)
    ->  run_moves(World, Moves, run(_, _, Steps), Options)
    ;   run_world(World, run(_, _, Steps), [Player|Options])
    ),
    maplist(step_reason_json, Steps, JSON).
game_answer(verdict(World), _{kind: Kind, text: Text}) :-
    stuck_verdict(World, Verdict),
    functor(Verdict, Kind, _),
    verdict_sentence(Verdict, Text).
game_answer(hint(World, Moves, Options), JSON) :-
    moves_knowledge(wumpus_exercise, World, Moves, Turns, K),
    (   knowledge_hint(K, Turns, Move, Reason, Options)
    ->  Move =.. [Action, Cell],
        cell_json(Cell, CellJSON),
        step_reason_json(step(Move, _, Reason), ReasonJSON),
        JSON = _{action: Action, cell: CellJSON, reason: ReasonJSON}
    ;   JSON = null
    ).
game_answer(exact_rates(Size, Options),
            _{win: Win, death: Death, queries: Queries, worlds: Count}) :-
    exact_rates(Size, rates(Win, Death, Queries, Count), Options).

%   The list of turns for the largest board would not fit the stacks.

write_play(strategy(Name), World, Options, End) :-
    strategy_play(World, [strategy(Name)|Options], write_each, _, _, End).
write_play(moves(Moves), World, _, End) :-
    moves_play(World, Moves, unfinished, Turns, End),
    maplist(write_turn, Turns).

write_each(Turn, State, State) :-
    write_turn(Turn).

count_until(Enough, _, Count0, Count) :-
    Count is Count0 + 1,
    ( Count < Enough -> true ; throw(enough_steps) ).

step_reason_json(step(Move, _, Reason), JSON) :-
    move_sentence(Move, Reason, Text),
    reason_json(Reason, Text, Reason, JSON).

%!  play_json(+Turns, +End, -JSON) is det.
%
%   Turns is the text of write_turn/1. JSON is for a play without faults.

play_json(Turns, End,
          _{turns: Turns, outcome: Name, gold: Gold, ending: Ending, error: null, faults: []}) :-
    end_outcome(End, Outcome),
    functor(Outcome, Name, _),
    ( Outcome = found(Cell) -> cell_json(Cell, Gold) ; Gold = null ),
    ( Name-End = stuck-end(_, unfinished) -> Ending = unfinished ; Ending = Name ).

%!  world_json(+World, -JSON) is det.

world_json(World, JSON) :-
    world_cave(World, Cave),
    cave_json(Cave, JSON).

%!  write_turn(+Turn) is det.
%
%   A turn is three numbers: flags, row and column. The flags are 1, 2, 4
%   and 8 for breeze, stench, glitter and the dead wumpus, 16 for a shot,
%   and 32 for a move that failed.

write_turn(Move-Result) :-
    move_flags(Move, Flags0, (Row,Column)),
    (   atom(Result)
    ->  Flags is Flags0 + 32
    ;   reading_flags(Result, Flags0, Flags)
    ),
    format("~d ~d ~d ", [Flags, Row, Column]).

move_flags(query(Cell), 0, Cell).
move_flags(shoot(Cell), 16, Cell).

reading_flags([], Flags, Flags).
reading_flags([Reading|Readings], Flags0, Flags) :-
    (   reading_flag(Reading, Flag)
    ->  Flags1 is Flags0 + Flag
    ;   Flags1 = Flags0
    ),
    reading_flags(Readings, Flags1, Flags).

reading_flag(breeze(_), 1).
reading_flag(stench(_), 2).
reading_flag(glitter(_), 4).
reading_flag(wumpus(_), 8).
