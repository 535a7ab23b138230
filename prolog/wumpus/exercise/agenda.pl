:- module(wumpus_agenda,
          [ initial_agenda/2,           % +Knowledge, -Agenda
            take_safe/4,                % +Logic, +Knowledge, !Agenda, -Next
            reschedule/2,               % +News, !Agenda
            reconsider/1,               % !Agenda
            first_doubtful/3            % +Knowledge, +Agenda, -Index
          ]).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(heaps), [add_to_heap/4, empty_heap/1, get_from_heap/4]).
:- use_module(library(lists), [member/2]).
:- use_module(library(ordsets), [ord_add_element/3]).
:- use_module('../reason/knowledge').
:- use_module('../reason/proofs').
:- set_prolog_flag(optimise, true).

/** <module> The pit-free cells still to query, in reading order

    agenda(Sweep, Behind, Doubtful, Telling)

Most cells are found by one sweep over the board, which stands at index
Sweep. A cell that is cleared after the sweep passed it waits in the heap
Behind. A cell that comes up while it may hold the wumpus waits in the
ordered set Doubtful; those all lie beside a stench, so they are few.
Telling has their unvisited neighbours, whose readings may clear them.
Like the knowledge, an agenda changes in place.

The sweep begins after the start, so the start comes up only when a
neighbour clears it, as in the exercise's transcript.
*/

%!  initial_agenda(+Knowledge, -Agenda) is det.
%
%   Agenda holds every unvisited pit-free cell of Knowledge.

initial_agenda(K, agenda(Sweep, Behind, [], [])) :-
    start_index(K, Start),
    Sweep is Start + 1,
    empty_heap(Behind).

%!  take_safe(+Logic, +Knowledge, !Agenda, -Next) is det.
%
%   Next is the first cell that is safe under Logic, or `none`.

take_safe(Logic, K, Agenda, Next) :-
    Agenda = agenda(Sweep, Behind, _, Telling),
    (   get_from_heap(Behind, Index, _, Rest)
    ->  setarg(2, Agenda, Rest),
        Place = behind
    ;   next_pit_free(K, Sweep, Index, Further),
        setarg(1, Agenda, Further),
        Place = ahead
    ),
    (   Index == none
    ->  Next = none
    ;   Place == behind,
        visited(K, Index),
        \+ start_index(K, Index)
    ->  take_safe(Logic, K, Agenda, Next)
    ;   wumpus_proof(Logic, K, Index, _)
    ->  Next = Index,
        (   Telling == []
        ->  true
        ;   memberchk(Index, Telling)
        ->  reconsider(Agenda)
        ;   true
        )
    ;   doubt(K, Agenda, Index),
        take_safe(Logic, K, Agenda, Next)
    ).

doubt(K, Agenda, Index) :-
    Agenda = agenda(_, _, Doubtful0, Telling0),
    ord_add_element(Doubtful0, Index, Doubtful),
    findall(Beside, (neighbour(K, Index, Beside), \+ visited(K, Beside)), Telling, Telling0),
    setarg(3, Agenda, Doubtful),
    setarg(4, Agenda, Telling).

%!  reschedule(+News, !Agenda) is det.
%
%   Take in the News of learn/3.

reschedule([], _).
reschedule([Item|News], Agenda) :-
    Agenda = agenda(Sweep, _, _, _),
    (   Item == wumpus
    ->  reconsider(Agenda)
    ;   Item >= Sweep
    ->  true
    ;   wait_behind(Agenda, Item)
    ),
    reschedule(News, Agenda).

wait_behind(Agenda, Index) :-
    Agenda = agenda(_, Behind0, _, _),
    add_to_heap(Behind0, Index, Index, Behind),
    setarg(2, Agenda, Behind).

%!  reconsider(!Agenda) is det.
%
%   The doubtful cells come up again.

reconsider(Agenda) :-
    Agenda = agenda(_, _, Doubtful, _),
    (   Doubtful == []
    ->  true
    ;   maplist(wait_behind(Agenda), Doubtful),
        setarg(3, Agenda, []),
        setarg(4, Agenda, [])
    ).

%!  first_doubtful(+Knowledge, +Agenda, -Index) is semidet.
%
%   Index is the first unvisited cell that came up as surely no pit but
%   maybe the wumpus.

first_doubtful(K, agenda(_, _, Doubtful, _), Index) :-
    member(Index, Doubtful),
    \+ visited(K, Index),
    !.
