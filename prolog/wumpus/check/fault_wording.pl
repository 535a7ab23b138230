:- module(wumpus_fault_wording,
          [ evidence_text/2,            % +Evidence, -Text
            hint_text/2,                % +Evidence, -Text
            knew_text/2,                % +Knew, -Text
            origin_text/2,              % +Origin, -Text
            world_goal/3                % +World, +PlayOptions, -Text
          ]).
:- use_module('../exercise/move_wording').
:- use_module('../explain/wording').
:- use_module('../runner/wording').

/** <module> What went wrong in the exercise and how to mend it, in English

The terms come from faults.pl. runner/wording.pl has the rest.
*/

%!  evidence_text(+Evidence, -Text:string) is det.
%!  hint_text(+Evidence, -Text:string) is det.
%!  knew_text(+Knew, -Text:string) is det.
%
%   The hint is empty if none fits the evidence.

evidence_text(Evidence, Text) :-
    pieces_text(evidence(Evidence), Text).

hint_text(Evidence, Text) :-
    (   pieces_text(hint(Evidence), Fitting)
    ->  Text = Fitting
    ;   Text = ""
    ).

knew_text(Knew, Text) :-
    pieces_text(knew(Knew), Text).

%!  origin_text(+Origin, -Text:string) is det.
%
%   Text is the world's name, or the command that draws it.

origin_text(named(Name), Name).
origin_text(seeded(Size, P, Need, Seed), Text) :-
    format(string(Text), "annita generate --size ~d -p ~w --needs ~w --seed ~d",
           [Size, P, Need, Seed]).

%!  world_goal(+World, +PlayOptions, -Text:string) is det.
%
%   Text plays World when it is pasted into swipl.

world_goal(World, PlayOptions, Text) :-
    World = world(Size, _, _, _),
    (   memberchk(given(Cell), PlayOptions)
    ->  pieces_text(cell(Cell), Answer)
    ;   Answer = "Plaats"
    ),
    format(string(Text), "grid:set_world(~W), search(~d, ~s).",
           [World, [spacing(next_argument)], Size, Answer]).

evidence(unsafe(Cell, Result, Doubts, _, _)) -->
    ["It queried "], cell(Cell),
    (   { Result == died }
    ->  [" and died. "]
    ;   [" and survived by luck. "]
    ),
    safety(unsafe(Doubts), Cell), ["."].
evidence(early_shot(Target, Safe, first_safe(NoPit, NoWumpus))) -->
    ["It shot at "], cell(Target), [" with a safe cell still unqueried. "],
    safety(safe(NoPit, NoWumpus), Safe), ["."].
evidence(shot_after_gold(Target, Gold)) -->
    ["It shot at "], cell(Target), [" after it had seen glitter at "], cell(Gold), ["."].
evidence(wrong_target(Cell, _, Targets)) -->
    ["It shot at "], cell(Cell), [", but "], targets(Targets), ["."].
evidence(second_shot(Cell)) -->
    ["It shot a second time, at "], cell(Cell), ["."].
evidence(ignored_gold(Gold)) -->
    ["It failed, although it had seen glitter at "], cell(Gold), ["."].
evidence(unplayed(query(Cell), first_safe(NoPit, killed(Place)))) -->
    ["It stopped, although the dead wumpus opened a cell. "],
    safety(safe(NoPit, killed(Place)), Cell), ["."].
evidence(unplayed(query(Cell), first_safe(NoPit, NoWumpus))) -->
    ["It failed with a safe cell still unqueried. "],
    safety(safe(NoPit, NoWumpus), Cell), ["."].
evidence(unplayed(shoot(Cell), Reason)) -->
    { move_sentence(shoot(Cell), Reason, Text) },
    ["It failed without using its arrow. ", Text].
evidence(with(given(Cell), wrong_answer(_, Gold))) -->
    ["Called with Plaats = "], cell(Cell), [", it succeeded"], glitter(Gold).
evidence(wrong_answer(other("_"), Gold)) -->
    ["It left Plaats unbound and succeeded"], glitter(Gold).
