:- module(wumpus_repair,
          [ find_repair/6               % +File, +Seed, +Suite, :Progress, -Result, +Options
          ]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(option), [option/3]).
:- use_module('../exercise/needs', [random_world/3]).
:- use_module('../runner/session').
:- use_module('../runner/sources').
:- use_module('../text/text_file').
:- use_module(grade).

/** <module> The edits that make a faulty agent right

repair/host.pl searches in a confined process. What it finds is only a claim,
until the edited text has passed the ordinary check, on the suite and on fresh
worlds that the search did not see.
*/

:- meta_predicate find_repair(+, +, +, 1, -, +).

%   The inferences for all the searching, how many claims are checked, and the
%   largest file.

budget(120_000_000).
most_claims(3).
most_bytes(50_000).

%   Some work counts no inferences, so two clocks also end a search: the seconds
%   without progress, and the CPU seconds in all. A sound search needs far less.

guards(30, 1200).

%!  find_repair(+File, +Seed, +Suite, :Progress, -Result, +Options) is det.
%
%   Result is repair(Edits, Changes) or `none`. Edits counts the mistakes, and
%   in each change(Line, Old, New) the lines New replace those of Old, from
%   Line on. Result is `cut_short` if the search stalled or crashed, since
%   another machine might have found a repair. call(Progress, Percent) hears
%   how much of the budget is spent. Options are those of grade/4.

find_repair(File, Seed, Suite, Progress, Result, Options) :-
    size_file(File, Bytes),
    most_bytes(Most),
    (   Bytes =< Most
    ->  findall(World-[], member(_-World, Suite), Tests),
        findall(fresh-World, fresh_world(Seed, World), Fresh),
        append(Suite, Fresh, Worlds),
        checked_repair(File, Worlds, search(Tests, 0, []), Progress, Options, Result)
    ;   Result = none
    ).

%   Without gold, an agent must play the method to its end.

fresh_world(Seed, world(Size, Wumpus, Gold, Pits)) :-
    between(1, 40, Number),
    Size is 3 + Number mod 5,
    Own is Seed * 100 + 1_000_000 + Number,
    random_world(Size, world(_, Wumpus, Drawn, Pits), [seed(Own), pit_probability(0.1)]),
    ( Number mod 4 =:= 0 -> Gold = Drawn ; Gold = none ).

%   A search has its Tests, the inferences that earlier ones Spent, and the
%   texts that were Refuted. The worlds that refute a claim become tests.

checked_repair(File, Worlds, Search, Progress, Options, Result) :-
    searched(File, Search, Progress, Options, Found),
    (   Found = claim(Edits, Text, Spent)
    ->  grade(File, Worlds, report(Plays, Findings, _, _),
              [source(Text), give_up_after(1), examples(false)|Options]),
        Search = search(Tests, _, Refuted),
        (   Findings == []
        ->  file_changes(File, Text, Changes),
            Result = repair(Edits, Changes)
        ;   most_claims(Most),
            length([Text|Refuted], Most)
        ->  Result = none
        ;   findall(World-How, member(play(World, How, _, _, [_|_], _), Plays), Failed),
            append(Tests, Failed, More),
            Next = search(More, Spent, [Text|Refuted]),
            checked_repair(File, Worlds, Next, Progress, Options, Result)
        )
    ;   Result = Found
    ).

searched(File, search(Tests, Spent, Refuted), Progress, Options, Found) :-
    option(strict(Strict), Options, false),
    budget(Budget),
    guards(Stall, Seconds),
    library_file('wumpus/check/repair/host.pl', Host),
    prolog_program(Host, File, Options, Program),
    Hook = wumpus_repair:pass_on_progress(percent(0), Progress),
    (   with_session(Program, [time_limit(Stall), backstop(Stall), on_note(Hook)|Options], Session,
                     ( session_loading(Session, loaded(_)),
                       Job = job(Strict, Spent, Budget, Refuted),
                       session_play(Session, Tests, [Job], Seconds, _, _),
                       last_play(Session, _, Notes, _)
                     )),
        member(Note, Notes),
        note_result(Note, Result)
    ->  Found = Result
    ;   Found = cut_short
    ).

:- public pass_on_progress/3.

pass_on_progress(Highest, Progress, progress(Percent)) :-
    Highest = percent(Before),
    integer(Percent),
    Before < Percent,
    Percent =< 100,
    nb_setarg(1, Highest, Percent),
    ignore(call(Progress, Percent)).

%   A student's code may have written the note.

note_result(none, none).
note_result(claim(Edits, Atom, Spent), claim(Edits, Text, Spent)) :-
    memberchk(Edits, [1, 2, 3]),
    atom(Atom),
    atom_string(Atom, Text),
    integer(Spent).

file_changes(File, Text, Changes) :-
    file_text(File, Original),
    split_string(Original, "\n", "", Old),
    split_string(Text, "\n", "", New),
    changes(Old, New, 1, Changes).

%   A change ends at the nearest line that both texts have, if that is not blank.

changes(Old, New, Line, Changes) :-
    (   Old == New
    ->  Changes = []
    ;   Old = [Same|OldRest],
        New = [Same|NewRest]
    ->  Next is Line + 1,
        changes(OldRest, NewRest, Next, Changes)
    ;   between(1, inf, Total),
        between(0, Total, Dropped),
        Added is Total - Dropped,
        length(Out, Dropped),
        append(Out, OldRest, Old),
        length(In, Added),
        append(In, NewRest, New),
        ( OldRest == NewRest ; OldRest = [Same|_], NewRest = [Same|_], Same \== "" )
    ->  Changes = [change(Line, Out, In)|More],
        Next is Line + Dropped,
        changes(OldRest, NewRest, Next, More)
    ).
