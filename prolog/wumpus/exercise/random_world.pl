:- module(wumpus_random_world,
          [ draw_world/5                % +Size, +P, -World, +Stream0, -Stream
          ]).
:- use_module('../cave/random_stream').
:- set_prolog_flag(optimise, true).

/** <module> The standard random world

Pits fall independently with probability P (at least one) and the wumpus
uniformly, both on the cells not on or beside the start. The gold falls
uniformly off the start. Changing the order of the draws changes users'
worlds.
*/

%!  draw_world(+Size, +P, -World, +Stream0, -Stream) is det.

draw_world(Size, P, world(Size, Wumpus, Gold, Pits)) -->
    { Open is Size * Size - 3 },
    draw(ForWumpus),
    draw(ForGold),
    { Rank is floor(ForWumpus * Open),
      open_cell(Size, Rank, Wumpus),
      Number is 1 + floor(ForGold * (Size * Size - 1)),
      numbered_cell(Size, Number, Gold)
    },
    first_pit(0, Open, Size, P, Pits).

%   Until there is a pit, each cell's chance is given that one follows.

first_pit(Rank, Open, Size, P, Pits) -->
    draw(Fraction),
    { Next is Rank + 1 },
    (   { Next =:= Open
        ; Fraction * (1 - (1 - P) ** (Open - Rank)) < P
        }
    ->  { open_cell(Size, Rank, Pit),
          Pits = [Pit|More]
        },
        more_pits(Next, Open, Size, P, More)
    ;   first_pit(Next, Open, Size, P, Pits)
    ).

more_pits(Open, Open, _, _, []) -->
    !.
more_pits(Rank, Open, Size, P, Pits) -->
    draw(Fraction),
    { (   Fraction < P
      ->  open_cell(Size, Rank, Pit),
          Pits = [Pit|More]
      ;   Pits = More
      ),
      Next is Rank + 1
    },
    more_pits(Next, Open, Size, P, More).

%   Cell has Rank among those other than (0,0), (0,1) and (1,0).

open_cell(Size, Rank, Cell) :-
    (   Rank + 2 < Size
    ->  Number is Rank + 2
    ;   Number is Rank + 3
    ),
    numbered_cell(Size, Number, Cell).

numbered_cell(Size, Number, (Row,Column)) :-
    Row is Number // Size,
    Column is Number mod Size.
