:- module(wumpus_knowledge,
          [ initial_knowledge/2,        % +Size, -Knowledge
            learn_readings/5,           % +Index, +Readings, +K0, -K, -Cleared
            learn_shot/3,               % +Index, +K0, -K
            board_size/2,               % +Knowledge, -Size
            cell_index/3,               % +Knowledge, +Cell, -Index
            index_cell/3,               % +Knowledge, +Index, -Cell
            start_index/2,              % +Knowledge, -Index
            board_index/2,              % +Knowledge, -Index
            neighbour/3,                % +Knowledge, +Index, -Neighbour
            beside/3,                   % +Knowledge, +Index1, +Index2
            measured/4,                 % +Knowledge, +Index, ?Breeze, ?Stench
            measured/2,                 % +Knowledge, +Index
            untouched/2,                % +Knowledge, +Index
            next_pit_free/3,            % +Knowledge, +From, -Index
            pit_proof/3,                % +Knowledge, +Index, -Proof
            wumpus_proof/4,             % +Logic, +Knowledge, +Index, -Proof
            may_be_pit/2,               % +Knowledge, +Index
            wumpus_place/2,             % +Knowledge, -Index
            live_suspect/2,             % +Knowledge, +Index
            known_stenches/2,           % +Knowledge, -Indices
            known_arrow/2,              % +Knowledge, -Arrow
            known_gold/2,               % +Knowledge, -Index
            breeze_felt/1               % +Knowledge
          ]).
:- use_module(library(lists), [member/2]).
:- set_prolog_flag(optimise, true).

/** <module> What the readings so far prove

Cells go by an index that grows in reading order, so the lexicographically
first cell has the smallest. A margin of indices surrounds the board.

    knowledge(Width, Readings, PitFree, Stenches, Arrow, Gold, Breezy)

Readings and PitFree have an argument for each index. Knowledge only
grows, so learning binds those arguments: it costs the same on any board,
and backtracking unlearns. After learning, use only the newer term.

  - Readings holds reading(Breeze, Stench) for a measured cell.
  - PitFree holds the neighbour that had no breeze, `survived` for a cell
    measured without such a neighbour, or `margin`.
  - Stenches lists the cells that stank.
  - Arrow is `ready`, shot(Index) or, once the body was seen, killed(Index).
  - Gold is bound at glitter, and Breezy at the first breeze.

There are two logics. `neighbours` is the exercise's rule. `complete` adds
that the one wumpus is beside every stench, and then proves all that can
be proved: a pit fits on every cell without a breezeless neighbour.
*/

%!  initial_knowledge(+Size, -Knowledge) is det.
%
%   Knowledge holds what the exercise gives: the start is quiet.

initial_knowledge(Size, K) :-
    Width is Size + 1,
    Slots is (Size + 2) * Width,
    functor(Readings, readings, Slots),
    functor(PitFree, pit_free, Slots),
    K = knowledge(Width, Readings, PitFree, [], ready, _, _),
    mark_margin(Width, Width, PitFree),
    start_index(K, Start),
    arg(Start, Readings, reading(no_breeze, no_stench)),
    clear_around(Start, Width, PitFree, _).

mark_margin(0, _, _) :-
    !.
mark_margin(Top, Width, PitFree) :-
    Bottom is Width * Width + Top,
    Side is Top * Width,
    arg(Top, PitFree, margin),
    arg(Bottom, PitFree, margin),
    arg(Side, PitFree, margin),
    Next is Top - 1,
    mark_margin(Next, Width, PitFree).

%!  learn_readings(+Index, +Readings, +K0, -K, -Cleared) is semidet.
%
%   K also knows Readings, a list in any order from grid:query/2. Cleared
%   lists the cells that this newly shows to hold no pit. K is the same
%   term as K0 unless there is news of the wumpus itself. Fails if the
%   cell read differently before.

learn_readings(Index, Readings, K0, K, Cleared) :-
    K0 = knowledge(Width, Measured, PitFree, _, _, _, Breezy),
    note_readings(Readings, Index, Breeze, Stench, K0, K),
    arg(Index, Measured, reading(Breeze, Stench)),
    arg(Index, PitFree, Witness),
    (   var(Witness)
    ->  Witness = survived
    ;   true
    ),
    (   Breeze == no_breeze
    ->  clear_around(Index, Width, PitFree, Cleared)
    ;   Breezy = true,
        Cleared = []
    ).

note_readings([], _, _, _, K, K).
note_readings([Reading|Readings], Index, Breeze, Stench, K0, K) :-
    note_reading(Reading, Index, Breeze, Stench, K0, K1),
    note_readings(Readings, Index, Breeze, Stench, K1, K).

