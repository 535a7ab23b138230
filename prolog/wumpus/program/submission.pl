:- module(wumpus_submission,
          [ load_submission/4           % +File, +Entry, +StandIn, -Result
          ]).
:- set_module(base(system)).
:- use_module(library(lists), [last/2, member/2]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module('../text/message_text').
:- use_module('../text/text_file').

/** <module> Loading a student's files into `user`, as swipl would

With three differences: a file with the name of our module for the game is
that module, any encoding reads, and messages are collected instead of printed. This is meant for a
process that does nothing else.
*/

:- dynamic
    home/1,                             % Folder of the submission
    stand_in/1,
    own_file/1,
    complaint/2.                        % Kind, message(Line, Topic, Text)

max_bytes(4_194_304).

%!  load_submission(+File, +Entry, +StandIn, -Result) is det.
%
%   Result is loaded(Module, Warnings) if Module has the predicate Entry,
%   and otherwise broken(Cause), where Cause is no_entry(OtherArities) or
%   message(Line, Topic, Text). Line may be `none`. The loaded module
%   StandIn answers for any file of that name.

load_submission(File, Name/Arity, StandIn, Result) :-
    file_directory_name(File, Folder),
    assertz(home(Folder)),
    assertz(stand_in(StandIn)),
    catch(load_own_file(user, File, []),
          error(Formal, Context),
          ( message_text(error(Formal, Context), Said),
            topic(Formal, Topic),
            assertz(complaint(fatal, message(none, Topic, Said)))
          )),
    (   complaint(fatal, Message)
    ->  Result = broken(Message)
    ;   defines(Module, Name, Arity)
    ->  findall(Text, complaint(warning, message(_, _, Text)), Warnings),
        preload_libraries,
        Result = loaded(Module, Warnings)
    ;   findall(Other, defines(_, Name, Other), Arities),
        Result = broken(no_entry(Arities))
    ).

topic(Formal, Topic) :-
    (   Formal = permission_error(_, module, Module)
    ->  Topic = second_module(Module)
    ;   Topic = other
    ).

defines(Module, Name, Arity) :-
    (   Module = user
    ;   own_file(File),
        module_property(Module, file(File))
    ),
    current_predicate(Module:Name/Arity).

load_own_file(Module, File, Options) :-
    size_file(File, Bytes),
    max_bytes(Max),
    (   Bytes > Max
    ->  throw(error(submission_size(Max), _))
    ;   true
    ),
    file_text(File, Text),
    assertz(own_file(File)),
    setup_call_cleanup(open_string(Text, In),
                       ( set_stream(In, file_name(File)),   % or initialization/1 is skipped
                         load_files(Module:File, [stream(In)|Options])
                       ),
                       close(In)).

:- multifile
    user:prolog_load_file/2,
    user:term_expansion/2,
    user:prolog_trace_interception/4,
    user:message_hook/3,
    prolog:error_message//1.

user:prolog_load_file(Module:Spec, Options) :-
    home(_),
    \+ memberchk(stream(_), Options),
    stand_in(StandIn),
    module_property(StandIn, file(Ours)),
    Spec \== Ours,
    (   names_stand_in(Spec)
    ->  use_module(Module:Ours)
    ;   beside_submission(Spec, File),
        \+ ( own_file(File), module_property(_, file(File)) ),
        (   own_file(File)
        ->  true                        % files that load each other would never end
        ;   load_own_file(Module, File, Options)
        )
    ).

user:term_expansion((:- include(Spec)), (:- use_module(StandIn))) :-
    stand_in(StandIn),
    names_stand_in(Spec).

%   A forgotten trace/0 would read the closed input, and halt.

user:prolog_trace_interception(_, _, _, nodebug) :-
    home(_).

names_stand_in(Spec) :-
    (   compound(Spec)
    ->  Spec =.. Parts,
        last(Parts, Last),
        names_stand_in(Last)
    ;   atomic(Spec),
        file_base_name(Spec, Base),
        downcase_atom(Base, Name),
        stand_in(StandIn),
        ( Name == StandIn ; file_name_extension(StandIn, pl, Name) )
    ->  true
    ).

beside_submission(Spec, File) :-
    \+ ( compound(Spec), Spec \= _/_ ),
    (   prolog_load_context(directory, Folder)
    ;   home(Folder)
    ),
    absolute_file_name(Spec, File,
                       [relative_to(Folder), file_type(prolog), access(read), file_errors(fail)]),
    current_prolog_flag(home, System),
    \+ sub_atom(File, 0, _, _, System),
    !.

user:message_hook(Message, Kind, _) :-
    home(_),
    memberchk(Kind, [error, warning]),
    source_location(_, _),
    (   ( Message = error(syntax_error(_), _)
        ; Message = error(existence_error(source_sink, _), _)
        )
    ->  complain(fatal, Message)
    ;   complain(warning, Message)
    ).

complain(Kind, Message) :-
    source_location(File, ClauseLine),
    (   Message = error(syntax_error(What), Context),
        nonvar(Context),
        ( Context = file(_, Line, _, _) ; Context = stream(_, Line, _, _) )
    ->  Plain = error(syntax_error(What), _)
    ;   Line = ClauseLine,
        Plain = Message
    ),
    message_text(Plain, Said),
    file_base_name(File, Base),
    format(string(Text), "~w:~d: ~s", [Base, Line, Said]),
    assertz(complaint(Kind, message(Line, other, Text))).

prolog:error_message(submission_size(Max)) -->
    { MiB is Max >> 20 },
    [ 'The file is larger than the limit of ~d MiB.'-[MiB] ].

%   Each world runs in a copy of this process, and would autoload anew.
%   Nothing is imported, so a name that the agent uses for its own facts
%   stays free.

preload_libraries :-
    findall(Library,
            ( own_file(File),
              source_file(Module:Head, File),
              catch(clause(Module:Head, Body), error(_, _), fail),
              sub_term(Goal, Body),
              compound(Goal),
              \+ is_dict(Goal),
              predicate_property(Module:Goal, autoload(Library))
            ),
            Found),
    sort(Found, Libraries),
    forall(member(Library, Libraries), catch(use_module(Library, []), error(_, _), true)).