evidence(wrong_answer(Answer, Gold)) -->
    ["It answered "], value(Answer), glitter(Gold).
evidence(error(no_cell(Move, Size))) -->
    { Move =.. [Action, Cell] },
    ["It called grid:", Action, " on "], value(Cell),
    [", which is no cell of the ", Size, "x", Size, " board."].
evidence(repeating(Move, Stop)) -->
    (   { Move = query(Cell) }
    ->  ["It queried "]
    ;   { Move = gold(Cell) }
    ->  ["It queried the gold at "]
    ;   { Move = shoot(Cell) },
        ["It shot at "]
    ),
    cell(Cell), [" again and again. "], evidence(Stop).
evidence(with(Clue, Evidence)) -->
    evidence(Evidence), clue(Clue).
evidence(second_search(Evidence)) -->
    ["A second search in the same swipl goes wrong, also after grid:reset. "], evidence(Evidence),
    [" Retract the facts of the last search when a new one starts."].
evidence(load(searched(Place))) -->
    program_fault(load(message(Place, other, "A search ran while the file was loading."))).
evidence(load(no_grid)) -->
    ["The file does not load grid.pl, so swipl cannot run it by itself. Begin it with \c
      `:- use_module(\"grid.pl\").`"].
evidence(load(not_exported(Module))) -->
    ["The module ", Module, " does not export search/2, so swipl does not find it."].
evidence(slow(Limit)) -->
    { Seconds is round(Limit * 1000) / 1000 },
    ["It was right, but took more than ", Seconds, " s."].
evidence(hangs(Timeout)) -->
    evidence(Timeout), [" `annita check` shows a small world where it hangs."].
evidence(Evidence) -->
    program_fault(Evidence).

clue(unmatched(Cell, Wanted, Found)) -->
    [" Its query of "], cell(Cell),
    [" failed, because the readings ", Found, " did not unify with ", Wanted, "."].
clue(stale_facts) -->
    [" A search ran while the file was loading, and left its facts behind."].
clue(given(_)) -->
    [].

glitter(none) -->
    [" without having seen glitter."].
glitter(Gold) -->
    [", but the glitter was at "], cell(Gold), ["."].

targets([]) -->
    ["no cell was both surely no pit and possibly the wumpus"].
targets([neighbours-Cell, complete-Other]) -->
    { Cell \== Other },
    ["the target is "], cell(Cell), [" by the neighbour rule, or "], cell(Other),
    [" by complete reasoning. The neighbour rule cannot tell that "], cell(Cell), [" is safe"].
targets([_-Cell|_]) -->
    ["the first cell that is surely no pit and may hold the wumpus is "], cell(Cell).

value(other(Text)) -->
    [Text].
value((Row,Column)) -->
    { integer(Row), integer(Column) },
    cell((Row,Column)).
value(Term) -->
    { format(string(Text), "~p", [Term]) },
    [Text].

knew(knew(Visited, Breezes, Stenches, Safe, Arrow)) -->
    (   { Visited =:= 1 }
    ->  ["Only that the start is quiet"]
    ;   ["The readings of ", Visited, " cells, with "],
        signs("breeze", Breezes), [", and "], signs("stench", Stenches)
    ),
    (   { Safe == [] }
    ->  [". No unqueried cell was provably safe"]
    ;   [". Provably safe and unqueried: "], cells(Safe)
    ),
    [". The arrow was ", Arrow, "."].

signs(Sign, []) -->
    ["no ", Sign].
signs(Sign, Cells) -->
    ["a ", Sign, " at "], cells(Cells).


                 /*******************************
                 *             HINTS            *
                 *******************************/

hint(with(unmatched(_, _, _), _)) -->
    ["Pass a variable for the readings, and look into them with memberchk/2. Their order is \c
      not promised, and on the dead wumpus there is a fourth."].
hint(with(stale_facts, _)) -->
    ["Remove the directive that searches, and retract the old facts when a search starts."].
hint(with(given(_), _)) -->
    ["Search with a fresh variable, and unify it with Plaats at the end. No clause may \c
      succeed just because Plaats has a value."].
hint(unsafe(_, _, _, Oversight, _)) -->
    oversight(Oversight).
hint(early_shot(_, _, Reason)) -->
    ["The statement shoots only when no safe cell is left."], two_witnesses(Reason).
hint(slow(_)) -->
    ["Try to make it faster."].
hint(shot_after_gold(_, _)) -->
    ["Stop as soon as a query shows glitter."].
hint(wrong_target(_, Safety, Targets)) -->
    (   { Safety == start }
    ->  ["The start is known to be safe, so it is never a target."]
    ;   { Safety == queried }
    ->  ["A cell that was queried holds no live wumpus, so it is never a target."]
    ;   { Safety = unsafe([pit(_)|_]) }
    ->  ["Shoot only at a cell that is surely no pit: one with a neighbour that had no breeze."]
    ;   { Targets \== [] },
        ["Of the unqueried cells that are surely no pit, shoot the first by row and then by column."]
    ).
hint(second_shot(_)) -->
    ["There is one arrow, and backtracking does not bring it back. Remember that it is spent, \c
      and leave no choice point that leads to another shot."].
hint(ignored_gold(_)) -->
    ["The reading is glitter((X,Y)), with double brackets."].
hint(unplayed(_, first_safe(_, shot))) -->
    ["After the shot, query its target: hit or miss, no live wumpus is there."].
hint(unplayed(_, first_safe(_, killed(_)))) -->
    ["Once a query has shown wumpus((X,Y)), the wumpus is dead: ignore stench from then on."].
hint(unplayed(query(_), Reason)) -->
    ["The statement goes on for as long as any cell is safe."], two_witnesses(Reason).
hint(unplayed(shoot(_), _)) -->
    ["When no safe cell is left, the statement shoots the first cell that is surely no pit."].
hint(wrong_answer(Answer, Gold)) -->
    (   { Answer = (Row,Column), Gold == (Column,Row) }
    ->  ["The row and the column are swapped: the row comes first."]
    ;   { Gold == none }
    ->  ["Succeed only when a query has shown glitter, and otherwise fail."]
    ;   ["Bind Plaats to the (Row,Column) whose readings held glitter((Row,Column))."],
        ( { Answer == other("_") } -> [" Printing the cell is not enough."] ; [] )
    ).
hint(error(no_cell(Move, _))) -->
    (   { Move =.. [_, other(_)] }
    ->  ["A cell is two integers, written (Row,Column). Evaluate sums with is/2 before the move."]
    ;   ["Rows and columns run from 0 to N-1. Check the bounds before each move."]
    ).
hint(repeating(gold(Cell), _)) -->
    hint(ignored_gold(Cell)).
hint(repeating(_, _)) -->
    ["A cell is queried again if it is not remembered, or after backtracking."].
hint(Evidence) -->
    program_hint(Evidence).

oversight(shot_at_pit) -->
    ["The arrow does nothing about pits: the target needs a neighbour that had no breeze."].
oversight(after_miss) -->
    ["A shot may miss. Until you see the dead wumpus, only the target is safe without a \c
      neighbour that had no stench."].
oversight(no_wumpus_proof) -->
    ["A cell needs two proofs. This one had a neighbour without breeze, but nothing ruled out \c
      the wumpus."].
oversight(no_pit_proof) -->
    ["A cell needs two proofs. The wumpus was ruled out here, but no neighbour was without breeze."].
oversight(diagonal) -->
    ["Only a diagonal cell was queried, and that is no neighbour."].
oversight(no_proof) -->
    ["Query a cell only if one queried neighbour had no breeze and one had no stench."].

two_witnesses(first_safe(no_breeze(Calm), NoWumpus)) -->
    (   { NoWumpus = no_stench(Fresh), Fresh \== Calm }
    ->  [" The two proofs of a safe cell may come from different neighbours."]
    ;   []
    ).
