:- module(wumpus_walk_host, []).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [last/2, member/2]).
:- use_module(library(prolog_wrap), [wrap_predicate/4]).
:- use_module(library(readutil), [read_line_to_string/2]).
:- use_module('../host/cause').
:- use_module('../host/isolation').
:- use_module('../host/pipes').
:- use_module('../host/submission').
:- use_module('../host/tracing').

/** <module> The program in which a Prolog agent walks

It speaks the line protocol as the Python host does, in
`walk/_agents/host.py`. Its last argument is the agent's file.
*/

:- public serve/0, tell_place/0.

:- dynamic lost_clause/1.

serve :-
    set_prolog_gc_thread(false),        % a process with threads cannot fork
    set_prolog_flag(stack_limit, 268_435_456),
    take_over_pipes(Lines),
    stream_property(Prints, alias(user_error)),
    print_to(Prints),
    set_stream(user_output, buffer(full)),
    current_prolog_flag(argv, Arguments),
    last(Arguments, Given),
    absolute_file_name(Given, File),
    absolute_file_name('.time-is-up', TimeIsUp),
    Check = ( exists_file(TimeIsUp), thread_signal(main, wumpus_walk_host:tell_place) ),
    say("started"),
    with_watchdog(Check, load(File, Agent)),
    flush_prints,
    say("ready done"),
    play_each(next_cave(Lines, Luck, Tries),
              with_watchdog(Check, play_cave(Agent, Lines, Luck, Tries)),
              pass_on_death),
    end_process.

load(File, Module:Entry) :-
    set_random(seed(0)),
    at_halt(tell_halt),
    start_tracing,
    Entries = [run_agent/2, simple_problem_solving_agent/2, step/4],
    load_submission(File, Entries, wumpus_walk_host, Module, Result),
    (   Result = loaded(Notes)
    ->  once(( member(Entry, Entries), current_predicate(Module:Entry) )),
        forall(member(error(message(Place, syntax, _)), Notes), assertz(lost_clause(Place))),
        silence_simulator
    ;   Result = broken(message(Place, _, Text))
    ->  stop(error, Text, Place)
    ;   stop(error, "It defines no run_agent/2.", none)
    ).

%   A copy of the simulator that the agent has loaded has no cave to show.

silence_simulator :-
    forall(( current_predicate(Module:display_world/0),
             current_predicate(Module:execute/2),
             \+ predicate_property(Module:display_world, imported_from(_))
           ),
           wrap_predicate(Module:display_world, silent, _, true)),
    ( current_predicate(user:display_world/0) -> true ; assertz(user:display_world) ).

tell_halt :-
    ( ( current_place(Place) ; halting_place(Place) ) -> true ; Place = none ),
    stop(error, "It called halt.", Place).

tell_place :-
    ( recursion_place(Place) -> true ; Place = none ),
    stop(timeout, "", Place).

next_cave(Lines, Luck, Tries) :-
    repeat,
    words(Lines, Words),
    (   Words == []
    ->  !,
        fail
    ;   Words = [cave, Luck, Tries]
    ).

words(Lines, Words) :-
    read_line_to_string(Lines, Line),
    (   Line == end_of_file
    ->  Words = []
    ;   split_string(Line, " ", "", Parts),
        maplist(term_string, Words, Parts)
    ).

