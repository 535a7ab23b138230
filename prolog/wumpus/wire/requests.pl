:- module(wumpus_requests,
          [ answer/3,                   % +Request, +Game, -JSON
            moves_knowledge/5           % +Game, +World, +Moves, -Turns, -Knowledge
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../check/grade').
:- use_module('../check/report').
:- use_module('../check/skills').
:- use_module('../check/trial').
:- use_module('../explain/account').
:- use_module('../explain/moments').
:- use_module('../play/player').
:- use_module('../play/tally').
:- use_module('../play/turns').
:- use_module(json_forms).

/** <module> What Python can ask about any game

Nothing is kept between requests. A request names a run by its world and
its moves, and they are played again.
*/

%!  answer(+Request, +Game, -JSON) is semidet.
%
%   Fails for an unknown Request.

answer(random_world(Size, Options), Game, JSON) :-
    Game:random_world(Size, World, Options),
    Game:world_json(World, JSON).
answer(play(World, Player, Options), Game, JSON) :-
    Game:game_prior(Options, _),
    with_player(Game, Player, Options, Seat,
                with_output_to(string(Text), seat_play(Seat, World, print_turn(Game), _, _, End))),
    play_json(Game, Text, End, [], JSON).
answer(audited_play(World, Player, Options), Game, JSON) :-
    with_player(Game, Player, Options, Seat,
                ( must_have_loaded(Seat),
                  trial(Seat, World, [], Trial),
                  findall(Fault, trial_fault(Trial, Fault), Faults),
                  diagnoses(Seat, Trial, Faults, Diagnoses)
                )),
    trial_json(Game, Trial, Diagnoses, JSON).
answer(why(World, Moves, Cell, Options), Game, _{text: Text, cells: Cells, counter_cave: Counter}) :-
    moves_knowledge(Game, World, Moves, _, K),
    Game:game_prior(Options, Prior),
    cell_account(K, Prior, Cell, Safety, Text),
    (   Safety = unsafe(Grounds, Cave)
    ->  cave_json(Cave, Counter)
    ;   Grounds-Counter = Safety-null
    ),
    cited_json(Grounds, Cells).
answer(odds(World, Moves, Options), Game, _{pit: Pit, wumpus: Wumpus, estimated: Estimated}) :-
    moves_knowledge(Game, World, Moves, _, K),
    Game:game_prior(Options, Prior),
    every_cells_odds(K, Prior, Pairs),
    findall(Chance, member(_-odds(Chance, _, _), Pairs), Pits),
    findall(Chance, member(_-odds(_, Chance, _), Pairs), Wumpuses),
    findall([Row, Column], member((Row,Column)-odds(_, _, estimate), Pairs), Estimated),
    packed(Pits, Pit),
    packed(Wumpuses, Wumpus).
answer(moment(World, Moves, Options), Game, JSON) :-
    moves_knowledge(Game, World, Moves, _, K),
    Game:game_prior(Options, Prior),
    moment(K, Prior, Moment),
    moment_json(Moment, JSON).
answer(moment_changes(World, Moves, Options), Game, JSON) :-
    Game:moves_play(World, Moves, unfinished, Turns, _),
    maplist(Game:turn_facts, Turns, FactLists),
    Game:opening(World, K),
    Game:game_prior(Options, Prior),
    moment_changes(FactLists, K, Prior, Moments),
    maplist(moment_json, Moments, JSON).
answer(tally(Source, Player, Options), Game,
       _{outcomes: Outcomes, counts: Counts, errors: Errors, seconds: Seconds}) :-
    Game:game_prior(Options, _),
    findall(World, source_world(Source, Game, World), Worlds),
    get_time(Start),
    tally(Game, Player, Worlds, Options, Results),
    get_time(End),
    Seconds is End - Start,
    findall(Name, (member(result(Outcome, _, _), Results), functor(Outcome, Name, _)), Names),
    findall(Count, member(result(_, Count, _), Results), Numbers),
    aggregate_all(count, member(result(_, _, true), Results), Errors),
    packed(Names, Outcomes),
    packed(Numbers, Counts).
answer(grade(Player, Options), Game,
       _{worlds: Count, played: Played, passed: Passed, faults: Faults, remarks: RemarkTexts,
         warnings: WarningTexts, skills: Skills}) :-
    grade(Game, Player, Suite, report(Trials, Cases, Remarks, Warnings), Options),
    length(Suite, Count),
    length(Trials, Played),
    aggregate_all(count, (member(Trial, Trials), \+ shows(_, Trial)), Passed),
    maplist(case_json(Game), Cases, Faults),
    maplist(remark_text(Game), Remarks, RemarkTexts),
    maplist(Game:evidence_text, Warnings, WarningTexts),
    skill_scores(Game, Trials, Cases, Scores),
    findall([Skill, Score], member(Skill-Score, Scores), Skills).

%!  moves_knowledge(+Game, +World, +Moves, -Turns, -Knowledge) is det.
%
%   Moves is a list, or first(Count, Strategy, Options) for the beginning of
%   a long play. Turns then has only the last of those.

moves_knowledge(Game, World, Moves, Turns, K) :-
    Game:opening(World, K),
    (   Moves = first(Count, Strategy, Options)
    ->  Game:strategy_begins(World, [Strategy|Options], Count, K, Last),
        Turns = [Last]
    ;   Game:moves_play(World, Moves, unfinished, Turns, _),
        learn_turns(Game, Turns, K)
    ).

source_world(listed(Worlds), _, World) :-
    member(World, Worlds).
source_world(seeded(Size, First, Last, Options), Game, World) :-
    between(First, Last, Seed),
    Game:random_world(Size, World, [seed(Seed)|Options]).

print_turn(Game, Turn, State, State) :-
    Game:write_turn(Turn).

trial_json(Game, trial(_, _, Turns, End, _, _), Diagnoses, JSON) :-
    with_output_to(string(Text), maplist(Game:write_turn, Turns)),
    play_json(Game, Text, End, Diagnoses, JSON).

play_json(Game, Turns, End, Diagnoses,
          _{turns: Turns, outcome: Name, gold: Gold, ending: Ending, error: Error, faults: JSON}) :-
    Game:end_outcome(End, Outcome),
    Outcome =.. [Name|Cells],
    (   Cells = [Cell]
    ->  cell_json(Cell, Gold)
    ;   Gold = null
    ),
    findall(Fault, member(diagnosis(Fault, _, _), Diagnoses), Faults),
    Game:play_ending(End, Faults, Ending),
    (   end_fault(Game, End, Kind, _),
        memberchk(diagnosis(fault(Kind, _, _, _), Evidence, _), Diagnoses)
    ->  Game:evidence_text(Evidence, Error)
    ;   Error = null
    ),
    maplist(diagnosis_json(Game), Diagnoses, JSON).

diagnosis_json(Game, diagnosis(fault(Kind, Step, _, _), Evidence, Place), JSON) :-
    Game:evidence_text(Evidence, Message),
    with_place(Place, _{kind: Kind, message: Message, step: Step}, JSON).

with_place(none, JSON, JSON).
with_place(place(Name, Line, Predicate, Source), Bare, JSON) :-
    atom_string(Name, File),
    (   Predicate == none
    ->  Indicator = null
    ;   format(string(Indicator), "~q", [Predicate])
    ),
    put_dict(_{file: File, line: Line, predicate: Indicator, source: Source}, Bare, JSON).

case_json(Game, case(Kind, Evidence, Place, Example), JSON) :-
    Game:evidence_text(Evidence, Message),
    Game:hint_text(Evidence, Hint),
    (   Game:evidence_world(Evidence, CounterWorld)
    ->  Game:world_json(CounterWorld, Counter)
    ;   Counter = null
    ),
    example_json(Example, Game, diagnosis(fault(Kind, _, _, _), Evidence, Place), ExampleJSON),
    with_place(Place,
               _{kind: Kind, message: Message, hint: Hint, counter_world: Counter,
                 example: ExampleJSON},
               JSON).

example_json(none, _, _, null).
example_json(example(Origin, Trial, Step, Knew, Output), Game, Own,
             _{found_in: Name, world: WorldJSON, play: Play, step: Step, knew: Text, goal: Goal,
               output: Output}) :-
    Game:origin_text(Origin, Name),
    trial_world(Trial, World),
    Game:world_json(World, WorldJSON),
    trial_manner(Trial, Manner),
    Game:world_goal(World, Manner, Goal),
    findall(Diagnosis,
            ( trial_fault(Trial, Fault),
              Fault = fault(_, _, Evidence, _),
              Diagnosis = diagnosis(Fault, _, _),
              ( Diagnosis = Own -> true ; Diagnosis = diagnosis(_, Evidence, none) )
            ),
            Diagnoses),
    trial_json(Game, Trial, Diagnoses, Play),
    Game:knew_text(Knew, Text).
