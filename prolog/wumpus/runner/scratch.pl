:- module(wumpus_scratch,
          [ make_scratch/1,             % -Scratch
            remove_scratch/1,           % +Scratch
            scratch_folder/2,           % +Scratch, -Folder
            guard_group/2,              % +Scratch, +Pid
            must_have_room/1,           % +Scratch
            open_anew/2,                % +File, -Out
            output_file/2,              % +Scratch, -File
            output_tail/2               % +Scratch, -Text
          ]).
:- use_module(library(filesex), [delete_directory_and_contents/1, directory_file_path/3]).
:- use_module(library(process)).
:- use_module('../host/cause', [full_disk/2]).
:- use_module(sources, [library_file/2]).

/** <module> The folder in which a submission works, and clearing up after it

    scratch(Folder, Guard)

If the grader is killed outright, nobody else would end a hung agent. So
Guard runs guard.sh. It is `none` on a system without a shell.
*/

%!  make_scratch(-Scratch) is det.
%!  remove_scratch(+Scratch) is det.
%
%   @error setup(Cause) if no folder can be made.

make_scratch(scratch(Folder, Guard)) :-
    make_folder(Folder),
    (   exists_file('/bin/sh')
    ->  library_file('wumpus/runner/guard.sh', Script),
        with_mutex(wumpus_process,
                   process_create('/bin/sh', [Script, Folder],
                                  [ stdin(pipe(Orders)), stdout(null), stderr(null), cwd(/),
                                    env(['PATH'='/usr/bin:/bin']), detached(true), process(Pid)
                                  ])),
        Guard = guard(Pid, Orders)
    ;   Guard = none
    ).

remove_scratch(scratch(Folder, Guard)) :-
    (   Guard = guard(Pid, Orders)
    ->  order(Guard, end),
        close(Orders, [force(true)]),
        process_wait(Pid, _)
    ;   true
    ),
    catch(delete_directory_and_contents(Folder), error(_, _), true).

%   A forked process has its parent's pid flag and counter, so a name may
%   be taken.

make_folder(Folder) :-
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
    ;   subsumes_term(context(_, 'File exists'), Context)
    ->  fail
    ;   no_room(Folder, Context)
    ).

no_room(Folder, Context) :-
    file_directory_name(Folder, Parent),
    ignore(Context = context(_, Why)),
    throw(error(setup(no_room(Parent, Why)), _)).

%!  scratch_folder(+Scratch, -Folder) is det.

scratch_folder(scratch(Folder, _), Folder).

%!  guard_group(+Scratch, +Pid) is det.
%
%   From now on, Pid leads the group to kill. It is '' if there is none.

guard_group(scratch(_, Guard), Pid) :-
    order(Guard, Pid).

order(none, _).
order(guard(_, Orders), Line) :-
    catch(( format(Orders, "~w~n", [Line]), flush_output(Orders) ), error(_, _), true).

%!  must_have_room(+Scratch) is det.
%
%   An agent that could not print or write may have gone wrong in any way.
%
%   @error setup(Cause) if the disk is full.

must_have_room(scratch(Folder, _)) :-
    directory_file_path(Folder, '.room', File),
    catch(( setup_call_cleanup(open_anew(File, Out), format(Out, "~4096c", [0'.]), close(Out)),
            delete_file(File)
          ),
          error(_, Context),
          (   full_disk(Context, _)
          ->  no_room(Folder, Context)
          ;   true
          )).

%!  open_anew(+File, -Out) is det.
%
%   The agent may have left a link in the place of File.

open_anew(File, Out) :-
    catch(delete_file(File), error(_, _), true),
    open(File, write, Out).

%!  output_file(+Scratch, -File) is det.
%!  output_tail(+Scratch, -Text) is det.
%
%   Text has the last bytes that were printed, one character each: they
%   need not be valid in any encoding.

output_file(scratch(Folder, _), File) :-
    directory_file_path(Folder, '.output', File).

output_tail(Scratch, Text) :-
    output_file(Scratch, File),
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
