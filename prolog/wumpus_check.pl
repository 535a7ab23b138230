:- module(wumpus_check,
          [ check_agent/1,              % +File
            check_agent/2,              % +File, +Options
            agent_faults/3,             % +File, -Faults, +Options
            audit_moves/4               % +World, +Moves, +Ending, -Faults
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(error), [domain_error/2, must_be/2]).
:- use_module(library(lists), [append/3, member/2, nth1/3]).
:- use_module(library(option), [option/3]).
:- use_module(wumpus/check/audit).
:- use_module(wumpus/check/fault_wording).
:- use_module(wumpus/check/grade).
:- use_module(wumpus/check/repair).
:- use_module(wumpus/check/report).
:- use_module(wumpus/check/suite).
:- use_module(wumpus/exercise/moves, [must_be_moves/1]).
:- use_module(wumpus/exercise/plays).
:- use_module(wumpus/exercise/world, [with_game_aside/1, need_a_grid/0]).
:- use_module(wumpus/runner/launch).
:- need_a_grid.

/** <module> Check your own search/2 from the swipl prompt

    ?- use_module(library(wumpus_check)).
    ?- check_agent('mine.pl').

This is `annita check` without Python. The file runs in a process of its
own, so nothing that is loaded here affects it, or is affected.
*/

%!  check_agent(+File) is semidet.
%!  check_agent(+File, +Options) is semidet.
%
%   Print a report on the search/2 of File, and fail if it has a fault.
%   Options:
%
%     - time_limit(+Seconds)
%       CPU time for one world. Default 3.
%     - seed(+Integer)
%       Chooses the random part of the suite. Default 0.
%     - strict(+Boolean)
%       Count what goes beyond the statement as a fault, not a remark.
%     - repair(+Shown)
%       Show the `edit` that mends the file (the default), only its `line`,
%       or look for none (`off`).
%     - full(+Boolean)
%       Show every fault in full, and not only the first.
%     - confine(+Wish)
%       `auto` (the default), `require` or `off`.

check_agent(File) :-
    check_agent(File, []).

check_agent(File, Options) :-
    option(repair(Shown), Options, edit),
    must_be(oneof([edit, line, off]), Shown),
    option(full(Full), Options, false),
    prepare_check(File, Options, Path, Seed, Suite),
    with_game_aside(grade(Path, Suite, report(Plays, Findings, Remarks, Warnings), Options)),
    length(Plays, Played),
    aggregate_all(count, (member(Play, Plays), \+ shows(_, Play)), Passed),
    (   Findings \== [],
        Shown \== off
    ->  call_cleanup(with_game_aside(find_repair(Path, Seed, Suite, show_progress, Repair, Options)),
                     on_terminal(""))
    ;   Repair = none
    ),
    show_repair(Repair, File, Shown, Hinted),
    forall(nth1(Number, Findings, Finding),
           (   ( Number =:= 1 ; Full == true )
           ->  finding_text(Finding, Hinted, Text),
               format("~n~s", [Text])
           ;   Finding = finding(Kind, Evidence, _, _),
               evidence_text(Evidence, Text),
               format("Also ~w: ~s~n", [Kind, Text])
           )),
    forall(( member(Warning, Warnings), evidence_text(Warning, Text) ),
           format("warning: ~s~n", [Text])),
    forall(( member(Remark, Remarks), remark_text(Remark, Text) ),
           format("remark: ~s~n", [Text])),
    format("~n~w: ~d of the ~d worlds played had no fault.~n", [File, Passed, Played]),
    Findings == [].

show_progress(Percent) :-
    format(string(Text), "Looking for an edit that mends it: ~d %", [Percent]),
    on_terminal(Text).

%   The next text overwrites this one.

on_terminal(Text) :-
    (   stream_property(user_error, tty(true))
    ->  format(user_error, "~s~t~50|\r", [Text])
    ;   true
    ).

%   A hint is a guess at the cause, and a repair is the cause.

show_repair(none, _, _, true).
show_repair(cut_short, _, _, true) :-
    cut_short_text(Text),
    format("warning: ~s~n", [Text]).
show_repair(repair(Edits, Changes), File, Shown, false) :-
    repair_text(repair(Edits, Changes), Shown, Text),
    format("~w: ~s", [File, Text]).

%!  agent_faults(+File, -Faults, +Options) is det.
%
%   Faults has fault(Kind, Message, World) for each kind of fault that
%   check_agent/2 would print. World is the smallest found that shows it,
%   or `none` if the file does not load.

agent_faults(File, Faults, Options) :-
    prepare_check(File, Options, Path, _, Suite),
    with_game_aside(grade(Path, Suite, report(_, Found, _, _), Options)),
    maplist(fault_summary, Found, Faults).

fault_summary(finding(Kind, Evidence, _, Example), fault(Kind, Message, World)) :-
    evidence_text(Evidence, Message),
    (   Example = example(_, Play, _, _, _)
    ->  play_world(Play, World)
    ;   World = none
    ).

%!  audit_moves(+World, +Moves, +Ending, -Faults) is det.
%
%   Faults has misstep(Kind, Message, Step) for each kind of fault in one
%   game, where Step counts the moves before it. Moves is a list of
%   query(Cell) and shoot(Cell), and Ending is answer(Cell) or `failed`.

audit_moves(World, Moves, Ending, Faults) :-
    must_be_moves(Moves),
    must_be(nonvar, Ending),
    (   ( Ending = answer(_) ; Ending = failed )
    ->  moves_play(World, Moves, Ending, Turns, End),
        audit(World, Turns, End, false, Found, _)
    ;   domain_error(answer_or_failed, Ending)
    ),
    findall(misstep(Kind, Message, Step),
            ( member(fault(Kind, Step, Evidence, _), Found),
              evidence_text(Evidence, Message)
            ),
            Faults).

prepare_check(File, Options, Path, Seed, Suite) :-
    absolute_file_name(File, Path, [extensions(['', pl]), access(read)]),
    confinement(Options, Confinement),
    (   Confinement = unavailable(_),
        flag(wumpus_unconfined, 0, 1)
    ->  confinement_text(Confinement, Text),
        print_message(warning, format("Confinement: ~s", [Text]))
    ;   true
    ),
    option(seed(Seed), Options, 0),
    option(worlds(Added), Options, []),
    suite(Seed, Own),
    append(Own, Added, Suite).
