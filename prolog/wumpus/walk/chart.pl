:- module(wumpus_walk_chart,
          [ new_chart/2,                % +Size, -Chart
            chart_learn/3,              % +Facts, +Chart0, -Chart
            told_chart/3,               % +Chart, +Size, -Told
            chart_knowledge/2,          % +Chart, -Knowledge
            chart_bounds/3,             % +Chart, -Least, -Most
            chart_visits/3,             % +Chart, -Count, -Cells
            proved_safe/2,              % +Chart, +Cell
            steps_home/4,               % +Chart, +Cell, +Heading, -Steps
            way_out/4,                  % +Chart, +Cell, +Heading, -Way
            route_to/6                  % +Chart, +Cell, +Heading, +Goal, +Avoid, -Route
          ]).
:- use_module(library(apply), [foldl/4, maplist/2]).
:- use_module(library(lists), [member/2, reverse/2]).
:- use_module('../reason/knowledge').
:- use_module('../reason/proofs').
:- use_module(caves).
:- use_module(robot).
:- set_prolog_flag(optimise, true).

/** <module> The agent's map: what it knows, where the walls may be, and its routes

    chart(Sheet, bounds(Least, Most), visits(Count, Cells), Facts)
    sheet(Span, Knowledge, Offsets, Home, Seen)

The cave is from Least to Most in size. Knowledge covers a square of Span
cells, always two more than the robot has come; when that is too small,
Facts are learnt again on one twice as large. So nothing costs more in a
larger cave.

Routes count turns, so they are searched over *poses*: four times a cell's
index plus the number of a heading. Offsets has the change of index for a
step in each heading. Home has for each visited pose its distance from the
start, and Seen is unbound except during a search. Like Knowledge, Home
changes in place.
*/

first_span(9).

%!  new_chart(+Size, -Chart) is det.
%
%   Size is size(Width,Height) if the agent is told it, or `unknown`.

new_chart(Size, chart(Sheet, bounds(Least, Most), visits(0, []), [])) :-
    (   Size == unknown
    ->  max_side(Max),
        Least-Most = size(1,1)-size(Max,Max)
    ;   Least-Most = Size-Size
    ),
    first_span(Span),
    new_sheet(Span, Most, Sheet).

new_sheet(Span, size(MostX,MostY), sheet(Span, K, offsets(Right, 1, Left, -1), Home, Seen)) :-
    Width is min(Span, MostX),
    Height is min(Span, MostY),
    new_knowledge(board((1,1), (Width,Height)), (1,1), K),
    start_index(K, Start),
    cell_index(K, (2,1), Beside),
    Right is Beside - Start,
    Left is -Right,
    Poses is 4 * (Width + 3) * Right,
    functor(Home, home, Poses),
    functor(Seen, seen, Poses).

%!  chart_learn(+Facts, !Chart0, -Chart) is det.

chart_learn(Facts, Chart0, Chart) :-
    foldl(chart_fact, Facts, Chart0, Chart).

%!  told_chart(+Chart, +Size, -Told) is det.
%
%   Told is a new chart with the same facts, and the Size of the cave.

told_chart(chart(_, _, _, Facts), Size, Told) :-
    new_chart(Size, Blank),
    reverse(Facts, InOrder),
    chart_learn(InOrder, Blank, Told).

chart_fact(Fact, Chart0, Chart) :-
    Chart0 = chart(Sheet0, Bounds0, Visits0, Facts),
    (   Fact = visited(Cell, _, _)
    ->  (   is_visited(Sheet0, Cell)
        ->  Chart = Chart0
        ;   Visits0 = visits(Count0, Cells),
            Count is Count0 + 1,
            reaching(Cell, Bounds0, Bounds),
            sheet_around(Cell, Bounds, Facts, Sheet0, Sheet),
            note(Sheet, Fact),
            Chart = chart(Sheet, Bounds, visits(Count, [Cell|Cells]), [Fact|Facts])
        )
    ;   note(Sheet0, Fact),
        (   Fact = board_ends(board(_, Last))
        ->  walled(Last, Bounds0, Bounds)
        ;   Bounds = Bounds0
        ),
        Chart = chart(Sheet0, Bounds, Visits0, [Fact|Facts])
    ).

