:- module(wumpus_walk_position,
          [ chart_position/4,           % +Chart, +Rules, +Robot, -Position
            position_guesses/2,         % +Position, -Guesses
            position_chances/3,         % +Position, +Cells, -Chances
            cell_bit/3,                 % +Stride, +Cell, -Bit
            beside_mask/3               % +Stride, +Mask, -Beside
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [convlist/3, exclude/3, foldl/4, maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(ordsets), [ord_intersect/2, ord_union/3]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../reason/counting').
:- use_module('../reason/knowledge').
:- use_module('../reason/memory').
:- use_module('../reason/proofs').
:- use_module(chart).
:- use_module(robot).
:- use_module(rules).
:- use_module(sizes).
:- set_prolog_flag(optimise, true).

/** <module> The odds in a cave whose size may be unknown

A *position* is all of a chart that bears on the odds, whatever way the
robot came:

    position(Prior, P, bounds(Least, Most), Visits, Clauses, Wumpus, Gold)

Visits is the ordered set of the visited Cell-Breeze, and Clauses has the
cells that may explain each breeze. Wumpus is `dead`, or live(Places, Arrow)
where Places may be `anywhere`. Gold is `seen` or `unseen`.

Each size that fits is weighed by how well it explains the position:

    guesses(Stride, Visited, Weighted)
    Weight-guess(Unvisited, Board, Open, breezes(Clauses, Log, Marginals), Lairs)

Sets of cells are bit masks here, with Stride bits to a column. Board
ends a few cells past the visited ones, but Unvisited counts the whole
cave. Open has the cells that may be pits. Marginals has the chance of
those in Clauses, and Log is as in clause_marginals/5. Lairs is
lairs(Mask, Count): the places of the live wumpus on Board, and their number
in the whole cave.
*/

%   How far past the visited cells a large cave is imagined.

horizon(6).

%   In a huge cave only so many of the nearest pits are minded, and as many
%   of the breezes that they do not explain.

max_clauses(100).

%!  chart_position(+Chart, +Rules, +Robot, -Position) is det.

chart_position(Chart, Rules, Robot,
               position(Prior, P, bounds(Least, Most), Visits, Clauses, Wumpus, Gold)) :-
    rule(prior, Rules, Prior),
    rule(pit_probability, Rules, P),
    chart_knowledge(Chart, K),
    chart_bounds(Chart, Least, Most),
    chart_visits(Chart, _, Cells),
    maplist(visit(K), Cells, Unsorted),
    sort(Unsorted, Visits),
    convlist(visit_clause(K), Visits, Listed),
    sort(Listed, All),
    robot_pose(Robot, Here, _),
    nearest_clauses(Here, All, Clauses),
    wumpus_state(K, Robot, Wumpus),
    ( known_gold(K, _) -> Gold = seen ; Gold = unseen ).

visit(K, Cell, Cell-Breeze) :-
    cell_index(K, Cell, Index),
    visited(K, Index, Breeze, _).

visit_clause(K, Cell-breeze, Cells) :-
    cell_index(K, Cell, Index),
    breeze_clause(K, Index, Clause),
    maplist(index_cell(K), Clause, Cells).

%   A clause with a certain pit and other cells says nothing more.

nearest_clauses(Here, All, Clauses) :-
    findall(Pit, member([Pit], All), Pits),
    findall([Pit], member(Pit, Pits), Certain),
    exclude(ord_intersect(Pits), All, Open),
    maplist(nearest(Here), [Certain, Open], [NearCertain, NearOpen]),
    ord_union(NearCertain, NearOpen, Clauses).

nearest((X0,Y0), Clauses, Nearest) :-
    findall(Distance-Clause,
            ( member(Clause, Clauses),
              Clause = [(X,Y)|_],
              Distance is abs(X - X0) + abs(Y - Y0)
            ),
            Pairs),
    keysort(Pairs, Ranked),
    max_clauses(Max),
    findall(Clause, limit(Max, member(_-Clause, Ranked)), Found),
    sort(Found, Nearest).

wumpus_state(K, Robot, Wumpus) :-
    (   wumpus_dead(K)
    ->  Wumpus = dead
    ;   ( robot_has(Robot, arrow) -> Arrow = arrow ; Arrow = no_arrow ),
        (   known_stenches(K, [])
        ->  Places = anywhere
        ;   findall(Cell, (wumpus_place(K, Index), index_cell(K, Index, Cell)), Places)
        ),
        Wumpus = live(Places, Arrow)
    ).

%!  position_guesses(+Position, -Guesses) is det.
%
%   The weights add up to 1.

position_guesses(Position, guesses(Stride, Visited, Weighted)) :-
    Position = position(Prior, _, bounds(Least, Most), Visits, _, _, _),
    aggregate_all(r(max(X), max(Y)), member((X,Y)-_, Visits), r(FarX, FarY)),
    horizon(Horizon),
    Window = size(Width,Height),
    Width is FarX + Horizon,
    Height is FarY + Horizon,
    believed_sizes(Prior, Least, Most, Sizes),
    aggregate_all(max(Side), member(belief(size(_,Side), _, _), Sizes), Tallest),
    Stride is min(Height, Tallest) + 1,
    position_masks(Position, Stride, Masks),
    convlist(size_guess(Position, Window, Masks), Sizes, Unscaled),
    Unscaled \== [],
    !,
    Masks = masks(_, Visited, _, _, _),
    aggregate_all(max(Log), member(Log-_, Unscaled), Best),
    aggregate_all(sum(exp(Log - Best)), member(Log-_, Unscaled), Total),
    findall(Weight-Guess,
            ( member(Log-Guess, Unscaled), Weight is exp(Log - Best) / Total ),
            Weighted).

position_masks(position(_, _, _, Visits, Clauses, Wumpus, _), Stride,
               masks(Stride, Visited, PitFree, ClauseMasks, Places)) :-
    findall(Cell, member(Cell-_, Visits), Cells),
    findall(Cell, member(Cell-no_breeze, Visits), CalmCells),
    cells_mask(Stride, Cells, Visited),
    cells_mask(Stride, CalmCells, Calm),
    beside_mask(Stride, Calm, Cleared),
    PitFree is Visited \/ Cleared,
    maplist(cells_mask(Stride), Clauses, ClauseMasks),
    (   Wumpus = live(anywhere, _)
    ->  beside_mask(Stride, Visited, Near),
        Sniffed is Visited \/ Near,
        Places = outside(Sniffed)
    ;   Wumpus = live(Suspects, _)
    ->  cells_mask(Stride, Suspects, Mask),
        Places = within(Mask)
    ;   Places = dead
    ).

%   Log is the logarithm of the size's weight times the chance, at that
%   size, of all that was perceived. Fails if that chance is 0.

size_guess(Position, Window, masks(Stride, Visited, PitFree, Breezes, Places),
           belief(Size, PitArea, Weight),
           Log-guess(Unvisited, Board, Open, breezes(Clauses, LogBreezes, Marginals), Lairs)) :-
    Position = position(_, P, _, _, _, _, Gold),
    Size = size(Width,Height),
    Cells is Width * Height,
    Unvisited is Cells - popcount(Visited),
    ( Gold == seen -> Hides = 1 ; Hides = Unvisited ),
    Hides > 0,
    size_mask(Stride, Window, Size, Board),
    lairs(Places, Board, Cells, Lairs, LairCount),
    LairCount > 0,
    size_mask(Stride, Window, PitArea, Area),
    Open is Area xor (Area /\ PitFree),
    maplist(clause_within(Open), Breezes, Cut),
    sort(Cut, Clauses),
    remembered(clause_count(Clauses, P), LogBreezes-Marginals),
    Log is log(Weight * Hides * LairCount) - 2 * log(Cells - 1)
         + popcount(Area /\ PitFree) * log(1 - P) + LogBreezes.

lairs(dead, _, _, lairs(0, 1), 1).
lairs(within(Suspects), Board, _, lairs(Mask, Count), Count) :-
    Mask is Suspects /\ Board,
    Count is popcount(Mask).
lairs(outside(Sniffed), Board, Cells, lairs(Mask, Count), Count) :-
    Mask is Board xor (Board /\ Sniffed),
    Count is Cells - popcount(Board /\ Sniffed).

clause_within(Open, Breeze, Clause) :-
    Clause is Breeze /\ Open,
    Clause =\= 0.

clause_count(Masks, P, Log-Marginals) :-
    maplist(bit_places, Masks, Clauses),
    clause_marginals(Clauses, P, inf, Marginals, Log).

%!  position_chances(+Position, +Cells, -Chances) is det.
%
%   Chances has chances(Exists, Pit, Wumpus, Both) for each of Cells: that
%   it is in the cave, that it has a pit, the live wumpus, or both.

position_chances(Position, Cells, Chances) :-
    Position = position(_, P, _, _, _, _, _),
    position_guesses(Position, Guesses),
    maplist(cell_chances(P, Guesses), Cells, Chances).

cell_chances(P, guesses(Stride, _, Weighted), Cell, Chances) :-
    cell_bit(Stride, Cell, Bit),
    foldl(add_chances(P, Bit), Weighted, chances(0.0, 0.0, 0.0, 0.0), Chances).

add_chances(P, Bit,
            Weight-guess(_, Board, Open, breezes(_, _, Marginals), lairs(Lairs, Count)),
            chances(Exists0, Pit0, Wumpus0, Both0), chances(Exists, Pit, Wumpus, Both)) :-
    Place is lsb(Bit),
    (   memberchk(Place-Counted, Marginals)
    ->  PitHere = Counted
    ;   PitHere is P * sign(Open /\ Bit)
    ),
    WumpusHere is sign(Lairs /\ Bit) / float(Count),
    Exists is Exists0 + Weight * sign(Board /\ Bit),
    Pit is Pit0 + Weight * PitHere,
    Wumpus is Wumpus0 + Weight * WumpusHere,
    Both is Both0 + Weight * PitHere * WumpusHere.


                 /*******************************
                 *             MASKS            *
                 *******************************/

%!  cell_bit(+Stride, +Cell, -Bit) is det.
%!  beside_mask(+Stride, +Mask, -Beside) is det.
%
%   The top bit of each column is on no board, which keeps columns apart.

cell_bit(Stride, (X,Y), Bit) :-
    Bit is 1 << ((X - 1) * Stride + Y - 1).

beside_mask(Stride, Mask, Beside) :-
    Beside is (Mask << 1) \/ (Mask >> 1) \/ (Mask << Stride) \/ (Mask >> Stride).

bit_places(Mask, Places) :-
    (   Mask =:= 0
    ->  Places = []
    ;   Place is lsb(Mask),
        Rest is Mask xor (1 << Place),
        Places = [Place|More],
        bit_places(Rest, More)
    ).

cells_mask(Stride, Cells, Mask) :-
    foldl(add_cell(Stride), Cells, 0, Mask).

add_cell(Stride, Cell, Mask0, Mask) :-
    cell_bit(Stride, Cell, Bit),
    Mask is Mask0 \/ Bit.

size_mask(Stride, size(MaxX,MaxY), size(Width,Height), Mask) :-
    Column is (1 << min(Height, MaxY)) - 1,
    Mask is Column * (((1 << (Stride * min(Width, MaxX))) - 1) // ((1 << Stride) - 1)).
