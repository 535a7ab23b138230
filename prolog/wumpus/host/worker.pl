:- module(wumpus_worker,
          [ serve/2,                    % :Load, :Play
            tell_move/1,                % +Move
            tell_note/1,                % +Note
            finish/1,                   % +Stop
            take_over_pipes/2,          % -Jobs, -Records
            flush_prints/0,
            end_process/0
          ]).
:- set_module(base(system)).
:- use_module(library(lists), [member/2]).
:- use_module(library(process), [process_kill/2]).
:- use_module('../text/message_text').
:- if(exists_source(library(unix))).
:- use_module(library(unix), [dup/2, fork/1, wait/2]).
has_unix.
:- else.
:- dynamic has_unix/0, dup/2, fork/1, wait/2.
:- endif.
:- if(exists_source(library(rlimit))).
:- use_module(library(rlimit), [rlimit/3]).
:- else.
rlimit(_, _, _).
:- endif.

/** <module> The process in which a submission runs

session.pl starts it in the scratch folder. They exchange a term a line:

    out   ready
    in    submission(File, Seconds, Limits)
    out   loaded(Notes), broken(Cause) or stop(Stop, Seconds)
    in    play(World, Manner, Seconds), any number of times, each answered by
    out   playing(Pid), any move(Move) and note(Note), stop(Stop, Seconds)
          unless the agent's process ended first, and exited(Status)

Seconds are CPU time. own_error(Text) tells of an error of our own.

Nothing that the agent asserts, sets or tables may reach the next world.
So the worker loads the submission once, and forks for each world. Where
it cannot fork, it plays one world itself and ends, without exited/1.
*/

:- meta_predicate
    serve(2, 2).

:- dynamic
    records/1,
    output_file/1,
    started/1.

%!  serve(:Load, :Play) is det.
%
%   Load the submission with call(Load, File, Record). Play each world
%   with call(Play, World, Manner), which must end in finish/1.

serve(Load, Play) :-
    statistics(errors, 0),              % or our own files did not load
    set_prolog_gc_thread(false),        % a process with threads cannot fork
    take_over_pipes(Jobs, Records),
    assertz(records(Records)),
    send(ready),
    catch(serve_jobs(Jobs, Load, Play),
          error(Formal, Context),
          tell_own_error(error(Formal, Context))),
    end_process.

tell_own_error(Error) :-
    message_text(Error, Text),
    send(own_error(Text)),
    end_process.

serve_jobs(Jobs, Load, Play) :-
    receive(Jobs, submission(File, Seconds, limits(Stack, Memory, Output))),
    set_prolog_flag(stack_limit, Stack),
    forall(member(Resource-Most, [core-0, fsize-Output, as-Memory]),
           catch(rlimit(Resource, _, Most), error(_, _), true)),
    catch(on_signal(xfsz, _, default), error(_, _), true),  % so that no agent can catch it
    absolute_file_name('.output', OutputFile),
    assertz(output_file(OutputFile)),
    capture_output,
    set_random(seed(0)),                % each copy inherits it; seeding costs more than a fork
    start_meter(Seconds, Meter),
    call(Load, File, Record),
    thread_send_message(Meter, stop),
    thread_join(Meter, _),
    flush_prints,
    send(Record),
    (   can_fork
    ->  forall(next_job(Jobs, Job), play_in_copy(Job, Play))
    ;   forall(next_job(Jobs, Job), play(Job, Play))
    ).

next_job(Jobs, Job) :-
    repeat,
    receive(Jobs, Job),
    (   Job == end_of_file
    ->  !,
        fail
    ;   true
    ).

%   A copy would lack the threads that the file started, also the one that
%   library(time) keeps once it has set an alarm.

