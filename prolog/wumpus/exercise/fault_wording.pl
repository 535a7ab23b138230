:- module(wumpus_fault_wording,
          [ evidence_text/2,            % +Evidence, -Text
            hint_text/2,                % +Evidence, -Text
            knew_text/2                 % +Knew, -Text
          ]).
:- use_module('../explain/wording').
:- use_module(move_wording).

/** <module> What went wrong and how to mend it, in English

The terms come from audit/5, and load(Cause) from load_submission/4.
*/

%!  evidence_text(+Evidence, -Text:string) is det.
%!  hint_text(+Evidence, -Text:string) is det.
%!  knew_text(+Knew, -Text:string) is det.

evidence_text(Evidence, Text) :-
    pieces_text(evidence(Evidence), Text).

hint_text(Evidence, Text) :-
    once(hint(Evidence, Text)).

knew_text(Knew, Text) :-
    pieces_text(knew(Knew), Text).

evidence(unsafe(Cell, Result, Doubts, _)) -->
    ["It queried "], cell(Cell),
    (   { Result == died }
    ->  [" and died. "]
    ;   [" and survived by luck. "]
    ),
    safety(unsafe(Doubts), Cell), ["."].
evidence(early_shot(Target, Safe, first_safe(NoPit, NoWumpus))) -->
    ["It shot at "], cell(Target), [" with a safe cell still unqueried. "],
    safety(safe(NoPit, NoWumpus), Safe), ["."].
evidence(wrong_target(Cell, Targets)) -->
    ["It shot at "], cell(Cell), [", but "], targets(Targets), ["."].
evidence(second_shot(Cell)) -->
    ["It shot a second time, at "], cell(Cell), ["."].
evidence(ignored_gold(Gold)) -->
    ["It failed, although it had seen glitter at "], cell(Gold), ["."].
evidence(unplayed(query(Cell), first_safe(NoPit, NoWumpus))) -->
    ["It failed with a safe cell still unqueried. "],
    safety(safe(NoPit, NoWumpus), Cell), ["."].
evidence(unplayed(shoot(Cell), Reason)) -->
    { move_sentence(shoot(Cell), Reason, Text) },
    ["It failed without using its arrow. ", Text].
evidence(wrong_answer(Answer, Gold)) -->
    ["It answered "], value(Answer),
    (   { Gold == none }
    ->  [" without having seen glitter."]
    ;   [", but the glitter was at "], cell(Gold), ["."]
    ).
evidence(error(Cause)) -->
    error(Cause).
evidence(timeout(loading(Seconds))) -->
    ["The file was still loading after "], seconds(Seconds), ["."].
evidence(timeout(total(Seconds))) -->
    ["It took more than "], seconds(Seconds), [" for all the worlds together."].
evidence(timeout(Seconds)) -->
    ["It gave no answer within "], seconds(Seconds), ["."].
evidence(load(no_entry(Arities))) -->
    ["The file defines no search/2"],
    (   { Arities = [Arity|_] }
    ->  [", only search/", Arity]
    ;   []
    ),
    ["."].
evidence(load(message(_, _, Text))) -->
    [Text].
evidence(hangs(Timeout)) -->
    evidence(Timeout), [" `annita check` shows a small world where it hangs."].

targets([]) -->
    ["no cell was both surely no pit and possibly the wumpus"].
targets([neighbours-Cell, complete-Other]) -->
    { Cell \== Other },
    ["the target is "], cell(Cell), [" by the neighbour rule, or "], cell(Other),
    [" by complete reasoning"].
targets([_-Cell|_]) -->
    ["the first cell that is surely no pit and may hold the wumpus is "], cell(Cell).

error(no_cell(Move, Size)) -->
    { Move =.. [Action, Cell] },
    ["It called grid:", Action, " on "], value(Cell),
    [", which is no cell of the ", Size, "x", Size, " board."].
error(exception(Text)) -->
    ["It raised an exception: ", Text].
