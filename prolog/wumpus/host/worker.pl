:- module(wumpus_worker,
          [ serve/2,                    % :Load, :Play
            tell_move/1,                % +Move
            tell_note/1,                % +Note
            finish/1                    % +Stop
          ]).
:- set_module(base(system)).
:- use_module(library(lists), [member/2]).
:- use_module('../text/message_text').
:- use_module(isolation).
:- use_module(pipes).

/** <module> The host's side of runner/session.pl

The session starts it in the scratch folder. They exchange a term a line:

    out   ready
    in    submission(File, Seconds, Limits)
    out   loaded(Notes), broken(Cause) or stop(Stop, Seconds)
    in    play(World, Options, Seconds), any number of times, each answered by
    out   playing(Where), any move(Move) and note(Note), stop(Stop, Seconds)
          unless the agent's process ended first, and exited(Status)

Seconds are CPU time. Where is `copy` or `here`. In place of exited/1, the
process may end, as isolation.pl says. own_error(Text) tells of an error of ours.
*/

:- meta_predicate
    serve(2, 2).

:- dynamic
    prints/1,
    started/1.

%!  serve(:Load, :Play) is det.
%
%   Load the submission with call(Load, File, Record). Play each world
%   with call(Play, World, Options), which must end in finish/1.

serve(Load, Play) :-
    statistics(errors, 0),              % or our own files did not load
    set_prolog_gc_thread(false),        % a process with threads cannot fork
    take_over_pipes(Jobs),
    send(ready),
    or_own_error(serve_jobs(Jobs, Load, Play)),
    end_process.

or_own_error(Goal) :-
    catch(Goal,
          error(Formal, Context),
          ( message_text(error(Formal, Context), Text),
            send(own_error(Text)),
            end_process
          )).

serve_jobs(Jobs, Load, Play) :-
    receive(Jobs, submission(File, Seconds, Limits)),
    Limits = limits(Stack, _, _),
    set_prolog_flag(stack_limit, Stack),
    open('.output', write, Prints),
    assertz(prints(Prints)),
    print_to(Prints),
    set_stream(user_output, buffer(line)),
    set_random(seed(0)),                % each copy inherits it; seeding costs more than a fork
    metered(Seconds, Limits, call(Load, File, Record)),
    flush_prints,
    send(Record),
    play_each(next_job(Jobs, Job), or_own_error(play(Job, Limits, Play)), tell_exit).

next_job(Jobs, Job) :-
    repeat,
    receive(Jobs, Job),
    (   Job == end_of_file
    ->  !,
        fail
    ;   true
    ).

play(play(World, Options, Seconds), Limits, Play) :-
    ( is_copy -> send(playing(copy)) ; send(playing(here)) ),
    prints(Prints),
    seek(Prints, 0, bof, _),
    set_end_of_stream(Prints),
    metered(Seconds, Limits, call(Play, World, Options)).

tell_exit(Status) :-
    send(exited(Status)).

%!  tell_move(+Move) is det.
%!  tell_note(+Note) is det.
%!  finish(+Stop) is det.
%
%   For the game. finish/1 returns only after an ordinary Stop, and in no
%   copy. Otherwise it ends the process.

tell_move(Move) :-
    send(move(Move)).

tell_note(Note) :-
    send(note(Note)).

finish(Stop) :-
    flush_prints,
    tell_stop(Stop),
    (   \+ is_copy,
        member(Stop, [answer(_), failed, error(exception(_, _))]),
        Stop \= error(exception(abort, _))
    ->  true
    ;   end_process
    ).

tell_stop(Stop) :-
    seconds_used(Seconds),
    send(stop(Stop, Seconds)).

receive(Jobs, Job) :-
    read_term(Jobs, Job, [module(wumpus_worker)]).

send(Record) :-
    answer("~W.~n", [Record, [quoted(true), ignore_ops(true), module(wumpus_worker)]]).


                 /*******************************
                 *            LIMITS            *
                 *******************************/

metered(Seconds, Limits, Goal) :-
    statistics(process_cputime, Now),
    retractall(started(_)),
    assertz(started(Now)),
    with_watchdog(( passed_limit(Seconds, Limits, Stop), tell_stop(Stop), end_process ), Goal).

%   Where the launcher limits the memory, the limit here is `none`.

passed_limit(Seconds, _, timeout(Seconds)) :-
    seconds_used(Used),
    Used > Seconds.
passed_limit(_, limits(_, _, Most), error(output)) :-
    catch(size_file('.output', Bytes), error(_, _), fail),
    Bytes >= Most.
passed_limit(_, limits(_, Most, _), error(memory)) :-
    Most \== none,
    statistics(codes, Words),
    statistics(clauses, Clauses),
    statistics(atom_space, Atoms),
    8 * Words + 100 * Clauses + Atoms > Most.   % an estimate: Windows does not tell

seconds_used(Seconds) :-
    statistics(process_cputime, Now),
    once(started(Start)),
    Seconds is Now - Start.
