:- module(wumpus_wire,
          [ serve/2,                    % +RequestText, -ReplyText
            interrupt/2                 % +RequestText, -ReplyText
          ]).
:- use_module('../exercise/private_grid', []).      % first, so that no module `grid` is loaded
:- use_module('../text/message_text').
:- use_module('../exercise/own_grid', [use_private_grid/0]).
:- use_module(exercise_requests, []).
:- use_module(json_text).
:- use_module(requests).

/** <module> The wire to Python: a term in, JSON out

A request arrives as the text of Ticket-(Game:Request). It is read as
data and matched against the known requests, never called. The reply is one of

    {"value": ...}
    {"invalid": Cause, "line": Line}        the user's input is at fault
    {"setup": Message}                      the machine or the installation is
    {"error": Message, "term": Term}        any other exception
*/

%   The name by which Python knows a game, and its side of the wire.

game(exercise, wumpus_exercise_requests).
game(check, wumpus_check_requests) :-
    load_once(check_requests).
game(walk, wumpus_walk_requests) :-
    load_once(walk_requests).
game(walk_audit, wumpus_walk_audit_requests) :-
    load_once(walk_audit_requests).

%   Loading every game would double the time to start. An interrupt must
%   not leave half of one.

:- dynamic loaded/1.

load_once(File) :-
    loaded(File),
    !.
load_once(File) :-
    module_property(wumpus_wire, file(Self)),
    absolute_file_name(File, Path, [relative_to(Self), file_type(prolog), access(read)]),
    sig_atomic(with_mutex(wumpus_wire, load_files(Path, [if(not_loaded), imports([])]))),
    garbage_collect,                    % the loader's clause references slow every retract
    assertz(loaded(File)).

%!  serve(+RequestText, -ReplyText) is det.

serve(RequestText, ReplyText) :-
    use_private_grid,
    set_prolog_stack(global, factor(2)),    % at 3, the largest board doubles the stacks once more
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
    term_string(Ticket-(Game:Request), RequestText, [module(wumpus_wire)]),
    b_setval(wumpus_ticket, Ticket),
    (   game(Game, Module),
        ( Module:game_answer(Request, Value) ; answer(Request, Module, Value) )
    ->  json_text(_{value: Value}, ReplyText),
        b_setval(wumpus_ticket, none)
    ;   functor(Request, Name, Arity),
        throw(error(domain_error(request, Name/Arity), context(_, 'it is unknown, or it failed')))
    ).

error_reply(Error, Reply) :-
    (   Error = error(Formal, _),
        input_problem(Formal, Message, Line)
    ->  message_text(Message, Cause),
        Reply = _{invalid: Cause, line: Line}
    ;   Error = error(setup(_), _)
    ->  message_text(Error, Text),
        Reply = _{setup: Text}
    ;   message_text(Error, Text),
        format(string(Term), "~W", [Error, [quoted(true), max_depth(12)]]),
        Reply = _{error: Text, term: Term}
    ).

input_problem(bad_world_file(_, Place, Cause), world_file_cause(Cause), Line) :-
    (   Place == none
    ->  Line = null
    ;   Line = Place
    ).
input_problem(invalid_world(Problem), error(invalid_world(Problem), _), null).
input_problem(domain_error(Board, Cell), format("(~w) is off the ~dx~d board", [Cell|Sides]), null) :-
    (   Board = cell_on_board(Size)
    ->  Sides = [Size, Size]
    ;   Board =.. [cell_on_board|Sides]
    ).
input_problem(bad_agent(Text), error(bad_agent(Text), _), null).
input_problem(invalid_option(Problem), error(invalid_option(Problem), _), null).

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
