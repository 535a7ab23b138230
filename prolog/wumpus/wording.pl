:- module(wumpus_wording,
          [ sentence/2,                 % +Subject, -Text
            pieces_text/2,              % :Phrase, -Text
            cell//1,                    % +Cell
            cells//1                    % +Cells
          ]).

/** <module> Reasons and verdicts in English

A grammar over pieces of text, which sentence/2 joins.
*/

%!  sentence(+Subject, -Text:string) is det.
%
%   Text words Subject, which is one of
%
%     - move(Move, Reason), with Reason from move_reason/4;
%     - safety(Cell, Safety), with Safety from safety/3;
%     - cell(Cell, Safety, Odds), the same with the odds of an unsafe cell;
%     - elsewhere(Odds), for any cell that no reading touches;
%     - stuck(Verdict), with Verdict from stuck_verdict/2.

sentence(Subject, Text) :-
    pieces_text(subject(Subject), Text).

%!  pieces_text(:Phrase, -Text:string) is det.
%
%   Text joins the pieces of the first solution of Phrase.

:- meta_predicate pieces_text(//, -).

pieces_text(Phrase, Text) :-
    once(phrase(Phrase, Pieces)),
    atomics_to_string(Pieces, Text).

subject(move(Move, Reason)) -->
    { arg(1, Move, Cell) },
    reason(Reason, Cell), ["."].
subject(safety(Cell, Safety)) -->
    safety(Safety, Cell), ["."].
subject(cell(Cell, Safety, Odds)) -->
    subject(safety(Cell, Safety)),
    (   { Safety = unsafe(_) }
    ->  [" Odds: "], odds(Odds), ["."]
    ;   []
    ).
subject(elsewhere(Odds)) -->
    ["This cell is not proved safe: none of its neighbours has been measured. Odds: "],
    odds(Odds), ["."].
subject(stuck(Verdict)) -->
    verdict(Verdict), ["."].

reason(first_safe(NoPit, shot), Cell) -->
    cell(Cell), [" is safe after the shot: "], proofs(NoPit, shot).
reason(first_safe(NoPit, NoWumpus), (0,0)) -->
    ["The start was given but not queried, and is now the first safe cell: "],
    proofs(NoPit, NoWumpus).
reason(first_safe(NoPit, NoWumpus), Cell) -->
    cell(Cell), [" is the first safe cell not yet queried: "], proofs(NoPit, NoWumpus).
reason(first_target(NoPit, Stenches), Cell) -->
    ["The neighbour rule shows no safe cell. "],
    cell(Cell), [" is the first that is surely no pit, as "], no_pit(NoPit),
    [", but may hold the wumpus, given the stench at "], cells(Stenches).
reason(only_suspect(NoPit, Stenches), Cell) -->
    ["No safe cell is left. Only a wumpus at "], cell(Cell),
    [" explains the stench at "], cells(Stenches), [", and it is no pit, as "], no_pit(NoPit).
reason(gamble(Odds), Cell) -->
    ["No safe move is left. "], cell(Cell), [" is the gamble with the best prospects: "],
    odds(Odds).
reason(covering_shot(Odds), Cell) -->
    ["No safe move is left. "], cell(Cell),
    [" is the gamble with the best prospects, and the arrow goes first: "], odds(Odds).
reason(guess(odds(Pit, Wumpus, Precision)), Cell) -->
    { max(Pit, Wumpus) >= 1 },
    ["The readings prove that "], cell(Cell), [" is deadly: "], odds(odds(Pit, Wumpus, Precision)).
reason(guess(Odds), Cell) -->
    cell(Cell), [" is a guess, since the readings do not prove it safe: "], odds(Odds).
reason(free_shot(Odds), Cell) -->
    ["The arrow goes to "], cell(Cell), [": "], odds(Odds).
reason(no_arrow, _) -->
    ["There is no second arrow"].
reason(Safety, Cell) -->
    safety(Safety, Cell).

safety(start, Cell) -->
    cell(Cell), [" is the start, which is given as safe"].
safety(queried, Cell) -->
    cell(Cell), [" is safe: it has been queried"].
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
no_wumpus(shot) -->
    ["a wumpus here would be dead"].
no_wumpus(far_from(Cell)) -->
    ["the one wumpus is beside the stench at "], cell(Cell), [", which this cell is not"].

doubts([Doubt]) -->
    doubt(Doubt).
doubts([_, wumpus(beside([]))]) -->
    doubt(pit(beside([]))).
doubts([First, Second]) -->
    doubt(First), [", and "], doubt(Second).

doubt(pit(beside([]))) -->
    ["none of its neighbours has been measured"].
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

verdict(better_reasoning) -->
    ["Better reasoning would have found the gold: the strategy `complete` finds it"].
verdict(only_a_gamble) -->
    ["Only a gamble could have found the gold"].
verdict(gold_in_pit(Cell)) -->
    ["The gold lies in the pit at "], cell(Cell), [", where nobody can find it"].
verdict(no_gold) -->
    ["This world has no gold"].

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
