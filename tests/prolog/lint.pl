:- module(lint, [check_sources/0]).
:- use_module(library(check)).
:- use_module(library(filesex), [directory_member/3]).
:- use_module(library(pldoc)).
:- use_module(library(pldoc/doc_process), [doc_comment/4]).
:- use_module(layers).

/** <module> check/0 on every file of the library, PlDoc on each export, and the layers

Run it with --on-warning=status, so that a warning fails.
*/

check_sources :-
    module_property(lint, file(Self)),
    absolute_file_name('../../prolog', Library, [relative_to(Self), file_type(directory)]),
    findall(File,
            directory_member(Library, File,
                             [recursive(true), extensions([pl]), exclude_directory(examples)]),
            Files),
    Files = [_|_],
    doc_collect(true),
    directory_file_path(Library, grid, Grid),
    use_module(Grid, []),
    forall(member(File, Files), use_module(File, [])),
    forall(( member(File, Files), undocumented(File, Export) ),
           print_message(warning, format("~w: ~q has no PlDoc", [File, Export]))),
    forall(( member(File, Files), trespass(Library, File, Target) ),
           print_message(warning, format("~w may not use ~w", [File, Target]))),
    check.

undocumented(File, Name/Arity) :-
    module_property(Module, file(File)),
    module_property(Module, exports(Exports)),
    member(Name/Arity, Exports),
    functor(Head, Name, Arity),
    \+ predicate_property(Module:Head, imported_from(_)),
    Visible is Arity - 2,
    \+ doc_comment(Module:Name/Arity, _, _, _),
    \+ doc_comment(Module:Name//Visible, _, _, _).