error(halt) -->
    ["It called halt."].
error(loading(halt)) -->
    ["The file called halt while it was loading."].
error(memory) -->
    ["It ran out of memory."].
error(output) -->
    ["It printed or wrote more than the limit allows."].
error(crash) -->
    ["Prolog crashed, most likely by running out of memory."].

value(other(Text)) -->
    [Text].
value((Row,Column)) -->
    { integer(Row), integer(Column) },
    cell((Row,Column)).
value(Term) -->
    { format(string(Text), "~p", [Term]) },
    [Text].

seconds(Seconds) -->
    { format(string(Text), "~g", [Seconds]),
      number_string(Rounded, Text),
      (   Rounded =:= round(Rounded)
      ->  Shown is round(Rounded)
      ;   Shown = Rounded
      )
    },
    [Shown, " s"].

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

hint(unsafe(_, _, [wumpus(_)], _),
     "A cell needs two proofs. This one had a neighbour without breeze, but nothing ruled out \c
      the wumpus. After a shot, only the target is safe until you see the dead wumpus.").
hint(unsafe(_, _, _, _),
     "Query a cell only if one measured neighbour had no breeze and one had no stench. \c
      Diagonal cells are no neighbours, and the arrow does nothing about pits.").
hint(early_shot(_, _, _),
     "Shoot only when no safe cell is left anywhere on the board. The two proofs of a safe \c
      cell may come from different neighbours.").
hint(wrong_target(_, _),
     "Of the unqueried cells that are surely no pit, shoot the first by row and then by column. \c
      The start is never a target.").
hint(second_shot(_),
     "There is one arrow, and backtracking does not bring it back. Remember that it is spent, \c
      and leave no choice point that leads to another shot.").
hint(ignored_gold(_),
     "Look for glitter((X,Y)) after every query, also after the one that follows the shot.").
hint(unplayed(_, first_safe(_, shot)),
     "After the shot, query its target: hit or miss, no live wumpus is there.").
hint(unplayed(_, first_safe(_, killed(_))),
     "Once a query has shown wumpus((X,Y)), the wumpus is dead: ignore stench from then on.").
hint(unplayed(query(_), _),
     "Look for safe cells on the whole board after every query. The two proofs of a safe cell \c
      may come from different neighbours.").
hint(unplayed(shoot(_), _),
     "When no safe cell is left, shoot the first cell that is surely no pit, query it, and go on.").
hint(wrong_answer(_, _),
     "Bind Plaats to the (Row,Column) whose readings held glitter((Row,Column)), and fail if \c
      there is none.").
hint(error(no_cell(_, _)),
     "Rows and columns are integers from 0 to N-1, written (Row,Column). Evaluate sums with is/2, \c
      and check the bounds before each move.").
hint(error(halt),
     "search/2 must succeed or fail; leave halt out of the file.").
hint(error(loading(halt)),
     "Remove the directive that leads to halt, such as `:- initialization(main).`").
hint(error(exception(_)),
     "Run search/2 on this world in swipl: trace/0 shows where the exception comes from.").
hint(error(output),
     "Look for a loop that prints without making progress.").
hint(error(_),
     "Look for a recursion that never ends, such as one that does not mark a cell as queried.").
hint(timeout(loading(_)),
     "A directive runs while the file loads. Remove the one that never ends.").
hint(timeout(total(_)),
     "Every world was within the limit, but the agent is slow. Make it faster, or raise the \c
      time limit.").
hint(timeout(_),
     "Look for a loop that makes no progress, or for backtracking that tries every order of \c
      the safe cells before failing: commit to the first one.").
hint(load(no_entry(_)),
     "Define search(N, Plaats), with exactly that name and two arguments.").
hint(load(message(_, second_module(grid), _)),
     "Leave grid.pl out of the file, and load it with `:- use_module(\"grid.pl\").`").
hint(load(message(_, _, _)),
     "Load the file in swipl and mend what it reports, starting at the top.").
