:- module(wumpus_smaller,
          [ smaller_world/2,            % +World, -Smaller
            clearer_world/3             % +Evidence, +World, -Clearer
          ]).
:- use_module(library(apply), [convlist/3]).
:- use_module(library(lists), [member/2, select/3]).
:- use_module('../exercise/moves', [move_cell/2]).
:- use_module('../exercise/world').

/** <module> The worlds to try when one shows a fault
*/

%!  smaller_world(+World, -Smaller) is nondet.
%
%   Smaller is legal, and lacks a row and a column, or a pit, or all pits
%   for a single one elsewhere. As a last resort it is any world up to 3x3
%   with one pit.

smaller_world(World, Smaller) :-
    reduced(World, Smaller),
    catch(must_be_world(Smaller), error(invalid_world(_), _), fail).

%!  clearer_world(+Evidence, +World, -Clearer) is semidet.
%
%   Giving up convinces more where it costs the gold.

clearer_world(unplayed(Move, _), world(Size, Wumpus, _, Pits), world(Size, Wumpus, Missed, Pits)) :-
    move_cell(Move, Missed).

reduced(World, Smaller) :-
    without_lines(World, Smaller).
reduced(world(Size, Wumpus, Gold, Pits), world(Size, Wumpus, Gold, Fewer)) :-
    select(_, Pits, Fewer).
reduced(world(Size, Wumpus, Gold, [_, _|_]), world(Size, Wumpus, Gold, [Pit])) :-
    any_cell(Size, Pit).
reduced(world(Size, _, _, Pits), world(Less, Wumpus, Gold, [Pit])) :-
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
