:- module(agent, [search/2]).
:- use_module("grid.pl").
:- use_module(library(lists)).

% Depth first, with the visited cells and the percepts as accumulators.
search(N, Answer) :-
    explore(N, [(0,0)], [], [], false, Answer).

explore(N, [Pos|_], Visited, Percepts, Shot, Answer) :-
    query(Pos, New),
    format("visiting ~w~n", [Pos]),
    append(New, Percepts, All),
    continue(N, Pos, [Pos|Visited], All, Shot, Answer).
explore(N, [], Visited, Percepts, false, Answer) :-
    candidates(N, Visited, Percepts, Cells),
    min_member(Target, Cells),
    shoot(Target),
    explore(N, [Target], Visited, Percepts, true, Answer).

continue(_, Pos, _, Percepts, _, Answer) :-
    member(glitter(Pos), Percepts),
    !,
    Answer = Pos.
continue(N, _, Visited, Percepts, Shot, Answer) :-
    candidates(N, Visited, Percepts, Cells),
    exclude(may_stink(N, Percepts), Cells, Safe),
    explore(N, Safe, Visited, Percepts, Shot, Answer).

candidates(N, Visited, Percepts, Cells) :-
    findall(Cell,
            ( member(no_breeze(Pos), Percepts),
              neighbour(N, Pos, Cell),
              \+ member(Cell, Visited)
            ),
            Cells).

may_stink(N, Percepts, Cell) :-
    \+ ( neighbour(N, Cell, Pos), member(no_stench(Pos), Percepts) ).

neighbour(_, (X,Y), (X1,Y)) :- X > 0, X1 is X - 1.
neighbour(_, (X,Y), (X,Y1)) :- Y > 0, Y1 is Y - 1.
neighbour(N, (X,Y), (X1,Y)) :- X < N - 1, X1 is X + 1.
neighbour(N, (X,Y), (X,Y1)) :- Y < N - 1, Y1 is Y + 1.
