:- module(wumpus_dodona,
          [ agent_passes/1              % +World
          ]).
:- use_module(library(lists), [member/2]).
:- use_module('../check/audit').
:- use_module(game).
:- use_module(recorder).

/** <module> The audit inside Dodona's judge

The judge starts a fresh swipl for each test block, consults the
submission into `user`, and calls a test wrong exactly if something is
printed. So the agent's output is dropped, and a fault is printed.
*/

:- dynamic
    playing/0,
    told/1.

%!  agent_passes(+World) is semidet.
%
%   search/2 of `user` plays World without a fault. Otherwise print each
%   fault, and fail.

agent_passes(World) :-
    retractall(told(_)),
    set_random(seed(0)),
    (   member(Module, [user, _]),
        current_predicate(Module:search/2)
    ->  true
    ;   Module = user
    ),
    setup_call_cleanup(assertz(playing),
                       silently(play_recorded(Module, World, tell_move, tell_ending)),
                       retractall(playing)),
    \+ told(halt),
    findall(Move, told(move(Move)), Moves),
    once(told(ending(Ending))),
    moves_play(World, Moves, Ending, Turns, End),
    audit(wumpus_exercise, World, Turns, End, Faults),
    forall(member(fault(Kind, _, Evidence, _), Faults), print_fault(Kind, Evidence)),
    Faults == [].

tell_move(Move) :-
    assertz(told(move(Move))).

tell_ending(Ending) :-
    assertz(told(ending(Ending))).

%   To the descriptor itself, since plunit may have captured user_error.

print_fault(Kind, Evidence) :-
    once(stream_property(Judge, file_no(2))),
    evidence_text(Evidence, Message),
    hint_text(Evidence, Hint),
    format(Judge, "~nERROR: ~w: ~s~n~s~n", [Kind, Message, Hint]).

:- meta_predicate silently(0).

silently(Goal) :-
    current_output(Current),
    once(stream_property(Output, alias(user_output))),
    once(stream_property(Error, alias(user_error))),
    open_null_stream(Null),
    setup_call_cleanup(redirect(Null, Null, Null),
                       once(Goal),
                       redirect(Current, Output, Error)).

redirect(Current, Output, Error) :-
    set_stream(Output, alias(user_output)),
    set_stream(Error, alias(user_error)),
    set_output(Current).

%   An agent that halts has printed nothing, and would pass.

:- at_halt(report_halt).

report_halt :-
    (   playing
    ->  print_fault(error, error(halt)),
        assertz(told(halt)),
        cancel_halt(agent)
    ;   true
    ).
