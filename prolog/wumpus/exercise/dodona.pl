:- module(wumpus_dodona, []).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../check/grade').
:- use_module('../check/report').
:- use_module('../check/trial').
:- use_module(referee).
:- if(exists_source(library(json))).
:- use_module(library(json), [json_write_dict/2]).
:- else.
:- use_module(library(http/json), [json_write_dict/2]).
:- endif.

/** <module> The grader inside Dodona's Prolog judge

For a test file `NAME.simple.pl`, the judge starts swipl on a script that
consults the files which that one names, then its own checker, and then
the submission. It accepts if nothing is printed, and `result.json` has no
failed test. We step in when the submission is about to be consulted, and
grade it in a process of its own. So it can neither halt the judge nor
call anything of ours.
*/

%   A tab's own file gives its worlds.

:- multifile world/1.
:- dynamic world/1.

:- multifile user:prolog_load_file/2, user:prolog_exception_hook/4.
:- dynamic user:prolog_exception_hook/4.

user:prolog_load_file(user:Submission, _) :-
    current_predicate(dodonacheck:dotests/0),
    prolog_load_context(module, user),
    atomic(Submission),
    atom_string(File, Submission),
    grade_tab(File),
    halt(0).

%   The judge allows a tab 10 s in all.

grade_tab(File) :-
    retractall(user:prolog_exception_hook(_, _, _, _)),     % it prints errors that we catch
    catch(delete_file('result.json'), error(_, _), true),
    findall(tab-World, world(World), Suite),
    grade(wumpus_referee, prolog_file(File), Suite, report(Trials, Cases, _, _),
          [time_limit(1.5), backstop(5), costly_worlds(1), shrink_seconds(0.5)]),
    maplist(failed_test, Cases, Failed),
    findall(_{term: Goal, expected: "no fault", got: "no fault"},
            ( member(Trial, Trials),
              \+ shows(_, Trial),
              trial_goal(Trial, Goal)
            ),
            Passed),
    findall(_{name: Name, allowcp: "true", inferencelimit: 0, result: Tests},
            (   member(Name-Test, Failed),
                Tests = [Test]
            ;   Passed \== [],
                Name-Tests = "worlds without a fault"-Passed
            ),
            Groups),
    setup_call_cleanup(open('result.json', write, Out, [encoding(utf8)]),
                       json_write_dict(Out, Groups),
                       close(Out)).

failed_test(Case, Kind-_{term: Goal, expected: "no fault", got: Text}) :-
    Case = case(Kind, _, _, Example),
    case_text(wumpus_referee, Case, Text),
    (   Example = example(_, Trial, _, _, _)
    ->  trial_goal(Trial, Goal)
    ;   Goal = "consult(submission)"
    ).

%   The judge adds the full stop.

trial_goal(Trial, Goal) :-
    trial_world(Trial, World),
    trial_manner(Trial, Manner),
    world_goal(World, Manner, Sentence),
    string_concat(Goal, ".", Sentence).
