:- module(wumpus_check,
          [ check_agent/1,              % +File
            check_agent/2,              % +File, +Options
            agent_faults/3,             % +File, -Faults, +Options
            audit_moves/4               % +World, +Moves, +Ending, -Faults
          ]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(error), [domain_error/2, must_be/2]).
:- use_module(library(lists), [member/2]).
:- use_module(wumpus/check/audit).
:- use_module(wumpus/check/grade).
:- use_module(wumpus/exercise/game).
:- use_module(wumpus/exercise/moves, [must_be_moves/1]).
:- use_module(wumpus/exercise/world, [apart/1, world_text/2]).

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
%       For one world. Default 3.
%     - seed(+Integer)
%       Chooses the random part of the suite. Default 0.

check_agent(File) :-
    check_agent(File, []).

check_agent(File, Options) :-
    file_report(File, report(score(_, Played, Passed), Faults, Warnings), Options),
    forall(member(Warning, Warnings), format("warning: ~s~n", [Warning])),
    maplist(print_fault, Faults),
    format("~n~w: ~d of the ~d worlds played had no fault.~n", [File, Passed, Played]),
    Faults == [].

%!  agent_faults(+File, -Faults, +Options) is det.
%
%   Faults has fault(Kind, Message, World) for each kind of fault that
%   check_agent/2 would print. World is the smallest found that shows it,
%   or `none` if the file does not load.

agent_faults(File, Faults, Options) :-
    file_report(File, report(_, Found, _), Options),
    maplist(fault_summary, Found, Faults).

fault_summary(case(Kind, Evidence, Example), fault(Kind, Message, World)) :-
    evidence_text(Evidence, Message),
    (   Example = example(_, trial(Smallest, _, _, _), _, _, _)
    ->  World = Smallest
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
    apart(grade(wumpus_exercise, prolog_file(Path), Report, Options)).

print_fault(case(Kind, Evidence, Example)) :-
    evidence_text(Evidence, Message),
    hint_text(Evidence, Hint),
    format("~n~w: ~s~nHint: ~s~n", [Kind, Message, Hint]),
    (   Example = example(_, trial(World, _, _, _), Step, Knew, _)
    ->  knew_text(Knew, Known),
        world_text(World, Map),
        format("What it knew after ~d moves: ~s~nThe smallest world found:~n~s",
               [Step, Known, Map]),
        format("To play it: grid:set_world(~W).~n", [World, [spacing(next_argument)]])
    ;   true
    ),
    (   evidence_world(Evidence, CounterWorld)
    ->  world_text(CounterWorld, Counter),
        format("This world reads the same so far, and the move kills:~n~s", [Counter])
    ;   true
    ).