reaching((X,Y), bounds(size(X0,Y0), Most), bounds(size(X1,Y1), Most)) :-
    X1 is max(X, X0),
    Y1 is max(Y, Y0).

walled((X,Y), bounds(Least, size(X0,Y0)), bounds(Least, size(X1,Y1))) :-
    X1 is min(X, X0),
    Y1 is min(Y, Y0).

sheet_around((X,Y), bounds(_, Most), Facts, Sheet0, Sheet) :-
    Sheet0 = sheet(Span0, _, _, _, _),
    (   max(X, Y) + 2 =< Span0
    ->  Sheet = Sheet0
    ;   Span is 2 * Span0,
        new_sheet(Span, Most, Sheet),
        reverse(Facts, InOrder),
        maplist(note(Sheet), InOrder)
    ).

note(Sheet, Fact) :-
    Sheet = sheet(_, K, _, _, _),
    learn([Fact], K, _),
    (   Fact = visited(Cell, _, _)
    ->  cell_index(K, Cell, Index),
        findall(Pose-Steps, first_step_home(Sheet, Index, Pose, Steps), Queue, Tail),
        shorten(Queue, Tail, Sheet)
    ;   true
    ).

is_visited(sheet(_, K, _, _, _), Cell) :-
    cell_index(K, Cell, Index),
    visited(K, Index).

%!  chart_knowledge(+Chart, -Knowledge) is det.
%!  chart_bounds(+Chart, -Least, -Most) is det.
%!  chart_visits(+Chart, -Count, -Cells) is det.

chart_knowledge(chart(sheet(_, K, _, _, _), _, _, _), K).

chart_bounds(chart(_, bounds(Least, Most), _, _), Least, Most).

chart_visits(chart(_, _, visits(Count, Cells), _), Count, Cells).

%!  proved_safe(+Chart, +Cell) is semidet.
%
%   The unvisited Cell has no pit and no live wumpus. It may be a wall.

proved_safe(Chart, Cell) :-
    chart_knowledge(Chart, K),
    cell_index(K, Cell, Index),
    \+ may_be_pit(K, Index),
    \+ live_suspect(K, Index).


                 /*******************************
                 *      THE DISTANCE HOME       *
                 *******************************/

%!  steps_home(+Chart, +Cell, +Heading, -Steps) is det.
%
%   From the visited Cell it takes Steps actions to the start, over
%   visited cells.

steps_home(chart(sheet(_, K, _, Home, _), _, _, _), Cell, Heading, Steps) :-
    pose(K, Cell, Heading, Pose),
    arg(Pose, Home, Steps).

pose(K, Cell, Heading, Pose) :-
    cell_index(K, Cell, Index),
    heading(Heading, Number, _, _),
    Pose is 4 * Index + Number.

first_step_home(sheet(_, K, Offsets, Home, _), Index, Pose, Steps) :-
    between(0, 3, Number),
    Pose is 4 * Index + Number,
    (   start_index(K, Index)
    ->  Steps = 0
    ;   pose_ahead(Offsets, Pose, 1, Ahead),
        arg(Ahead, Home, Rest),
        nonvar(Rest),
        Steps is Rest + 1
    ).

%   A new cell can only shorten ways, and seldom shortens many.

shorten(Queue, Tail, Sheet) :-
    (   Queue == Tail
    ->  true
    ;   Queue = [Pose-Steps|Waiting],
        Sheet = sheet(_, K, Offsets, Home, _),
        arg(Pose, Home, Known),
        (   ( var(Known) ; Steps < Known )
        ->  setarg(Pose, Home, Steps),
            More is Steps + 1,
            turned(Pose, Left, Right),
            pose_ahead(Offsets, Pose, -1, Behind),
            Index is Behind >> 2,
            (   visited(K, Index)
            ->  Tail = [Left-More, Right-More, Behind-More|NewTail]
            ;   Tail = [Left-More, Right-More|NewTail]
            )
        ;   NewTail = Tail
        ),
        shorten(Waiting, NewTail, Sheet)
    ).

