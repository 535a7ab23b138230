:- module(wumpus_move_wording,
          [ move_sentence/3,            % +Move, +Reason, -Text
            verdict_sentence/2          % +Verdict, -Text
          ]).
:- use_module('../explain/wording').
:- use_module(moves, [move_cell/2]).

/** <module> The exercise's reasons and verdicts in English
*/

%!  move_sentence(+Move, +Reason, -Text:string) is det.
%!  verdict_sentence(+Verdict, -Text:string) is det.
%
%   Reason comes from move_reason/4, and Verdict from stuck_verdict/2.

move_sentence(Move, Reason, Text) :-
    move_cell(Move, Cell),
    pieces_text((reason(Reason, Cell), ["."]), Text).

verdict_sentence(Verdict, Text) :-
    pieces_text((verdict(Verdict), ["."]), Text).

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

verdict(better_reasoning) -->
    ["Better reasoning would have found the gold: the strategy `complete` finds it"].
verdict(only_a_gamble) -->
    ["Only a gamble could have found the gold"].
verdict(gold_in_pit(Cell)) -->
    ["The gold lies in the pit at "], cell(Cell), [", where nobody can find it"].
verdict(no_gold) -->
    ["This world has no gold"].
