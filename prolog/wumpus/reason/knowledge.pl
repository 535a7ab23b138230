:- module(wumpus_knowledge,
          [ new_knowledge/3,            % +Board, +Start, -Knowledge
            learn/3,                    % +Facts, !Knowledge, -News
            known_board/2,              % +Knowledge, -Board
            start_index/2,              % +Knowledge, -Index
            cell_index/3,               % +Knowledge, +Cell, -Index
            index_cell/3,               % +Knowledge, +Index, -Cell
            board_index/2,              % +Knowledge, -Index
            on_board/2,                 % +Knowledge, +Index
            neighbour/3,                % +Knowledge, +Index, -Neighbour
            beside/3,                   % +Knowledge, +Index1, +Index2
            visited/2,                  % +Knowledge, +Index
            visited/4,                  % +Knowledge, +Index, ?Breeze, ?Stench
            visited_index/2,            % +Knowledge, -Index
            unvisited_index/2,          % +Knowledge, -Index
            unvisited_count/2,          % +Knowledge, -Count
            calm_neighbour/3,           % +Knowledge, +Index, -Neighbour
            quiet_neighbour/3,          % +Knowledge, +Index, -Neighbour
            may_be_pit/2,               % +Knowledge, +Index
            next_pit_free/4,            % +Knowledge, +From, -Index, -Further
            known_breezes/2,            % +Knowledge, -Indices
            known_gold/2,               % +Knowledge, -Index
            known_stenches/2,           % +Knowledge, -Indices
            known_arrow/2,              % +Knowledge, -Arrow
            wumpus_bounds/3,            % +Knowledge, -Among, -Excluded
            wumpus_dead/1               % +Knowledge
          ]).
:- use_module(library(apply), [exclude/3, foldl/5, maplist/3]).
:- use_module(library(ordsets), [ord_add_element/3, ord_intersection/3, ord_union/3]).
:- use_module('../cave/cave').
:- set_prolog_flag(optimise, true).

/** <module> The facts of a game so far, stored for quick reasoning

A game tells what happened as facts, and nothing here knows its rules:

  - visited(Cell, Breeze, Stench)
    The robot was on Cell and lives. Breeze is `breeze` or `no_breeze`,
    and Stench is `stench` or `no_stench`.
  - gold(Cell)
  - shot(Cells)
    The arrow flew through Cells, so no *live* wumpus is there.
  - wumpus_not_on(Cells), wumpus_among(Cells), wumpus_dead
    Tell the death after the place.
  - board_ends(Board)
    The board has no cell outside Board.

Cells is a list, or a board that stands for all its cells.

Knowledge is one term that learn/3 changes in place, so a fact costs the
same on any board. Backtracking unlearns.

    knowledge(Layout, Signs, PitFree, Wumpus, Gold, tally(Visits, Breezes))

Inside, cells go by an index that grows in reading order, with a margin
of indices around the board. Signs and PitFree have an argument for each
index. Signs holds signs(Breeze, Stench) for a visited cell, or `quiet`,
which takes no room, if it had neither. PitFree holds `margin` or the first
neighbour that had no breeze.
*/

%!  new_knowledge(+Board, +Start, -Knowledge) is det.
%
%   Knowledge has no facts yet about Board, on which the robot begins at
%   the cell Start.

new_knowledge(Board, Start, K) :-
    board_extent(Board, Rows, Columns),
    Board = board((Top,Left), _),
    Above is Top - 1,
    Before is Left - 1,
    Stride is Columns + 1,
    Slots is (Rows + 2) * Stride,
    functor(Signs, signs, Slots),
    functor(PitFree, pit_free, Slots),
    K = knowledge(layout(Board, Stride, (Above,Before), StartIndex), Signs, PitFree,
                  wumpus([], ready, anywhere, [], alive), _, tally(0, [])),
    cell_index(K, Start, StartIndex),
    Below is Slots - Columns,
    mark_margin(1, 1, Columns, PitFree),
    mark_margin(Stride, Stride, Below, PitFree),
    mark_margin(Below, 1, Slots, PitFree).

