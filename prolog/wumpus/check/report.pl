:- module(wumpus_report,
          [ finding_text/2,             % +Finding, -Text
            remark_text/2               % +Remark, -Text
          ]).
:- use_module(library(lists), [member/2]).
:- use_module('../exercise/world', [world_text/2]).
:- use_module(audit).
:- use_module(fault_wording).
:- use_module(faults, [evidence_world/2]).

/** <module> The parts of a report from grade/4, as plain text
*/

%!  finding_text(+Finding, -Text:string) is det.
%
%   Text is whole lines: the fault, its place, its hint and its worlds.

finding_text(finding(Kind, Evidence, Place, Example), Text) :-
    with_output_to(string(Text),
                   forall(line(Kind, Evidence, Place, Example, Format, Values),
                          format(Format, Values))).

line(Kind, Evidence, _, _, "~w: ~s~n", [Kind, Message]) :-
    evidence_text(Evidence, Message).
line(_, _, place(File, Line, Predicate, Source), _, Format, Values) :-
    (   Predicate == none
    ->  Format-Values = "At ~w:~d:~n    ~s~n"-[File, Line, Source]
    ;   Format-Values = "At ~w:~d, in ~q:~n    ~s~n"-[File, Line, Predicate, Source]
    ).
line(_, Evidence, _, _, "Hint: ~s~n", [Hint]) :-
    hint_text(Evidence, Hint),
    Hint \== "".
line(_, _, _, example(_, Play, Step, Knew, _), Format, Values) :-
    knew_text(Knew, Known),
    play_world(Play, World),
    play_options(Play, PlayOptions),
    world_text(World, Map),
    world_goal(World, PlayOptions, Goal),
    member(Format-Values, [ "What it knew after ~d moves: ~s~n"-[Step, Known],
                            "The smallest world found:~n~s"-[Map],
                            "To play it: ~s~n"-[Goal]
                          ]).
line(_, Evidence, _, _, "This world reads the same so far, and the move kills:~n~s", [Map]) :-
    evidence_world(Evidence, CounterWorld),
    world_text(CounterWorld, Map).

%!  remark_text(+Remark, -Text:string) is det.

remark_text(Origin-Evidence, Text) :-
    origin_text(Origin, Name),
    evidence_text(Evidence, Message),
    hint_text(Evidence, Hint),
    format(string(Text), "In the world \"~w\": ~s ~s The statement does not ask for this.",
           [Name, Message, Hint]).