can_fork :-
    has_unix,
    \+ ( thread_property(Thread, status(running)),
         Thread \== main,
         \+ is_engine(Thread)
       ),
    \+ ( catch(directory_files('/proc/self/task', Entries), error(_, _), fail),
         Entries = [_, _, _, _|_],
         sleep(0.02),                   % the meter's may not be quite gone
         directory_files('/proc/self/task', [_, _, _, _|_])
       ).

play_in_copy(Job, Play) :-
    fork(Pid),
    (   Pid == child
    ->  call_cleanup(play(Job, Play), end_process)
    ;   wait(Pid, Status),
        send(exited(Status))
    ).

play(play(World, Manner, Seconds), Play) :-
    current_prolog_flag(pid, Pid),
    send(playing(Pid)),
    catch(( capture_output,
            start_meter(Seconds, _)
          ),
          error(Formal, Context),
          tell_own_error(error(Formal, Context))),
    call(Play, World, Manner).

%!  tell_move(+Move) is det.
%!  tell_note(+Note) is det.
%!  finish(+Stop) is det.
%
%   For the host. finish/1 ends the process.

tell_move(Move) :-
    send(move(Move)).

tell_note(Note) :-
    send(note(Note)).

finish(Stop) :-
    flush_prints,
    stop(Stop).

stop(Stop) :-
    seconds_used(Seconds),
    send(stop(Stop, Seconds)),
    end_process.

%!  end_process is det.
%
%   Without halt/1, which would run the agent's hooks.

end_process :-
    current_prolog_flag(pid, Pid),
    process_kill(Pid, kill).


                 /*******************************
                 *           CPU TIME           *
                 *******************************/

%   A thread of its own, since an agent can catch whatever is thrown at it.

start_meter(Limit, Meter) :-
    statistics(process_cputime, Now),
    retractall(started(_)),
    assertz(started(Now)),
    thread_create(meter(Limit), Meter, [c_stack(262_144)]).

meter(Limit) :-
    thread_self(Self),
    seconds_used(Seconds),
    Pause is max(0.005, min(0.05, Limit - Seconds)),
    (   Seconds > Limit
    ->  stop(timeout(Limit))
    ;   thread_get_message(Self, stop, [timeout(Pause)])
    ->  true
    ;   meter(Limit)
    ).

seconds_used(Seconds) :-
    statistics(process_cputime, Now),
    once(started(Start)),
    Seconds is Now - Start.


                 /*******************************
                 *            STREAMS           *
                 *******************************/

%!  take_over_pipes(-Jobs, -Records) is det.
%
%   The pipes move off the standard streams, which the agent may use, and
%   where possible off the descriptors that its own children get.

take_over_pipes(Jobs, Records) :-
    (   has_unix
    ->  open('/dev/null', read, Jobs, [bom(false)]),
        open('/dev/null', write, Records),
        dup(0, Jobs),
        dup(1, Records),
        setup_call_cleanup(open('/dev/null', read, Nothing), dup(Nothing, 0), close(Nothing))
    ;   current_input(Jobs),
        current_output(Records),
        open_string("", Nothing),
        set_stream(Nothing, alias(user_input)),
        set_input(Nothing)
    ),
    set_stream(Jobs, encoding(utf8)),
    set_stream(Records, encoding(utf8)),
    prompt(_, '').

capture_output :-
    output_file(File),
    open(File, write, Out),
    (   has_unix
    ->  dup(Out, 1),
        dup(Out, 2),
        close(Out)
    ;   set_stream(Out, alias(user_output)),
        set_stream(Out, alias(user_error)),
        set_output(Out)
    ),
    set_stream(user_output, buffer(line)).

%!  flush_prints is det.
%
%   The agent may have closed its output, or filled the disk.

flush_prints :-
    catch(flush_output(user_output), error(_, _), true).

receive(Jobs, Job) :-
    read_term(Jobs, Job, [module(wumpus_worker)]).

send(Record) :-
    records(Records),
    format(Records, "~W.~n", [Record, [quoted(true), ignore_ops(true), module(wumpus_worker)]]),
    flush_output(Records).
