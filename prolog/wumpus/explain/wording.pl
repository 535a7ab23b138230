:- module(wumpus_wording,
          [ pieces_text/2,              % :Phrase, -Text
            cell_sentence/4,            % +Cell, +Safety, +Odds, -Text
            elsewhere_sentence/2,       % +Odds, -Text
            proved_hazard/3,            % +Safety, +Odds, ?Hazard
            safety//2,                  % +Safety, +Cell
            proofs//2,                  % +NoPit, +NoWumpus
            no_pit//1,                  % +NoPit
            odds//1,                    % +Odds
            cell//1,                    % +Cell
            cells//1                    % +Cells
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).

/** <module> Safety and odds in English

A grammar over pieces of text, which pieces_text/2 joins. The first
solution of a phrase is its wording.
*/

%!  pieces_text(:Phrase, -Text:string) is det.
%
%   Text joins the pieces of the first solution of Phrase.

:- meta_predicate pieces_text(//, -).

pieces_text(Phrase, Text) :-
    once(phrase(Phrase, Pieces)),
    atomics_to_string(Pieces, Text).

%!  cell_sentence(+Cell, +Safety, +Odds, -Text:string) is det.
%!  elsewhere_sentence(+Odds, -Text:string) is det.
%
%   Text says why Cell is safe, or why not and with what Odds; or the same
%   of any cell that no fact touches.

cell_sentence(Cell, Safety, Odds, Text) :-
    pieces_text(cell_account(Cell, Safety, Odds), Text).

elsewhere_sentence(Odds, Text) :-
    pieces_text(elsewhere(Odds), Text).

cell_account(Cell, Safety, Odds) -->
    { sharpened(Safety, Odds, Sharp) },
    safety(Sharp, Cell), ["."],
    (   { Safety = unsafe(_) }
    ->  [" Odds: "], odds(Odds), ["."]
    ;   []
    ).

elsewhere(Odds) -->
    ["This cell is not proved safe: "], doubt(pit(beside([]))), [". Odds: "], odds(Odds), ["."].

%!  proved_hazard(+Safety, +Odds, ?Hazard) is nondet.
%
%   A cell with this Safety and these Odds must hold Hazard, which is `pit`
%   or the live `wumpus`.

proved_hazard(Safety, Odds, Hazard) :-
    sharpened(Safety, Odds, unsafe(Doubts)),
    member(Doubt, Doubts),
    Doubt =.. [Hazard, only_place(_)].

%   With no sign of it, a hazard is still certain on the last cell left for
%   it. Only the odds tell, since for a pit that depends on the prior.

sharpened(Safety, Odds, Sharp) :-
    (   Safety = unsafe(Doubts)
    ->  maplist(sharpened_doubt(Odds), Doubts, Sharper),
        Sharp = unsafe(Sharper)
    ;   Sharp = Safety
    ).

sharpened_doubt(odds(Pit, Wumpus, _), Doubt, Sharp) :-
    (   Doubt-Pit == pit(beside([]))-1.0
    ->  Sharp = pit(only_place([]))
    ;   Doubt-Wumpus == wumpus(beside([]))-1.0
    ->  Sharp = wumpus(only_place([]))
    ;   Sharp = Doubt
    ).

%!  safety(+Safety, +Cell)// is multi.
%!  proofs(+NoPit, +NoWumpus)// is multi.
%!  no_pit(+NoPit)// is det.
%
%   The terms are those of safety/3, worded without a full stop.

safety(start, Cell) -->
    cell(Cell), [" is the start, which is given as safe"].
safety(queried, Cell) -->
    cell(Cell), [" is safe: it has been visited"].
safety(safe(NoPit, NoWumpus), Cell) -->
    cell(Cell), [" is safe: "], proofs(NoPit, NoWumpus),
    (   { NoWumpus = far_from(_) }
    ->  [". The neighbour rule alone does not show this"]
    ;   []
    ).
safety(unsafe(Doubts), Cell) -->
    cell(Cell),
    (   { memberchk(pit(only_place(_)), Doubts)
        ; memberchk(wumpus(only_place(_)), Doubts)
        }
    ->  [" is not safe: "]
    ;   [" is not proved safe: "]
    ),
    doubts(Doubts).

proofs(no_breeze(Cell), no_stench(Cell)) -->
    cell(Cell), [" had no breeze and no stench"].
proofs(NoPit, NoWumpus) -->
    no_pit(NoPit), [", and "], no_wumpus(NoWumpus).

no_pit(no_breeze(Cell)) -->
    cell(Cell), [" had no breeze"].

no_wumpus(no_stench(Cell)) -->
    cell(Cell), [" had no stench"].
no_wumpus(killed(Cell)) -->
    ["the wumpus lies dead at "], cell(Cell).
no_wumpus(dead) -->
    ["the wumpus is dead"].
no_wumpus(ruled_out) -->
    ["the wumpus is known to be elsewhere"].
no_wumpus(shot) -->
    ["a wumpus here would be dead"].
no_wumpus(far_from(Cell)) -->
    ["the one wumpus is beside the stench at "], cell(Cell), [", which this cell is not"].

doubts([Doubt]) -->
    doubt(Doubt).
doubts([pit(only_place([])), wumpus(only_place([]))]) -->
    ["no other cell can hold a pit or the wumpus, and the cave has both"].
doubts([Pit, wumpus(beside([]))]) -->
    doubt(Pit).
doubts([First, Second]) -->
    doubt(First), [", and "], doubt(Second).

doubt(pit(beside([]))) -->
    ["none of its neighbours has been visited"].
doubt(pit(only_place([]))) -->
    ["there is at least one pit, and no other cell can hold it"].
doubt(wumpus(only_place([]))) -->
    ["no other cell can hold the wumpus"].
doubt(Doubt) -->
    { Doubt =.. [Hazard, Evidence],
      hazard(Hazard, Name, Sign)
    },
    (   { Evidence = only_place(Cells) }
    ->  ["only ", Name, " here explains the ", Sign, " at "]
    ;   { Evidence = beside(Cells) },
        [Name, " here fits the ", Sign, " at "]
    ),
    cells(Cells).

hazard(pit, "a pit", "breeze").
hazard(wumpus, "the wumpus", "stench").

%!  odds(+Odds)// is det.

odds(odds(Pit, Wumpus, Precision)) -->
    ["pit "],
    (   { Precision == estimate }
    ->  ["an estimated "]
    ;   []
    ),
    percentage(Pit), [", wumpus "], percentage(Wumpus).

%   Rounding must not turn a risk into none, or into a certainty.

percentage(Chance) -->
    (   { Chance > 0, Chance < 0.005 }
    ->  ["under 1%"]
    ;   { Chance >= 0.995, Chance < 1 }
    ->  ["over 99%"]
    ;   { Rounded is round(100 * Chance + 1.0e-9) },
        [Rounded, "%"]
    ).

%!  cells(+Cells)// is multi.
%
%   The first solution is the wording of the non-empty list Cells.

cells([Cell]) -->
    cell(Cell).
cells([First, Last]) -->
    cell(First), [" and "], cell(Last).
cells([First|Others]) -->
    cell(First), [", "], cells(Others).

%!  cell(+Cell)// is det.

cell((Row,Column)) -->
    ["(", Row, ",", Column, ")"].
