:- module(wumpus_worker,
          [ serve/3                     % +Entry, +StandIn, :Play
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(filesex), [delete_directory_and_contents/1, directory_file_path/3]).
:- use_module(library(process), [process_group_kill/2]).
:- use_module(library(rlimit), [rlimit/3]).
:- use_module(library(unix), [dup/2, fork/1, kill/2, wait/2]).
:- use_module(strays).
:- use_module(submission).

/** <module> The process in which a submission runs

session.pl starts it, with a pipe on each standard descriptor. It loads the submission once
and forks for each world, so nothing that the agent asserts, sets or
tables reaches the next world.

    in    submission(File, Scratch, Limits), then a world at a time
    out   loaded(Warnings) or broken(Cause); then for each world
          playing(Pid), any number of move(Move), an ending(Ending) unless
          the agent's process ended first, and exited(Status)
*/

:- meta_predicate serve(+, +, 4).

%!  serve(+Entry, +StandIn, :Play) is det.
%
%   Load a submission as load_submission/4 does, and play each world with
%   call(Play, Module, World, OnMove, OnStop).

serve(Entry, StandIn, Play) :-
    set_prolog_gc_thread(false),        % a process with threads cannot fork
    take_over_pipes(Jobs, Records),
    receive(Jobs, submission(File, Scratch, Limits)),
    start_watchdog(Scratch, [Jobs, Records], Watchdog),
    apply_limits(Limits),
    capture_output(Scratch),
    set_random(seed(0)),                % each copy inherits it; seeding costs more than a fork
    load_submission(File, Entry, StandIn, Result),
    (   Result = loaded(Module, Warnings)
    ->  send(Records, loaded(Warnings)),
        forall(next_world(Jobs, World),
               play_in_copy(call(Play, Module, World), Scratch, Records))
    ;   send(Records, Result)
    ),
    kill(Watchdog, kill),
    wait(Watchdog, _),
    end_process.

next_world(Jobs, World) :-
    repeat,
    receive(Jobs, Job),
    (   Job == end_of_file
    ->  !,
        fail
    ;   World = Job
    ).

%   The pipes move off the standard descriptors, which the agent may use.

take_over_pipes(Jobs, Records) :-
    open('/dev/null', read, Jobs, [encoding(utf8), bom(false)]),
    open('/dev/null', write, Records, [encoding(utf8)]),
    dup(0, Jobs),
    dup(1, Records),
    setup_call_cleanup(open('/dev/null', read, Nothing), dup(Nothing, 0), close(Nothing)),
    dup(2, 1),
    prompt(_, '').

receive(Jobs, Job) :-
    read_term(Jobs, Job, [module(wumpus_worker)]).

send(Records, Record) :-
    write_term(Records, Record,
               [quoted(true), ignore_ops(true), module(wumpus_worker), fullstop(true), nl(true)]),
    flush_output(Records).

%   Without halt/1, which would run the agent's hooks.

end_process :-
    current_prolog_flag(pid, Pid),
    kill(Pid, kill).

%   If the grader is killed outright, nobody else would end a hung agent.
%   Standard error is a pipe to the grader, which breaks when it is gone.

start_watchdog(Scratch, Pipes, Pid) :-
    current_prolog_flag(pid, Leader),
    fork(Pid),
    (   Pid == child
    ->  maplist(close, Pipes),
        on_signal(pipe, _, ignore),
        open('/dev/null', write, Lifeline),
        dup(2, Lifeline),
        catch(( repeat,
                sleep(0.2),
                nl(Lifeline),
                flush_output(Lifeline),
                fail
              ),
              error(_, _),
              true),
        kill_strays(Scratch),
        catch(delete_directory_and_contents(Scratch), error(_, _), true),
        process_group_kill(Leader, kill)
    ;   true
    ).

apply_limits(limits(Stack, Memory, Output)) :-
    set_prolog_flag(stack_limit, Stack),
    rlimit(core, _, 0),
    rlimit(fsize, _, Output),
    catch(rlimit(as, _, Memory), error(_, _), true).    % not every system has this one

capture_output(Scratch) :-
    directory_file_path(Scratch, output, File),
    setup_call_cleanup(open(File, write, Out), (dup(Out, 1), dup(Out, 2)), close(Out)),
    set_stream(user_output, buffer(line)).

play_in_copy(Play, Scratch, Records) :-
    flush_output(user_output),
    fork(Pid),
    (   Pid == child
    ->  current_prolog_flag(pid, Own),
        send(Records, playing(Own)),
        capture_output(Scratch),
        call_cleanup(call(Play, wumpus_worker:tell_move(Records), wumpus_worker:finish(Records)),
                     end_process)
    ;   wait(Pid, Status),
        send(Records, exited(Status))
    ).

:- public tell_move/2, finish/2.

tell_move(Records, Move) :-
    send(Records, move(Move)).

finish(Records, Ending) :-
    catch(flush_output(user_output), error(_, _), true),
    send(Records, ending(Ending)),
    end_process.
