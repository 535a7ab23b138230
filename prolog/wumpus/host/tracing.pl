:- module(wumpus_tracing,
          [ start_tracing/0,
            current_place/1,            % -Place
            exception_place/1,          % -Place
            recursion_place/1           % -Place
          ]).
:- set_module(base(system)).
:- use_module('../text/commonest').
:- use_module(submission).

/** <module> Where in the student's code something happens

Prolog forgets a clause as soon as its last goal starts. Keeping them all
costs memory that a correct agent may need, so in the exercise a traced play
only adds places to a fault that was found without. A walking agent returns
after each action, and is always traced.
*/

:- dynamic
    tracing/0,
    raised/1,
    known_place/2.

%!  start_tracing is det.
%
%   The hook has another name in later versions. It goes before that of
%   library(prolog_stack), which may succeed and so hide it.

start_tracing :-
    use_module(library(prolog_stack), []),
    use_module(library(prolog_clause), []),
    set_prolog_flag(debug, true),
    assertz(tracing),
    asserta((user:prolog_exception_hook(_, _, Frame, _) :- note_exception(Frame))),
    asserta((prolog:prolog_exception_hook(_, _, Frame, _, _) :- note_exception(Frame))).

:- public note_exception/1.

note_exception(Frame) :-
    own_calls(Frame, 30, [Call|_]),
    retractall(raised(_)),
    assertz(raised(Call)),
    fail.

%!  current_place(-Place) is semidet.
%!  exception_place(-Place) is semidet.
%!  recursion_place(-Place) is semidet.
%
%   Place is the student's goal that is running now; that which raised the
%   last exception; or the one that is now open most often.

current_place(Place) :-
    tracing,
    prolog_current_frame(Frame),
    own_calls(Frame, 30, [Call|_]),
    call_place(Call, Place).

exception_place(Place) :-
    raised(Call),
    call_place(Call, Place).

recursion_place(Place) :-
    prolog_current_frame(Frame),
    own_calls(Frame, 100, Calls),
    commonest(Calls, Call),
    call_place(Call, Place).

%   A frame knows where its parent goes on, which is just after the call.

own_calls(Frame, Depth, Calls) :-
    (   succ(Left, Depth),
        prolog_frame_attribute(Frame, parent, Parent)
    ->  (   prolog_frame_attribute(Frame, pc, PC),
            prolog_frame_attribute(Parent, clause, Clause),
            clause_property(Clause, source(File)),
            is_own_file(File)
        ->  Calls = [clause(Clause, PC)|More]
        ;   Calls = More
        ),
        own_calls(Parent, Left, More)
    ;   Calls = []
    ).

%   Finding a line reads the source again, and a loop asks for the same one often.

call_place(Call, Place) :-
    (   known_place(Call, Known)
    ->  Place = Known
    ;   found_place(Call, Place),
        assertz(known_place(Call, Place))
    ).

found_place(clause(Clause, PC), Place) :-
    clause_property(Clause, file(File)),
    clause_property(Clause, predicate(Predicate)),
    strip_module(Predicate, _, Indicator),
    Frame = frame(0, clause(Clause, PC), true),
    clause_property(Clause, line_count(First)),
    (   catch(prolog_stack:prolog_stack_frame_property(Frame, location(_:Own)), error(_, _), fail)
    ->  Line is max(First, Own)
    ;   Line = First
    ),
    source_place(File, Line, Indicator, Place).

%   Positions must be counted in the text as we decoded it.

:- multifile prolog_clause:open_source/2.

prolog_clause:open_source(File, In) :-
    own_source(File, Text),
    open_string(Text, In).
