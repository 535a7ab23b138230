:- module(wumpus_repair,
          [ find_repair/5               % +File, +Seed, +Suite, -Repair, +Options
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

%   The inferences for all the searching, how many claims are checked, and the
%   largest file.

budget(150_000_000).
most_claims(3).
most_bytes(50_000).

%   CPU seconds. This only ends a search that counts no inferences.

backstop(120).

%!  find_repair(+File, +Seed, +Suite, -Repair, +Options) is semidet.
%
%   Repair is repair(Edits, Changes). Edits counts the mistakes, and in each
%   change(Line, Old, New) the lines New replace those of Old, from Line on.
%   Options are those of grade/4.

find_repair(File, Seed, Suite, repair(Edits, Changes), Options) :-
    size_file(File, Bytes),
    most_bytes(Most),
    Bytes =< Most,
    findall(World-[], member(_-World, Suite), Tests),
    findall(fresh-World, fresh_world(Seed, World), Fresh),
    append(Suite, Fresh, Worlds),
    budget(Budget),
    proved(File, Worlds, search(Tests, Budget, []), Options, Edits, Text),
    file_text(File, Original),
    split_string(Original, "\n", "", Old),
    split_string(Text, "\n", "", New),
    changes(Old, New, 1, Changes).

%   Without gold, an agent must play the method to its end.

fresh_world(Seed, world(Size, Wumpus, Gold, Pits)) :-
    between(1, 40, Number),
    Size is 3 + Number mod 5,
    Own is Seed * 100 + 1_000_000 + Number,
    random_world(Size, world(_, Wumpus, Drawn, Pits), [seed(Own), pit_probability(0.1)]),
    ( Number mod 4 =:= 0 -> Gold = Drawn ; Gold = none ).

proved(File, Worlds, search(Tests, Budget, Refuted), Options, Edits, Text) :-
    claim(File, search(Tests, Budget, Refuted), Options, claim(Count, Claimed, Spent)),
    grade(File, Worlds, report(Plays, Findings, _, _),
          [source(Claimed), give_up_after(1), examples(false)|Options]),
    (   Findings == []
    ->  Edits-Text = Count-Claimed
    ;   most_claims(Most),
        \+ length([_|Refuted], Most),
        findall(World-PlayOptions, member(play(World, PlayOptions, _, _, [_|_], _), Plays), Failed),
        append(Tests, Failed, More),
        Left is Budget - Spent,
        proved(File, Worlds, search(More, Left, [Claimed|Refuted]), Options, Edits, Text)
    ).

claim(File, search(Tests, Budget, Refuted), Options, claim(Edits, Text, Spent)) :-
    option(strict(Strict), Options, false),
    backstop(Seconds),
    library_file('wumpus/check/repair/host.pl', Host),
    prolog_program(Host, File, Options, Program),
    with_session(Program, [backstop(600)|Options], Session,
                 ( session_loading(Session, loaded(_)),
                   session_play(Session, Tests, [job(Strict, Budget, Refuted)], Seconds, _, _),
                   last_play(Session, _, Notes, _)
                 )),
    memberchk(claim(Edits, Atom, Spent), Notes),
    memberchk(Edits, [1, 2, 3]),
    atom(Atom),
    atom_string(Atom, Text),
    integer(Spent).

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
