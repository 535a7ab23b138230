:- module(wumpus_dodona, []).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(audit).
:- use_module(fault_wording).
:- use_module(grade).
:- use_module(report).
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
    grade(File, Suite, report(Plays, Findings, _, _),
          [time_limit(1.5), backstop(5), patience(1), give_up_after(1), shrink_seconds(0.5)]),
    maplist(failed_test, Findings, Failed),
    findall(_{term: Goal, expected: "no fault", got: "no fault"},
            ( member(Play, Plays),
              \+ shows(_, Play),
              play_goal(Play, Goal)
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

failed_test(Finding, Kind-_{term: Goal, expected: "no fault", got: Text}) :-
    Finding = finding(Kind, _, _, Example),
    finding_text(Finding, true, Text),
    (   Example = example(_, Play, _, _, _)
    ->  play_goal(Play, Goal)
    ;   Goal = "consult(submission)"
    ).

%   The judge adds the full stop.

play_goal(Play, Goal) :-
    play_world(Play, World),
    play_options(Play, PlayOptions),
    world_goal(World, PlayOptions, Sentence),
    string_concat(Goal, ".", Sentence).
