:- module(wumpus_walk_move_wording,
          [ reason_sentence/2,          % +Reason, -Text
            opening_sentence/2,         % +Percept, -Text
            result_sentence/2,          % +Result, -Text
            outcome_sentence/2,         % +Robot, -Text
            safe//2,                    % +Safety, +Cell
            risk//3                     % +Cell, +Safety, +Odds
          ]).
:- use_module(library(lists), [nth1/3]).
:- use_module('../explain/wording').
:- use_module(robot).

/** <module> The reasons and results of a walk in English
*/

%!  reason_sentence(+Reason, -Text:string) is det.

reason_sentence(Reason, Text) :-
    pieces_text(reason(Reason), Text).

reason(explore(Cell, Safety, Exists, Going, Leaving)) -->
    safe(Safety, Cell), [" "], maybe_wall(Exists), scores(Going, Leaving).
reason(gamble(Cell, Safety, Odds, Going, Leaving)) -->
    ["A gamble. "], risk(Cell, Safety, Odds), [" "], scores(Going, Leaving).
reason(shoot(Cell, Safety, Odds, Going, Leaving)) -->
    ["Hit or miss, a shot at "], cell(Cell), [" leaves no live wumpus there. "],
    risk(Cell, Safety, Odds), [" "], scores(Going, Leaving).
reason(hunt(Cell, Safety, Odds, Going, Leaving)) -->
    ["A kill pays. "], risk(Cell, Safety, Odds), [" "], scores(Going, Leaving).
reason(grab(Cell)) -->
    ["The gold glitters at "], cell(Cell), ["."].
reason(home(Score)) -->
    ["The robot has the gold. The shortest safe way out scores ", Score, "."].
reason(leave(nothing, Leaving)) -->
    ["No new cell is left that the robot could enter and come back from. ",
     "Leaving scores ", Leaving, "."].
reason(leave(Passed, Leaving)) -->
    { Passed =.. [Kind, Cell, _, Odds, about(Going), _] },
    (   { Going > Leaving, Kind \== explore }
    ->  ["Nothing is left that is worth the walk and free of risk."]
    ;   ["Going on is not worth it."]
    ),
    ( { Kind == explore } -> [] ; belief(Odds) ),
    [" The best would be "], passed(Kind, Cell, Odds), [", for an expected "], points(Going),
    ["; leaving scores ", Leaving, "."].
reason(on_route(climb)) -->
    ["On the way out."].
reason(on_route(Aim)) -->
    { Aim =.. [Verb, Cell],
      memberchk(Verb-Words, [enter-"", shoot-"shoot at ", grab-"the gold at "])
    },
    ["On the way to ", Words], cell(Cell), ["."].
reason(safe_step(Cell, Safety)) -->
    safe(Safety, Cell).
reason(guess(Cell, Safety, odds(Pit, Wumpus, _))) -->
    ["A guess. "], risk(Cell, Safety, odds(Pit, Wumpus, told)).
reason(own) -->
    ["This action risks nothing."].

passed(explore, Cell, _) -->
    ["the safe cell "], cell(Cell).
passed(gamble, Cell, Odds) -->
    ["a gamble on "], cell(Cell), [" ("], chances(Odds), [")"].
passed(_, Cell, Odds) -->
    ["a shot at "], cell(Cell), [" ("], chances(Odds), [")"].

%!  safe(+Safety, +Cell)// is multi.
%!  risk(+Cell, +Safety, +Odds)// is multi.
%
%   Whole sentences: why Cell is safe, or why not and with what Odds.

safe(safe(NoPit, NoWumpus), Cell) -->
    cell(Cell), [" is safe: "], proofs(NoPit, NoWumpus), ["."].

risk(Cell, Safety, Odds) -->
    safety(Safety, Cell), [". Odds: "], chances(Odds), ["."], belief(Odds).

chances(odds(Pit, Wumpus, _)) -->
    odds(odds(Pit, Wumpus, exact)).

belief(odds(_, _, told)) -->
    [].
belief(odds(_, _, uci)) -->
    [" The move is weighed by how UCI draws its caves, which may give other odds."].
belief(odds(_, _, unknown)) -->
    [" The move is weighed with the size guessed, which may give other odds."].

maybe_wall(Exists) -->
    (   { Exists > 0.999999 }
    ->  []
    ;   ["It may be a wall. "]
    ).

scores(at_least(Going), Leaving) -->
    ["This cell alone makes going on worth "], points(Going), ["; leaving scores ", Leaving, "."].
scores(about(Going), Leaving) -->
    ["Going on is worth about "], points(Going), ["; leaving scores ", Leaving, "."].

points(Score) -->
    { format(string(Text), "~1f", [Score]) },
    [Text].

%!  opening_sentence(+Percept, -Text:string) is det.
%!  result_sentence(+Result, -Text:string) is det.
%!  outcome_sentence(+Robot, -Text:string) is det.

opening_sentence(Percept, Text) :-
    pieces_text((["The robot starts at (1,1), facing right, with "], signs(Percept)), Text).

result_sentence(result(Event, _, Robot, Percept), Text) :-
    robot_pose(Robot, Cell, Heading),
    pieces_text(event(Event, Cell, Heading, Percept), Text).

event(moved, Cell, _, Percept) --> cell(Cell), [" has "], signs(Percept).
event(died, Cell, _, _)        --> ["The robot dies at "], cell(Cell), ["."].
event(bumped, _, _, _)         --> ["Bump: a wall."].
event(left, _, Heading, _)     --> ["It faces ", Heading, "."].
event(right, _, Heading, _)    --> ["It faces ", Heading, "."].
event(grabbed, _, _, _)        --> ["It has the gold."].
event(missed, _, _, _)         --> ["No scream: the arrow missed."].
event(killed, _, _, _)         --> ["A scream: the wumpus is dead."].
event(climbed, _, _, _)        --> ["It climbs out."].
event(lost, _, _, _)           --> ["The agent gave no legal action, and loses its turn."].
event(nothing, _, _, _)        --> ["Nothing happens."].

signs(Percept) -->
    { findall(Sign,
              ( nth1(Place, ["a stench", "a breeze", "glitter"], Sign), nth1(Place, Percept, yes) ),
              Signs)
    },
    listed(Signs), ["."].

listed([])        --> ["no stench and no breeze"].
listed([A])       --> [A].
listed([A, B])    --> [A, " and ", B].
listed([A, B, C]) --> [A, ", ", B, " and ", C].

outcome_sentence(Robot, Text) :-
    robot_outcome(Robot, Outcome),
    robot_score(Robot, Score),
    outcome_words(Outcome, Words),
    format(string(Text), "~w, and scores ~d.", [Words, Score]).

outcome_words(gold, "climbed out with the gold").
outcome_words(left, "left without the gold").
outcome_words(died, "died").
outcome_words(limit, "ran out of actions").
outcome_words(unfinished, "stopped inside the cave").
