:- module(wumpus_agenda,
          [ initial_agenda/2,           % +Knowledge, -Agenda
            take_safe/5,                % +Logic, +Knowledge, +Agenda0, -Next, -Agenda
            reschedule/5,               % +News, +Knowledge, +Move, +Agenda0, -Agenda
            first_doubtful/3            % +Knowledge, +Agenda, -Index
          ]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(heaps), [add_to_heap/4, empty_heap/1, get_from_heap/4]).
:- use_module(library(lists), [member/2]).
:- use_module(library(ordsets), [ord_add_element/3]).
:- use_module('../reason/knowledge').
:- use_module('../reason/proofs').
:- set_prolog_flag(optimise, true).

/** <module> The pit-free cells still to query, in reading order

    agenda(Sweep, Behind, Doubtful)

Most cells are found by one sweep over the board, which stands at index
Sweep. A cell that is cleared after the sweep passed it waits in the heap
Behind. A cell that comes up while it may hold the wumpus waits in the
ordered set Doubtful; those all lie beside a stench, so they are few.

The sweep begins after the start, so the start comes up only when a
neighbour clears it, as in the exercise's transcript.
*/

%!  initial_agenda(+Knowledge, -Agenda) is det.
%
%   Agenda holds every unvisited pit-free cell of Knowledge.

initial_agenda(K, agenda(Sweep, Behind, [])) :-
    start_index(K, Start),
    Sweep is Start + 1,
    empty_heap(Behind).

%!  take_safe(+Logic, +Knowledge, +Agenda0, -Next, -Agenda) is det.
%
%   Next is the first cell that is safe under Logic, or `none`.

take_safe(Logic, K, agenda(Sweep0, Behind0, Doubtful), Next, Agenda) :-
    (   get_from_heap(Behind0, Index, _, Behind)
    ->  (   visited(K, Index),
            \+ start_index(K, Index)
        ->  take_safe(Logic, K, agenda(Sweep0, Behind, Doubtful), Next, Agenda)
        ;   take_if_safe(Logic, K, Index, agenda(Sweep0, Behind, Doubtful), Next, Agenda)
        )
    ;   next_pit_free(K, Sweep0, Index)
    ->  Sweep is Index + 1,
        take_if_safe(Logic, K, Index, agenda(Sweep, Behind0, Doubtful), Next, Agenda)
    ;   Next = none,
        known_board(K, board(_, LastCell)),
        cell_index(K, LastCell, Last),
        Sweep is Last + 1,
        Agenda = agenda(Sweep, Behind0, Doubtful)
    ).

take_if_safe(Logic, K, Index, Agenda0, Next, Agenda) :-
    (   wumpus_proof(Logic, K, Index, _)
    ->  Next = Index,
        Agenda = Agenda0
    ;   Agenda0 = agenda(Sweep, Behind, Doubtful0),
        ord_add_element(Doubtful0, Index, Doubtful),
        take_safe(Logic, K, agenda(Sweep, Behind, Doubtful), Next, Agenda)
    ).

%!  reschedule(+News, +Knowledge, +Move, +Agenda0, -Agenda) is det.
%
%   Take in the News of learn/3, which Move brought. The doubtful cells
%   come up again at news of the wumpus, and after a move beside one.

reschedule([], K, Move, Agenda0, Agenda) :-
    (   Agenda0 = agenda(_, _, Doubtful),
        Doubtful \== [],
        Move = query(Cell),
        cell_index(K, Cell, Index),
        any_beside(Doubtful, K, Index)
    ->  reconsider(Agenda0, Agenda)
    ;   Agenda = Agenda0
    ).
reschedule([Item|News], K, Move, Agenda0, Agenda) :-
    (   Item = no_pit(Index)
    ->  Agenda0 = agenda(Sweep, _, _),
        (   Index >= Sweep
        ->  Agenda1 = Agenda0
        ;   wait_behind(Index, Agenda0, Agenda1)
        )
    ;   reconsider(Agenda0, Agenda1)
    ),
    reschedule(News, K, Move, Agenda1, Agenda).

wait_behind(Index, agenda(Sweep, Behind0, Doubtful), agenda(Sweep, Behind, Doubtful)) :-
    add_to_heap(Behind0, Index, Index, Behind).

reconsider(agenda(Sweep, Behind, Doubtful), Agenda) :-
    foldl(wait_behind, Doubtful, agenda(Sweep, Behind, []), Agenda).

any_beside([Other|Others], K, Index) :-
    (   beside(K, Other, Index)
    ->  true
    ;   any_beside(Others, K, Index)
    ).

%!  first_doubtful(+Knowledge, +Agenda, -Index) is semidet.
%
%   Index is the first unvisited cell that came up as surely no pit but
%   maybe the wumpus.

first_doubtful(K, agenda(_, _, Doubtful), Index) :-
    member(Index, Doubtful),
    \+ visited(K, Index),
    !.