mark_margin(Index, Step, Last, PitFree) :-
    (   Index > Last
    ->  true
    ;   arg(Index, PitFree, Mark),
        Mark = margin,
        Next is Index + Step,
        mark_margin(Next, Step, Last, PitFree)
    ).

%!  learn(+Facts, !Knowledge, -News) is semidet.
%
%   Add Facts to Knowledge. News has the index of each cell that now
%   has a calm_neighbour/3, and `wumpus` for each fact that bears on its
%   place beyond the neighbours of a cell. Fails if a cell had other signs
%   before.

learn([], _, []).
learn([Fact|Facts], K, News) :-
    learn_fact(Fact, K, News, More),
    learn(Facts, K, More).

learn_fact(visited((Row,Column), Breeze, Stench), K, News, More) :-
    K = knowledge(layout(_, Stride, (Above,Before), _), Signs, PitFree, _, _, Tally),
    Index is (Row - Above) * Stride + Column - Before,
    arg(Index, Signs, Felt),
    (   nonvar(Felt)
    ->  visited(K, Index, Breeze, Stench),
        News = More
    ;   Tally = tally(Visits0, Breezes),
        Visits is Visits0 + 1,
        setarg(1, Tally, Visits),
        (   Breeze == no_breeze
        ->  clear_around(Index, Stride, PitFree, News, Rest)
        ;   setarg(2, Tally, [Index|Breezes]),
            News = Rest
        ),
        (   Stench == stench
        ->  Felt = signs(Breeze, Stench),
            learn_fact(stench(Index), K, Rest, More)
        ;   ( Breeze == no_breeze -> Felt = quiet ; Felt = signs(Breeze, Stench) ),
            Rest = More
        )
    ).
learn_fact(gold(Cell), K, News, News) :-
    K = knowledge(_, _, _, _, Gold, _),
    cell_index(K, Cell, Gold).
learn_fact(stench(Index), K, [wumpus|News], News) :-
    known_stenches(K, Known),
    ord_add_element(Known, Index, Stenches),
    set_wumpus(stenches, K, Stenches).
learn_fact(shot(Cells), K, [wumpus|News], News) :-
    cells_indices(K, Cells, Indices),
    set_wumpus(arrow, K, shot(Indices)).
learn_fact(wumpus_among(Cells), K, [wumpus|News], News) :-
    cells_indices(K, Cells, Indices),
    wumpus_bounds(K, Known, _),
    (   Known == anywhere
    ->  exclude(visited(K), Indices, Among)
    ;   ord_intersection(Known, Indices, Among)
    ),
    set_wumpus(among, K, Among).
learn_fact(wumpus_not_on(Cells), K, [wumpus|News], News) :-
    cells_indices(K, Cells, Indices),
    wumpus_bounds(K, _, Known),
    ord_union(Known, Indices, Excluded),
    set_wumpus(excluded, K, Excluded).
learn_fact(wumpus_dead, K, [wumpus|News], News) :-
    set_wumpus(life, K, dead).
learn_fact(board_ends(Limit), K, [wumpus|News], News) :-
    K = knowledge(layout(Thought, Stride, Origin, Start), _, PitFree0, _, _, _),
    board_overlap(Thought, Limit, Board),
    PitFree0 =.. [Name|Marks0],
    foldl(mark_within(K, Board), Marks0, Marks, 1, _),
    PitFree =.. [Name|Marks],
    setarg(1, K, layout(Board, Stride, Origin, Start)),
    setarg(3, K, PitFree).

clear_around(Index, Stride, PitFree, News0, News) :-
    Up is Index - Stride,
    Left is Index - 1,
    Right is Index + 1,
    Down is Index + Stride,
    arg(Up, PitFree, U),
    arg(Left, PitFree, L),
    arg(Right, PitFree, R),
    arg(Down, PitFree, D),
    % Unrolled, since every step of a search passes here.
    ( var(U) -> U = Index, News0 = [Up|News1]    ; News0 = News1 ),
    ( var(L) -> L = Index, News1 = [Left|News2]  ; News1 = News2 ),
    ( var(R) -> R = Index, News2 = [Right|News3] ; News2 = News3 ),
    ( var(D) -> D = Index, News3 = [Down|News]   ; News3 = News ).

