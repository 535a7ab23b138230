:- module(wumpus_random_world,
          [ seeded_stream/2,            % +Seed, -Stream
            draw_world/5                % +Size, +P, -World, +Stream0, -Stream
          ]).
:- set_prolog_flag(optimise, true).

/** <module> The standard random world

Pits fall independently with probability P (at least one) and the wumpus
uniformly, both on the cells not on or beside the start. The gold falls
uniformly off the start.

A seed must give the same world for ever, which library(random) does not
promise. So this module has its own generator, L'Ecuyer's combination of
two multiplicative ones (1988), seeded through SplitMix64. Changing it or
the order of the draws changes users' worlds.
*/

%!  seeded_stream(+Seed, -Stream) is det.
%
%   Stream is the source of random numbers for the integer Seed.

seeded_stream(Seed, stream(A, B)) :-
    Mask is (1 << 64) - 1,
    Z0 is ((Seed + 1) * 0x9E3779B97F4A7C15) /\ Mask,
    Z1 is ((Z0 xor (Z0 >> 30)) * 0xBF58476D1CE4E5B9) /\ Mask,
    Z2 is ((Z1 xor (Z1 >> 27)) * 0x94D049BB133111EB) /\ Mask,
    Z is Z2 xor (Z2 >> 31),
    A is (Z >> 32) mod 2147483562 + 1,
    B is (Z /\ 0xFFFFFFFF) mod 2147483398 + 1.

%   Fraction is uniform in [0,1).

draw(Fraction, stream(A0, B0), stream(A, B)) :-
    A is A0 * 40014 mod 2147483563,
    B is B0 * 40692 mod 2147483399,
    Fraction is ((A - B) mod 2147483562) / 2147483562.0.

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
