:- module(wumpus_isolation,
          [ play_each/3,                % :Job, :Play, :Ended
            is_copy/0,
            with_watchdog/2,            % :Check, :Goal
            end_process/0
          ]).
:- set_module(base(system)).
:- use_module(pipes).
:- use_module(state).
:- if(exists_source(library(unix))).
:- use_module(library(unix), [fork/1, kill/2, wait/2]).
has_fork.
:- else.
:- dynamic has_fork/0, fork/1, kill/2, wait/2.
:- endif.

/** <module> Playing one world after another, so that none affects the next

With `fork`, each world is played in a copy of this process. Without it,
the world is played here, and what the program changed is put back. If
that cannot be done, the process ends, and the grader starts a new one.
*/

:- meta_predicate
    play_each(0, 0, 1),
    with_watchdog(0, 0).

:- dynamic is_copy/0.

%!  play_each(:Job, :Play, :Ended) is det.
%!  is_copy is semidet.
%
%   Run Play for each solution of Job, and then call(Ended, Status). Status
%   is `finished`, or tells how the copy died, as wait/2 does.

play_each(Job, Play, Ended) :-
    (   has_threads
    ->  Way = once
    ;   has_fork,
        \+ current_module(time)         % it keeps a thread that Prolog does not list
    ->  Way = fork
    ;   saved_state(State),
        Way = restore(State)
    ),
    forall(Job, ( play(Way, Play, Status), call(Ended, Status) )).

has_threads :-
    thread_property(Thread, status(running)),
    Thread \== main,
    \+ is_engine(Thread).

play(once, Play, finished) :-
    call_cleanup(once(Play), end_process).
play(fork, Play, Status) :-
    fork(Pid),
    (   Pid == child
    ->  assertz(is_copy),
        play(once, Play, _)
    ;   wait(Pid, Ending),
        ( Ending == signaled(9) -> Status = finished ; Status = Ending )
    ).
play(restore(State), Play, finished) :-
    (   once(Play),
        catch(restore_state(State), error(_, _), fail)
    ->  true
    ;   end_process
    ).

%!  with_watchdog(:Check, :Goal) is semidet.
%
%   Run Goal once, while another thread runs Check now and then. An
%   exception would not do, since a program can catch whatever is thrown.

with_watchdog(Check, Goal) :-
    setup_call_cleanup(thread_create(watch(Check), Watchdog, [c_stack(262_144)]),
                       once(Goal),
                       ( thread_send_message(Watchdog, stop), thread_join(Watchdog, _) )).

watch(Check) :-
    thread_self(Self),
    repeat,
    (   thread_get_message(Self, stop, [timeout(0.02)])
    ->  !
    ;   call(Check),
        fail
    ).

%!  end_process is det.
%
%   Without halt/1, which would run the program's hooks. On Windows, Prolog
%   cannot kill itself, so it asks the grader to.

end_process :-
    current_prolog_flag(pid, Pid),
    ( has_fork -> kill(Pid, kill) ; answer("end_me.~n", []) ),
    thread_get_message(never).
