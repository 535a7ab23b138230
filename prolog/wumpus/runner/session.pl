:- module(wumpus_session,
          [ prolog_program/4,           % +Host, +File, +Options, -Program
            with_session/4,             % +Program, +Options, -Session, :Goal
            session_loading/2,          % +Session, -Loading
            session_play/6,             % +Session, +World, +Options, +Seconds, -Moves, -Stop
            last_play/4,                % +Session, -Seconds, -Notes, -Output
            time_limit_option/2         % +Options, -Seconds
          ]).
:- use_module(library(lists), [append/2, member/2]).
:- use_module(library(option), [option/2, option/3]).
:- use_module(library(terms), [mapsubterms/3]).
:- use_module(launch).
:- use_module(process).
:- use_module(scratch).
:- use_module(sources).
:- use_module(wording, []).

/** <module> Letting a submission play in a process of its own

    program(Command, File, Needs)

Command is started to play File, and may read the paths Needs. Its process,
the *worker*, must speak as host/worker.pl says. It is killed if it stops
making sense, and started again when it is next needed.

    session(Command, Greeting, Options, Scratch, Process, Loading, Last, Files)

Files are those in Scratch with which each world starts. The last four change
in place. Whatever is not surely the submission's doing raises
error(setup(Cause), _).
*/

:- meta_predicate
    with_session(+, +, -, 0).

%   The bytes of Prolog's stacks (as on Dodona), of the whole process, and
%   of the output in one world or any file.

limits(limits(268_435_456, 1_073_741_824, 8_388_608)).

%!  time_limit_option(+Options, -Seconds) is det.
%
%   Seconds of CPU time are the option time_limit(Seconds), by default 3.

time_limit_option(Options, Seconds) :-
    option(time_limit(Seconds), Options, 3),
    (   number(Seconds),
        Seconds > 0,
        Seconds =< 3600
    ->  true
    ;   throw(error(invalid_option(time_limit(Seconds)), _))
    ).

%   An agent that sleeps uses no CPU time, so the clock ends it at last.

backstop(session(_, _, Options, _, _, _, _, _), Seconds, Wait) :-
    Generous is 5 + 10 * Seconds,
    option(backstop(Wait), Options, Generous).

%!  prolog_program(+Host, +File, +Options, -Program) is det.
%
%   Program runs serve/0 of our file Host, to play the Prolog File. The
%   option is swipl(Executable), by default this one.

prolog_program(Host, Given, Options, program(Command, File, [Executable|Needs])) :-
    prolog_to_os_filename(WithSlashes, Given),
    absolute_file_name(WithSlashes, File),
    console_executable(Own),
    option(swipl(Executable), Options, Own),
    setup_call_cleanup(open(Host, read, In), read_term(In, (:- module(Module, _)), []), close(In)),
    atom_concat(Module, ':serve', Serve),
    Command = [ Executable, '-f', none, '--no-packs', '--no-tty', '-q',
                '-g', Serve, '-t', 'halt(134)', Host
              ],
    needed_sources([Host], Sources),
    findall(Folder, prolog_folder(Folder), Needs, Sources).

%   The window that Windows users start has no standard input.

console_executable(Executable) :-
    current_prolog_flag(executable, Own),
    atomic_list_concat(Parts, 'swipl-win', Own),
    atomic_list_concat(Parts, swipl, Executable).

prolog_folder(Folder) :-
    (   member(Flag, [home, shared_home]),
        current_prolog_flag(Flag, Home)
    ;   getenv('SWI_HOME_DIR', Home)
    ),
    (   Folder = Home
    ;   file_directory_name(Home, Folder),          % the shared libraries of a conda prefix
        file_base_name(Folder, lib)
    ).

%!  with_session(+Program, +Options, -Session, :Goal) is semidet.
%
%   Start Program, and run Goal once. However that ends, no process or
%   scratch file is left. Options are time_limit(Seconds),
%   backstop(Seconds), source(Text) to load in place of the file's own text,
%   and those of launch.pl and fill_scratch/3. With on_note(Hook), a note for
%   which call(Hook, Note) succeeds is dropped, and restarts the backstop.

