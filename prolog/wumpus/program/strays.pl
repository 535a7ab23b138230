:- module(wumpus_strays,
          [ kill_strays/1               % +Scratch
          ]).
:- set_module(base(system)).
:- use_module(library(lists), [member/2]).
:- use_module(library(process), [process_kill/2]).
:- use_module(library(readutil), [read_file_to_string/3]).

/** <module> Processes that a submission started outside its group
*/

%!  kill_strays(+Scratch) is det.
%
%   Kill every other process that has the scratch folder as its home.
%   This needs Linux's /proc, and does nothing elsewhere.

kill_strays(Scratch) :-
    forall(stray(Scratch, Pid), catch(process_kill(Pid, kill), error(_, _), true)).

stray(Scratch, Pid) :-
    exists_directory('/proc/self'),
    read_link('/proc/self', Self, _),
    format(string(Mark), "HOME=~w\0\", [Scratch]),
    directory_files('/proc', Entries),
    member(Entry, Entries),
    Entry \== Self,
    atom_number(Entry, Pid),
    format(atom(File), '/proc/~d/environ', [Pid]),
    catch(read_file_to_string(File, Environment, [encoding(octet), bom(false)]), error(_, _), fail),
    once(sub_string(Environment, _, _, _, Mark)).
