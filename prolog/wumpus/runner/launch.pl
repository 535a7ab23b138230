:- module(wumpus_launch,
          [ confinement/2,              % +Options, -Confinement
            confinement_text/2,         % +Confinement, -Text
            launcher/2,                 % +Options, -Command
            rights/3                    % +Program, +Options, -Words
          ]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(lists), [append/2, member/2]).
:- use_module(library(option), [option/3]).
:- use_module(library(process)).
:- use_module(sources).

/** <module> Whether and how launcher.py starts a program

It needs Linux and Python. Without it a program is not confined, and its
host keeps it to the limits.
*/

:- dynamic tried/2.

%!  launcher(+Options, -Command) is semidet.
%
%   Command is a list that starts the launcher. The option is python(Executable).

launcher(Options, [Python, '-E', '-s', '-S', '-B', Script]) :-
    is_linux,
    option(python(Given), Options, '/usr/bin/python3'),
    member(Spec, [Given, path(python3)]),
    absolute_file_name(Spec, Python, [access(execute), file_errors(fail)]),
    !,
    library_file('wumpus/runner/launcher.py', Script).

is_linux :-
    current_prolog_flag(arch, Architecture),
    sub_atom(Architecture, _, _, _, linux).

%!  confinement(+Options, -Confinement) is det.
%
%   Confinement is `landlock`, `off`, or unavailable(Why). Options are
%   confine(auto), confine(require) or confine(off), and that of launcher/2.
%
%   @error setup(Cause) if it is required and unavailable.

confinement(Options, Confinement) :-
    option(confine(Wish), Options, auto),
    must_be(oneof([auto, require, off]), Wish),
    (   Wish == off
    ->  Confinement = off
    ;   launcher(Options, Launcher)
    ->  with_mutex(wumpus_process, try_once(Launcher, Confinement))
    ;   is_linux
    ->  Confinement = unavailable("it needs python3")
    ;   Confinement = unavailable("it needs Linux")
    ),
    (   Wish-Confinement = require-unavailable(Why)
    ->  throw(error(setup(unconfined(Why)), _))
    ;   true
    ).

try_once(Launcher, Confinement) :-
    tried(Launcher, Confinement),
    !.
try_once([Python|Arguments], Confinement) :-
    process_create(Python, Arguments, [stdin(null), stdout(null), stderr(pipe(Said)), process(Pid)]),
    call_cleanup(read_string(Said, _, Text), close(Said)),
    process_wait(Pid, Status),
    split_string(Text, "", "\n", [Why]),
    ( Status == exit(0) -> Confinement = landlock ; Confinement = unavailable(Why) ),
    assertz(tried([Python|Arguments], Confinement)).

%!  confinement_text(+Unavailable, -Text:string) is det.

confinement_text(unavailable(Why), Text) :-
    format(string(Text), "None, as ~s: an agent can use your files and the network.", [Why]).

%!  rights(+Program, +Options, -Words) is det.
%
%   Words tell the launcher how to confine Program, if at all. Besides its
%   own folder, it may read the option readable(Paths), but not the option
%   withheld(Paths), nor any file of ours that it does not need.

rights(program(_, File, Needs), Options, Words) :-
    (   confinement(Options, Confinement),
        Confinement == landlock
    ->  file_directory_name(File, Folder),
        option(readable(Readable), Options, []),
        option(withheld(Withheld), Options, []),
        append([[confine, prolog, read, Folder|Readable], [hide|Withheld], [need, File|Needs]], Words)
    ;   Words = []
    ).
