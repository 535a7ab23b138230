:- module(wumpus_wire,
          [ serve/2,                    % +RequestText, -ReplyText
            interrupt/2                 % +RequestText, -ReplyText
          ]).
:- use_module(library(http/json), [json_write_dict/3]).
:- use_module(message_text).
:- use_module(requests).
:- use_module(check/requests, [check_answer/2]).

/** <module> The wire to Python: a term in, JSON out

A request arrives as the text of Ticket-Request. It is read as data and
matched against answer/2, never called. The reply is one of

    {"value": ...}
    {"invalid": Cause, "line": Line}        the user's input is at fault
    {"error": Message, "term": Term}        any other exception
*/

%!  serve(+RequestText, -ReplyText) is det.

serve(RequestText, ReplyText) :-
    catch(answer_text(RequestText, ReplyText),
          Error,
          ( error_reply(Error, Reply),
            json_text(Reply, ReplyText)
          )),
    release_memory.

%   An idle engine would keep the stacks of its largest request.

release_memory :-
    statistics(stack, Bytes),
    (   Bytes > 64_000_000
    ->  garbage_collect,
        trim_stacks
    ;   true
    ).

answer_text(RequestText, ReplyText) :-
    term_string(Ticket-Request, RequestText, [module(wumpus_wire)]),
    b_setval(wumpus_ticket, Ticket),
    (   ( answer(Request, Value) ; check_answer(Request, Value) )
    ->  json_text(_{value: Value}, ReplyText),
        b_setval(wumpus_ticket, none)
    ;   functor(Request, Name, Arity),
        throw(error(domain_error(request, Name/Arity), _))
    ).

json_text(Reply, Text) :-
    with_output_to(string(Text), json_write_dict(current_output, Reply, [width(0)])).

error_reply(Error, Reply) :-
    (   Error = error(Formal, _),
        input_fault(Formal, Message, Line)
    ->  message_text(Message, Cause),
        Reply = _{invalid: Cause, line: Line}
    ;   message_text(Error, Text),
        format(string(Term), "~W", [Error, [quoted(true), max_depth(12)]]),
        Reply = _{error: Text, term: Term}
    ).

input_fault(bad_world_file(_, Place, Cause), world_file_cause(Cause), Line) :-
    (   Place == none
    ->  Line = null
    ;   Line = Place
    ).
input_fault(invalid_world(Fault), error(invalid_world(Fault), _), null).
input_fault(domain_error(cell_on_board(Size), Cell),
            format("(~w) is off the ~dx~d board", [Cell, Size, Size]), null).
input_fault(bad_agent(Text), error(bad_agent(Text), _), null).
input_fault(invalid_option(Fault), error(invalid_option(Fault), _), null).

%!  interrupt(+RequestText, -ReplyText) is det.
%
%   RequestText is Engine-Ticket. Abort that request if the thread Engine
%   is still serving it.

interrupt(RequestText, "") :-
    term_string(Engine-Ticket, RequestText),
    thread_signal(Engine, abort_if_serving(Ticket)).

abort_if_serving(Ticket) :-
    (   nb_current(wumpus_ticket, Serving),
        Serving == Ticket
    ->  throw(interrupted)
    ;   true
    ).
