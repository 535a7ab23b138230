:- module(test_audit, []).
:- use_module('../../prolog/wumpus').
:- use_module('../../prolog/wumpus_check').
:- use_module('../../prolog/wumpus/check/audit').
:- use_module('../../prolog/wumpus/check/recorder').
:- use_module('../../prolog/wumpus/check/shrink').
:- use_module('../../prolog/wumpus/check/suite').
:- use_module(mutants).

beside_tests(Relative, File) :-
    module_property(test_audit, file(Self)),
    absolute_file_name(Relative, File, [relative_to(Self)]).

%   . . .     Stench on both sides of the start: the neighbour rule has the
%   . W .     targets (0,2), (1,1) and (2,0), complete reasoning only (1,1).
%   G . P
kinds(Moves, Ending, Kinds) :-
    audit_moves(world(3, (1,1), (2,0), [(2,2)]), Moves, Ending, Faults),
    findall(Kind-Step, member(misstep(Kind, _, Step), Faults), Kinds).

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

test(our_careful_strategies_pass, [forall(member(Strategy, [exercise, complete])), Faulty == []]) :-
    suite(0, Worlds),
    findall(Name,
            ( member(Name-World, Worlds),
              run_world(World, run(_, Outcome, Steps), [strategy(Strategy)]),
              findall(Move, member(step(Move, _, _), Steps), Moves),
              ( Outcome = found(Gold) -> Ending = answer(Gold) ; Ending = failed ),
              \+ audit(World, Moves, Ending, [])
            ),
            Faulty).

test(suite_has_every_need_at_each_size, [forall((member(Size, [3, 4, 5, 6, 8]),
        member(Need, [neighbours, arrow, reasoning, luck, impossible])))]) :-
    suite(0, Worlds),
    once(( member(_-World, Worlds), arg(1, World, Size), world_needs(World, Need) )).

test(shrinks_as_far_as_it_goes, Size-Count == 3-1) :-
    random_world(8, World, [seed(1), pit_probability(0.1), needs(reasoning)]),
    shrink([Smaller]>>world_needs(Smaller, reasoning), World, world(Size, _, _, Pits)),
    length(Pits, Count).

test(from_the_prompt, Size == 3) :-
    beside_tests('../agents/faulty/second-shot', File),
    agent_faults(File, [fault('second-shot', _, world(Size, _, _, _))], []).

test(report_from_the_prompt) :-
    beside_tests('../agents/faulty/unsafe.pl', File),
    with_output_to(string(Text), \+ check_agent(File)),
    once(sub_string(Text, _, _, _, "To play it: grid:set_world(world(3, ")).

:- end_tests(audit).

:- dynamic told/1.

fault_free(Module, World) :-
    retractall(told(_)),
    arg(1, World, Size),
    Limit is 2000 + 40 * Size ** 4,
    call_with_inference_limit(play_recorded(Module, World, tell_of, tell_of), Limit, _),
    findall(Told, told(Told), Everything),
    append(Moves, [Ending], Everything),
    !,
    audit(World, Moves, Ending, []).

tell_of(Event) :-
    assertz(told(Event)).

passes(Clauses, Worlds) :-
    in_temporary_module(Module,
                        true,
                        catch(( forall(member(Clause, Clauses), assertz(Module:Clause)),
                                forall(member(World, Worlds), test_audit:fault_free(Module, World))
                              ), error(_, _), fail)).

other_world(World) :-
    member(Size-P-Count, [2-0.2-10, 3-0.2-100, 4-0.1-150, 5-0.1-100, 7-0.05-20]),
    between(1, Count, Number),
    Seed is 1_000_000 + Number,
    random_world(Size, World, [seed(Seed), pit_probability(P)]).

:- begin_tests(mutation).

%   A mutant that passes the suite must be right: it passes on other worlds too.
test(the_suite_lets_no_wrong_mutant_through, Escaped == []) :-
    beside_tests('../../src/annita/check/_dodona/solution.pl', File),
    read_file_to_terms(File, [(:- _)|Clauses], []),
    suite(0, Named),
    pairs_values(Named, Suite),
    passes(Clauses, Suite),
    findall(Mutant, mutant(Clauses, Mutant), Mutants),
    include([Mutant]>>passes(Mutant, Suite), Mutants, Survivors),
    length(Mutants, Made),
    length(Survivors, Survived),
    format("~N% ~d mutants, of which ~d pass the suite~n", [Made, Survived]),
    assertion(Made > 500),
    findall(World, other_world(World), Others),
    findall(Changed,
            ( member(Survivor, Survivors),
              \+ passes(Survivor, Others),
              exclude([Clause]>>(member(Old, Clauses), Old =@= Clause), Survivor, Changed)
            ),
            Escaped).

%   Misreadings of the method that no single small change makes.
misreading(one_witness_for_both, safe(N, K, C),
           ( target(N, K, C), C = (R,L),
             ( memberchk(wumpus(_), K)
             ; member(no_breeze((A,B)), K), abs(A-R) + abs(B-L) =:= 1, memberchk(no_stench((A,B)), K)
             ) )).
misreading(dead_wumpus_ignored, safe(N, K, C), ( target(N, K, C), lacks(no_stench, K, C) )).
misreading(never_back_up, safe(N, K, (R,C)),
           ( K = [Last|_], arg(1, Last, (Row,_)), safe(N, K, (R,C)), R >= Row )).
misreading(column_first, target(N, K, (R,C)), setof(B-A, target(N, K, (A,B)), [C-R|_])).
misreading(target_without_breeze_nearby, target(N, K, C), ( target(N, K, C), \+ lacks(breeze, K, C) )).
misreading(board_of_at_most_eight, safe(N, K, C), ( M is min(N, 8), safe(M, K, C) )).
misreading(sorted_as_text, target(N, K, C),
           setof(T-D, ( target(N, K, D), term_to_atom(D, T) ), [_-C|_])).
misreading(no_shot_after_a_breeze, target(N, K, C), ( \+ memberchk(breeze(_), K), target(N, K, C) )).

test(the_suite_catches_misreadings, Escaped == []) :-
    beside_tests('../agents/method.pl', File),
    read_file_to_terms(File, Terms, []),
    exclude(subsumes_term((:- _)), Terms, Clauses),
    suite(0, Named),
    pairs_values(Named, Suite),
    passes([instead(none, none)|Clauses], Suite),
    findall(Name,
            ( misreading(Name, Part, Instead),
              passes([instead(Part, Instead)|Clauses], Suite)
            ),
            Escaped).

:- end_tests(mutation).
