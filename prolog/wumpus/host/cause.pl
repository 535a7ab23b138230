:- module(wumpus_cause,
          [ exception_cause/2,          % +Exception, -Cause
            is_denial/1,                % @Exception
            plain_term/2                % @Term, -Text
          ]).
:- set_module(base(system)).
:- use_module(library(lists), [member/2]).
:- use_module('../text/message_text').

/** <module> What an agent's exception comes to

What is told of it is ground and small, whatever the agent threw.
*/

%!  exception_cause(+Exception, -Cause) is det.
%
%   Cause is `memory`, `output`, `halt`, or exception(Topic, Text), with a Topic to base a hint on.

exception_cause(Exception, Cause) :-
    (   subsumes_term(error(resource_error(_), _), Exception)
    ->  Cause = memory
    ;   member(TooLarge, [error(_, context(_, 'File too large')), error(signal(xfsz, _), _)]),
        subsumes_term(TooLarge, Exception)
    ->  Cause = output
    ;   subsumes_term(unwind(halt(_)), Exception)
    ->  Cause = halt
    ;   exception_text(Exception, Text),
        once(topic(Exception, Topic)),
        Cause = exception(Topic, Text)
    ).

%!  is_denial(@Exception) is semidet.
%
%   The system refused a file or a socket.

is_denial(Exception) :-
    (   subsumes_term(error(_, context(_, 'Permission denied')), Exception)
    ->  true
    ;   subsumes_term(error(socket_error(_, _), _), Exception)
    ).

topic(Exception, denied) :-
    is_denial(Exception).
topic(error(Formal, _), Topic) :-
    nonvar(Formal),
    formal_topic(Formal, Topic),
    ground(Topic).
topic(Exception, abort) :-
    ( Exception == '$aborted' ; Exception == unwind(abort) ).
topic(_, other).

formal_topic(instantiation_error, unbound).
formal_topic(type_error(evaluable, _), not_a_number).
formal_topic(permission_error(modify, static_procedure, Procedure), static(Indicator)) :-
    strip_module(Procedure, _, Indicator).
formal_topic(existence_error(procedure, Procedure), undefined(Name/Arity, Alike)) :-
    strip_module(user:Procedure, Module, Name/Arity),
    functor(Head, Name, Arity),
    findall(Other/Count,
            ( catch(dwim_predicate(Module:Head, Found), error(_, _), fail),
              strip_module(Found, _, Near),
              functor(Near, Other, Count)
            ),
            All),
    sort(All, Distinct),
    (   memberchk(Other/Arity, Distinct)
    ->  Alike = [Other/Arity]
    ;   findall(Name/Count, member(Name/Count, Distinct), Alike)
    ).

exception_text(Exception, Text) :-
    (   subsumes_term(error(_, _), Exception),
        Exception = error(Formal, Context),
        without_variables(Formal, Plain),
        (   subsumes_term(context(system:_, _), Context),
            Formal \= existence_error(procedure, _)
        ->  Message = error(Plain, Context)
        ;   Message = error(Plain, _)
        ),
        catch(message_text(Message, Said), _, fail)
    ->  (   Formal = existence_error(procedure, _)      % the hint has the alternatives
        ->  split_string(Said, "\n", "", [Text|_])
        ;   shortened(Said, Text)
        )
    ;   plain_term(Exception, Text)
    ).

%!  plain_term(@Term, -Text:string) is det.
%
%   Text shows Term briefly, and the same in every run.

plain_term(Term, Text) :-
    without_variables(Term, Plain),
    format(string(Written), "~W",
           [Plain, [quoted(true), numbervars(true), max_depth(8), priority(699)]]),
    shortened(Written, Text).

without_variables(Term, Plain) :-
    copy_term_nat(Term, Plain),
    numbervars(Plain, 0, _, [singletons(true)]).

shortened(Text, Short) :-
    (   sub_string(Text, 0, 500, _, Start)
    ->  string_concat(Start, "...", Short)
    ;   Short = Text
    ).