with_session(Program, Options, Session, Goal) :-
    time_limit_option(Options, Limit),
    rights(Program, Options, Rights),
    Program = program(Host, File, _),
    limits(limits(Stack, Memory, Output)),
    (   launcher(Options, Launcher)
    ->  append([Launcher, [scratch, Scratch, limits, Memory, Output], Rights, [--|Host]], Command),
        Limits = limits(Stack, none, Output)
    ;   Command-Limits = Host-limits(Stack, Memory, Output)
    ),
    SecondsToLoad is Limit + 2,
    Greeting = submission(File, SecondsToLoad, Limits),
    Session = session(Command, Greeting, Options, Scratch, none, none, none, []),
    setup_call_cleanup(make_scratch(Scratch),
                       ( fill_scratch(Scratch, File, Options),
                         load(Session),
                         once(Goal)
                       ),
                       ( stop_worker(Session),
                         remove_scratch(Scratch)
                       )).

%!  session_loading(+Session, -Loading) is det.
%
%   Loading is loaded(Notes), or broken(Kind, Evidence) with the fault.

session_loading(session(_, _, _, _, _, Loading, _, _), Loading).

session_scratch(session(_, _, _, Scratch, _, _, _, _), Scratch).
session_process(session(_, _, _, _, Process, _, _, _), Process).

set_process(Session, Process) :- nb_setarg(5, Session, Process).
set_loading(Session, Loading) :- nb_setarg(6, Session, Loading).
set_last(Session, Last)       :- nb_setarg(7, Session, Last).

%!  last_play(+Session, -Seconds, -Notes, -Output) is det.
%
%   The last play took Seconds of CPU time, left Notes, and printed Output.

last_play(Session, Seconds, Notes, Output) :-
    Session = session(_, _, _, Scratch, _, _, last(Seconds, Notes), _),
    output_tail(Scratch, Printed),
    with_relative_paths(Session, Printed, Output).

%   Paths count from the program's folder, so that they are the same in every run.

with_relative_paths(Session, Term, Relative) :-
    Session = session(_, submission(File, _, _), _, Scratch, _, _, _, _),
    file_directory_name(File, Home),
    mapsubterms(without_folder(Scratch), Term, Between),
    mapsubterms(without_folder(Home), Between, Relative).

without_folder(Folder, Text, Shorter) :-
    string(Text),
    atom_concat(Folder, /, Prefix),
    atomic_list_concat(Parts, Prefix, Text),
    atomics_to_string(Parts, Shorter).

keep_files(Session) :-
    Session = session(_, submission(File, _, _), _, Scratch, _, _, _, _),
    file_directory_name(File, Home),
    scratch_files(Scratch, Home, Files),
    nb_setarg(8, Session, Files).

restore_files(Session) :-
    Session = session(_, submission(File, _, _), Options, Scratch, _, _, _, Kept),
    file_directory_name(File, Home),
    (   scratch_files(Scratch, Home, Kept)
    ->  true
    ;   remove_changes(Scratch, Home, Kept),
        fill_scratch(Scratch, File, Options),
        keep_files(Session)
    ).


                 /*******************************
                 *            LOADING           *
                 *******************************/

%   A crash may come from outside, so only one that happens twice counts.

load(Session) :-
    start_worker(Session, First),
    (   First == broken(error, error(crash))
    ->  start_worker(Session, Loading)
    ;   Loading = First
    ),
    with_relative_paths(Session, Loading, Relative),
    set_loading(Session, Relative),
    keep_files(Session).

start_worker(Session, Loading) :-
    Session = session(Command, submission(File, Seconds, Limits), Options, Scratch, _, _, _, _),
    sig_atomic(( start_process(Command, Scratch, Started),
                 set_process(Session, Started)
               )),
    session_process(Session, Process),
    receive(Process, countdown(120), Hello),
    (   Hello == ready
    ->  true
    ;   must_have_room(Scratch),
        output_tail(Scratch, Said),
        throw(error(setup(no_worker(Said)), _))
    ),
    ( option(source(Text), Options) -> Source = edited(File, Text) ; Source = File ),
    send(Process, submission(Source, Seconds, Limits)),
    backstop(Session, Seconds, Wait),
    receive(Process, countdown(Wait), Record),
    must_have_room(Scratch),
    (   Record = loaded(_)
    ->  Loading = Record
    ;   Record = broken(Cause)
    ->  stop_worker(Session),
        Loading = broken('load-error', load(Cause))
    ;   Record = stop(halt_at(Place), _)
    ->  stop_worker(Session),
        Loading = broken(error, located(Place, loading(error(halt))))
    ;   record_stop(Record, Wait, Stop),
        stop_worker(Session),
        functor(Stop, Kind, 1),
        (   Stop == error(crash)
        ->  Loading = broken(Kind, Stop)
        ;   Loading = broken(Kind, loading(Stop))
        )
    ).

