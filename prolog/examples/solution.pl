% The exercise's method. Start `swipl solution.pl`, here or beside grid.pl, and ask
%
%     ?- search(4, Plaats).

% Your own file needs only the last goal. Among Annita's examples, grid.pl is one folder up.
:- \+ exists_source("grid.pl"), exists_source("../grid.pl")
   -> use_module("../grid.pl")
   ;  use_module("grid.pl").

% search(+N, -Plaats): Plaats is the cell with the gold on an N by N board.
search(N, Plaats) :-
    Known = [no_breeze((0,0)), no_stench((0,0)), no_glitter((0,0))],
    explore(N, Known, [], ready, Plaats).

% explore(+N, +Known, +Queried, +Arrow, -Plaats): Known holds every reading so far.
% If-then-else commits to one move, since the grid does not undo it on backtracking.
explore(N, Known, Queried, Arrow, Plaats) :-
    (   memberchk(glitter(Gold), Known)
    ->  Plaats = Gold
    ;   unqueried(N, Queried, Cell),
        safe(Cell, Known)
    ->  visit(Cell, N, Known, Queried, Arrow, Plaats)
    ;   Arrow == ready,
        unqueried(N, Queried, Target),
        Target \== (0,0),
        no_pit(Target, Known)
    ->  grid:shoot(Target),
        visit(Target, N, Known, Queried, spent, Plaats)
    ).

visit(Cell, N, Known, Queried, Arrow, Plaats) :-
    grid:query(Cell, Readings),
    append(Readings, Known, NowKnown),
    explore(N, NowKnown, [Cell|Queried], Arrow, Plaats).

% A cell is safe if it has no pit and no wumpus.
safe(Cell, Known) :-
    no_pit(Cell, Known),
    no_wumpus(Cell, Known).

% A pit would have made a breeze on every cell beside it.
no_pit(Cell, Known) :-
    beside(Cell, Neighbour),
    memberchk(no_breeze(Neighbour), Known).

% The wumpus would have made a stench. Once we have seen it dead, it is no danger.
no_wumpus(Cell, Known) :-
    beside(Cell, Neighbour),
    memberchk(no_stench(Neighbour), Known).
no_wumpus(_, Known) :-
    memberchk(wumpus(_), Known).

% Gives the cells by row, and then by column.
unqueried(N, Queried, (Row,Column)) :-
    Last is N - 1,
    between(0, Last, Row),
    between(0, Last, Column),
    \+ memberchk((Row,Column), Queried).

beside((Row,Column), (Above,Column)) :- Above is Row - 1.
beside((Row,Column), (Below,Column)) :- Below is Row + 1.
beside((Row,Column), (Row,Left))     :- Left is Column - 1.
beside((Row,Column), (Row,Right))    :- Right is Column + 1.
