:- module(wumpus_check,
          [ check_agent/1,              % +File
            check_agent/2,              % +File, +Options
            agent_faults/3,             % +File, -Faults, +Options
            audit_moves/4               % +World, +Moves, +Ending, -Faults
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(error), [domain_error/2, must_be/2]).
:- use_module(library(lists), [member/2]).
:- use_module(wumpus/check/audit).
:- use_module(wumpus/check/grade).
:- use_module(wumpus/check/report).
:- use_module(wumpus/check/trial).
:- use_module(wumpus/exercise/game).
:- use_module(wumpus/exercise/moves, [must_be_moves/1]).
:- use_module(wumpus/exercise/world, [apart/1, need_a_grid/0]).
:- use_module(wumpus/runner/confinement).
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
%     - confine(+Wish)
%       `auto` (the default), `require` or `off`.

check_agent(File) :-
    check_agent(File, []).

check_agent(File, Options) :-
    file_report(File, report(Trials, Cases, Remarks, Warnings), Options),
    forall(( member(Warning, Warnings), evidence_text(Warning, Text) ),
           format("warning: ~s~n", [Text])),
    forall(( member(Remark, Remarks), remark_text(wumpus_exercise, Remark, Text) ),
           format("remark: ~s~n", [Text])),
    forall(( member(Case, Cases), case_text(wumpus_exercise, Case, Text) ),
           format("~n~s", [Text])),
    length(Trials, Played),
    aggregate_all(count, (member(Trial, Trials), \+ shows(_, Trial)), Passed),
    format("~n~w: ~d of the ~d worlds played had no fault.~n", [File, Passed, Played]),
    Cases == [].

%!  agent_faults(+File, -Faults, +Options) is det.
%
%   Faults has fault(Kind, Message, World) for each kind of fault that
%   check_agent/2 would print. World is the smallest found that shows it,
%   or `none` if the file does not load.

agent_faults(File, Faults, Options) :-
    file_report(File, report(_, Found, _, _), Options),
    maplist(fault_summary, Found, Faults).

fault_summary(case(Kind, Evidence, _, Example), fault(Kind, Message, World)) :-
    evidence_text(Evidence, Message),
    (   Example = example(_, Trial, _, _, _)
    ->  trial_world(Trial, World)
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
        audit(wumpus_exercise, World, Turns, End, Found)
    ;   domain_error(answer_or_failed, Ending)
    ),
    findall(misstep(Kind, Message, Step),
            ( member(fault(Kind, Step, Evidence, _), Found),
              evidence_text(Evidence, Message)
            ),
            Faults).

file_report(File, Report, Options) :-
    absolute_file_name(File, Path, [extensions(['', pl]), access(read)]),
    confinement(Options, Confinement),
    (   Confinement = unavailable(_),
        flag(wumpus_unconfined, 0, 1)
    ->  confinement_text(Confinement, Text),
        print_message(warning, format("Confinement: ~s", [Text]))
    ;   true
    ),
    apart(grade(wumpus_exercise, prolog_file(Path), _, Report, Options)).
