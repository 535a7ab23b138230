:- module(wumpus_agenda,
          [ initial_agenda/2,           % +Knowledge, -Agenda
            take_safe/5,                % +Logic, +Knowledge, +Agenda0, -Next, -Agenda
            schedule/3,                 % +Cleared, +Agenda0, -Agenda
            reconsider_near/4,          % +Knowledge, +Index, +Agenda0, -Agenda
            reconsider_all/2,           % +Agenda0, -Agenda
            first_doubtful/3            % +Knowledge, +Agenda, -Index
          ]).
:- use_module(library(heaps), [add_to_heap/4, empty_heap/1, get_from_heap/4]).
:- use_module(library(lists), [member/2]).
:- use_module(library(ordsets), [ord_add_element/3]).
:- use_module(knowledge).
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
%   Agenda holds every unmeasured pit-free cell of Knowledge.

initial_agenda(K, agenda(Sweep, Behind, [])) :-
    start_index(K, Start),
    Sweep is Start + 1,
    empty_heap(Behind).

%!  take_safe(+Logic, +Knowledge, +Agenda0, -Next, -Agenda) is det.
%
%   Next is the first cell that is safe under Logic, or `none`.

take_safe(Logic, K, agenda(Sweep0, Behind0, Doubtful), Next, Agenda) :-
    (   get_from_heap(Behind0, Index, _, Behind)
    ->  (   measured(K, Index),
            \+ start_index(K, Index)
        ->  take_safe(Logic, K, agenda(Sweep0, Behind, Doubtful), Next, Agenda)
        ;   take_if_safe(Logic, K, Index, agenda(Sweep0, Behind, Doubtful), Next, Agenda)
        )
    ;   next_pit_free(K, Sweep0, Index)
    ->  Sweep is Index + 1,
        take_if_safe(Logic, K, Index, agenda(Sweep, Behind0, Doubtful), Next, Agenda)
    ;   Next = none,
        board_size(K, Size),
        Sweep is (Size + 1) * (Size + 1),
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

%!  schedule(+Cleared, +Agenda0, -Agenda) is det.
%
%   Add the cells of the ordered list Cleared.

schedule([], Agenda, Agenda).
schedule([Index|Indices], Agenda0, Agenda) :-
    Agenda0 = agenda(Sweep, Behind0, Doubtful),
    (   Index >= Sweep
    ->  Agenda = Agenda0
    ;   add_to_heap(Behind0, Index, Index, Behind),
        schedule(Indices, agenda(Sweep, Behind, Doubtful), Agenda)
    ).

%!  reconsider_near(+Knowledge, +Index, +Agenda0, -Agenda) is det.
%!  reconsider_all(+Agenda0, -Agenda) is det.
%
%   Let the doubtful cells come up again: if one is beside Index, which
%   was just measured, or in any case.

reconsider_near(K, Index, Agenda0, Agenda) :-
    Agenda0 = agenda(_, _, Doubtful),
    (   any_beside(Doubtful, K, Index)
    ->  reconsider_all(Agenda0, Agenda)
    ;   Agenda = Agenda0
    ).

any_beside([Other|Others], K, Index) :-
    (   beside(K, Other, Index)
    ->  true
    ;   any_beside(Others, K, Index)
    ).

reconsider_all(agenda(Sweep, Behind, Doubtful), Agenda) :-
    schedule(Doubtful, agenda(Sweep, Behind, []), Agenda).

%!  first_doubtful(+Knowledge, +Agenda, -Index) is semidet.
%
%   Index is the first unmeasured cell that came up as surely no pit but
%   maybe the wumpus.

first_doubtful(K, agenda(_, _, Doubtful), Index) :-
    member(Index, Doubtful),
    \+ measured(K, Index),
    !.
