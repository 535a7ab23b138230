:- module(wumpus_program_wording,
          [ program_fault//1,           % +Evidence
            program_hint//1,            % +Evidence
            evidence_place/2            % +Evidence, -Place
          ]).
:- use_module(library(lists), [member/2]).
:- use_module('../text/message_text').

/** <module> What went wrong with a program, whatever its game, in English

A grammar over pieces of text, as in explain/wording.pl.
*/

%!  program_fault(+Evidence)// is nondet.
%
%   Fails for evidence that is about a game's moves.

program_fault(error(exception(denied, Text))) -->
    ["It raised an exception: ", Text, ". "], confined.
program_fault(error(exception(_, Text))) -->
    ["It raised an exception: ", Text].
program_fault(error(halt))   --> ["It called halt."].
program_fault(error(memory)) --> ["It ran out of memory."].
program_fault(error(output)) --> ["It printed or wrote more than the limit allows."].
program_fault(error(crash))  --> ["Prolog crashed, most likely by running out of memory."].
program_fault(located(_, Evidence)) -->
    program_fault(Evidence).
program_fault(loading(error(halt))) -->
    ["The file called halt while it was loading."].
program_fault(loading(timeout(Limit))) -->
    ["The file was still loading after "], seconds(Limit), ["."].
program_fault(loading(Error)) -->
    ["The file did not finish loading. "], program_fault(Error).
program_fault(timeout(total(Limit))) -->
    ["It took more than "], seconds(Limit), [" for all the worlds together."].
program_fault(timeout(waiting(Limit))) -->
    ["It waited for something, and gave no answer within "], seconds(Limit), ["."].
program_fault(timeout(Limit)) -->
    ["It gave no answer within "], seconds(Limit), ["."].
program_fault(load(no_entry(Name/Arity, Others))) -->
    ["The file defines no ", Name, "/", Arity],
    ( { Others = [Other|_] } -> [", only ", Name, "/", Other] ; [] ),
    ["."].
program_fault(load(message(Place, Topic, Text))) -->
    at(Place), [Text],
    ( { Topic == denied } -> [". "], confined ; [] ).
program_fault(load(undefined(Place, Name/Arity))) -->
    at(Place), [Name, "/", Arity, " is called here, but is not defined."].

at(none) --> [].
at(place(File, Line, _, _)) --> [File, ":", Line, ": "].

confined -->
    ["An agent may use only its own folder, and no network. If it needs more, use \c
      `--confine off` (in Python, confine=\"off\"; in swipl, confine(off))."].

seconds(waiting(Seconds)) -->
    seconds(Seconds).
seconds(Seconds) -->
    { Rounded is round(Seconds * 1000) / 1000 },
    [Rounded, " s"].

%!  program_hint(+Evidence)// is nondet.
%
%   Fails if the evidence points to no one cause.

program_hint(error(exception(undefined(Name/Arity, Alike), _))) -->
    (   { Alike = [Name/Other|_] }
    ->  ["There is a ", Name, "/", Other, ", but this call has ", Arity, " arguments."]
    ;   { Alike = [Other/_|_] }
    ->  ["Did you mean ", Other, "/", Arity, "?"]
    ;   ["Define ", Name, "/", Arity, ". If it holds facts that you assert, declare \c
          `:- dynamic ", Name, "/", Arity, ".`"]
    ).
program_hint(error(exception(unbound, _))) -->
    ["A variable is used before it has a value. Goals run from left to right, so put the one \c
      that binds it first."].
program_hint(error(exception(not_a_number, _))) -->
    ["Arithmetic met something that is no number. A variable begins with a capital, and a cell \c
      is copied with =, not with is/2."].
program_hint(error(exception(static(Name/Arity), _))) -->
    ["To assert or retract it, declare `:- dynamic ", Name, "/", Arity, ".`"].
program_hint(error(exception(abort, _))) -->
    ["Leave abort out of the file: to give up, fail."].
program_hint(error(halt)) -->
    ["Leave halt out of the file: to give up, fail."].
program_hint(error(memory)) -->
    ["Look for a recursion that never ends, or a list that grows without end."].
program_hint(error(output)) -->
    ["Look for a loop that prints without making progress."].
program_hint(located(_, Evidence)) -->
    program_hint(Evidence).
program_hint(loading(error(halt))) -->
    ["Remove the directive that leads to halt, such as `:- initialization(main).`"].
program_hint(loading(timeout(_))) -->
    ["A directive runs while the file loads. Remove the one that never ends."].
program_hint(timeout(total(_))) -->
    ["Every world was within the limit, but the agent is slow. Make it faster, or raise the \c
      time limit."].
program_hint(timeout(_)) -->
    ["Play this world in swipl. When it hangs, press Ctrl-C and then g to see where it is."].
program_hint(load(no_entry(Name/Arity, _))) -->
    ["Define a predicate with exactly the name ", Name, " and ", Arity, " arguments."].
program_hint(load(message(place(_, _, _, Source), syntax, _))) -->
    { member(Foreign-Ours, ["<="-"=<", "!="-"\\=", "&&"-"a comma", "||"-"a semicolon"]),
      sub_string(Source, _, _, _, Foreign)
    },
    ["Prolog has no ", Foreign, ": write ", Ours, " instead."].
program_hint(load(message(_, syntax, _))) -->
    ["The cause is often just before this place: a missing comma, bracket or full stop."].
program_hint(load(message(_, missing_file, _))) -->
    ["Hand in every file that yours loads, and name it without a path of your own computer."].
program_hint(load(message(_, second_module(Module), _))) -->
    ["Leave ", Module, ".pl out of the file, and load it with `:- use_module(\"", Module, ".pl\").`"].

%!  evidence_place(+Evidence, -Place) is det.
%
%   Place is where loading went wrong, or `none`.

evidence_place(Evidence, Place) :-
    (   memberchk(Evidence, [load(message(Known, _, _)), located(Known, _)])
    ->  Place = Known
    ;   Place = none
    ).

:- multifile prolog:error_message//1.

prolog:error_message(setup(Cause)) -->
    setup(Cause).

setup(no_room(Folder, Why)) -->
    [ 'cannot write in ~w (~w); make room there, or set TMPDIR to another folder'-[Folder, Why] ].
setup(no_process(Error)) -->
    { message_text(Error, Text) },
    [ 'the process for an agent cannot be started: ~s'-[Text] ].
setup(no_worker(Said)) -->
    [ 'the process for an agent does not work; this is no fault of the agent. It said:', nl,
      '~s'-[Said]
    ].
setup(lost_worker) -->
    [ 'the process for an agent was ended twice; is the machine short of memory?' ].
setup(too_busy) -->
    [ 'the machine is too busy to give an agent its CPU time; try again later' ].
setup(unconfined(Why)) -->
    [ 'agents cannot be confined here, as ~s'-[Why] ].
