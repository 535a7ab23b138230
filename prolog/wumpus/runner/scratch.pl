:- module(wumpus_scratch,
          [ make_scratch/1,             % -Folder
            remove_scratch/1,           % +Folder
            fill_scratch/3,             % +Folder, +Program, +Options
            scratch_files/3,            % +Folder, +Home, -Files
            remove_changes/3,           % +Folder, +Home, +Files
            must_have_room/1,           % +Folder
            open_anew/2,                % +File, -Out
            output_file/2,              % +Folder, -File
            output_tail/2               % +Folder, -Text
          ]).
:- use_module(library(filesex),
              [copy_file/2, directory_file_path/3, make_directory_path/1, set_time_file/3]).
:- use_module(library(lists), [member/2, subtract/3]).
:- use_module(library(option), [option/2]).
:- use_module(library(readutil), [read_file_to_string/3]).

/** <module> The temporary folder in which a student's program works
*/

%!  make_scratch(-Folder) is det.
%!  remove_scratch(+Folder) is det.
%
%   @error setup(Cause) if no folder can be made.

make_scratch(Folder) :-
    (   catch(( getenv('TMPDIR', Given),
                absolute_file_name(Given, Parent, [file_type(directory), access(write)])
              ),
              error(_, _),
              fail)
    ->  true
    ;   current_prolog_flag(tmp_dir, Parent)
    ),
    current_prolog_flag(pid, Pid),
    repeat,
    flag(wumpus_scratch, Number, Number + 1),
    format(atom(Folder), '~w/annita-~d-~d', [Parent, Pid, Number]),
    catch(make_directory(Folder), error(Formal, Context), true),
    (   var(Formal)
    ->  !
    ;   exists_directory(Folder)        % a forked process has its parent's pid flag and counter
    ->  fail
    ;   no_room(Folder, Context)
    ).

%   On Windows, Prolog takes a link or junction for the folder that it leads
%   to, so delete_directory_and_contents/1 would empty that. Deleting the
%   link as if it were an empty folder removes the link alone.

remove_scratch(Path) :-
    (   ( deleted(Path) ; read_link(Path, _, _) )
    ->  true
    ;   entries(Path, Names),
        forall(( member(Name, Names), directory_file_path(Path, Name, Inner) ),
               remove_scratch(Inner)),
        ignore(deleted(Path))
    ).

deleted(Path) :-
    catch(delete_file(Path), error(_, _), catch(delete_directory(Path), error(_, _), fail)).

no_room(Folder, Context) :-
    file_directory_name(Folder, Parent),
    ignore(Context = context(_, Why)),
    throw(error(setup(no_room(Parent, Why)), _)).

%!  fill_scratch(+Folder, +Program, +Options) is det.
%
%   In swipl, the file Program would run in its own folder, and find its
%   data there. The option data_files(Names) lists those files. Without it,
%   they are the small ones beside Program whose names it has. Nothing that
%   is already there is written to, since it may be a link.

fill_scratch(Folder, Program, Options) :-
    file_directory_name(Program, Home),
    entries(Folder, Present),
    forall(( data_file(Program, Options, Name),
             atomic_list_concat([Top|Rest], /, Name),
             \+ memberchk(Top, Present),
             \+ memberchk('..', [Top|Rest]),
             directory_file_path(Home, Name, Original),
             is_small(Original),
             directory_file_path(Folder, Name, Copy)
           ),
           catch(copy_with_date(Original, Copy), error(_, _), true)).

%   With the original's date, a change shows even within one tick of the clock.

copy_with_date(Original, Copy) :-
    file_directory_name(Copy, Parent),
    make_directory_path(Parent),
    copy_file(Original, Copy),
    time_file(Original, Time),
    set_time_file(Copy, _, [modified(Time)]).

data_file(_, Options, Name) :-
    option(data_files(Names), Options),
    !,
    member(Name, Names).
data_file(Program, _, Name) :-
    is_small(Program),
    read_file_to_string(Program, Text, [encoding(octet)]),
    file_directory_name(Program, Home),
    entries(Home, Names),
    member(Name, Names),
    once(sub_string(Text, _, _, _, Name)),
    directory_file_path(Home, Name, File),
    \+ read_link(File, _, _).

is_small(File) :-
    exists_file(File),
    size_file(File, Bytes),
    Bytes =< 4_194_304.

entries(Folder, Names) :-
    catch(directory_files(Folder, All), error(_, _), All = []),
    subtract(All, ['.', '..'], Names).

%!  scratch_files(+Folder, +Home, -Files) is det.
%!  remove_changes(+Folder, +Home, +Files) is det.
%
%   Files has Name-State for what lies in Folder, other than the output. State
%   is the time of the last change or, for a folder that Home has too, its own
%   Files. What is new since then is removed, and so is a changed copy from Home.

scratch_files(Folder, Home, Files) :-
    entries(Folder, Names),
    findall(Name-State,
            ( member(Name, Names),
              Name \== '.output',
              catch(file_state(Folder, Home, Name, State), error(_, _), State = none)
            ),
            Files).

file_state(Folder, Home, Name, State) :-
    directory_file_path(Folder, Name, File),
    directory_file_path(Home, Name, Original),
    (   exists_directory(Original),
        \+ read_link(File, _, _)
    ->  scratch_files(File, Original, State)
    ;   time_file(File, State)
    ).

remove_changes(Folder, Home, Earlier) :-
    scratch_files(Folder, Home, Files),
    entries(Home, Originals),
    forall(( member(Name-State, Files),
             \+ memberchk(Name-State, Earlier),
             once(( \+ memberchk(Name-_, Earlier) ; memberchk(Name, Originals) )),
             directory_file_path(Folder, Name, File)
           ),
           remove_scratch(File)).

%!  must_have_room(+Folder) is det.
%
%   An agent that could not print or write may have gone wrong in any way.
%
%   @error setup(Cause) if the disk is full.

must_have_room(Folder) :-
    directory_file_path(Folder, '.room', File),
    catch(( setup_call_cleanup(open_anew(File, Out), format(Out, "~4096c", [0'.]), close(Out)),
            delete_file(File)
          ),
          error(_, Context),
          (   is_full_disk(Context)
          ->  no_room(Folder, Context)
          ;   true
          )).

is_full_disk(Context) :-
    member(Why, ['No space left on device', 'Disk quota exceeded']),
    subsumes_term(context(_, Why), Context).

%!  open_anew(+File, -Out) is det.
%
%   The agent may have left a link in the place of File.

open_anew(File, Out) :-
    catch(delete_file(File), error(_, _), true),
    open(File, write, Out).

%!  output_file(+Folder, -File) is det.
%!  output_tail(+Folder, -Text) is det.
%
%   Text has the last bytes that were printed, one character each: they
%   need not be valid in any encoding.

output_file(Folder, File) :-
    directory_file_path(Folder, '.output', File).

output_tail(Folder, Text) :-
    output_file(Folder, File),
    (   exists_file(File),
        \+ read_link(File, _, _)            % or it would show what the agent may not read
    ->  size_file(File, Bytes),
        Start is max(0, Bytes - 1000),
        setup_call_cleanup(open(File, read, In, [encoding(octet), bom(false)]),
                           ( seek(In, Start, bof, _),
                             read_string(In, 1000, Text)
                           ),
                           close(In))
    ;   Text = ""
    ).
