:- module(wumpus_walk_reasons,
          [ walk_reasons/4,             % +World, +Player, -Turns, -Reasons
            walk_hint/4,                % +World, +Actions, -Action, -Reason
            with_board_odds/5,          % +World, +Turns, +Step, +Own, -Shown
            cell_safety/3               % +View, +Cell, -Safety
          ]).
:- use_module(library(apply), [foldl/5]).
:- use_module(library(lists), [append/3, select/4]).
:- use_module('../cave/cave', [board_cell/2]).
:- use_module('../reason/knowledge').
:- use_module('../reason/odds', [one_cell_odds/4]).
:- use_module('../reason/safety').
:- use_module(agent).
:- use_module(chart).
:- use_module(choices).
:- use_module(game, [turns_knowledge/4]).
:- use_module(plays).
:- use_module(robot).
:- use_module(rules).

/** <module> Why an action was taken

move_wording.pl words the terms, and docs/reference/prolog.md lists them. Going and
Leaving are final scores: the one to expect of going on, and that of
going home now.
*/

%!  walk_reasons(+World, +Player, -Turns, -Reasons) is det.
%
%   Turns are the first of player_tries/3, and Reasons has a term for each.

walk_reasons(World, Player, Turns, Reasons) :-
    player_tries(World, Player, [Turns|_]),
    world_mind(World, Mind),
    foldl(turn_reason(World, Player, Turns), Turns, Reasons, 0-Mind, _).

turn_reason(World, Player, Turns, Turn, Reason, Step-Mind0, Next-Mind) :-
    Turn = Action-_,
    mind_view(Mind0, View),
    (   Player = strategy(Name)
    ->  next_action(Name, Mind0, Action, Decision, Mind1),
        decision_reason(Decision, View, Own)
    ;   own_reason(Action, View, Own),
        Mind1 = Mind0
    ),
    with_board_odds(World, Turns, Step, Own, Reason),
    Next is Step + 1,
    live_through(Turn, Mind1, Mind).

%!  walk_hint(+World, +Actions, -Action, -Reason) is semidet.
%
%   After Actions, `bold` would take Action. Fails if the game is over.

walk_hint(World, Actions, Action, Reason) :-
    moves_play(World, Actions, unfinished, Turns, End),
    end_outcome(End, unfinished),
    turns_mind(World, Turns, Mind),
    next_action(bold, Mind, Action, Decision, _),
    mind_view(Mind, View),
    decision_reason(Decision, View, Own),
    length(Turns, Step),
    with_board_odds(World, Turns, Step, Own, Reason).

%!  with_board_odds(+World, +Turns, +Step, +Own, -Shown) is det.
%
%   Own is a reason, or the evidence of a fault, after Step of Turns. It may
%   have the odds by which the robot weighed a cell. Shown has those of the
%   board instead, so that a cell has one figure wherever it is shown.

with_board_odds(World, Turns, Step, Own, Shown) :-
    (   Own = leave(OwnPassed, Leaving)
    ->  with_board_odds(World, Turns, Step, OwnPassed, Passed),
        Shown = leave(Passed, Leaving)
    ;   Own =.. [Kind, Cell|OwnParts],
        select(odds(_, _, Belief), OwnParts, odds(Pit, Wumpus, Belief), Parts),
        board_odds(World, Turns, Step, Cell, odds(Pit, Wumpus, _))
    ->  Shown =.. [Kind, Cell|Parts]
    ;   Shown = Own
    ).

%   Fails for a cell behind a wall.

board_odds(World, Turns, Step, Cell, Odds) :-
    length(Before, Step),
    append(Before, _, Turns),
    turns_knowledge(World, Before, K, Prior),
    known_board(K, Board),
    board_cell(Board, Cell),
    cell_index(K, Cell, Index),
    one_cell_odds(K, Prior, Index, Odds).

decision_reason(kept(What), _, on_route(Aim)) :-
    aim(What, Aim).
decision_reason(new(What), View, Reason) :-
    leaving_score(View, Leaving),
    new_reason(What, View, Leaving, Reason).

aim(fetch(Cell), grab(Cell)).
aim(home, climb).
aim(leave, climb).
aim(glance(Choice), Aim) :-
    aim(weighed(Choice), Aim).
aim(weighed(choice(_, Kind, way(Cell, _, _, _), _)), Aim) :-
    ( Kind == enter -> Aim = enter(Cell) ; Aim = shoot(Cell) ).

new_reason(fetch(Cell), _, _, grab(Cell)).
new_reason(home, View, _, home(Score)) :-
    route_score(View, Score).
new_reason(leave, View, _, leave(Passed, Leaving)) :-
    route_score(View, Leaving),
    (   best_choice(any, View, Choice)
    ->  choice_reason(Choice, View, Leaving, Passed)
    ;   Passed = nothing
    ).
new_reason(glance(choice(Going, _, way(Cell, _, _, _), chances(Exists, _, _, _))), View, Leaving,
           explore(Cell, Proof, Exists, at_least(Going), Leaving)) :-
    cell_safety(View, Cell, Proof).
new_reason(weighed(Choice), View, Leaving, Reason) :-
    choice_reason(Choice, View, Leaving, Reason).

%   The way home may cut through safe cells that were never visited.

route_score(View, Score) :-
    View = view(_, Robot, Chart),
    robot_pose(Robot, Cell, Heading),
    route_to(Chart, Cell, Heading, (1,1), [], Route),
    length(Route, Steps),
    score_after(View, Steps + 1, Score).

choice_reason(choice(Going, Kind, way(Cell, _, _, _), chances(Exists, Pit, Wumpus, _)), View,
              Leaving, Reason) :-
    cell_safety(View, Cell, Safety),
    View = view(Rules, _, _),
    rule(prior, Rules, Prior),
    Odds = odds(Pit, Wumpus, Prior),
    (   Kind \== enter
    ->  Reason =.. [Kind, Cell, Safety, Odds, about(Going), Leaving]
    ;   Safety = safe(_, _)
    ->  Reason = explore(Cell, Safety, Exists, about(Going), Leaving)
    ;   Reason = gamble(Cell, Safety, Odds, about(Going), Leaving)
    ).

%!  cell_safety(+View, +Cell, -Safety) is det.

cell_safety(view(_, _, Chart), Cell, Safety) :-
    chart_knowledge(Chart, K),
    cell_index(K, Cell, Index),
    safety(K, Index, Safety).

%   Someone else's step into a new cell is judged by what could be known.

own_reason(Action, View, Reason) :-
    View = view(Rules, Robot, Chart),
    cell_ahead(Robot, (X,Y)),
    chart_knowledge(Chart, K),
    cell_index(K, (X,Y), Index),
    (   Action == forward,
        on_board(K, Index),
        \+ visited(K, Index)
    ->  safety(K, Index, Safety),
        (   Safety = safe(_, _)
        ->  Reason = safe_step((X,Y), Safety)
        ;   cell_chances(View, (X,Y), chances(_, Pit, Wumpus, _)),
            rule(prior, Rules, Prior),
            Reason = guess((X,Y), Safety, odds(Pit, Wumpus, Prior))
        )
    ;   Reason = own
    ).
