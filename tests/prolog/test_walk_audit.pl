:- module(test_walk_audit, []).
:- use_module('../../prolog/wumpus_walk').
:- use_module('../../prolog/wumpus/walk/robot').
:- use_module('../../prolog/wumpus/walk/smaller').

/** <module> The audit of a walk
*/

cave(open,        cave(size(4,4), (4,4), (2,1), [])).
cave(loop,        cave(size(4,4), (4,4), (1,2), [])).
cave(pit_ahead,   cave(size(4,4), (4,4), (1,2), [(3,1)])).
cave(pit_above,   cave(size(4,4), (4,4), (1,2), [(2,2)])).
cave(pit_late,    cave(size(4,4), (4,4), (4,3), [(3,1)])).
cave(gold_by_pit, cave(size(4,4), (4,4), (2,1), [(3,1)])).
cave(breezy,      cave(size(4,4), (4,4), (3,3), [(2,1)])).
cave(smelly,      cave(size(4,4), (2,1), (1,2), [])).
cave(corridor,    cave(size(3,1), (3,1), (3,1), [])).

faults(Name, Letters, Options, Found) :-
    cave(Name, Cave),
    atom_chars(Letters, Chars),
    maplist([Char, Action]>>once(action(Action, Char)), Chars, Actions),
    walk_faults(Cave, Faults, [actions(Actions)|Options]),
    findall(Kind-Step-Cost, member(fault(Kind, Step, Cost, _, _), Faults), Found).

%   case(Cave, Actions, Options, Kind-Step-Cost of each fault)

case(open,        'FGLLFC',        [], []).
case(open,        'FLLFC',         [], ['missed-gold'-1-999]).
case(open,        'FFLLFGFC',      [], []).
case(open,        'C',             [], ['left-early'-0-995]).
case(open,        'C',             [gold_reward(20)], []).
case(open,        'C',             [max_actions(6)], []).
case(open,        'FGSLLFC',       [], ['wasted-shot'-2-11]).
case(open,        'FGSLLFC',       [kill_reward(500)], []).
case(open,        'RSLFGLLFC',     [], ['wasted-shot'-1-11]).
case(open,        'SFGLLFC',       [], []).
case(open,        'FGLLLLLLLLLL',  [max_actions(12)], [lost-2-1006]).
case(open,        'FGFFLFFLFF',    [max_actions(10)], [lost-4-1000]).
case(open,        'FGLLLLLLLLLLFC', [], [detour-2-8]).
case(open,        'FGLLLLLLLLLLFC', [action_cost(3)], [detour-2-24]).
case(loop,        'FFLFLFFGLLFFRFRFFC', [], [detour-8-7]).
case(pit_ahead,   'FF',            [], [gamble-1-1991]).
case(pit_ahead,   'FF',            [death_cost(0)], []).
case(pit_above,   'FF',            [], [gamble-1-12]).
case(gold_by_pit, 'FGF',           [], [gamble-2-1997]).
case(pit_late,    'FLLFRFRFRFLF',  [max_actions(20)], [deadly-11-997]).
case(breezy,      'C',             [], []).
case(breezy,      'F',             [], ['bad-odds'-0-1000]).
case(breezy,      'F',             [death_cost(100)], []).
case(breezy,      'F',             [tries(10)], []).
case(smelly,      'C',             [], ['unused-arrow'-0-973]).
case(smelly,      'C',             [shot_cost(900)], []).
case(smelly,      'F',             [], ['unused-arrow'-0-1973]).
case(corridor,    'FF',            [], [deadly-1-1983]).
case(corridor,    'FF',            [rules(holder)], [gamble-1-1977]).

:- begin_tests(walk_audit).

test(case, [forall(case(Name, Letters, Options, Expected)), Found == Expected]) :-
    faults(Name, Letters, Options, Found).

test(our_strategies_pass,
     [ forall(( member(Strategy, [complete, bold]),
                member(Rules, [ [rules(textbook)], [rules(uci)], [rules(holder), kill_reward(500)],
                                [rules(uci), min_score(-30)]
                              ])
              )),
       Faults == []
     ]) :-
    findall(Seed-Fault,
            ( between(60, 90, Seed),
              random_cave(Cave, [seed(Seed)|Rules]),
              walk_faults(Cave, [Fault|_], [strategy(Strategy)|Rules])
            ),
            Faults).

test(an_agent_that_fails_does_not_pass, Found == [failure-1]) :-
    cave(open, Cave),
    walk_faults(Cave, Faults, [agent([_, left, start, turned]>>true, start)]),
    findall(Kind-Step, member(fault(Kind, Step, _, _, _), Faults), Found).

test(printed, Text == "deadly, at step 2, cost 1983: It walked into (3,1) and died.") :-
    cave(corridor, Cave),
    with_output_to(string(All), \+ walk_audit(Cave, [actions([forward, forward])])),
    sub_string(All, 0, 60, _, Text).

test(smaller_caves_are_fair,
     Found == [ cave(size(4,5), (4,5), (2,2), [(3,3)]),
                cave(size(6,5), (6,5), (2,2), [(3,3), (5,1)]),
                cave(size(6,5), (6,5), (2,2), [(2,5), (5,1)]),
                cave(size(6,5), (6,5), (2,2), [(2,5), (3,3)])
              ]) :-
    World = walk([rules(uci)], cave(size(6,5), (6,5), (2,2), [(2,5), (3,3), (5,1)])),
    findall(Cave, smaller_cave(World, [size(4,5), size(6,5), size(4,7)], Cave), Found).

:- end_tests(walk_audit).