cells_indices(K, Cells, Indices) :-
    known_board(K, Board),
    (   is_list(Cells)
    ->  exclude(off_board(Board), Cells, Inside)
    ;   board_overlap(Board, Cells, Part),
        findall(Cell, board_cell(Part, Cell), Inside)
    ),
    maplist(cell_index(K), Inside, Found),
    sort(Found, Indices).

off_board(Board, Cell) :-
    \+ board_cell(Board, Cell).

mark_within(K, Board, Mark0, Mark, Index, Next) :-
    Next is Index + 1,
    index_cell(K, Index, Cell),
    (   off_board(Board, Cell)
    ->  Mark = margin
    ;   Mark = Mark0
    ).

set_wumpus(Field, knowledge(_, _, _, Wumpus, _, _), Value) :-
    field_place(Field, Place),
    setarg(Place, Wumpus, Value).

field_place(stenches, 1).
field_place(arrow,    2).
field_place(among,    3).
field_place(excluded, 4).
field_place(life,     5).


                 /*******************************
                 *           THE BOARD          *
                 *******************************/

%!  known_board(+Knowledge, -Board) is det.
%!  start_index(+Knowledge, -Index) is det.

known_board(knowledge(layout(Board, _, _, _), _, _, _, _, _), Board).

start_index(knowledge(layout(_, _, _, Start), _, _, _, _, _), Start).

%!  cell_index(+Knowledge, +Cell, -Index) is det.
%!  index_cell(+Knowledge, +Index, -Cell) is det.

cell_index(knowledge(layout(_, Stride, (Above,Before), _), _, _, _, _, _), (Row,Column), Index) :-
    Index is (Row - Above) * Stride + Column - Before.

index_cell(knowledge(layout(_, Stride, (Above,Before), _), _, _, _, _, _), Index, (Row,Column)) :-
    Row is Index // Stride + Above,
    Column is Index mod Stride + Before.

%!  board_index(+Knowledge, -Index) is multi.
%
%   Index is a cell of the board, in reading order.

board_index(K, Index) :-
    known_board(K, board((Top,Left), (Bottom,Right))),
    between(Top, Bottom, Row),
    cell_index(K, (Row,Left), First),
    Last is First + Right - Left,
    between(First, Last, Index).

%!  on_board(+Knowledge, +Index) is semidet.

on_board(knowledge(_, _, PitFree, _, _, _), Index) :-
    arg(Index, PitFree, Mark),
    Mark \== margin.

%!  neighbour(+Knowledge, +Index, -Neighbour) is nondet.
%
%   Neighbour is a cell of the board beside Index, in reading order.

neighbour(knowledge(layout(_, Stride, _, _), _, PitFree, _, _, _), Index, Neighbour) :-
    (   Neighbour is Index - Stride
    ;   Neighbour is Index - 1
    ;   Neighbour is Index + 1
    ;   Neighbour is Index + Stride
    ),
    arg(Neighbour, PitFree, Mark),
    Mark \== margin.

%!  beside(+Knowledge, +Index1, +Index2) is semidet.

beside(knowledge(layout(_, Stride, _, _), _, _, _, _, _), Index1, Index2) :-
    Gap is abs(Index1 - Index2),
    (   Gap == 1
    ->  true
    ;   Gap == Stride
    ).


                 /*******************************
                 *           THE FACTS          *
                 *******************************/

%!  visited(+Knowledge, +Index) is semidet.
%!  visited(+Knowledge, +Index, ?Breeze, ?Stench) is semidet.

visited(knowledge(_, Signs, _, _, _, _), Index) :-
    arg(Index, Signs, Felt),
    nonvar(Felt).

