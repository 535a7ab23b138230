:- module(wumpus_report,
          [ finding_text/3,             % +Finding, +Hinted, -Text
            repair_text/3,              % +Repair, +Shown, -Text
            repair_lines/2,             % +Repair, -Lines
            cut_short_text/1,           % -Text
            remark_text/2               % +Remark, -Text
          ]).
:- use_module(library(lists), [member/2, nth0/3]).
:- use_module('../exercise/world', [world_text/2]).
:- use_module(audit).
:- use_module(fault_wording).
:- use_module(faults, [evidence_world/2]).

/** <module> The parts of a report from grade/4, as plain text
*/

%!  finding_text(+Finding, +Hinted, -Text:string) is det.
%
%   Text is whole lines: the fault, its place, its worlds, and its hint if
%   Hinted is `true`.

finding_text(finding(Kind, Evidence, Place, Example), Hinted, Text) :-
    with_output_to(string(Text),
                   forall(line(Kind, Evidence, Place, Example, Hinted, Format, Values),
                          format(Format, Values))).

line(Kind, Evidence, _, _, _, "~w: ~s~n", [Kind, Message]) :-
    evidence_text(Evidence, Message).
line(_, _, place(File, Line, Predicate, Source), _, _, Format, Values) :-
    (   Predicate == none
    ->  Format-Values = "At ~w:~d:~n    ~s~n"-[File, Line, Source]
    ;   Format-Values = "At ~w:~d, in ~q:~n    ~s~n"-[File, Line, Predicate, Source]
    ).
line(_, Evidence, _, _, true, "Hint: ~s~n", [Hint]) :-
    hint_text(Evidence, Hint),
    Hint \== "".
line(_, _, _, example(_, Play, Step, Knew, _), _, Format, Values) :-
    knew_text(Knew, Known),
    play_world(Play, World),
    play_options(Play, PlayOptions),
    world_text(World, Map),
    world_goal(World, PlayOptions, Goal),
    member(Format-Values, [ "What it knew after ~d moves: ~s~n"-[Step, Known],
                            "The smallest world found:~n~s"-[Map],
                            "To play it: ~s~n"-[Goal]
                          ]).
line(_, Evidence, _, _, _, "This world reads the same so far, and the move kills:~n~s", [Map]) :-
    evidence_world(Evidence, CounterWorld),
    world_text(CounterWorld, Map).

%!  repair_text(+Repair, +Shown, -Text:string) is det.
%!  repair_lines(+Repair, -Lines) is det.
%
%   Repair is as in repair.pl, and Shown is `edit` or `line`. A line that is
%   added counts as the one that it goes before.

repair_text(Repair, Shown, Text) :-
    Repair = repair(Edits, Changes),
    repair_lines(Repair, Lines),
    atomic_list_concat(Lines, ', ', Numbers),
    ( Edits =:= 1 -> Edit = edit ; Edit = edits ),
    ( Lines = [_] -> Where = line ; Where = lines ),
    with_output_to(string(Diff),
                   forall(( Shown == edit,
                            member(change(_, Old, New), Changes),
                            ( Sign = (-), member(Line, Old) ; Sign = (+), member(Line, New) )
                          ),
                          format("    ~w ~s~n", [Sign, Line]))),
    format(string(Text),
           "~d ~w at ~w ~w would mend it.~n~sWith this change it passes every world.~n",
           [Edits, Edit, Where, Numbers, Diff]).

repair_lines(repair(_, Changes), Lines) :-
    findall(Line,
            ( member(change(First, Old, _), Changes),
              ( Old == [] -> Offset = 0 ; nth0(Offset, Old, _) ),
              Line is First + Offset
            ),
            Lines).

%!  cut_short_text(-Text:string) is det.

cut_short_text("the search for a repair broke off, so the mark may be too low").

%!  remark_text(+Remark, -Text:string) is det.

remark_text(Origin-Evidence, Text) :-
    origin_text(Origin, Name),
    evidence_text(Evidence, Message),
    hint_text(Evidence, Hint),
    format(string(Text), "~s ~s The statement does not ask for this. The world is \"~w\".",
           [Message, Hint, Name]).
