:- module(wumpus_recorder,
          [ play_recorded/5,            % +Module, +World, ?Answer, :OnMove, :OnStop
            most_told/2                 % -Repeats, -Shots
          ]).
:- set_module(base(system)).
:- use_module('../host/cause').

/** <module> Calling someone's search/2, and telling what it does

What is told is ground and small, whatever the agent passes or answers.
*/

:- meta_predicate
    play_recorded(+, +, ?, 1, 1).

%!  most_told(-Repeats, -Shots) is det.
%
%   A repeated move tells the audit nothing new, and a loop makes millions.

most_told(2000, 10).

%!  play_recorded(+Module, +World, ?Answer, :OnMove, :OnStop) is det.
%
%   Run Module:search/2 once in World. Call OnMove with each move that it
%   attempts, and then OnStop with a stop as in play/turns.pl.

play_recorded(Module, World, Answer, OnMove, OnStop) :-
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
        most_told(_, Max),
        Shots =< Max
    ;   trie_insert(Seen, Move, 0)
    ->  true
    ;   tally(Seen, repeats, Repeats),
        most_told(Max, _),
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
    ;   plain_term(Term, Text),
        Cell = other(Text)
    ).