visited(knowledge(_, Signs, _, _, _, _), Index, Breeze, Stench) :-
    arg(Index, Signs, Felt),
    (   Felt == quiet
    ->  Breeze = no_breeze,
        Stench = no_stench
    ;   nonvar(Felt),
        Felt = signs(Breeze, Stench)
    ).

%!  visited_index(+Knowledge, -Index) is nondet.
%!  unvisited_index(+Knowledge, -Index) is nondet.
%!  unvisited_count(+Knowledge, -Count) is det.
%
%   The cells come in reading order.

visited_index(knowledge(_, Signs, _, _, _, _), Index) :-
    arg(Index, Signs, Felt),
    nonvar(Felt).

unvisited_index(K, Index) :-
    K = knowledge(_, Signs, _, _, _, _),
    arg(Index, Signs, Felt),
    var(Felt),
    on_board(K, Index).

unvisited_count(knowledge(layout(Board, _, _, _), _, _, _, _, tally(Visits, _)), Count) :-
    board_extent(Board, Rows, Columns),
    Count is Rows * Columns - Visits.

%!  calm_neighbour(+Knowledge, +Index, -Neighbour) is semidet.
%!  quiet_neighbour(+Knowledge, +Index, -Neighbour) is semidet.
%
%   Neighbour is the first that was found to have no breeze. It is quiet
%   if it had no stench either.

calm_neighbour(knowledge(_, _, PitFree, _, _, _), Index, Neighbour) :-
    arg(Index, PitFree, Mark),
    integer(Mark),
    Neighbour = Mark.

quiet_neighbour(knowledge(_, Signs, PitFree, _, _, _), Index, Neighbour) :-
    arg(Index, PitFree, Mark),
    integer(Mark),
    arg(Mark, Signs, Felt),
    Felt == quiet,
    Neighbour = Mark.

%!  may_be_pit(+Knowledge, +Index) is semidet.

may_be_pit(knowledge(_, Signs, PitFree, _, _, _), Index) :-
    arg(Index, PitFree, Calm),
    var(Calm),
    arg(Index, Signs, Felt),
    var(Felt).

%!  next_pit_free(+Knowledge, +From, -Index, -Further) is det.
%
%   Index is the first unvisited cell from From on with a calm_neighbour/3,
%   or `none`. Further is the first index that was not looked at.

next_pit_free(K, From, Index, Further) :-
    K = knowledge(_, Signs, PitFree, _, _, _),
    (   arg(From, PitFree, Calm)
    ->  arg(From, Signs, Felt),
        Next is From + 1,
        (   integer(Calm),
            var(Felt)
        ->  Index = From,
            Further = Next
        ;   next_pit_free(K, Next, Index, Further)
        )
    ;   Index = none,
        Further = From
    ).

%!  known_breezes(+Knowledge, -Indices) is det.
%!  known_gold(+Knowledge, -Index) is semidet.
%
%   Indices are the cells that had a breeze, the latest first.

known_breezes(knowledge(_, _, _, _, _, tally(_, Breezes)), Breezes).

known_gold(knowledge(_, _, _, _, Gold, _), Index) :-
    nonvar(Gold),
    Index = Gold.

%!  known_stenches(+Knowledge, -Indices) is det.
%!  known_arrow(+Knowledge, -Arrow) is det.
%!  wumpus_bounds(+Knowledge, -Among, -Excluded) is det.
%!  wumpus_dead(+Knowledge) is semidet.
%
%   Arrow is `ready` or shot(Indices), and Among is `anywhere` or indices.
%   Each list is an ordered set.

known_stenches(knowledge(_, _, _, wumpus(Stenches, _, _, _, _), _, _), Stenches).

known_arrow(knowledge(_, _, _, wumpus(_, Arrow, _, _, _), _, _), Arrow).

wumpus_bounds(knowledge(_, _, _, wumpus(_, _, Among, Excluded, _), _, _), Among, Excluded).

wumpus_dead(knowledge(_, _, _, wumpus(_, _, _, _, dead), _, _)).
