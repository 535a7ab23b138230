:- module(wumpus_repair_candidate,
          [ set_up_candidates/2,        % +File, :Read
            prepare_for/1,              % @Term
            candidate_play/5            % +Terms, +Test, +Limit, -Moves, -Stop
          ]).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(lists), [member/2]).
:- use_module(library(modules), [in_temporary_module/3]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module(library(prolog_wrap), [wrap_predicate/4]).
:- use_module(library(readutil), [read_file_to_terms/3]).
:- use_module(library(terms), [mapsubterms/3]).
:- use_module('../../../grid', []).

/** <module> Loading and playing thousands of programs a second

For each world, a candidate's clauses are asserted in a module that is then
thrown away. That is close to what swipl does, and the ordinary check has the
last word. All candidates share the libraries in the module wumpus_libraries.
*/

:- meta_predicate set_up_candidates(+, 0), limited(0, +, -).
:- dynamic main_file/1, helper/2, has_catch/0, moved/1.

%!  set_up_candidates(+File, :Read) is det.
%!  prepare_for(@Term) is det.
%
%   Read calls prepare_for/1 with each term of File, to load the libraries
%   and read the other files that it needs. After that nothing prints, waits
%   or halts. Nor does it autoload, which an inference limit would cut short.

set_up_candidates(File, Read) :-
    assertz(main_file(File)),
    set_module(wumpus_libraries:base(system)),
    forall(member(Name, [aggregate, apply, assoc, lists, ordsets, pairs, yall]),
           use_module(wumpus_libraries:library(Name))),
    open_null_stream(Null),
    forall(member(Alias, [user_output, user_error]), set_stream(Null, alias(Alias))),
    set_output(Null),
    forall(member(Goal, [halt(_), abort, thread_get_message(_), thread_get_message(_, _)]),
           wrap_predicate(system:Goal, repair, _, throw(halt))),
    forall(member(Goal, [ sleep(_), trace, print(_), write(_), write_canonical(_), writeln(_),
                          writeq(_)
                        ]),
           wrap_predicate(system:Goal, repair, _, true)),
    wrap_predicate(system:format(_, Values), repair, Format,
                   ( wumpus_repair_candidate:is_small(Values) -> Format ; true )),
    once(Read),
    set_prolog_flag(autoload, false).

%   Printing a huge term can take for ever, yet counts as one inference. So
%   format/2 runs only on small values, where it can still raise its errors.

:- public is_small/1.

is_small(Term) :-
    size_abstract_term(100, Term, Cut),
    Cut == Term.

prepare_for(Term) :-
    forall(sub_term(Part, Term), ignore(catch(prepare(Part), error(_, _), true))).

prepare(Part) :-
    compound(Part),
    (   Part = (:- Goal)
    ->  (   is_shared(Goal)
        ->  wumpus_libraries:Goal
        ;   forall(( loads(Goal, Spec), \+ is_grid(Spec), \+ helper(Spec, _) ), read_helper(Spec))
        )
    ;   Part = catch(_, _, _)
    ->  assertz(has_catch)
    ;   predicate_property(wumpus_libraries:Part, defined)
    ).

read_helper(Spec) :-
    main_file(Main),
    absolute_file_name(Spec, File, [relative_to(Main), file_type(prolog), access(read)]),
    read_file_to_terms(File, Terms, [module(wumpus_libraries)]),
    assertz(helper(Spec, Terms)),
    maplist(prepare_for, Terms).

is_shared(Goal) :-
    (   loads(Goal, Spec)
    ->  Spec = library(_)
    ;   memberchk(Goal, [op(_, _, _), set_prolog_flag(double_quotes, _)])
    ).

loads(Goal, Spec) :-
    (   is_list(Goal)
    ->  member(Spec, Goal)
    ;   Goal =.. [Name, Spec|_],
        memberchk(Name, [use_module, ensure_loaded, consult, include])
    ).

is_grid(Spec) :-
    term_to_atom(Spec, Atom),
    sub_atom_icasechk(Atom, _, grid).

%!  candidate_play(+Terms, +Test, +Limit, -Moves, -Stop) is semidet.
%
%   Load the program Terms, and play the World-PlayOptions of Test. Moves
%   lacks the repeated queries, and Stop is as in play/turns.pl, with a timeout
%   after Limit inferences. Fails if a file is missing, or if a directive
%   halts or does not end. The space is limited too, since an assert of any
%   size is one inference.

candidate_play(Terms, Test, Limit, Moves, Stop) :-
    Module = wumpus_candidate,
    retractall(moved(_)),
    flag(wumpus_last_move, _, 0),
    in_temporary_module(Module,
                        ( set_module(Module:base(wumpus_libraries)),
                          set_module(Module:program_space(8_000_000))
                        ),
                        wumpus_repair_candidate:play(Terms, Module, Test, Limit, Stop)),
    findall(Move, moved(Move), Moves).

:- public play/5.

play(Terms, Module, World-PlayOptions, Limit, Stop) :-
    once(load(Terms, Module)),
    World = world(Size, _, _, _),
    ignore(memberchk(given(Answer), PlayOptions)),
    Options = wumpus_repair_candidate:[on_move(note_move)],
    limited(grid:with_world(World, Module:search(Size, Answer), Options), Limit, Ended),
    abolish_module_tables(Module),
    ( Ended == true -> plain_cell(Answer, Cell), Stop = answer(Cell) ; Stop = Ended ).

%   Only what is declared dynamic may take an assert.

load(Terms, Module) :-
    phrase(load_terms(Terms, Module, []), Later),
    findall(Module:Indicator, member(defined(Indicator), Later), Defined),
    compile_predicates(Defined),
    forall(( member(Goal, Later), Goal = dynamic(_) ), catch(Module:Goal, error(_, _), true)),
    grid:default_world(World),
    forall(member(run(Goal), Later),
           ( limited(grid:with_world(World, Module:Goal, []), 200_000, Stop),
             \+ memberchk(Stop, [timeout(_), error(halt)])
           )).

load_terms([], _, _) -->
    [].
load_terms([Term|Terms], Module, Open) -->
    (   { ( Term = (:- Goal) ; Term = (?- Goal) ), nonvar(Goal) }
    ->  directive(Goal, Module, Open)
    ;   { catch(add_clause(Term, Module, Indicator), error(_, _), fail) }
    ->  [defined(Indicator)]
    ;   []
    ),
    load_terms(Terms, Module, Open).

directive(Goal, Module, Open) -->
    (   { is_shared(Goal) ; Goal = set_prolog_flag(_, _) ; Goal = initialization(_, main) }
    ->  []
    ;   { findall(Spec, loads(Goal, Spec), [Spec|Others]) }
    ->  (   { is_grid(Spec) }
        ->  { catch(( Module:import(grid:query/2), Module:import(grid:shoot/1) ), _, true) }
        ;   { memberchk(Spec, Open) }
        ->  []
        ;   { helper(Spec, Terms) },
            load_terms(Terms, Module, [Spec|Open])
        ),
        ( { Others == [] } -> [] ; directive(Others, Module, Open) )
    ;   { Goal = dynamic(_) }
    ->  [Goal]
    ;   { Goal = initialization(Main) }
    ->  [run(Main)]
    ;   [run(Goal)]
    ).

add_clause(Term, Module, Name/Arity) :-
    ( Term = (_ --> _) -> dcg_translate_rule(Term, Plain) ; Plain = Term ),
    ( Plain = (Head :- _) -> true ; Head = Plain ),
    ( has_catch -> mapsubterms(passing_limit, Plain, Clause) ; Clause = Plain ),
    assertz(Module:Clause),
    functor(Head, Name, Arity).

%   An agent that caught the end of its inferences would run on without one.

passing_limit(catch(Goal, Ball, Handler),
              catch(Goal, Ball, ( Ball == inference_limit_exceeded -> throw(Ball) ; Handler ))).

limited(Goal, Limit, Stop) :-
    (   catch(call_with_inference_limit(Goal, Limit, Result), Ball, true)
    ->  (   nonvar(Ball)
        ->  ( Ball = error(Formal, _), nonvar(Formal) -> true ; Formal = Ball ),
            functor(Formal, Cause, _),
            Stop = error(Cause)
        ;   Result == inference_limit_exceeded
        ->  Stop = timeout(0)
        ;   Stop = true
        )
    ;   Stop = failed
    ).

%   A loop mostly makes one move over and over, and need not use up its limit.
%   A global variable would keep each play's garbage on the stack.

:- public note_move/1.

note_move(Attempt) :-
    Attempt =.. [Action, Target],
    plain_cell(Target, Cell),
    Move =.. [Action, Cell],
    term_hash(Move, Hash),
    flag(wumpus_last_move, Last, Hash),
    ( Last =:= Hash -> true ; flag(wumpus_repeats, _, 0) ),
    flag(wumpus_repeats, Times, Times + 1),
    (   Times >= 12
    ->  throw(inference_limit_exceeded)
    ;   Action == query,
        moved(Move)
    ->  true
    ;   assertz(moved(Move))
    ).

plain_cell(Term, Cell) :-
    ( Term = (Row,Column), integer(Row), integer(Column) -> Cell = Term ; Cell = other("") ).
