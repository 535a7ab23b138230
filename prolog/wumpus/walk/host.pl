:- module(wumpus_walk_host, []).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(prolog_wrap), [wrap_predicate/4]).
:- use_module(library(readutil), [read_line_to_string/2]).
:- use_module(library(unix), [dup/2, fork/1, wait/2]).
:- use_module(library(utf8), [utf8_codes//1]).
:- use_module('../host/cause').
:- use_module('../host/submission').
:- use_module('../host/tracing').
:- use_module('../host/worker', [take_over_pipes/2, flush_prints/0, end_process/0]).

/** <module> The program in which a Prolog agent walks

It speaks the line protocol as the Python host does, in `walk/_agents/host.py`. Its
first line of input names the file, as bytes in hexadecimal. It loads that
once, and forks for each cave.
*/

:- public serve/0, tell_place/1.

:- dynamic
    answers/1,
    waiting/0,
    lost_clause/1.

serve :-
    set_prolog_gc_thread(false),        % a process with threads cannot fork
    set_prolog_flag(stack_limit, 268_435_456),
    take_over_pipes(Lines, Answers),
    assertz(answers(Answers)),
    dup(2, 1),
    set_stream(user_output, buffer(full)),
    on_signal(usr2, _, tell_place),
    read_line_to_string(Lines, Hexadecimal),
    file_name(Hexadecimal, File),
    load(File, Agent),
    say("ready done"),
    forall(next_cave(Lines, Luck, Tries), play_in_copy(Agent, Lines, Luck, Tries)),
    end_process.

file_name(Hexadecimal, File) :-
    findall(Byte,
            ( sub_string(Hexadecimal, Start, 2, _, Digits),
              Start mod 2 =:= 0,
              string_concat("0x", Digits, Number),
              number_string(Byte, Number)
            ),
            Bytes),
    once(phrase(utf8_codes(Codes), Bytes)),
    atom_codes(File, Codes).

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

tell_place(_) :-
    (   waiting
    ->  true
    ;   ( recursion_place(Place) -> true ; Place = none ),
        stop(timeout, "", Place)
    ).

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

%   The copy kills itself when it is done. Any other end is passed on.

play_in_copy(Agent, Lines, Luck, Tries) :-
    flush_output(user_output),
    fork(Pid),
    (   Pid == child
    ->  format(user_output, "\x1e\", []),
        set_random(seed(Luck)),
        call_cleanup(forall(between(1, Tries, Try), play(Agent, Lines, Try)), end_process)
    ;   assertz(waiting),
        repeat,
        catch(wait(Pid, Status), error(_, _), fail),
        !,
        retractall(waiting),
        ( Status == signaled(9) -> true ; end_process )
    ).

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
    cause_text(Cause, Kind, Text),
    (   ( exception_place(Place) ; Cause == halt, halting_place(Place) )
    ->  stop(Kind, Text, Place)
    ;   give_up(Kind, Text, Goal)
    ).

cause_text(exception(_, Text), error, Text).
cause_text(memory, error, "It ran out of memory, perhaps in a recursion without end.").
cause_text(output, error, "It wrote too large a file.").
cause_text(halt, error, "It called halt.").
cause_text(no_room(Why), setup, Text) :-
    format(string(Text), "the temporary folder has no room: ~w", [Why]).

give_up(Kind, Text, Goal) :-
    Goal = _:Head,
    functor(Head, Name, Arity),
    (   predicate_property(Goal, file(File)),
        predicate_property(Goal, line_count(Line))
    ->  source_place(File, Line, Name/Arity, Place)
    ;   Place = none
    ),
    stop(Kind, Text, Place).

stop(Kind, Text, none) :-
    stop(Kind, Text, place('', 0, none, '')).
stop(Kind, Text, place(File, Line, Predicate, Source)) :-
    ( Predicate == none -> Function = '' ; term_string(Predicate, Function) ),
    (   lost_clause(place(BadFile, BadLine, _, _))
    ->  format(string(Message), "~s (A syntax error at ~w:~d cost it a clause.)",
               [Text, BadFile, BadLine])
    ;   Message = Text
    ),
    maplist(on_one_line, [trouble, Kind, Message, File, Line, Function, Source], Fields),
    atomic_list_concat(Fields, '\t', Record),
    flush_prints,
    say(Record),
    end_process.

on_one_line(Text, Line) :-
    normalize_space(atom(Line), Text).

say(Line) :-
    answers(Answers),
    format(Answers, "~w~n", [Line]),
    flush_output(Answers).
