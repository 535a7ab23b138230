:- module(wumpus_survey,
          [ survey/2,                   % +Given, -Notes
            has_learnt_facts/0
          ]).
:- set_module(base(system)).
:- use_module(library(lists), [append/3, member/2, nth1/3]).
:- use_module(submission).

/** <module> Reading through a loaded submission, without running it
*/

%!  survey(+Given, -Notes) is det.
%
%   Notes has a warning(undefined(Place, Indicator)) for each predicate
%   that is called, but is neither defined nor asserted anywhere. The
%   game hands terms of the indicators Given to the agent.
%
%   It also loads the libraries that are called, which each copy of this
%   process would otherwise do anew. Nothing is imported, so a name that
%   the agent uses for its own facts stays free.

survey(Given, Notes) :-
    findall(Clause-Call, own_call(Clause, Call), Calls),
    findall(Library, (member(_-Call, Calls), library_of(Call, Library)), Found),
    sort(Found, Libraries),
    forall(member(Library, Libraries), catch(use_module(Library, []), error(_, _), true)),
    findall(Name/Arity, (member(_-(_:Goal), Calls), creates(Goal, Name, Arity)), Created),
    findall(Name/Arity-Clause,
            ( member(Clause-(Module:Goal), Calls),
              functor(Goal, Name, Arity),
              \+ current_predicate(Module:Name/Arity),
              \+ predicate_property(Module:Goal, visible),
              \+ memberchk(Name/Arity, Created),
              \+ ( memberchk(Name/Arity, Given), asserts_unseen(Calls) )
            ),
            Undefined),
    sort(1, @<, Undefined, Firsts),
    findall(warning(undefined(Place, Indicator)),
            ( member(Indicator-Clause, Firsts),
              mention(Clause, Indicator, Place)
            ),
            Unordered),
    sort(Unordered, Notes).

own_predicate(Module:Head) :-
    own_source(File, _),
    source_file(Module:Head, File).

own_call(Clause, Call) :-
    own_predicate(Module:Head),
    catch(clause(Module:Head, Body, Clause), error(_, _), fail),
    called(Body, Module, Call).

called(Goal, Module, Call) :-
    callable(Goal),
    \+ ( compound(Goal), compound_name_arity(Goal, _, 0) ),
    (   Goal = Other:Inner
    ->  atom(Other),
        called(Inner, Other, Call)
    ;   Goal = _^Inner
    ->  called(Inner, Module, Call)
    ;   (   Call = Module:Goal
        ;   meta_specification(Module:Goal, Specification),
            arg(Position, Specification, Kind),
            arg(Position, Goal, Closure),
            completed(Kind, Closure, Inner),
            called(Inner, Module, Call)
        )
    ).

meta_specification(Module:Goal, Specification) :-
    (   library_of(Module:Goal, Library)
    ->  catch(use_module(Library, []), error(_, _), fail),
        absolute_file_name(Library, File, [file_type(prolog), access(read)]),
        module_property(Home, file(File))
    ;   Home = Module
    ),
    functor(Goal, Name, Arity),
    once(( current_predicate(Home:Name/Arity) ; current_predicate(system:Name/Arity) )),
    predicate_property(Home:Goal, meta_predicate(Specification)).

library_of(Call, Library) :-
    predicate_property(Call, autoload(Library)).

completed(^, Goal, Goal).
completed(Extra, Closure, Goal) :-
    integer(Extra),
    callable(Closure),
    (   Extra == 0
    ->  Goal = Closure
    ;   Closure \= _:_,
        Closure \= (_>>_),
        Closure =.. Parts,
        length(More, Extra),
        append(Parts, More, Whole),
        Goal =.. Whole
    ).

creates(Goal, Name, Arity) :-
    Goal =.. [Action, Clause|_],
    memberchk(Action, [assert, asserta, assertz, retractall, dynamic]),
    strip_module(Clause, _, Plain),
    nonvar(Plain),
    (   Plain = Name/Arity
    ->  true
    ;   ( Plain = (Head :- _) -> true ; Head = Plain ),
        callable(Head),
        functor(Head, Name, Arity)
    ).

%   An agent may assert what it is handed, which shows no name.

asserts_unseen(Calls) :-
    member(_-(_:Goal), Calls),
    Goal =.. [Action, Clause],
    var(Clause),
    memberchk(Action, [assert, asserta, assertz]).

%   The first line of the clause, or after it, that has the name.

mention(Clause, Name/_, Place) :-
    clause_property(Clause, file(File)),
    clause_property(Clause, line_count(First)),
    clause_property(Clause, predicate(Predicate)),
    strip_module(Predicate, _, Caller),
    (   own_source(File, Text),
        split_string(Text, "\n", "", Lines),
        nth1(Line, Lines, Source),
        Line >= First,
        split_string(Source, " \t(),;.:\\+->", "", Words),
        atom_string(Name, Word),
        memberchk(Word, Words),
        \+ ( Line == First, Caller = Name/_ )
    ->  true
    ;   Line = First
    ),
    source_place(File, Line, Caller, Place).

%!  has_learnt_facts is semidet.
%
%   The submission has a clause that was asserted, not read from a file.

has_learnt_facts :-
    (   Module = user
    ;   own_source(File, _),
        module_property(Module, file(File))
    ),
    predicate_property(Module:Head, dynamic),
    \+ predicate_property(Module:Head, multifile),
    \+ predicate_property(Module:Head, imported_from(_)),
    \+ ( functor(Head, Name, _), sub_atom(Name, 0, _, _, $) ),
    clause(Module:Head, true, Clause),
    \+ clause_property(Clause, file(_)),
    !.
