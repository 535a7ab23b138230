:- module(wumpus_walk_fault_wording,
          [ fault_words/3               % +Evidence, -Message, -Hint
          ]).
:- use_module('../explain/wording').
:- use_module(move_wording).

/** <module> The faults of a walk in English, for the student who made them
*/

%!  fault_words(+Evidence, -Message:string, -Hint:string) is det.

fault_words(Evidence, Message, Hint) :-
    pieces_text(message(Evidence), Message),
    pieces_text(hint(Evidence), Hint).

message(deadly(Cell, Safety)) -->
    ["It walked into "], cell(Cell), [" and died. "], safety(Safety, Cell), ["."].
message(risk(Cell, Event, Safety, Odds, Why)) -->
    came_of(Event, Cell), [" "],
    risk(Cell, Safety, Odds), [" "], needless(Why).
message(empty_line(Cell, Heading, Places)) -->
    ["It shot from "], cell(Cell), [" facing ", Heading, ", where no wumpus could be. "],
    lair(Places).
message(shot_with_gold(Cell, Shot)) -->
    ["It shot from "], cell(Cell),
    [" when it had the gold and a safe way home. A kill pays nothing, and the shot costs ",
     Shot, "."].
message(detour(From, Aim, Taken, Shortest)) -->
    ["From "], cell(From), [" it took ", Taken, " actions to "], aim(Aim),
    [". Over cells that it had visited, ", Shortest, " would do."].
message(went_home(From, Passed, Going, Leaving)) -->
    ["It gave up at "], cell(From), [" and left without the gold. "], passed(Passed),
    [" Going on was worth "], ( { Passed = shot(_, _, _) } -> [] ; ["at least "] ), about(Going),
    [" on average; leaving scores ", Leaving, "."].
message(missed_gold(Cell)) -->
    ["It saw the gold glitter at "], cell(Cell), [", and never picked it up."].
message(lost(Cell, How, Gold, Leaving, Score)) -->
    ["It never got home"], ( { Gold == true } -> [" with the gold"] ; [] ), [". From "], cell(Cell),
    astray(How), [", and the game ended at ", Score, ". Going home from there scores ", Leaving, "."].
message(failure) -->
    ["It gave no action, although the game was not over."].

came_of(died, Cell)   --> ["It stepped into "], cell(Cell), [" and died."].
came_of(moved, Cell)  --> ["It stepped into "], cell(Cell), [" and was lucky."].
came_of(bumped, Cell) --> ["It tried "], cell(Cell), [", and was lucky to find a wall."].

needless(had_gold(Leaving)) -->
    ["It had the gold, and the way home over visited cells scores ", Leaving, "."].
needless(safe_left(Cell, Safety)) -->
    ["A safe cell was still left. "], safe(Safety, Cell).
needless(had_arrow(Shot)) -->
    ["It still had the arrow, and for ", Shot, " a shot rules out a live wumpus there."].
needless(bad_odds(Going, Leaving)) -->
    ["Going on was worth "], about(Going),
    [" on average; leaving scores ", Leaving, "."].

lair([]) -->
    ["Each cell ahead was known to be free of it."].
lair([Cell]) -->
    ["It had to be at "], cell(Cell), ["."].
lair(Cells) -->
    ["The places left for it were "], cells(Cells), ["."].

aim(climb)         --> ["climb out"].
aim(grab)          --> ["pick up the gold there"].
aim(forward(Cell)) --> ["try "], cell(Cell).
aim(shoot(Cell))   --> ["shoot at "], cell(Cell).

passed(safe_cell(Cell, Safety, Exists)) -->
    safe(Safety, Cell),
    ( { Exists > 0.999 } -> [] ; [" It might have been a wall, which is worth a try."] ).
passed(shot(Cell, Door, Wumpus)) -->
    ["It still had the arrow, and only the wumpus "],
    ( { Wumpus > 0.999 } -> ["barred "] ; ["could bar "] ),
    cell(Cell), [". Hit or miss, a shot from "], cell(Door), [" makes that cell safe."].

astray(wandered(Count)) --> [" it took ", Count, " actions without finding anything new"].
astray(went_on)         --> [" it went on until too few actions were left"].

about(Score) -->
    { Rounded is round(Score) },
    [Rounded].

hint(deadly(_, unsafe([pit(_)]))) -->
    ["Enter a new cell only if one of its neighbours had no breeze. If you check that already, ",
     "check that you keep track of your position and heading: after a bump you have not moved."].
hint(deadly(_, _)) -->
    ["The wumpus is beside every stench, and lives until you hear a scream. Enter a new cell ",
     "only if a neighbour had no stench, the wumpus is dead, or your arrow flew through it."].
hint(risk(_, _, _, _, Why)) -->
    hint(Why).
hint(had_gold(_)) -->
    ["With the gold there is nothing more to win. Plan the way home over safe cells only."].
hint(safe_left(_, _)) -->
    ["A cell is safe if one neighbour had no breeze and one had no stench. Keep a list of such ",
     "cells, and visit them all before you take a risk: they may hold the gold, or a clue."].
hint(had_arrow(_)) -->
    ["Shoot before you step into a cell that may hold the wumpus."].
hint(bad_odds(_, _)) -->
    ["Leaving without the gold is often the best move. A risk pays only if it is small, and ",
     "opens most of the cells in which the gold can still be."].
hint(empty_line(_, _, _)) -->
    ["Keep the set of cells that may hold the wumpus: beside every stench, and beside no cell ",
     "without one. Turn to face one of them before you shoot."].
hint(shot_with_gold(_, _)) -->
    ["Once you have the gold, go home."].
hint(detour(_, climb, _, _)) -->
    ["Do not retrace your steps. Search the visited cells breadth first for the shortest way home."].
hint(detour(_, _, _, _)) -->
    ["Choose the cell to go to, and search the visited cells breadth first for the shortest way ",
     "there. Turns cost as much as steps."].
hint(went_home(_, safe_cell(_, _, _), _, _)) -->
    ["A breeze or a stench closes only the cells beside it. Keep a list of the cells that are ",
     "proved safe and not yet visited, and go home when none is worth the walk."].
hint(went_home(_, shot(_, _, _), _, _)) -->
    ["When no safe cell is left, face a cell that has no pit but may hold the wumpus, and shoot. ",
     "With or without a scream, you can then enter it."].
hint(missed_gold(_)) -->
    ["Look at the glitter before anything else, also in the middle of a plan, and grab."].
hint(failure) -->
    ["Give an action for every percept, until the robot has climbed out."].
hint(lost(_, wandered(_), _, _, _)) -->
    ["When you have the gold, or nothing is left to try, walk to (1,1) and climb: climbing works ",
     "only there. If you meant to, check your position and heading after each turn and bump."].
hint(lost(_, went_on, _, _, _)) -->
    ["Count your actions, and turn back while enough are left to reach (1,1) and climb."].
