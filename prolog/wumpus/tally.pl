:- module(wumpus_tally,
          [ tally/4                     % +Source, +Player, +Options, -JSON
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module(check/requests, [agent_games/4]).
:- use_module(json_forms, [packed/2]).
:- use_module(needs).
:- use_module(odds, [pit_probability_option/2]).
:- use_module(run).

/** <module> One player on a batch of worlds, for Python to count up
*/

%!  tally(+Source, +Player, +Options, -JSON) is det.
%
%   Source is listed(Worlds) or seeded(Size, FirstSeed, LastSeed,
%   DrawOptions). Player is strategy(Name) or agent(Path). For each world,
%   JSON has the first letter of the outcome and the number of queries;
%   and it counts the games that an agent ended with an error.

tally(Source, Player, Options, _{outcomes: Outcomes, queries: Queries, errors: Errors,
                                  seconds: Seconds}) :-
    source_worlds(Source, Worlds),
    get_time(Start),
    results(Player, Worlds, Options, Results, Errors),
    get_time(End),
    Seconds is End - Start,
    pairs_keys_values(Results, Endings, Counts),
    maplist(initial, Endings, Letters),
    string_chars(Outcomes, Letters),
    packed(Counts, Queries).

source_worlds(listed(Worlds), Worlds).
source_worlds(seeded(Size, First, Last, Options), Worlds) :-
    findall(World,
            ( between(First, Last, Seed),
              random_world(Size, World, [seed(Seed)|Options])
            ),
            Worlds).

results(strategy(Name), Worlds, Options, Results, 0) :-
    findall(Outcome-Queries,
            ( member(World, Worlds),
              world_outcome(World, [strategy(Name)|Options], Outcome, effort(Queries, _))
            ),
            Results).
results(agent(Path), Worlds, Options, Results, Errors) :-
    pit_probability_option(Options, _),
    agent_games(Path, Worlds, [on_timeout(refuse)|Options], Games),
    aggregate_all(count, (member(game(_, _, Trouble, _), Games), Trouble \== null), Errors),
    findall(Outcome-Queries,
            ( member(game(Turns, Outcome, _, _), Games),
              aggregate_all(count, member(query(_)-_, Turns), Queries)
            ),
            Results).

initial(found(_), f).
initial(stuck, s).
initial(died, d).
