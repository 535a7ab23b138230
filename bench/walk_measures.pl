:- use_module('../prolog/wumpus_walk').
:- use_module('../prolog/wumpus/reason/memory').
:- use_module('../prolog/wumpus/walk/plays').

/** <module> The walking game's times, in CPU seconds of plain swipl

Each goal prints a JSON array. Every timing starts with nothing remembered.
*/

cold_seconds(Goal, Seconds) :-
    forget_all,
    garbage_collect,
    statistics(cputime, Start),
    \+ \+ Goal,
    statistics(cputime, End),
    Seconds is End - Start.

strategy_seconds(Count) :-
    findall(walk([rules(uci)], Cave),
            ( between(1, Count, Seed), random_cave(Cave, [rules(uci), seed(Seed)]) ),
            Worlds),
    findall(Seconds,
            ( member(Name, [complete, bold]),
              cold_seconds(forall(member(World, Worlds), strategy_tries(World, Name, _)), Seconds)
            ),
            Times),
    print(Times).

%   Few pits, and a prize and a limit that make the whole cave worth the walk.

step_seconds(Side, Count) :-
    Options = [pit_probability(0.01), gold_reward(10_000_000), max_actions(1_000_000)],
    findall(Seconds-Steps,
            ( between(1, Count, Seed),
              random_cave(Cave, [size(Side,Side), seed(Seed)|Options]),
              cold_seconds(( strategy_tries(walk(Options, Cave), complete, [Turns]),
                             length(Turns, Length),
                             nb_setval(steps, Length)
                           ), Seconds),
              nb_getval(steps, Steps)
            ),
            Pairs),
    pairs_keys_values(Pairs, Times, Lengths),
    sum_list(Times, Time),
    sum_list(Lengths, Total),
    print([Time, Total]).
