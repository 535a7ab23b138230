:- module(wumpus_requests,
          [ answer/3,                   % +Request, +Game, -JSON
            tally_json/4,               % +Game, +Source, :Play, -JSON
            moves_knowledge/5           % +Game, +World, +Moves, -Turns, -Knowledge
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module('../play/turns').
:- use_module('../reason/knowledge', [learn/3]).
:- use_module(json_forms).
:- autoload('../explain/account', [cell_account/5, every_cells_odds/3]).
:- autoload('../explain/moments', [moment/3, moment_changes/4]).

/** <module> What Python can ask about any game

Nothing is kept between requests. A request names a run by its world and
its moves, and they are played again.
*/

%!  answer(+Request, +Game, -JSON) is semidet.
%
%   Fails for an unknown Request.

answer(why(World, Moves, Cell, Options), Game, _{text: Text, cells: Cells, counter_cave: Counter}) :-
    moves_knowledge(Game, World, Moves, _, K),
    Game:game_prior(Options, Prior),
    cell_account(K, Prior, Cell, Safety, Text),
    (   Safety = unsafe(Grounds, Found)
    ->  Game:counter_cave(K, Found, Cave),
        cave_json(Cave, Counter)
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
    maplist(Game:turn_facts, Turns, Taught),
    death_facts(Game, World, Turns, Seen),
    (   append(Earlier, [[]], Taught)   % a fatal turn itself teaches nothing
    ->  append(Earlier, [Seen], FactLists)
    ;   FactLists = Taught
    ),
    Game:opening(World, K),
    Game:game_prior(Options, Prior),
    moment_changes(FactLists, K, Prior, Moments),
    maplist(moment_json, Moments, JSON).
answer(tally(Source, Strategy, Options), Game, JSON) :-
    Game:game_prior(Options, _),
    tally_json(Game, Source, strategy_result(Game, [Strategy|Options]), JSON).

strategy_result(Game, Options, World, result(End, Count, false)) :-
    Game:strategy_play(World, Options, Game:count_turn, 0, Count, End).

%!  tally_json(+Game, +Source, :Play, -JSON) is det.
%
%   Play each world of Source with call(Play, World, result(End, Count, Erred)).
%   Count is the game's over the turns, and Erred whether the player raised
%   an error or answered wrongly.

:- meta_predicate tally_json(+, +, 2, -).

tally_json(Game, Source, Play,
           _{outcomes: Outcomes, counts: Counts, errors: Errors, seconds: Seconds}) :-
    findall(World, source_world(Source, Game, World), Worlds),
    get_time(Start),
    findall(result(Name, Count, Erred),
            ( member(World, Worlds),
              call(Play, World, result(End, Count, Erred)),
              Game:end_outcome(End, Outcome),
              functor(Outcome, Name, _)
            ),
            Results),
    get_time(Finish),
    Seconds is Finish - Start,
    findall(Name, member(result(Name, _, _), Results), Names),
    findall(Count, member(result(_, Count, _), Results), Numbers),
    aggregate_all(count, member(result(_, _, true), Results), Errors),
    packed(Names, Outcomes),
    packed(Numbers, Counts).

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
    ),
    death_facts(Game, World, Turns, Facts),
    learn(Facts, K, _).

source_world(listed(Worlds), _, World) :-
    member(World, Worlds).
source_world(seeded(Size, First, Last, Options), Game, World) :-
    between(First, Last, Seed),
    Game:random_world(Size, World, [seed(Seed)|Options]).
