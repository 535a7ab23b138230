:- module(wumpus_repair_host, []).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [foldl/4, include/3]).
:- use_module(library(lists), [member/2, nth1/3, selectchk/3]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module(library(solution_sequences), [distinct/2, limit/2]).
:- use_module(library(terms), [term_size/2]).
:- use_module('../../exercise/plays').
:- use_module('../../host/isolation', [with_watchdog/2]).
:- use_module('../../host/worker').
:- use_module('../../text/text_file').
:- use_module('../audit').
:- use_module(candidate).
:- use_module(edits).
:- use_module(parts).
:- use_module(program).

/** <module> The confined process that searches for a repair

It tries every single edit on the *gate*, the first test that the program
fails, and on the other tests only if that one passes. If none is right, it
goes on from the edits that brought the program furthest. Work is counted in
inferences, so a busy machine finds the same.
*/

:- public serve/0, load/2, search/2.
:- dynamic main_text/1, tests/1, latest_first/1, promising/3, job/3.

most_edits(3).
most_for_a_tier(35_000_000).

%   How many edits are scored, and how many of those are taken further.

most_scored(300).
most_followed(16).

serve :-
    serve(load, search).

load(File, loaded([])) :-
    file_text(File, Text),
    assertz(main_text(Text)),
    set_up_candidates(File, read_program(Text, prepare_for, _)).

%   It tells progress(Percent) now and then. At the end it tells `none`, or
%   claim(Edits, Text, Spent) for a text that is not among Refuted.

search(Tests, [job(Strict, Earlier, Budget, Refuted)]) :-
    main_text(Text),
    assertz(tests(Tests)),
    assertz(latest_first(Tests)),
    assertz(job(Strict, Budget, Refuted)),
    statistics(inferences, Start),      % what starting up has cost depends on the system
    flag(wumpus_surcharge, _, Earlier - Start),
    catch(with_watchdog(tell_progress, level(1, [Text])), End, true),
    (   subsumes_term(claim(_, _, _), End)
    ->  tell_note(End)
    ;   tell_note(none)                 % also after an error: an odd program keeps its report
    ),
    finish(unfinished).

tell_progress :-
    job(_, Budget, _),
    spent(Spent),
    Percent is 100 * Spent // Budget,
    flag(wumpus_percent, Before, Percent),
    Percent > Before,
    tell_note(progress(Percent)),
    fail.

spent(Spent) :-
    thread_statistics(main, inferences, Inferences),
    get_flag(wumpus_surcharge, Surcharge),
    Spent is Inferences + Surcharge.

%   For work that takes time and counts few inferences: loading, or filling the stack.

charge(Inferences) :-
    flag(wumpus_surcharge, Before, Before + Inferences),
    job(_, Budget, _),
    spent(Spent),
    ( Spent > Budget -> throw(budget_spent) ; true ).

%   A later text gets its cheap tiers before an earlier one gets its costly ones.

level(Edits, Texts) :-
    findall(Turn-(Text-Tier),
            ( nth1(Rank, Texts, Text), nth1(Tier, [1, 2, 7, 14], Weight), Turn is Rank * Weight ),
            Turns),
    keysort(Turns, Ordered),
    forall(member(_-(Text-Tier), Ordered),
           ignore(catch(try_tier(Edits, Text, Tier), error(_, _), true))),
    (   most_edits(Most),
        Edits < Most
    ->  furthest(Next),
        More is Edits + 1,
        level(More, Next)
    ;   true
    ).

try_tier(Edits, Text, Tier) :-
    read_program(Text, Program),
    take_apart(Program),
    edited_terms(Program, [], Terms),
    tests(Tests),
    outcome(Terms, Tests, failed(Gate, Before)),
    watch(Program, Gate, Unreached),
    most_for_a_tier(Most),
    call_with_inference_limit(tier_edits(Program, Tier, All), Most, Ended),
    Ended \== inference_limit_exceeded,
    include(can_matter(Unreached), All, Live),
    spent(Start),
    forall(( member(Splices, Live), spent(Now), Now < Start + Most,
             edited_terms(Program, Splices, Edited)
           ),
           try_edit(Edits, Tier, Program, Splices, Edited, Gate-Before)).

%   An edit must change what happens in the gate, so some goal of it must run there.

watch(Program, Gate, Unreached) :-
    values_in(Program, [Gate]),
    findall(From-To,
            ( goal(_, _, Goal), node_span(Goal, From, To), \+ value(in(From), _, _, _) ),
            Unreached),
    panel(Panel),
    findall(Test, limit(3, member(Test, Panel)), Others),
    values_in(Program, Others).

values_in(Program, Tests) :-
    watch_values(Splices,
                 ( edited_terms(Program, Splices, Terms),
                   forall(member(Test, Tests), ignore(candidate_play(Terms, Test, 200_000, _, _)))
                 )).

can_matter(Unreached, Splices) :-
    member(From-To-_, Splices),
    \+ ( member(Start-End, Unreached), From >= Start, From < End, To =< End ),
    !.

try_edit(Edits, Tier, Program, Splices, Terms, Gate-Before) :-
    job(_, _, Refuted),
    outcome(Terms, [Gate, others], Outcome),
    (   Outcome == passed
    ->  edited_text(Program, Splices, Text),
        atom_string(Atom, Text),        % the session would shorten the paths in a string
        spent(Spent),
        ( memberchk(Text, Refuted) -> true ; throw(claim(Edits, Atom, Spent)) )
    ;   Outcome = failed(Test, After),
        promise(Tier, Gate-Before, Test-After, Rank),
        variant_hash(Rank-Test-After, Key),
        aggregate_all(count, promising(Key, _, _), Alike),
        Alike < 20
    ->  edited_text(Program, Splices, Text),
        assertz(promising(Key, Rank, Terms-Text))
    ;   true
    ).

%   An edit that gets no further may still have mended what swipl warns of, or an error.

promise(Tier, Gate-fault(Step0, Why0), Test-fault(Step, Why), Rank) :-
    (   ( Test \== Gate ; Step > Step0 )
    ->  Rank = Tier
    ;   Step == Step0,
        Step >= 0,
        ( Tier == 1 -> Rank = 2 ; Why \== Why0, Rank = 5 )
    ).


                 /*******************************
                 *            PLAYING           *
                 *******************************/

%   Outcome is `passed` or failed(Test, fault(Step, Why)). A program that does not load has a
%   Step below 0. The test that refutes one candidate goes first for the next.

outcome(Terms, Tests, Outcome) :-
    outcome(Tests, Terms, 0, Outcome).

outcome([], _, _, passed).
outcome([Test|Tests], Terms, Passed, Outcome) :-
    (   Test == others
    ->  latest_first(All),
        outcome(All, Terms, Passed, Outcome),
        forall(( Outcome = failed(Refuter, _), selectchk(Refuter, All, Rest) ),
               ( retract(latest_first(_)), assertz(latest_first([Refuter|Rest])) ))
    ;   test_fault(Terms, Test, Passed, Fault)
    ->  Outcome = failed(Test, Fault)
    ;   More is Passed + 1,
        outcome(Tests, Terms, More, Outcome)
    ).

%   Many edits make a loop, so a candidate gets more inferences as it proves itself.

test_fault(Terms, Test, Passed, Fault) :-
    Test = world(Size, _, _, _)-_,
    Limit is min(10_000_000, (8000 + 150 * Size ** 4) * (1 + Passed)),
    aggregate_all(count, ( member(Term, Terms), Term == broken ), Broken),
    term_size(Terms, Cells),
    charge(Cells),
    (   Broken =:= 0,
        candidate_play(Terms, Test, Limit, Moves, Stop)
    ->  ( Stop == error(resource_error) -> charge(1_000_000) ; true ),
        first_fault(Test, Moves, Stop, Fault)
    ;   Step is -1 - Broken,
        Fault = fault(Step, loading)
    ).

:- table first_fault/4.

first_fault(World-PlayOptions, Moves, Stop, fault(Step, Kind-Stop)) :-
    job(Strict, _, _),
    moves_play(World, Moves, Stop, Turns, End),
    audit(World, Turns, End, Strict, [fault(Kind, Step, _, _)|_], _),
    ( PlayOptions == [] -> true ; Kind == 'wrong-answer' ).


                 /*******************************
                 *        THE NEXT LEVEL        *
                 *******************************/

%   Edits with the same score mostly do the same, so only the first few go on.

furthest(Texts) :-
    most_scored(Scored),
    panel(Panel),
    findall(Rank-Edited, retract(promising(_, Rank, Edited)), Found),
    keysort(Found, Likeliest),
    findall(Score-Text,
            ( limit(Scored, distinct(Terms, member(_-(Terms-Text), Likeliest))),
              score(Terms, Panel, Score)
            ),
            Pairs),
    sort(1, @>=, Pairs, Ranked),
    group_pairs_by_key(Ranked, Groups),
    most_followed(Followed),
    findall(Text,
            limit(Followed, ( member(_-Alike, Groups), limit(4, member(Text, Alike)) )),
            Texts).

panel(Panel) :-
    latest_first(Tests),
    Test = world(Size, _, _, _)-[],
    findall(Test, limit(10, ( member(Test, Tests), between(4, 5, Size) )), Panel).

score(Terms, Panel, Score) :-
    foldl(add_progress(Terms), Panel, 0, Score).

add_progress(Terms, Test, Score0, Score) :-
    (   outcome(Terms, [Test], failed(_, fault(Step, _)))
    ->  Score is Score0 + Step
    ;   Score is Score0 + 25
    ).
