:- module(test_audit, []).
:- use_module('../../prolog/wumpus').
:- use_module('../../prolog/wumpus_check').
:- use_module('../../prolog/wumpus/check/audit').
:- use_module('../../prolog/wumpus/check/fault_wording', [hint_text/2]).
:- use_module('../../prolog/wumpus/check/suite').
:- use_module('../../prolog/wumpus/exercise/game').
:- use_module(fixtures).

% Only Linux confines an agent, and any warning would fail the suite.
:- multifile user:message_hook/3.
user:message_hook(format("Confinement: ~s", _), warning, _).

%   . . .     Stench on both sides of the start: the neighbour rule has the
%   . W .     targets (0,2), (1,1) and (2,0), complete reasoning only (1,1).
%   G . P
kinds(Moves, Ending, Kinds) :-
    audit_moves(world(3, (1,1), (2,0), [(2,2)]), Moves, Ending, Faults),
    findall(Kind-Step, member(misstep(Kind, _, Step), Faults), Kinds).

strategy_faults(Strategy, Kinds) :-
    suite(0, Suite),
    findall(Kind,
            ( member(_-World, Suite),
              strategy_play(World, [strategy(Strategy)], [Turn, [Turn|More], More]>>true, Turns, [], End),
              audit(World, Turns, End, true, Faults, _),
              member(fault(Kind, _, _, _), Faults)
            ),
            Found),
    sort(Found, Kinds).

:- begin_tests(audit).

test(verdict, [forall(member(Later-Ending-Expected,
        [ [query((2,0))]-answer((2,0))-[],
          [query((0,0)), query((0,1)), query((2,0)), query((0,2))]-answer((2,0))-[],
          [shoot((0,2)), query((0,2)), query((1,2))]-failed-[],
          [shoot((0,2)), query((0,2))]-failed-['gave-up'-4],
          [shoot((1,1)), query((1,1)), query((2,0))]-answer((2,0))-[],
          [shoot((2,0)), query((2,0))]-answer((2,0))-['wrong-target'-2],
          [shoot((0,0))]-failed-['wrong-target'-2],
          []-failed-['gave-up'-2],
          [shoot((0,2))]-failed-['gave-up'-3],
          [shoot((1,1)), query((1,1))]-failed-['gave-up'-4],
          [query((2,0))]-failed-['gave-up'-3],
          [shoot((0,2)), query((0,2)), query((1,2)), shoot((1,1))]-failed-['second-shot'-5],
          [query((1,1)), query((2,0))]-failed-[unsafe-2],
          [query((1,2)), query((2,0))]-answer((2,0))-[unsafe-2],
          []-answer((2,0))-['wrong-answer'-2],
          [query((2,0))]-answer((0,2))-['wrong-answer'-3],
          [query((3,0)), query((2,0))]-answer((2,0))-[error-2]
        ])), Kinds == Expected]) :-
    kinds([query((0,1)), query((1,0))|Later], Ending, Kinds).

test(malformed, [forall(member(Moves-Ending, [[]-stuck, [(0,1)]-failed, [qeury((0,1))]-failed])),
                 error(domain_error(_, _))]) :-
    kinds(Moves, Ending, _).

test(early_shot, Kinds == ['early-shot'-1, 'wrong-answer'-2]) :-
    kinds([query((0,1)), shoot((0,2))], answer(nothing), Kinds).

test(our_careful_strategies_pass, [forall(member(Strategy, [exercise, complete])), Kinds == []]) :-
    strategy_faults(Strategy, Kinds).

test(suite_has_every_need_at_each_size, [forall((member(Size, [3, 4, 5, 6, 8]),
        member(Need, [neighbours, arrow, reasoning, luck, impossible])))]) :-
    suite(0, Worlds),
    once(( member(_-World, Worlds), arg(1, World, Size), world_needs(World, Need) )).

test(bold_is_caught_gambling, Kinds == [unsafe]) :-
    strategy_faults(bold, All),
    exclude(==('wrong-target'), All, Kinds).

test(a_gamble_is_shown_in_the_smallest_world) :-
    beside_tests('../agents/faulty/unsafe.pl', File),
    agent_faults(File, Faults, []),
    memberchk(fault(unsafe, _, world(3, _, _, [_])), Faults).

test(hint, [forall(member(Evidence-Advice,
        [ repeating(gold((0,1)), timeout(3))-"with double brackets",
          repeating(query((0,1)), timeout(3))-"not remembered",
          wrong_answer(other("_"), (0,1))-"Printing the cell is not enough"
        ]))]) :-
    hint_text(Evidence, Hint),
    once(sub_string(Hint, _, _, _, Advice)).

test(from_the_prompt, Size == 3) :-
    beside_tests('../agents/faulty/second-shot', File),
    agent_faults(File, [fault('second-shot', _, world(Size, _, _, _))], []).

test(report_from_the_prompt) :-
    beside_tests('../agents/faulty/unsafe.pl', File),
    with_output_to(string(Text), \+ check_agent(File)),
    once(sub_string(Text, _, _, _, "To play it: grid:set_world(world(3, ")).

:- end_tests(audit).
