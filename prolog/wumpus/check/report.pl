:- module(wumpus_report,
          [ case_text/3,                % +Game, +Case, -Text
            remark_text/3               % +Game, +Remark, -Text
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(trial).

/** <module> The parts of a report from grade/5, as plain text
*/

%!  case_text(+Game, +Case, -Text:string) is det.
%
%   Text is whole lines: the fault, its place, its hint and its worlds.

case_text(Game, case(Kind, Evidence, Place, Example), Text) :-
    with_output_to(string(Text),
                   forall(line(Game, Kind, Evidence, Place, Example, Format, Values),
                          format(Format, Values))).

line(Game, Kind, Evidence, _, _, "~w: ~s~n", [Kind, Message]) :-
    Game:evidence_text(Evidence, Message).
line(_, _, _, place(File, Line, Predicate, Source), _, Format, Values) :-
    (   Predicate == none
    ->  Format-Values = "At ~w:~d:~n    ~s~n"-[File, Line, Source]
    ;   Format-Values = "At ~w:~d, in ~q:~n    ~s~n"-[File, Line, Predicate, Source]
    ).
line(Game, _, Evidence, _, _, "Hint: ~s~n", [Hint]) :-
    Game:hint_text(Evidence, Hint),
    Hint \== "".
line(Game, _, _, _, example(_, Trial, Step, Knew, _), Format, Values) :-
    Game:knew_text(Knew, Known),
    trial_world(Trial, World),
    trial_manner(Trial, Manner),
    Game:world_text(World, Map),
    Game:world_goal(World, Manner, Goal),
    member(Format-Values, [ "What it knew after ~d moves: ~s~n"-[Step, Known],
                            "The smallest world found:~n~s"-[Map],
                            "To play it: ~s~n"-[Goal]
                          ]).
line(Game, _, Evidence, _, _, "This world reads the same so far, and the move kills:~n~s", [Map]) :-
    Game:evidence_world(Evidence, CounterWorld),
    Game:world_text(CounterWorld, Map).

%!  remark_text(+Game, +Remark, -Text:string) is det.

remark_text(Game, Origin-Evidence, Text) :-
    Game:origin_text(Origin, Name),
    Game:evidence_text(Evidence, Message),
    Game:hint_text(Evidence, Hint),
    format(string(Text), "In the world \"~w\": ~s ~s The statement does not ask for this.",
           [Name, Message, Hint]).
