:- module(suite, [run_suite/0]).
:- use_module(library(plunit)).

/** <module> Loads and runs every test_*.pl beside this file

Run it with --on-error=status --on-warning=status, or a leftover choice
point or a syntax error goes unpunished.
*/

:- prolog_load_context(directory, Folder),
   directory_file_path(Folder, 'test_*.pl', Pattern),
   expand_file_name(Pattern, [File|Files]),
   load_files([File|Files], []).

run_suite :-
    grid:set_debug(false),
    run_tests.
