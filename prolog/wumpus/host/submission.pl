:- module(wumpus_submission,
          [ load_submission/5,          % +Source, +Entries, +StandIn, -Module, -Result
            asked_for_stand_in/0,
            halting_place/1,            % -Place
            is_own_file/1,              % +File
            own_source/2,               % ?File, -Text
            source_place/4              % +File, +Line, +Predicate, -Place
          ]).
:- set_module(base(system)).
:- use_module(library(lists), [delete/3, last/2, member/2, nth1/3]).
:- use_module('../text/message_text').
:- use_module('../text/text_file').
:- use_module(cause).

/** <module> Loading a student's files into `user`, as swipl would

With three differences: a file with the name of our module for the game is
that module, any encoding reads, and messages are collected instead of
printed. This is meant for a process that does nothing else.

A *place* is place(File, Line, Predicate, Source), where File counts from
the submission's folder, Predicate may be `none`, and Source is that line.
*/

:- dynamic
    home/1,                             % Folder of the submission
    stand_in/1,
    asked_for_stand_in/0,
    edited_text/2,
    loaded_text/2,
    last_directive/2,
    complaint/2.                        % `error` or `warning`, message(Place, Topic, Text)

max_bytes(4_194_304).

%!  load_submission(+Source, +Entries, +StandIn, -Module, -Result) is det.
%
%   Result is loaded(Notes) if Module has one of the predicates Entries, and
%   otherwise broken(Cause). A cause is no_entry(First, OtherArities) or
%   message(Place, Topic, Text), where Place may be `none`. Notes has
%   warning(Cause), and error(Cause) for what lost a part of the program.
%   The loaded module StandIn answers for any file of that name. Source is
%   a file, or edited(File, Text) to load Text as if File held it.

load_submission(Source, [Name/Arity|Others], StandIn, Module, Result) :-
    ( Source = edited(File, Text) -> assertz(edited_text(File, Text)) ; File = Source ),
    file_directory_name(File, Given),
    absolute_file_name(Given, Folder),  % as Prolog writes it, which on Windows is c:/ for C:/
    assertz(home(Folder)),
    assertz(stand_in(StandIn)),
    catch(load_own_file(user, File, []), Exception, complain_of_exception(Exception)),
    (   member(Entry/Count, [Name/Arity|Others]),
        defines(Module, Entry, Count)
    ->  findall(Note, (complaint(Kind, Message), Note =.. [Kind, Message]), Notes),
        Result = loaded(Notes)
    ;   complaint(error, Message)
    ->  Result = broken(Message)
    ;   findall(Other, defines(_, Name, Other), Arities),
        Result = broken(no_entry(Name/Arity, Arities))
    ).

