:- module(wumpus_session,
          [ with_session/4,             % +Program, +Options, -Session, :Goal
            prolog_program/4,           % +Host, +File, +Options, -Program
            session_loading/2,          % +Session, -Loading
            session_play/5,             % +Session, +World, +Seconds, -Moves, -Ending
            session_output/2,           % +Session, -Text
            time_limit_option/2,        % +Options, -Seconds
            deadline/2                  % +Seconds, -Time
          ]).
:- use_module(library(filesex), [delete_directory_and_contents/1, directory_file_path/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(option), [option/3]).
:- use_module(library(process)).
:- use_module(library(readutil), [read_line_to_string/2]).
:- use_module(strays).

/** <module> Running a submission in a process that can always be ended

    session(Program, Options, Scratch, Worker, Loading)

Worker is `none` or worker(Pid, Jobs, Records, Lifeline), a process
that speaks as worker.pl does, and leads its own group. It is killed if it stops making sense, and
started again when it is next needed. Worker and Loading change in place.
*/

:- meta_predicate
    with_session(+, +, -, 0).

%   The bytes of Prolog's stacks (as on Dodona), of the whole process, and
%   of the output in one world or any file.

limits(limits(268_435_456, 1_073_741_824, 8_388_608)).

%!  time_limit_option(+Options, -Seconds) is det.
%
%   Seconds is the option time_limit(Seconds), by default 3.

time_limit_option(Options, Seconds) :-
    option(time_limit(Seconds), Options, 3),
    (   number(Seconds),
        Seconds > 0,
        Seconds =< 3600
    ->  true
    ;   throw(error(invalid_option(time_limit(Seconds)), _))
    ).

%!  prolog_program(+Host, +File, +Options, -Program) is det.
%
%   Program runs serve/0 of the file Host, to play the Prolog File. The
%   option is swipl(Executable), by default this one.

prolog_program(Host, File, Options, program(Executable, Arguments, File)) :-
    current_prolog_flag(executable, Own),
    option(swipl(Executable), Options, Own),
    Arguments = [ '-f', none, '--no-packs', '--no-signals', '--no-tty', '-q',
                  '-g', 'wumpus_host:serve', '-t', 'halt(134)', Host
                ].

%!  with_session(+Program, +Options, -Session, :Goal) is semidet.
%
%   Start program(Executable, Arguments, File), and run Goal once. However
%   that ends, no process or scratch file is left. The option is
%   time_limit(Seconds).

with_session(Program, Options, Session, Goal) :-
    time_limit_option(Options, _),
    Session = session(Program, Options, Scratch, none, none),
    setup_call_cleanup(make_scratch(Scratch),
                       ( start_worker(Session),
                         once(Goal),
                         dismiss_worker(Session)
                       ),
                       ( stop_worker(Session),
                         catch(delete_directory_and_contents(Scratch), error(_, _), true)
                       )).

%   A forked process has its parent's pid flag and counter, so a name may
%   be taken.

make_scratch(Scratch) :-
    (   getenv('TMPDIR', Given),
        catch(absolute_file_name(Given, Folder, [file_type(directory), access(write)]),
              error(_, _),
              fail)
    ->  true
    ;   Folder = '/tmp'
    ),
    current_prolog_flag(pid, Pid),
    repeat,
    flag(wumpus_scratch, Number, Number + 1),
    format(atom(Scratch), '~w/annita-~d-~d', [Folder, Pid, Number]),
    catch(make_directory(Scratch), error(Formal, Context), true),
    (   var(Formal)
    ->  !
    ;   subsumes_term(context(_, 'File exists'), Context)
    ->  fail
    ;   throw(error(Formal, Context))
    ).

%!  session_loading(+Session, -Loading) is det.
%
%   Loading is loaded(Warnings), or broken(Kind, Evidence) with the fault.

session_loading(session(_, _, _, _, Loading), Loading).

session_scratch(session(_, _, Scratch, _, _), Scratch).

session_worker(session(_, _, _, Worker, _), Worker).

set_worker(Session, Worker) :-
    nb_setarg(4, Session, Worker).

set_loading(Session, Loading) :-
    nb_setarg(5, Session, Loading).

%!  session_play(+Session, +World, +Seconds, -Moves, -Ending) is det.
%
%   The agent made Moves in World and came to Ending, as in play/turns.pl, with
%   Seconds to do so.

session_play(Session, World, Seconds, Moves, Ending) :-
    (   session_worker(Session, none)
    ->  start_worker(Session)
    ;   true
    ),
    (   session_loading(Session, loaded(_))
    ->  send(Session, World),
        deadline(Seconds, Deadline),
        read_play(Session, Seconds, Deadline, none, none, Moves, Ending)
    ;   Moves = [],
        Ending = error(crash)
    ).

%   Told is the ending so far, and Pid the process that plays.

read_play(Session, Seconds, Deadline, Pid, Told, Moves, Ending) :-
    receive(Session, Deadline, Record),
    (   Record = playing(Player)
    ->  read_play(Session, Seconds, Deadline, Player, Told, Moves, Ending)
    ;   Record = move(Move)
    ->  Moves = [Move|More],
        read_play(Session, Seconds, Deadline, Pid, Told, More, Ending)
    ;   Record = ending(Ended),
        Told == none
    ->  read_play(Session, Seconds, Deadline, Pid, Ended, Moves, Ending)
    ;   Record == late,
        integer(Pid)
    ->  catch(process_kill(Pid, kill), error(_, _), true),
        deadline(1, Grace),
        read_play(Session, Seconds, Grace, none, timeout(Seconds), Moves, Ending)
    ;   Moves = [],
        (   Record = exited(_)
        ->  true
        ;   stop_worker(Session)
        ),
        last_ending(Told, Record, Seconds, Ending)
    ).

last_ending(Told, Record, Seconds, Ending) :-
    (   Told \== none
    ->  Ending = Told
    ;   ( Record = exited(Status) ; Record = gone(Status) )
    ->  status_ending(Status, Ending)
    ;   Record == late
    ->  Ending = timeout(Seconds)
    ;   Ending = error(crash)
    ).

%!  deadline(+Seconds, -Time) is det.

deadline(Seconds, Time) :-
    get_time(Now),
    Time is Now + Seconds.

status_ending(Status, error(Cause)) :-
    (   ( Status = exited(Code) ; Status = exit(Code) ),
        Code \== 134                    % a fatal error inside Prolog
    ->  Cause = halt
    ;   ( Status = signaled(25) ; Status = killed(25) )     % SIGXFSZ
    ->  Cause = output
    ;   Cause = crash
    ).

%!  session_output(+Session, -Text) is det.
%
%   Text has the last bytes that the agent printed in its last world, one
%   character each: they need not be valid in any encoding.

session_output(Session, Text) :-
    session_scratch(Session, Scratch),
    directory_file_path(Scratch, output, File),
    (   exists_file(File)
    ->  size_file(File, Bytes),
        Start is max(0, Bytes - 1000),
        setup_call_cleanup(open(File, read, In, [encoding(octet), bom(false)]),
                           ( seek(In, Start, bof, _),
                             read_string(In, 1000, Text)
                           ),
                           close(In))
    ;   Text = ""
    ).


                 /*******************************
                 *          THE PROCESS         *
                 *******************************/

start_worker(Session) :-
    Session = session(program(_, _, File), Options, Scratch, _, _),
    % The mutex keeps one thread's pipes out of another's child.
    sig_atomic(with_mutex(wumpus_session, spawn(Session))),
    limits(Limits),
    send(Session, submission(File, Scratch, Limits)),
    time_limit_option(Options, Limit),
    Seconds is Limit + 2,               % for swipl itself and its libraries
    deadline(Seconds, Deadline),
    receive(Session, Deadline, Record),
    (   Record = loaded(_)
    ->  Loading = Record
    ;   Record = broken(Cause)
    ->  Loading = broken('load-error', load(Cause))
    ;   stop_worker(Session),
        last_ending(none, Record, loading(Seconds), Ending),
        (   Ending == error(halt)
        ->  Loading = broken(error, error(loading(halt)))
        ;   functor(Ending, Kind, 1),
            Loading = broken(Kind, Ending)
        )
    ),
    set_loading(Session, Loading).

spawn(Session) :-
    Session = session(program(Given, Arguments, _), _, Scratch, _, _),
    atom_string(Executable, Given),
    findall(Name=Value, environment(Scratch, Name, Value), Environment),
    process_create(Executable, Arguments,
                   [ stdin(pipe(Jobs, [encoding(utf8)])), stdout(pipe(Records, [encoding(utf8)])),
                     stderr(pipe(Lifeline)), cwd(Scratch), env(Environment), detached(true),
                     process(Pid)
                   ]),
    set_stream(Records, timeout(1)),
    set_worker(Session, worker(Pid, Jobs, Records, Lifeline)).

environment(Scratch, 'HOME', Scratch).
environment(Scratch, 'TMPDIR', Scratch).
environment(_, 'PATH', '/usr/bin:/bin').
environment(_, 'TERM', xterm).          % or clearing the screen fails
environment(_, 'LC_ALL', 'C.UTF-8').
environment(_, Name, Value) :-
    member(Name, ['SWI_HOME_DIR', 'LD_LIBRARY_PATH']),
    getenv(Name, Value).

%   A worker that ends by itself reaps its children, so none is left a zombie.

dismiss_worker(Session) :-
    (   session_worker(Session, worker(_, _, _, _))
    ->  send(Session, end_of_file),
        deadline(0.5, Deadline),
        receive(Session, Deadline, _)
    ;   true
    ).

stop_worker(Session) :-
    sig_atomic(kill_worker(Session)).

kill_worker(Session) :-
    (   session_worker(Session, worker(Pid, Jobs, Records, Lifeline))
    ->  set_worker(Session, none),
        catch(process_group_kill(Pid, kill), error(_, _), true),
        catch(process_wait(Pid, _), error(_, _), true),      % receive/3 may have reaped it
        forall(member(Pipe, [Jobs, Records, Lifeline]), close(Pipe, [force(true)])),
        session_scratch(Session, Scratch),
        kill_strays(Scratch)
    ;   true
    ).

%   If the worker is gone, the next receive/3 says so.

send(Session, Job) :-
    session_worker(Session, worker(_, Jobs, _, _)),
    catch(( write_term(Jobs, Job, [quoted(true), ignore_ops(true), fullstop(true), nl(true)]),
            flush_output(Jobs)
          ),
          error(io_error(_, _), _),
          true).

%   Record is `late` past the Deadline, gone(Status) once the worker has
%   ended, and `garbled` for a line that is no record. A record that is
%   waiting is never late: it may be we who were suspended. The wait is in
%   slices, so that an interrupt gets through. The end of the pipe proves
%   nothing, as the worker's children hold it open.

receive(Session, Deadline, Record) :-
    session_worker(Session, worker(Pid, _, Records, _)),
    get_time(Now),
    Slice is max(0.001, min(0.05, Deadline - Now)),
    (   wait_for_input([Records], [_], Slice),
        \+ at_end_of_stream(Records)
    ->  read_record(Records, Record)
    ;   Now >= Deadline
    ->  Record = late
    ;   process_wait(Pid, Status, [timeout(0)]),
        Status \== timeout
    ->  Record = gone(Status)
    ;   sleep(0.001),
        receive(Session, Deadline, Record)
    ).

read_record(Records, Record) :-
    (   catch(( read_line_to_string(Records, Line),
                term_string(Term, Line)
              ), error(_, _), fail),
        ground(Term)
    ->  Record = Term
    ;   Record = garbled
    ).

:- multifile prolog:error_message//1.

prolog:error_message(invalid_option(time_limit(Seconds))) -->
    [ 'the time limit is ~p; it must be above 0 and at most 3600 seconds'-[Seconds] ].