note_reading(no_breeze(_), _, no_breeze, _, K, K).
note_reading(breeze(_), _, breeze, _, K, K).
note_reading(no_stench(_), _, _, no_stench, K, K).
note_reading(stench(_), Index, _, stench,
             knowledge(W, M, P, Stenches0, A, G, B),
             knowledge(W, M, P, Stenches, A, G, B)) :-
    sort([Index|Stenches0], Stenches).
note_reading(no_glitter(_), _, _, _, K, K).
note_reading(glitter(_), Index, _, _, K, K) :-
    arg(6, K, Index).
note_reading(wumpus(_), Index, _, _, K0, K) :-
    with_arrow(killed(Index), K0, K).

clear_around(Index, Width, PitFree, Cleared) :-
    Up is Index - Width,
    Left is Index - 1,
    Right is Index + 1,
    Down is Index + Width,
    arg(Up, PitFree, U),
    arg(Left, PitFree, L),
    arg(Right, PitFree, R),
    arg(Down, PitFree, D),
    % Unrolled, since every step of a search passes here.
    ( var(U) -> U = Index, Cleared = [Up|Cleared1]     ; Cleared = Cleared1 ),
    ( var(L) -> L = Index, Cleared1 = [Left|Cleared2]  ; Cleared1 = Cleared2 ),
    ( var(R) -> R = Index, Cleared2 = [Right|Cleared3] ; Cleared2 = Cleared3 ),
    ( var(D) -> D = Index, Cleared3 = [Down]           ; Cleared3 = [] ).

%!  learn_shot(+Index, +K0, -K) is det.
%
%   K knows that the arrow went to Index.

learn_shot(Index, K0, K) :-
    with_arrow(shot(Index), K0, K).

with_arrow(Arrow, knowledge(W, M, P, S, _, G, B), knowledge(W, M, P, S, Arrow, G, B)).


                 /*******************************
                 *           THE BOARD          *
                 *******************************/

%!  board_size(+Knowledge, -Size) is det.

board_size(knowledge(Width, _, _, _, _, _, _), Size) :-
    Size is Width - 1.

%!  cell_index(+Knowledge, +Cell, -Index) is det.
%!  index_cell(+Knowledge, +Index, -Cell) is det.
%
%   Convert between (Row,Column) and its index.

cell_index(knowledge(Width, _, _, _, _, _, _), (Row,Column), Index) :-
    Index is (Row + 1) * Width + Column + 1.

index_cell(knowledge(Width, _, _, _, _, _, _), Index, (Row,Column)) :-
    Row is Index // Width - 1,
    Column is Index mod Width - 1.

%!  start_index(+Knowledge, -Index) is det.

start_index(K, Index) :-
    cell_index(K, (0,0), Index).

%!  board_index(+Knowledge, -Index) is multi.
%
%   Index is a cell of the board, in reading order.

board_index(knowledge(Width, _, _, _, _, _, _), Index) :-
    First is Width + 1,
    Last is Width * Width - 1,
    between(First, Last, Index),
    Index mod Width =\= 0.

%!  neighbour(+Knowledge, +Index, -Neighbour) is nondet.
%
%   Neighbour is a cell of the board beside Index, in reading order.

neighbour(knowledge(Width, _, PitFree, _, _, _, _), Index, Neighbour) :-
    (   Neighbour is Index - Width
    ;   Neighbour is Index - 1
    ;   Neighbour is Index + 1
    ;   Neighbour is Index + Width
    ),
    arg(Neighbour, PitFree, Mark),
    Mark \== margin.

%!  beside(+Knowledge, +Index1, +Index2) is semidet.

beside(knowledge(Width, _, _, _, _, _, _), Index1, Index2) :-
    Gap is abs(Index1 - Index2),
    (   Gap == 1
    ->  true
    ;   Gap == Width
    ).


                 /*******************************
                 *             FACTS            *
                 *******************************/

%!  measured(+Knowledge, +Index) is semidet.
%!  measured(+Knowledge, +Index, ?Breeze, ?Stench) is semidet.
%
%   The readings of Index are known. Breeze is `breeze` or `no_breeze`,
%   and Stench is `stench` or `no_stench`.

measured(knowledge(_, Readings, _, _, _, _, _), Index) :-
    arg(Index, Readings, Reading),
    nonvar(Reading).

measured(knowledge(_, Readings, _, _, _, _, _), Index, Breeze, Stench) :-
    arg(Index, Readings, Reading),
    nonvar(Reading),
    Reading = reading(Breeze, Stench).

