:- module(wumpus_sources,
          [ library_file/2,             % +Relative, -File
            needed_sources/2            % +Files, -Needed
          ]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [member/2]).

/** <module> Which of our own files a program needs
*/

%!  library_file(+Relative, -File) is det.
%
%   File is the absolute path of Relative, which begins at prolog/.

library_file(Relative, File) :-
    module_property(wumpus_sources, file(Self)),
    atom_concat('../../', Relative, FromHere),
    absolute_file_name(FromHere, File, [relative_to(Self)]).

%!  needed_sources(+Files, -Needed) is det.
%
%   Needed is Files and all that they import from us, directly or not. It
%   follows the directives at the head of each file, and loads nothing.

needed_sources(Files, Needed) :-
    foldl(add_source, Files, [], Found),
    sort(Found, Needed).

add_source(File, Found0, Found) :-
    (   memberchk(File, Found0)
    ->  Found = Found0
    ;   setup_call_cleanup(open(File, read, In), findall(Spec, import(In, Spec), Specs), close(In)),
        findall(Import,
                ( member(Spec, Specs),
                  Spec \= library(_),
                  absolute_file_name(Spec, Import,
                                     [relative_to(File), file_type(prolog), access(read)])
                ),
                Imports),
        foldl(add_source, Imports, [File|Found0], Found)
    ).

import(In, Spec) :-
    repeat,
    read_term(In, Term, []),
    (   Term = (:- Directive)
    ->  Directive =.. [Name, Spec|_],
        memberchk(Name, [use_module, reexport, load_files])
    ;   !,
        fail
    ).
