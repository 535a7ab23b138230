:- module(wumpus_state,
          [ saved_state/1,              % -State
            restore_state/1             % +State
          ]).
:- set_module(base(system)).
:- use_module(library(lists), [member/2]).
:- use_module(submission, [own_source/2]).

/** <module> Putting back what a student's program has changed in Prolog

    state(Predicates, Counters, Globals, Rest)

Clauses, the counters of flag/3, global variables, tables and the encodings of
streams are put back. The Rest is only compared: few programs change it.
*/

%!  saved_state(-State) is det.

saved_state(state(Predicates, Counters, Globals, Rest)) :-
    findall(Head-Definition, ( own_predicate(Head), definition(Head, Definition) ), Predicates),
    findall(Key-Value, ( current_flag(Key), get_flag(Key, Value) ), Counters),
    findall(Name-Value, global(Name, Value), Globals),
    findall(Setting, setting(Setting), Rest).

%!  restore_state(+State) is semidet.
%
%   Fails if something has changed that cannot be put back.

restore_state(state(Predicates, Counters, Globals, Rest)) :-
    forall(member(stream(Stream, Encoding), Rest), set_stream(Stream, encoding(Encoding))),
    findall(Setting, setting(Setting), Now),
    Now =@= Rest,
    abolish_all_tables,
    forall(member(Head-Definition, Predicates), restore_predicate(Definition, Head)),
    forall(( own_predicate(Head), \+ memberchk(Head-_, Predicates) ), remove_predicate(Head)),
    forall(current_flag(Key), set_flag(Key, 0)),
    forall(member(Key-Value, Counters), set_flag(Key, Value)),
    findall(Name, global(Name, _), Names),
    forall(member(Name, Names), nb_delete(Name)),
    forall(member(Name-Value, Globals), nb_setval(Name, Value)),
    set_random(seed(0)).

own_predicate(Module:Head) :-
    current_module(Module),
    module_property(Module, class(user)),
    Module \== grid,
    \+ sub_atom(Module, 0, _, _, wumpus_),
    current_predicate(Module:Name/Arity),
    functor(Head, Name, Arity),
    \+ predicate_property(Module:Head, imported_from(_)),
    \+ predicate_property(Module:Head, multifile).

definition(Module:Head, Definition) :-
    (   predicate_property(Module:Head, dynamic)
    ->  findall(Head-Body, clause(Module:Head, Body), Clauses),
        Definition = dynamic(Clauses)
    ;   predicate_property(Module:Head, last_modified_generation(Generation))
    ->  Definition = static(Generation)
    ;   Definition = static(none)
    ).

restore_predicate(Definition, Module:Head) :-
    (   definition(Module:Head, Now),
        Now =@= Definition
    ->  true
    ;   Definition = dynamic(Clauses),
        retractall(Module:Head),
        forall(member(Own-Body, Clauses), assertz(Module:(Own :- Body)))
    ).

%   It must be undefined again, so that a call before the first assert
%   raises the same error. abolish/1 only empties a dynamic predicate.

remove_predicate(Module:Head) :-
    predicate_property(Module:Head, dynamic),
    functor(Head, Name, Arity),
    retractall(Module:Head),
    compile_predicates([Module:Name/Arity]),
    abolish(Module:Name/Arity),
    \+ current_predicate(Module:Name/Arity).

global(Name, Value) :-
    nb_current(Name, Value),
    \+ sub_atom(Name, 0, _, _, $).

setting(flag(Name, Value))          :- current_prolog_flag(Name, Value).
setting(operator(Level, Type, Name)) :- current_op(Level, Type, user:Name).
setting(record(Key, Term))          :- recorded(Key, Term).
setting(stream(Stream, Encoding))   :- stream_property(Stream, encoding(Encoding)).
setting(streams(In, Out))           :- current_input(In), current_output(Out).
setting(thread(Thread))             :- thread_property(Thread, status(_)).
setting(queue(Alias))               :- message_queue_property(_, alias(Alias)).
setting(folder(Folder))             :- working_directory(Folder, Folder).
setting(file(File))                 :- own_source(File, _).
