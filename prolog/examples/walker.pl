% A short agent for the walking game, to start your own from.
%
%   $ swipl prolog/examples/walker.pl
%   ?- start(State), walk('grids/walk/textbook.grid', [agent(step, State)]).
%   ?- start(State), walk_mean(1000, Mean, [agent(step, State)]).
%
% It searches depth first, and steps on only from a cell without breeze or stench.
% To beat it: remember which cells are safe, take short cuts home, and use the arrow.

% The game is for the prompt only: `annita walk --agent walker.pl` plays without it.
:- if(exists_source("../wumpus_walk.pl")).
:- use_module("../wumpus_walk.pl").
:- elif(exists_source("wumpus_walk.pl")).
:- use_module("wumpus_walk.pl").
:- elif(exists_source(library(wumpus_walk))).
:- use_module(library(wumpus_walk)).
:- endif.

% state(Cell, Heading, Trail, Seen): Trail is the way back, and Seen has every cell and wall tried.
% With the gold in hand, Seen is `done`.
start(state((1,1), (1,0), [], [(1,1)])).

step([_, _, _, yes, _], Action, state(_, Heading, [Cell|Trail], Seen), State) :-
    !,                                      % a bump: the last step did not happen
    step([no, no, no, no, no], Action, state(Cell, Heading, Trail, Seen), State).
step([_, _, yes, _, _], grab, state(Cell, Heading, Trail, _), state(Cell, Heading, Trail, done)) :-
    !.
step([no, no, _, _, _], Action, state(Cell, Heading, Trail, Seen), State) :-
    Seen \== done,
    new_neighbour(Cell, Heading, Seen, Next),
    !,
    towards(Next, [Cell|Trail], [Next|Seen], state(Cell, Heading, Trail, Seen), Action, State).
step(_, Action, state(Cell, Heading, [Back|Trail], Seen), State) :-
    !,
    towards(Back, Trail, Seen, state(Cell, Heading, [Back|Trail], Seen), Action, State).
step(_, climb, State, State).

new_neighbour((X,Y), (DX,DY), Seen, (NextX,NextY)) :-
    member((StepX,StepY), [(DX,DY), (-DY,DX), (DY,-DX), (-DX,-DY)]),
    NextX is X + StepX,
    NextY is Y + StepY,
    NextX >= 1,
    NextY >= 1,
    \+ memberchk((NextX,NextY), Seen).

% Step to Next if it is ahead, which gives a new Trail and Seen. Otherwise turn to it.
towards((NextX,NextY), Trail, Seen, state((X,Y), (DX,DY), Trail0, Seen0), Action, State) :-
    (   NextX =:= X + DX, NextY =:= Y + DY
    ->  Action = forward,
        State = state((NextX,NextY), (DX,DY), Trail, Seen)
    ;   (   NextX =:= X + DY, NextY =:= Y - DX
        ->  Action = right, TurnedX is DY, TurnedY is -DX
        ;   Action = left, TurnedX is -DY, TurnedY is DX
        ),
        State = state((X,Y), (TurnedX,TurnedY), Trail0, Seen0)
    ).
