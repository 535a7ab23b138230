:- module(wumpus_confinement,
          [ confinement/2,              % +Options, -Confinement
            confinement_text/2,         % +Confinement, -Text
            confined_command/5,         % +Confinement, +Program, +Scratch, +Options, -Command
            loaded_libraries/1          % -Paths
          ]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(lists), [append/2, member/2]).
:- use_module(library(option), [option/2, option/3]).
:- use_module(library(process)).
:- use_module(library(readutil), [read_file_to_codes/3]).
:- use_module(sources).

/** <module> Keeping a submission from other files and from the network

confine.py does it. Here we decide whether, and what stays within reach.
*/

:- dynamic tried/2.

%!  confinement(+Options, -Confinement) is det.
%
%   Confinement is landlock(Python), `off`, or unavailable(Why). Options
%   are confine(auto), confine(require) or confine(off), and
%   python(Executable). With confine(tried), that Python is known to manage it.
%
%   @error setup(Cause) if it is required and unavailable.

confinement(Options, Confinement) :-
    option(confine(Wish), Options, auto),
    must_be(oneof([auto, require, off, tried]), Wish),
    (   Wish == off
    ->  Confinement = off
    ;   Wish == tried
    ->  option(python(Python), Options),
        Confinement = landlock(Python)
    ;   option(python(Given), Options, any),
        with_mutex(wumpus_process, available(Given, Confinement)),
        (   Wish-Confinement = require-unavailable(Why)
        ->  throw(error(setup(unconfined(Why)), _))
        ;   true
        )
    ).

available(Given, Confinement) :-
    (   tried(Given, Known)
    ->  Confinement = Known
    ;   try(Given, Confinement),
        assertz(tried(Given, Confinement))
    ).

try(Given, Confinement) :-
    (   \+ exists_file('/proc/self/stat')
    ->  Confinement = unavailable("it needs Linux")
    ;   member(Spec, [Given, '/usr/bin/python3', path(python3)]),
        Spec \== any,
        absolute_file_name(Spec, Python, [access(execute), file_errors(fail)])
    ->  launcher(Launcher),
        process_create(Python, ['-I', '-S', Launcher, --],
                       [stdin(null), stdout(null), stderr(pipe(Said)), process(Pid)]),
        call_cleanup(read_string(Said, _, Text), close(Said)),
        process_wait(Pid, Status),
        (   Status == exit(0)
        ->  Confinement = landlock(Python)
        ;   split_string(Text, "", "\n", [Why]),
            Confinement = unavailable(Why)
        )
    ;   Confinement = unavailable("it needs python3")
    ).

launcher(File) :-
    library_file('wumpus/runner/confine.py', File).

%!  confinement_text(+Unavailable, -Text:string) is det.

confinement_text(unavailable(Why), Text) :-
    format(string(Text), "None, as ~s: an agent can use your files and the network.", [Why]).

%!  confined_command(+Confinement, +Program, +Scratch, +Options, -Command) is det.
%
%   Command is a list that starts Program, as in session.pl. Besides its
%   own folder, it may read the option readable(Paths), but not the option
%   withheld(Paths), nor any file of ours that the program does not need.

confined_command(Confinement, program(Command, File, Needs), Scratch, Options, Confined) :-
    (   Confinement = landlock(Python)
    ->  launcher(Launcher),
        file_directory_name(File, Folder),
        loaded_libraries(Libraries),
        findall(Path, (member(Ours, ['.', '../grids']), library_file(Ours, Path)), Library),
        findall(Path, (member(Path, Needs), \+ exists_directory(Path)), NeededFiles),
        option(readable(Readable), Options, []),
        option(withheld(Withheld), Options, []),
        append([ [Python, '-I', '-S', Launcher],
                 [read, Folder|Readable], Libraries, Needs,
                 [hide|Library], Withheld,
                 [show, File|NeededFiles],
                 [write, Scratch],
                 [--|Command]
               ], Confined)
    ;   Confined = Command
    ).

%!  loaded_libraries(-Paths) is det.
%
%   Wherever Prolog is installed, this process has what another one needs.

loaded_libraries([]) :-
    \+ exists_file('/proc/self/maps'),
    !.
loaded_libraries(Paths) :-
    read_file_to_codes('/proc/self/maps', Bytes, [type(binary)]),   % a path may not be UTF-8
    string_bytes(Maps, Bytes, utf8),
    split_string(Maps, "\n", "", Lines),
    findall(Path,
            ( member(Line, Lines),
              once(sub_string(Line, _, _, _, ".so.")),
              once(sub_string(Line, Start, _, _, /)),
              sub_atom(Line, Start, _, 0, Path)
            ),
            Found),
    sort(Found, Paths).
