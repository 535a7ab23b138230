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
:- use_module(run).

/** <module> One player on a batch of worlds, for Python to count up
*/

%!  tally(+Source, +Player, +Options, -JSON) is det.
%
%   Source is listed(Worlds) or seeded(Size, FirstSeed, LastSeed,
%   DrawOptions). Player is strategy(Name) or agent(Path). For each world,
%   JSON has the first letter of the outcome and the number of queries.

tally(Source, Player, Options, _{outcomes: Outcomes, queries: Queries, seconds: Seconds}) :-
    source_worlds(Source, Worlds),
    get_time(Start),
    results(Player, Worlds, Options, Results),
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

results(strategy(Name), Worlds, Options, Results) :-
    findall(Outcome-Queries,
            ( member(World, Worlds),
              world_outcome(World, [strategy(Name)|Options], Outcome, effort(Queries, _))
            ),
            Results).
results(agent(Path), Worlds, Options, Results) :-
    agent_games(Path, Worlds, [on_timeout(refuse)|Options], Games),
    findall(Outcome-Queries,
            ( member(game(Turns, Outcome, _), Games),
              aggregate_all(count, member(query(_)-_, Turns), Queries)
            ),
            Results).

initial(found(_), f).
initial(stuck, s).
initial(died, d).
