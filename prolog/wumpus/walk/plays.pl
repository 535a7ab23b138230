:- module(wumpus_walk_plays,
          [ world_parts/3,              % +World, -Rules, -Cave
            play/5,                     % +World, :Choose, +State0, -Turns, -End
            strategy_play/6,            % +World, +Options, :OnTurn, ?S0, ?S, -End
            strategy_tries/3,           % +World, +Strategy, -Tries
            player_tries/3,             % +World, +Player, -Tries
            tries_score/2,              % +Tries, -Mean
            taken_over/3,               % +World, +Mind, -Score
            moves_play/5,               % +World, +Actions, +Stop, -Turns, -End
            world_mind/2,               % +World, -Mind
            turns_mind/3,               % +World, +Turns, -Mind
            turns_robot/2,              % +Turns, -Robot
            world_percept/2,            % +World, -Percept
            end_outcome/2,              % +End, -Outcome
            end_score/2,                % +End, -Score
            count_turn/3                % +Turn, +Score0, -Score
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [foldl/4, maplist/2]).
:- use_module(library(error), [domain_error/2]).
:- use_module(library(lists), [append/2, last/2]).
:- use_module(library(option), [option/3]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module(agent).
:- use_module(physics).
:- use_module(robot).
:- use_module(rules).

/** <module> One walk, from its first action to its end

A world is walk(Options, Cave), with the options of options_rules/2. A turn
is Action-Result, as in act/5. The end is end(Robot, Stop), where Stop is
as in play/turns.pl.
*/

:- meta_predicate
    play(+, 4, +, -, -),
    strategy_play(+, +, 3, ?, ?, -).

%!  world_parts(+World, -Rules, -Cave) is det.

world_parts(walk(Options, Cave), Rules, Cave) :-
    options_rules(Options, Rules).

%!  world_percept(+World, -Percept) is det.
%!  world_mind(+World, -Mind) is det.
%
%   The first Percept, and our agent's Mind when it has had that.

world_percept(walk(_, Cave), Percept) :-
    cave_site(Cave, Site),
    first_percept(Site, Percept).

world_mind(World, Mind) :-
    world_parts(World, Rules, cave(Size, _, _, _)),
    world_percept(World, Percept),
    new_mind(Rules, Size, Percept, Mind).

%!  turns_mind(+World, +Turns, -Mind) is det.
%!  turns_robot(+Turns, -Robot) is det.
%
%   Mind and Robot are as they are after Turns.

turns_mind(World, Turns, Mind) :-
    world_mind(World, Start),
    foldl(live_through, Turns, Start, Mind).

turns_robot(Turns, Robot) :-
    ( last(Turns, _-result(_, _, Last, _)) -> Robot = Last ; new_robot(Robot) ).

%!  play(+World, :Choose, +State0, -Turns, -End) is det.
%
%   Each action comes from call(Choose, Percept, Action, State0, State),
%   and the walk is left unfinished if that fails. End is ended(Robot, State).

play(World, Choose, State0, Turns, End) :-
    world_parts(World, Rules, Cave),
    cave_site(Cave, Site),
    first_percept(Site, Percept),
    new_robot(Robot),
    turns(Rules, Site, Choose, Robot, Percept, State0, Turns, End).

turns(Rules, Site, Choose, Robot0, Percept0, State0, Turns, End) :-
    (   robot_outcome(Robot0, unfinished),
        call(Choose, Percept0, Action, State0, State)
    ->  must_be_action(Action),
        act(Action, Rules, Site, Robot0, Result),
        Result = result(_, _, Robot, Percept),
        Turns = [Action-Result|Later],
        turns(Rules, Site, Choose, Robot, Percept, State, Later, End)
    ;   Turns-End = []-ended(Robot0, State0)
    ).

must_be_action(Action) :-
    (   atom(Action),
        action(Action, _)
    ->  true
    ;   domain_error(oneof([forward, left, right, grab, shoot, climb]), Action)
    ).

%!  moves_play(+World, +Actions, +Stop, -Turns, -End) is det.
%
%   Actions after the end of the game are not made.

moves_play(World, Actions, Stop, Turns, end(Robot, Stop)) :-
    play(World, next_listed, Actions, Turns, ended(Robot, _)).

next_listed(_, Action, [Action|Actions], Actions).

%!  strategy_play(+World, +Options, :OnTurn, ?S0, ?S, -End) is det.
%!  strategy_tries(+World, +Strategy, -Tries) is det.
%
%   A strategy, by default `complete`, plays all the tries of World. Tries
%   has the turns of each. End is that of the first.

strategy_play(World, Options, OnTurn, S0, S, end(Robot, failed)) :-
    option(strategy(Strategy), Options, complete),
    strategy_tries(World, Strategy, Tries),
    Tries = [First|_],
    turns_robot(First, Robot),
    append(Tries, Turns),
    foldl(OnTurn, Turns, S0, S).

strategy_tries(World, Strategy, [First|Later]) :-
    must_be_strategy(Strategy),
    world_parts(World, Rules, cave(Size, _, _, _)),
    play(World, strategy_action(Strategy), starting(Rules, Size), First, ended(_, acted(_, Mind))),
    rule(tries, Rules, Count),
    (   Count =:= 1
    ->  Later = []
    ;   pairs_keys(First, Actions),
        aggregate_all(max(Score, Turns),
                      ( next_try(Mind, Actions, Again),
                        moves_play(World, Again, unfinished, Turns, End),
                        end_score(End, Score)
                      ),
                      max(_, Best)),
        Repeats is Count - 1,
        length(Later, Repeats),
        maplist(=(Best), Later)
    ).

%!  player_tries(+World, +Player, -Tries) is det.
%
%   Player is strategy(Name), or moves(Actions) for a single try.

player_tries(World, Player, Tries) :-
    (   Player = strategy(Name)
    ->  strategy_tries(World, Name, Tries)
    ;   Player = moves(Actions),
        moves_play(World, Actions, unfinished, Turns, _),
        Tries = [Turns]
    ).

%!  tries_score(+Tries, -Mean) is det.

tries_score(Tries, Mean) :-
    append(Tries, Turns),
    foldl(count_turn, Turns, 0, Total),
    length(Tries, Count),
    Mean is Total / Count.

%!  taken_over(+World, +Mind, -Score) is det.
%
%   `complete` plays on from Mind, which is left as it is, and ends with Score.

taken_over(walk(_, Cave), Mind, Score) :-
    mind_view(Mind, view(Rules, Robot, _)),
    cave_site(Cave, Site),
    findall(Last,
            turns(Rules, Site, strategy_action(complete), Robot, _, ready(Mind), _, ended(Last, _)),
            [Final|_]),
    robot_score(Final, Score).

strategy_action(Strategy, Percept, Action, State, acted(Action, Mind)) :-
    (   State = starting(Rules, Size)
    ->  new_mind(Rules, Size, Percept, Mind0)
    ;   State = ready(Mind0)
    ->  true
    ;   State = acted(Last, Before),
        perceive(Last, Percept, Before, Mind0)
    ),
    next_action(Strategy, Mind0, Action, _, Mind).

%!  end_outcome(+End, -Outcome) is det.
%!  end_score(+End, -Score) is det.

end_outcome(end(Robot, _), Outcome) :-
    robot_outcome(Robot, Outcome).

end_score(end(Robot, _), Score) :-
    robot_score(Robot, Score).

%!  count_turn(+Turn, +Score0, -Score) is det.

count_turn(_-result(_, Points, _, _), Score0, Score) :-
    Score is Score0 + Points.