turned(Pose, Left, Right) :-
    Left is (Pose /\ -4) + ((Pose + 1) /\ 3),
    Right is (Pose /\ -4) + ((Pose + 3) /\ 3).

pose_ahead(Offsets, Pose, Cells, Ahead) :-
    Place is (Pose /\ 3) + 1,
    arg(Place, Offsets, Offset),
    Ahead is Pose + 4 * Cells * Offset.


                 /*******************************
                 *            ROUTES            *
                 *******************************/

%!  way_out(+Chart, +Cell, +Heading, -Way) is nondet.
%
%   Way is way(Target, Door, Facing, Route): Route leads over visited cells
%   to Door, and ends there Facing the unvisited Target. The shortest come
%   first. Call it inside findall/3, which undoes its marks.

way_out(chart(Sheet, _, _, _), Cell, Heading, way(Target, Door, Facing, Route)) :-
    Sheet = sheet(_, K, Offsets, _, _),
    reachable(Sheet, visited(K), Cell, Heading, Pose, Backwards),
    pose_ahead(Offsets, Pose, 1, Ahead),
    Index is Ahead >> 2,
    \+ visited(K, Index),
    on_board(K, Index),
    index_cell(K, Index, Target),
    DoorIndex is Pose >> 2,
    index_cell(K, DoorIndex, Door),
    Number is Pose /\ 3,
    once(heading(Facing, Number, _, _)),
    reverse(Backwards, Route).

%!  route_to(+Chart, +Cell, +Heading, +Goal, +Avoid, -Route) is semidet.
%
%   Route is a shortest list of actions to the cell Goal, over cells that
%   are known to exist and to be safe, and are not among Avoid.

route_to(Chart, Cell, Heading, Goal, Avoid, Route) :-
    Chart = chart(Sheet, _, _, _),
    chart_knowledge(Chart, K),
    cell_index(K, Goal, Index),
    findall(Backwards,
            once(( reachable(Sheet, passable(Chart, Avoid), Cell, Heading, Pose, Backwards),
                   Pose >> 2 =:= Index
                 )),
            [Found]),
    reverse(Found, Route).

passable(Chart, Avoid, Index) :-
    chart_knowledge(Chart, K),
    on_board(K, Index),
    index_cell(K, Index, Cell),
    \+ member(Cell, Avoid),
    (   visited(K, Index)
    ->  true
    ;   chart_bounds(Chart, size(Width,Height), _),
        Cell = (X,Y),
        X =< Width,
        Y =< Height,
        proved_safe(Chart, Cell)
    ).

%   Breadth first, and lazily: a search for something near stays near.

reachable(Sheet, Passable, Cell, Heading, Pose, Backwards) :-
    Sheet = sheet(_, K, _, _, Seen),
    pose(K, Cell, Heading, First),
    enqueue(First, [], Seen, Queue, Tail),
    spread(Queue, Tail, Sheet, Passable, Pose-Backwards).

spread(Queue, Tail0, Sheet, Passable, Found) :-
    Queue \== Tail0,
    Queue = [Next|Waiting],
    (   Found = Next
    ;   Next = Pose-Backwards,
        Sheet = sheet(_, _, Offsets, _, Seen),
        pose_ahead(Offsets, Pose, 1, Ahead),
        Index is Ahead >> 2,
        (   call(Passable, Index)
        ->  enqueue(Ahead, [forward|Backwards], Seen, Tail0, Tail1)
        ;   Tail1 = Tail0
        ),
        turned(Pose, Left, Right),
        enqueue(Left, [left|Backwards], Seen, Tail1, Tail2),
        enqueue(Right, [right|Backwards], Seen, Tail2, Tail),
        spread(Waiting, Tail, Sheet, Passable, Found)
    ).

enqueue(Pose, Backwards, Seen, Tail0, Tail) :-
    arg(Pose, Seen, Mark),
    (   var(Mark)
    ->  Mark = seen,
        Tail0 = [Pose-Backwards|Tail]
    ;   Tail0 = Tail
    ).