defines(Module, Name, Arity) :-
    (   Module = user
    ;   loaded_text(File, _),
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
    ( edited_text(File, Text) -> true ; file_text(File, Text) ),
    assertz(loaded_text(File, Text)),
    delete(Options, encoding(_), Decoded),
    setup_call_cleanup(open_string(Text, In),
                       ( set_stream(In, file_name(File)),   % or initialization/1 is skipped
                         load_files(Module:File, [stream(In)|Decoded])
                       ),
                       close(In)).

%!  asked_for_stand_in is semidet.
%
%   The submission loads that module itself, as it must in plain swipl.

%!  halting_place(-Place) is semidet.
%
%   Place is the directive that is running or, if loading is past that, the
%   first line with a halt.

halting_place(Place) :-
    (   source_location(File, Line),
        own_source(File, _)
    ;   own_source(File, Text),
        split_string(Text, "\n", "", Lines),
        nth1(Line, Lines, Whole),
        split_string(Whole, "%", "", [Code|_]),
        split_string(Code, " \t(),;.", "", Words),
        memberchk("halt", Words)
    ),
    !,
    source_place(File, Line, none, Place).

%!  is_own_file(+File) is semidet.
%!  own_source(?File, -Text) is nondet.
%
%   File is one that the student loaded; or that, or one that was included.

is_own_file(File) :-
    loaded_text(File, _),
    !.

own_source(File, Text) :-
    loaded_text(Loaded, LoadedText),
    (   File-Text = Loaded-LoadedText
    ;   includes(Loaded, File),
        file_text(File, Text)
    ).

includes(File, Included) :-
    source_file_property(File, includes(Direct, _)),
    ( Included = Direct ; includes(Direct, Included) ).

%!  source_place(+File, +Line, +Predicate, -Place) is det.

source_place(File, Line, Predicate, place(Name, Line, Predicate, Source)) :-
    home(Folder),
    (   atom_concat(Folder, /, Prefix),
        atom_concat(Prefix, Name, File)
    ->  true
    ;   file_base_name(File, Name)
    ),
    (   own_source(File, Text),
        split_string(Text, "\n", " \t", Lines),
        nth1(Line, Lines, Whole)
    ->  ( sub_string(Whole, 0, 200, _, Source) -> true ; Source = Whole )
    ;   Source = ""
    ).


                 /*******************************
                 *             HOOKS            *
                 *******************************/

:- multifile
    user:prolog_load_file/2,
    system:term_expansion/2,
    user:prolog_trace_interception/4,
    user:message_hook/3,
    prolog:error_message//1.

user:prolog_load_file(Module:Spec, Options) :-
    stand_in(StandIn),
    \+ memberchk(stream(_), Options),
    module_property(StandIn, file(Ours)),
    Spec \== Ours,
    (   names_stand_in(Spec)
    ->  assertz(asked_for_stand_in),
        use_module(Module:Ours)
    ;   beside_submission(Spec, File),
        \+ ( loaded_text(File, _), module_property(_, file(File)) ),
        (   loaded_text(File, _)
        ->  true                        % files that load each other would never end
        ;   load_own_file(Module, File, Options)
        )
    ).

system:term_expansion((:- _), _) :-
    source_location(File, Line),
    loaded_text(File, _),
    asserta(last_directive(File, Line)),
    fail.
system:term_expansion((:- include(Spec)), (:- use_module(StandIn))) :-
    stand_in(StandIn),
    names_stand_in(Spec).
system:term_expansion((:- encoding(_)), []) :-
    prolog_load_context(file, File),
    loaded_text(File, _).               % it is decoded already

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

%   Whatever else Prolog complains of leaves the program whole.

user:message_hook(Message, Kind, _) :-
    home(_),
    memberchk(Kind, [error, warning]),
    (   Message =.. [Name|Parts],
        memberchk(Name, [initialization_error, initialization_failure]),
        last(Parts, File:ClauseLine)
    ->  true
    ;   source_location(File, ClauseLine)
    ),
    (   Message = initialization_error(_, Plain, _)
    ->  Line = ClauseLine
    ;   Message = initialization_failure(Goal, _)
    ->  Line-Plain = ClauseLine-goal_failed(Goal, directive)
    ;   Message = error(syntax_error(What), Context),
        nonvar(Context),
        ( Context = file(_, Noticed, _, _) ; Context = stream(_, Noticed, _, _) )
    ->  Plain = error(syntax_error(What), _),
        code_line(File, ClauseLine, Noticed, Line)
    ;   Line-Plain = ClauseLine-Message
    ),
    source_place(File, Line, none, Place),
    (   loses_a_part(Plain)
    ->  complain(error, Place, Plain)
    ;   complain(warning, Place, Plain)
    ).

%   A missing full stop is noticed below the clause that lacks it.

code_line(File, First, Noticed, Line) :-
    (   Noticed > First,
        source_place(File, Noticed, none, place(_, _, _, Source)),
        split_string(Source, "%", "", [""|_])
    ->  Above is Noticed - 1,
        code_line(File, First, Above, Line)
    ;   Line = Noticed
    ).

loses_a_part(error(syntax_error(_), _)).
loses_a_part(error(existence_error(source_sink, Spec), _)) :-
    Spec \= library(_).
loses_a_part(Exception) :-
    is_denial(Exception).

complain_of_exception(Exception) :-
    ( last_directive(File, Line) -> source_place(File, Line, none, Place) ; Place = none ),
    (   Exception = error(_, _)
    ->  complain(error, Place, Exception)
    ;   Exception = unwind(halt(_))
    ->  throw(Exception)
    ;   complain(error, Place, unhandled_exception(Exception))
    ).

complain(Kind, Place, Message) :-
    message_text(Message, Text),
    (   is_denial(Message)
    ->  Topic = denied
    ;   Message = error(syntax_error(_), _)
    ->  Topic = syntax
    ;   Message = error(existence_error(source_sink, _), _)
    ->  Topic = missing_file
    ;   Message = error(permission_error(_, module, Module), _)
    ->  Topic = second_module(Module)
    ;   Topic = other
    ),
    assertz(complaint(Kind, message(Place, Topic, Text))).

prolog:error_message(submission_size(Max)) -->
    { MiB is Max >> 20 },
    [ 'The file is larger than the limit of ~d MiB.'-[MiB] ].
