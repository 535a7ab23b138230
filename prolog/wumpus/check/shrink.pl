:- module(wumpus_shrink,
          [ shrink/3                    % :StillFails, +World, -Smallest
          ]).
:- use_module(library(apply), [convlist/3]).
:- use_module(library(lists), [member/2, select/3]).
:- use_module(library(solution_sequences), [distinct/2]).
:- use_module('../own_grid', []).

/** <module> Making a world smaller for as long as it shows a fault
*/

:- meta_predicate
    shrink(1, +, -).

%!  shrink(:StillFails, +World, -Smallest) is det.
%
%   StillFails holds for Smallest, but for no world that is one step
%   smaller. A step takes out a row and a column, or a pit, or all pits
%   for a single one elsewhere. As a last resort it is any world up to
%   3x3 with one pit.

shrink(StillFails, World, Smallest) :-
    (   distinct(Smaller, smaller_world(World, Smaller)),
        catch(grid:must_be_world(Smaller), error(invalid_world(_), _), fail),
        call(StillFails, Smaller)
    ->  shrink(StillFails, Smaller, Smallest)
    ;   Smallest = World
    ).

smaller_world(World, Smaller) :-
    without_lines(World, Smaller).
smaller_world(world(Size, Wumpus, Gold, Pits), world(Size, Wumpus, Gold, Fewer)) :-
    select(_, Pits, Fewer).
smaller_world(world(Size, Wumpus, Gold, [_, _|_]), world(Size, Wumpus, Gold, [Pit])) :-
    any_cell(Size, Pit).
smaller_world(world(Size, _, _, Pits), world(Less, Wumpus, Gold, [Pit])) :-
    length(Pits, Count),
    between(2, 3, Less),
    Less-1 @< Size-Count,
    any_cell(Less, Wumpus),
    any_cell(Less, Pit),
    ( any_cell(Less, Gold) ; Gold = none ).

any_cell(Size, (Row,Column)) :-
    backwards(Size, Row),
    backwards(Size, Column).

%   What stood on the lost row or column goes with it or, failing that,
%   moves over. The wumpus can only move.

without_lines(world(Size, Wumpus0, Gold0, Pits0), world(Less, Wumpus, Gold, Pits)) :-
    Less is Size - 1,
    member(PitFate-GoldFate, [lost-moved, moved-moved, lost-lost, moved-lost]),
    any_cell(Size, (Row,Column)),
    Cut = cut(Less, Row, Column),
    after_cut(moved, Cut, Wumpus0, Wumpus),
    (   after_cut(GoldFate, Cut, Gold0, Kept)
    ->  Gold = Kept
    ;   Gold = none
    ),
    convlist(after_cut(PitFate, Cut), Pits0, Left),
    sort(Left, Pits).

after_cut(Fate, cut(Size, CutRow, CutColumn), (Row0,Column0), (Row,Column)) :-
    closed_up(Fate, Size, CutRow, Row0, Row),
    closed_up(Fate, Size, CutColumn, Column0, Column).

closed_up(Fate, Size, Cut, Line0, Line) :-
    (   Line0 > Cut
    ->  Line is Line0 - 1
    ;   Line0 < Cut
    ->  Line = Line0
    ;   Fate == moved,
        Line is min(Line0, Size - 1)
    ).

backwards(Size, Line) :-
    between(1, Size, Back),
    Line is Size - Back.