stop_worker(Session) :-
    sig_atomic(( session_process(Session, Process),
                 (   Process == none
                 ->  true
                 ;   set_process(Session, none),
                     stop_process(Process)
                 )
               )).


                 /*******************************
                 *            PLAYING           *
                 *******************************/

%!  session_play(+Session, +World, +Options, +Seconds, -Moves, -Stop) is det.
%
%   The agent made Moves in World and came to Stop, as in play/turns.pl,
%   with Seconds of CPU time. Options are for the game's host.

session_play(Session, World, Options, Seconds, Moves, Stop) :-
    Job = play(World, Options, Seconds),
    restore_files(Session),
    attempt_play(Session, Job, FirstMoves, First),
    (   memberchk(First, [error(crash), lost])
    ->  stop_worker(Session),
        attempt_play(Session, Job, Moves, Second),
        (   Second == lost
        ->  throw(error(setup(lost_worker), _))
        ;   Stop = Second
        )
    ;   Moves-Stop = FirstMoves-First
    ).

%   Stop is `lost` if the worker itself died, and not the copy that played.

attempt_play(Session, Job, Moves, Stop) :-
    (   session_process(Session, none)
    ->  start_worker(Session, Loading)
    ;   session_loading(Session, Loading)
    ),
    (   Loading = loaded(_)
    ->  session_process(Session, Process),
        send(Process, Job),
        Job = play(_, _, Seconds),
        backstop(Session, Seconds, Wait),
        records(Session, Wait, countdown(Wait), Records, Last),
        findall(Move, member(move(Move), Records), Moves),
        findall(Note, member(note(Note), Records), Notes),
        records_stop(Records, Last, Wait, Used, Told),
        with_relative_paths(Session, Told, Stop),
        set_last(Session, last(Used, Notes)),
        session_scratch(Session, Scratch),
        must_have_room(Scratch),
        ( Last = exited(_) -> true ; stop_worker(Session) )
    ;   Moves-Stop = []-lost
    ).

records(Session, Wait, Countdown, Records, Last) :-
    Session = session(_, _, Options, _, Process, _, _, _),
    receive(Process, Countdown, Record),
    (   memberchk(Record, [exited(_), gone(_), late, own_error(_)])
    ->  Records-Last = []-Record
    ;   Record = note(Note),
        option(on_note(Hook), Options),
        call(Hook, Note)
    ->  records(Session, Wait, countdown(Wait), Records, Last)
    ;   Records = [Record|More],
        records(Session, Wait, Countdown, More, Last)
    ).

records_stop(Records, Last, Waited, Used, Stop) :-
    (   memberchk(stop(Told, Seconds), Records)
    ->  Used-Stop = Seconds-Told
    ;   Used = 0,
        (   Last = own_error(_)
        ;   memberchk(playing(Where), Records),
            Where-Last \= copy-gone(_)
        )
    ->  record_stop(Last, Waited, Stop)
    ;   Used-Stop = 0-lost
    ).

record_stop(Record, Waited, Stop) :-
    (   Record = stop(Told, _)
    ->  Stop = Told
    ;   Record = own_error(Text)
    ->  throw(error(setup(no_worker(Text)), _))
    ;   Record == late
    ->  (   is_machine_too_busy
        ->  throw(error(setup(too_busy), _))
        ;   Stop = timeout(waiting(Waited))
        )
    ;   memberchk(Record, [exited(Status), gone(Status)]),
        memberchk(Status, [exited(Code), exit(Code)]),
        between(0, 127, Code)                       % higher ones tell of a crash
    ->  Stop = error(halt)
    ;   Stop = error(crash)
    ).

:- multifile prolog:error_message//1.

prolog:error_message(invalid_option(time_limit(Seconds))) -->
    [ 'the time limit is ~p; it must be above 0 and at most 3600 seconds'-[Seconds] ].