%!  untouched(+Knowledge, +Index) is semidet.
%
%   Neither Index nor a neighbour was measured.

untouched(K, Index) :-
    may_be_pit(K, Index),
    \+ ( neighbour(K, Index, Neighbour),
         measured(K, Neighbour)
       ).

%!  known_stenches(+Knowledge, -Indices) is det.

known_stenches(knowledge(_, _, _, Stenches, _, _, _), Stenches).

%!  known_arrow(+Knowledge, -Arrow) is det.
%
%   Arrow is `ready`, shot(Index) or killed(Index).

known_arrow(knowledge(_, _, _, _, Arrow, _, _), Arrow).

%!  known_gold(+Knowledge, -Index) is semidet.

known_gold(knowledge(_, _, _, _, _, Gold, _), Index) :-
    nonvar(Gold),
    Index = Gold.

%!  breeze_felt(+Knowledge) is semidet.

breeze_felt(knowledge(_, _, _, _, _, _, Breezy)) :-
    nonvar(Breezy).


                 /*******************************
                 *            PROOFS            *
                 *******************************/

%!  pit_proof(+Knowledge, +Index, -Proof) is semidet.
%
%   Proof is no_breeze(Neighbour): Index holds no pit.

pit_proof(knowledge(_, _, PitFree, _, _, _, _), Index, no_breeze(Witness)) :-
    arg(Index, PitFree, Witness),
    integer(Witness).

%!  may_be_pit(+Knowledge, +Index) is semidet.

may_be_pit(knowledge(_, Readings, PitFree, _, _, _, _), Index) :-
    arg(Index, PitFree, Witness),
    var(Witness),
    arg(Index, Readings, Reading),
    var(Reading).

%!  next_pit_free(+Knowledge, +From, -Index) is semidet.
%
%   Index is the first cell from From on that is unmeasured and has a
%   pit_proof/3.

next_pit_free(knowledge(_, Readings, PitFree, _, _, _, _), From, Index) :-
    scan(From, Readings, PitFree, Index).

scan(From, Readings, PitFree, Index) :-
    arg(From, PitFree, Witness),
    arg(From, Readings, Reading),
    (   integer(Witness),
        var(Reading)
    ->  Index = From
    ;   Next is From + 1,
        scan(Next, Readings, PitFree, Index)
    ).

%!  wumpus_proof(+Logic, +Knowledge, +Index, -Proof) is semidet.
%
%   Under Logic, what was learnt elsewhere shows that Index holds no live
%   wumpus. Proof is no_stench(Neighbour), killed(Place), `shot` (the
%   arrow went to Index) or, under `complete` only, far_from(Stench).

wumpus_proof(Logic, K, Index, Proof) :-
    K = knowledge(_, Readings, PitFree, Stenches, Arrow, _, _),
    (   arg(Index, PitFree, Witness),   % the usual case: one witness for both
        integer(Witness),
        arg(Witness, Readings, Reading),
        Reading = reading(_, no_stench)
    ->  Proof = no_stench(Witness)
    ;   stenchless_neighbour(K, Index, Neighbour)
    ->  Proof = no_stench(Neighbour)
    ;   Arrow = killed(_)
    ->  Proof = Arrow
    ;   Arrow == shot(Index)
    ->  Proof = shot
    ;   Logic == complete,
        distant_stench(K, Stenches, Index, Stench)
    ->  Proof = far_from(Stench)
    ).

stenchless_neighbour(K, Index, Neighbour) :-
    neighbour(K, Index, Neighbour),
    measured(K, Neighbour, _, no_stench).

distant_stench(K, Stenches, Index, Stench) :-
    member(Stench, Stenches),
    \+ beside(K, Stench, Index).

%!  live_suspect(+Knowledge, +Index) is semidet.
%
%   Index may hold the live wumpus, by complete reasoning.

live_suspect(K, Index) :-
    \+ measured(K, Index),
    \+ wumpus_proof(complete, K, Index, _).

%!  wumpus_place(+Knowledge, -Index) is nondet.
%
%   The wumpus, dead or alive, may be at Index.

wumpus_place(K, Index) :-
    K = knowledge(_, _, _, Stenches, Arrow, _, _),
    (   Arrow = killed(Place)
    ->  Index = Place
    ;   (   Stenches = [Stench|_]
        ->  neighbour(K, Stench, Index)
        ;   board_index(K, Index)
        ),
        \+ measured(K, Index),
        \+ stenchless_neighbour(K, Index, _),
        \+ distant_stench(K, Stenches, Index, _)
    ).
