:- module(wumpus_process,
          [ start_process/3,            % +Command, +Folder, -Process
            stop_process/1,             % +Process
            send/2,                     % +Process, +Term
            receive/3,                  % +Process, !Countdown, -Record
            is_machine_too_busy/0
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(library(process)).
:- use_module(library(readutil), [read_line_to_string/2]).
:- use_module(scratch).

/** <module> A process that exchanges terms with us, a line each, and can always be ended

    process(Pid, Jobs, Records, Status)

On Unix it leads its own group. On Windows, Prolog ends it when we end. A thread
moves what it says to the queue Records, since not every system can wait for a
pipe with a time limit. Status is `running` until it has been waited for.
*/

%!  start_process(+Command, +Folder, -Process) is det.
%
%   Command is a list: an executable and its arguments.
%
%   @error setup(Cause) if it cannot be started.

start_process([Given|Arguments], Folder, process(Pid, Jobs, Records, running)) :-
    atom_string(Executable, Given),
    findall(Name=Value, environment(Folder, Name, Value), Environment),
    output_file(Folder, Output),
    ( current_prolog_flag(unix, true) -> Detached = true ; Detached = false ),
    Options = [ stdin(pipe(Jobs)), stdout(pipe(Lines)), stderr(stream(Said)),
                cwd(Folder), env(Environment), detached(Detached), process(Pid)
              ],
    % The mutex keeps one thread's pipes out of another's child.
    catch(with_mutex(wumpus_process,
                     setup_call_cleanup(open_anew(Output, Said),
                                        process_create(Executable, Arguments, Options),
                                        close(Said))),
          error(Formal, Context),
          throw(error(setup(no_process(error(Formal, Context))), _))),
    set_stream(Jobs, encoding(utf8)),   % Windows ignores it as an option of the pipe
    set_stream(Lines, encoding(utf8)),
    message_queue_create(Records),
    thread_create(pass_on(Lines, Records), _, [detached(true)]).

environment(Scratch, 'HOME', Scratch).
environment(Scratch, Name, Scratch) :-
    member(Name, ['TMPDIR', 'TMP', 'TEMP']).
environment(_, 'PATH', Path) :-         % Windows finds a program's libraries through it
    ( current_prolog_flag(windows, true) -> getenv('PATH', Path) ; Path = '/usr/bin:/bin' ).
environment(_, 'TERM', xterm).          % or clearing the screen fails
environment(_, 'LC_ALL', 'C.UTF-8').
environment(_, Name, Value) :-
    member(Name, ['SWI_HOME_DIR', 'LD_LIBRARY_PATH', 'SystemRoot']),
    catch(getenv(Name, Value), error(_, _), fail).      % it may not be UTF-8

pass_on(Lines, Records) :-
    repeat,
    catch(read_line_to_string(Lines, Line), error(_, _), Line = end_of_file),
    (   Line == end_of_file
    ->  !,
        close(Lines, [force(true)]),
        thread_send_message(Records, closed)
    ;   catch(term_string(Record, Line, [module(wumpus_process)]), error(_, _), fail),
        ground(Record),
        thread_send_message(Records, said(Record)),
        fail
    ).

%!  stop_process(+Process) is det.
%
%   The launcher gets time to end all that the program has started.

stop_process(Process) :-
    Process = process(Pid, Jobs, Records, _),
    (   has_ended(Process, _)
    ->  true
    ;   catch(process_kill(Pid, term), error(_, _), true),
        ignore(thread_get_message(Records, closed, [timeout(2)])),
        kill_group(Pid),
        process_wait(Pid, _)
    ),
    close(Jobs, [force(true)]).

kill_group(Pid) :-
    forall(current_prolog_flag(unix, true), catch(process_group_kill(Pid, kill), error(_, _), true)).

has_ended(Process, Status) :-
    Process = process(Pid, _, _, Known),
    (   Known \== running
    ->  Status = Known
    ;   process_wait(Pid, Status, [timeout(0)]),
        Status \== timeout,
        nb_setarg(4, Process, Status),
        kill_group(Pid)                 % its children hold the pipe open
    ).

%!  send(+Process, +Term) is det.
%
%   If the process is gone, the next receive/3 says so.

send(process(_, Jobs, _, _), Term) :-
    catch(( write_term(Jobs, Term, [quoted(true), ignore_ops(true), fullstop(true), nl(true)]),
            flush_output(Jobs)
          ),
          error(io_error(_, _), _),
          true).

%!  receive(+Process, !Countdown, -Record) is det.
%
%   Record is what it said next, gone(Status) once it has ended, or `late`
%   when countdown(Seconds) has reached zero. Only waiting counts, not
%   the time that we were suspended or the machine slept.

receive(Process, Countdown, Record) :-
    Process = process(_, _, Records, _),
    (   Countdown = countdown(Left),
        Left =< 0
    ->  Record = late
    ;   thread_get_message(Records, Message, [timeout(0.05)])
    ->  (   Message == said(end_me)
        ->  Record = gone(killed(9))
        ;   Message = said(Record)
        ->  spend(Countdown, 0.000001)
        ;   thread_send_message(Records, closed),
            (   has_ended(Process, Status)
            ->  Record = gone(Status)
            ;   sleep(0.001),
                spend(Countdown, 0.001),
                receive(Process, Countdown, Record)
            )
        )
    ;   ignore(has_ended(Process, _)),
        spend(Countdown, 0.05),
        receive(Process, Countdown, Record)
    ).

spend(Countdown, Seconds) :-
    Countdown = countdown(Before),
    Left is Before - Seconds,
    nb_setarg(1, Countdown, Left).

%!  is_machine_too_busy is semidet.
%
%   A thread that wants to compute gets so little of the processor that an
%   agent could not use up its CPU time before our countdown ends.

is_machine_too_busy :-
    get_time(Start),
    statistics(cputime, Before),
    once(( repeat, get_time(Now), Now > Start + 1 )),
    statistics(cputime, After),
    After - Before < (Now - Start) / 10.