play_cave(Agent, Lines, Luck, Tries) :-
    format(user_output, "\x1e\", []),
    set_random(seed(Luck)),
    catch(forall(between(1, Tries, Try), play(Agent, Lines, Try)), cave_is_lost, true).

pass_on_death(Status) :-
    ( Status == finished -> true ; end_process ).

play(Agent, Lines, Try) :-
    words(Lines, First),
    start(Agent, Try, State),
    turns(First, Agent, Lines, State),
    say("done").

start(Module:step/4, _, State) :-
    !,
    run(Module:start(State)).
start(Module:_, Try, none) :-
    (   Try > 1,
        current_predicate(Module:restart_agent/0)
    ->  run(Module:restart_agent)
    ;   current_predicate(Module:init_agent/0)
    ->  run(Module:init_agent)
    ;   true
    ).

turns([end, _], _, _, _).
turns([percept|Bits], Agent, Lines, State0) :-
    maplist(yes_or_no, Bits, Percept),
    choice(Agent, Percept, Answer, State0, State, Goal),
    run(Goal),
    flush_prints,
    (   atom(Answer),
        action(Answer, Action)
    ->  format(string(Line), "action ~w", [Action]),
        say(Line)
    ;   current_prolog_flag(argv, Arguments),
        memberchk('ignore-illegal', Arguments)
    ->  say("action lost-turn")
    ;   plain_term(Answer, Shown),
        format(string(Text), "It chose ~s, which is no action: use goforward, turnleft, \c
                              turnright, grab, shoot or climb.", [Shown]),
        give_up('illegal-action', Text, Goal)
    ),
    words(Lines, Words),
    turns(Words, Agent, Lines, State).

yes_or_no(1, yes).
yes_or_no(0, no).

choice(Module:Name/2, Percept, Answer, State, State, Module:Goal) :-
    Goal =.. [Name, Percept, Answer].
choice(Module:step/4, Percept, Answer, State0, State, Module:step(Percept, Answer, State0, State)).

action(goforward, forward).
action(turnleft, left).
action(turnright, right).
action(Action, Action) :-
    memberchk(Action, [forward, left, right, grab, shoot, climb]).

run(Goal) :-
    (   catch(Goal, Exception, tell_exception(Exception, Goal))
    ->  true
    ;   Goal = _:Plain,
        plain_term(Plain, Shown),
        format(string(Text), "The goal ~s failed.", [Shown]),
        give_up(error, Text, Goal)
    ).

tell_exception(Exception, Goal) :-
    exception_cause(Exception, Cause),
    cause_text(Cause, Text),
    once(( exception_place(Place) ; Cause == halt, halting_place(Place) ; goal_place(Goal, Place) )),
    (   Cause = exception(Topic, _),
        Topic \== abort
    ->  lose_cave(error, Text, Place)
    ;   stop(error, Text, Place)
    ).

cause_text(exception(denied, Denial), Text) :-
    !,
    string_concat(Denial, ". If it needs files elsewhere, use `--confine off`.", Text).
cause_text(exception(_, Text), Text).
cause_text(memory, "It ran out of memory, perhaps in a recursion without end.").
cause_text(output, "It wrote too large a file.").
cause_text(halt, "It called halt.").

give_up(Kind, Text, Goal) :-
    goal_place(Goal, Place),
    lose_cave(Kind, Text, Place).

goal_place(Goal, Place) :-
    Goal = _:Head,
    functor(Head, Name, Arity),
    (   predicate_property(Goal, file(File)),
        predicate_property(Goal, line_count(Line))
    ->  source_place(File, Line, Name/Arity, Place)
    ;   Place = none
    ).

lose_cave(Kind, Text, Place) :-
    report(Kind, Text, Place),
    throw(cave_is_lost).

stop(Kind, Text, Place) :-
    report(Kind, Text, Place),
    end_process.

report(Kind, Text, none) :-
    report(Kind, Text, place('', 0, none, '')).
report(Kind, Text, place(File, Line, Predicate, Source)) :-
    ( Predicate == none -> Function = '' ; term_string(Predicate, Function) ),
    (   lost_clause(place(BadFile, BadLine, _, _))
    ->  format(string(Message), "~s (A syntax error at ~w:~d cost it a clause.)",
               [Text, BadFile, BadLine])
    ;   Message = Text
    ),
    maplist(on_one_line, [breakdown, Kind, Message, File, Line, Function, Source], Fields),
    atomic_list_concat(Fields, '\t', Record),
    flush_prints,
    say(Record).

on_one_line(Text, Line) :-
    normalize_space(atom(Line), Text).

say(Line) :-
    answer("~w~n", [Line]).
