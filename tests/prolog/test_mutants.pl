:- module(test_mutants, []).
:- use_module('../../prolog/wumpus/check/audit').
:- use_module('../../prolog/wumpus/check/suite').
:- use_module('../../prolog/wumpus/exercise/game').
:- use_module('../../prolog/wumpus/exercise/recorder').
:- use_module(fixtures).
:- use_module(mutants).

:- dynamic told/1.

%   Verdict is `passes`, or the kind of the first fault that the audit names. Anything else that
%   goes wrong here is an error of the test, never a catch.
verdict(Clauses, Worlds, Verdict) :-
    in_temporary_module(Module,
                        forall(member(Clause, Clauses), assertz(Module:Clause)),
                        test_mutants:first_fault(Module, Worlds, Verdict)).

first_fault(Module, Worlds, Verdict) :-
    (   member(World, Worlds),
        $(faults(Module, World, Faults)),
        Faults = [fault(Kind, _, _, _)|_]
    ->  Verdict = Kind
    ;   Verdict = passes
    ).

faults(Module, World, Faults) :-
    retractall(told(_)),
    World = world(Size, _, _, _),
    Limit is 2000 + 40 * Size ** 4,
    once(call_with_inference_limit(play_recorded(Module, World, _, tell(move), tell(stop)), Limit, Result)),
    findall(Move, told(move(Move)), Moves),
    (   told(stop(Told))
    ->  Stop = Told
    ;   Result == inference_limit_exceeded,
        Stop = timeout(0)
    ),
    play_faults(World, Moves, Stop, Faults).

%   Many mutants play a world alike.
:- table play_faults/4.

play_faults(World, Moves, Stop, Faults) :-
    moves_play(World, Moves, Stop, Turns, End),
    audit(World, Turns, End, true, Faults, _).

tell(Name, Value) :-
    Event =.. [Name, Value],
    assertz(told(Event)).

suite_worlds(Worlds) :-
    suite(0, Named),
    pairs_values(Named, Worlds).

program(Relative, Clauses) :-
    beside_tests(Relative, File),
    read_file_to_terms(File, Terms, []),
    exclude(subsumes_term((:- _)), Terms, Clauses).

other_world(World) :-
    member(Size-P-Count, [2-0.2-10, 3-0.2-100, 4-0.1-150, 5-0.1-100, 7-0.05-20]),
    between(1, Count, Number),
    Seed is 1_000_000 + Number,
    random_world(Size, World, [seed(Seed), pit_probability(P)]).

:- begin_tests(mutation).

%   A mutant that passes the suite must be right: it passes on other worlds too.
test(the_suite_lets_no_wrong_mutant_through, Escaped == []) :-
    program('../../prolog/examples/solution.pl', Clauses),
    suite_worlds(Suite),
    verdict(Clauses, Suite, passes),
    findall(Mutant, mutant(Clauses, Mutant), Mutants),
    maplist([Mutant, Verdict-Mutant]>>verdict(Mutant, Suite, Verdict), Mutants, Judged),
    findall(Survivor, member(passes-Survivor, Judged), Survivors),
    pairs_keys(Judged, Verdicts),
    msort(Verdicts, Sorted),
    clumped(Sorted, Counts),
    length(Mutants, Made),
    format("~N% ~d mutants: ~w~n", [Made, Counts]),
    assertion(Made > 500),
    findall(World, other_world(World), Others),
    findall(Changed,
            ( member(Survivor, Survivors),
              \+ verdict(Survivor, Others, passes),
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
misreading(first_found, target(N, K, C),
           ( reverse(K, Old), member(no_breeze(From), Old), beside_in(Order, From, C), target(N, K, C) )) :-
    permutation([-1-0, 0-1, 1-0, 0-(-1)], Order), Order = [_, _, _, 0-(-1)].
misreading(last_found, target(N, K, C),
           ( member(no_breeze(From), K), beside_in(Order, From, C), target(N, K, C) )) :-
    permutation([-1-0, 0-1, 1-0, 0-(-1)], Order), Order = [_, _, _, 0-(-1)].
misreading(no_shot_after_a_breeze, target(N, K, C), ( \+ memberchk(breeze(_), K), target(N, K, C) )).

test(the_suite_catches_misreadings, Escaped == []) :-
    program('../agents/faulty/shared/method.pl', Clauses),
    findall(World, ( suite(0, Worlds), member(named(_)-World, Worlds) ), Suite),      % in every seed's
    verdict([instead(none, none)|Clauses], Suite, passes),
    Beside = (beside_in(Steps, (R,C), (A,B)) :- member(Down-Right, Steps), A is R + Down, B is C + Right),
    findall(Name,
            ( misreading(Name, Part, Instead),
              verdict([instead(Part, Instead), Beside|Clauses], Suite, Verdict),
              memberchk(Verdict, [passes, error])
            ),
            Escaped).

:- end_tests(mutation).
