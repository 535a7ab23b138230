:- module(wumpus_recorder,
          [ play_recorded/4             % +Module, +World, :OnMove, :OnStop
          ]).
:- set_module(base(system)).
:- use_module('../text/message_text').

/** <module> Calling someone's search/2, and telling what it does

What is told is ground and small, whatever the agent passes or answers.
*/

:- meta_predicate
    play_recorded(+, +, 1, 1).

%   A repeated move tells the audit nothing new, and a loop makes millions.

max_repeats(2000).

%!  play_recorded(+Module, +World, :OnMove, :OnStop) is det.
%
%   Run Module:search/2 once in World. Call OnMove with each move that it
%   attempts, and then OnStop with a stop as in play/turns.pl.

play_recorded(Module, World, OnMove, OnStop) :-
    World = world(Size, _, _, _),
    trie_new(Seen),
    Watcher = wumpus_recorder:note_move(Seen, OnMove),
    % abort/0 cannot be caught for longer than the handler runs.
    catch(( (   grid:with_world(World, Module:search(Size, Answer), [on_move(Watcher)])
            ->  plain_cell(Answer, Cell),
                Stop = answer(Cell)
            ;   Stop = failed
            ),
            call(OnStop, Stop)
          ),
          Exception,
          ( exception_cause(Exception, Cause),
            call(OnStop, error(Cause))
          )).

:- public note_move/3.

note_move(Seen, OnMove, Attempt) :-
    Attempt =.. [Action, Target],
    plain_cell(Target, Cell),
    Move =.. [Action, Cell],
    (   worth_telling(Seen, Move)
    ->  call(OnMove, Move)
    ;   true
    ).

worth_telling(Seen, Move) :-
    (   Move = shoot(_)
    ->  tally(Seen, shots, Shots),
        Shots =< 10
    ;   trie_insert(Seen, Move, 0)
    ->  true
    ;   tally(Seen, repeats, Repeats),
        max_repeats(Max),
        Repeats =< Max
    ).

tally(Seen, Key, Count) :-
    (   trie_lookup(Seen, Key, Earlier)
    ->  Count is Earlier + 1
    ;   Count = 1
    ),
    trie_update(Seen, Key, Count).

plain_cell(Term, Cell) :-
    (   subsumes_term((_,_), Term),
        Term = (Row,Column),
        integer(Row),
        integer(Column),
        abs(Row) + abs(Column) < 1 << 32
    ->  Cell = Term
    ;   without_variables(Term, Plain),
        format(string(Written), "~W",
               [Plain, [quoted(true), numbervars(true), max_depth(8), priority(699)]]),
        shortened(Written, Text),
        Cell = other(Text)
    ).

%   Their names would differ from run to run.

without_variables(Term, Plain) :-
    copy_term_nat(Term, Plain),
    numbervars(Plain, 0, _, [singletons(true)]).

shortened(Text, Short) :-
    (   sub_string(Text, 0, 500, _, Start)
    ->  string_concat(Start, "...", Short)
    ;   Short = Text
    ).

exception_cause(Exception, Cause) :-
    (   subsumes_term(error(resource_error(_), _), Exception)
    ->  Cause = memory
    ;   subsumes_term(error(io_error(write, _), context(_, 'File too large')), Exception)
    ->  Cause = output
    ;   subsumes_term(unwind(halt(_)), Exception)
    ->  Cause = halt
    ;   exception_text(Exception, Said),
        shortened(Said, Text),
        Cause = exception(Text)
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
    ->  Text = Said
    ;   plain_cell(Exception, Plain),
        (   Plain = other(Text)
        ->  true
        ;   term_string(Plain, Text)
        )
    ).
