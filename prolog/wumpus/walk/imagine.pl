:- module(wumpus_walk_imagine,
          [ imagined_yields/3           % +Position, +Ventures, -Yields
          ]).
:- use_module(library(apply), [foldl/4, foldl/6, maplist/3]).
:- use_module(library(lists), [numlist/3]).
:- use_module('../cave/random_stream').
:- use_module('../reason/memory').
:- use_module(position).
:- set_prolog_flag(optimise, true).

/** <module> What a step into the unknown may open up

Caves are drawn that fit the position. In each the robot makes the step,
and if it lives goes on as `complete` would: to every cell that it can
prove safe, with a shot when it is stuck. The gold is not drawn, since
each unvisited cell holds it with the same chance.

The draws have a fixed seed, so one position always gets one answer.
*/

%   Early positions come back in game after game, so they repay more care.

cave_count(Visited, Count) :-
    Count is max(12, min(600, 150_000 // (popcount(Visited) ** 2 * 12 + msb(Visited) * 4))).

%   With hundreds of breezes, one cave would otherwise outweigh all the rest.

max_log_weight(4.0).

%!  imagined_yields(+Position, +Ventures, -Yields) is det.
%
%   Each of Ventures is enter(Cell), or shoot(Cell) to shoot at it first.
%   Given that the robot comes to Cell alive, its yield is the mean
%
%       yield(First, Later, Cells, Shots)
%
%   First is the chance of the gold on Cell, and Later on the cells that
%   this opens. Finding out takes visits to Cells of them, and Shots.

imagined_yields(Position, Ventures, Yields) :-
    Position = position(_, P, _, _, _, Wumpus, _),
    position_guesses(Position, guesses(Stride, Visited, Weighted)),
    cave_count(Visited, Count),
    foldl(widest, Weighted, 0, Bits),
    remembered(pit_masks(P, Bits, Count), Masks),
    seeded_stream(1, Stream),
    numlist(1, Count, Numbers),
    foldl(imagined_cave(P, Stride, Weighted, Count), Numbers, Masks, Caves, Stream, _),
    ( Wumpus = live(_, arrow) -> Arrow = arrow ; Arrow = no_arrow ),
    maplist(venture_yield(Stride, Visited, Arrow, Caves), Ventures, Yields).

widest(_-guess(_, Board, _, _, _), Bits0, Bits) :-
    Bits is max(Bits0, msb(Board) + 1).

pit_masks(P, Bits, Count, Masks) :-
    seeded_stream(0, Stream),
    length(Masks, Count),
    foldl(pit_mask(P, Bits, 0), Masks, Stream, _).

pit_mask(P, Bits, Mask0, Mask) -->
    (   { Bits =:= 0 }
    ->  { Mask = Mask0 }
    ;   draw(Fraction),
        { ( Fraction < P -> Mask1 is 2 * Mask0 + 1 ; Mask1 is 2 * Mask0 ),
          Fewer is Bits - 1
        },
        pit_mask(P, Fewer, Mask1, Mask)
    ).


                 /*******************************
                 *        DRAWING A CAVE        *
                 *******************************/

%   The sizes get even shares of the draws, in proportion to their weights.

imagined_cave(P, Stride, Weighted, Count, Number, Scatter,
              imagined(Weight, Unvisited, Board, Pits, Calm, Wumpus, Lairs)) -->
    { Share is (Number - 0.5) / Count,
      pick(Weighted, Share, guess(Unvisited, Board, Open, Breezes, lairs(Lairs, Places))),
      Breezes = breezes(Clauses, Usual, _),
      Loose is Scatter /\ Open
    },
    explain_breezes(Clauses, P, 0, Loose, Pits, 0.0, Log),
    draw(Fraction),
    { max_log_weight(Max),
      Weight is exp(max(-Max, min(Max, Log - Usual))),
      Rank is floor(Fraction * Places),
      ranked_bit(Rank, Lairs, Wumpus),
      beside_mask(Stride, Pits, Breezy),
      Calm is Board xor (Board /\ Breezy)
    }.

%   A breeze that no pit so far explains has its other cells drawn again,
%   given that one of them is a pit. The cave then counts only by the
%   chance of that, which keeps the mean fair.

explain_breezes([], _, _, Pits, Pits, Log, Log) -->
    [].
explain_breezes([Clause|Clauses], P, Settled0, Pits0, Pits, Log0, Log) -->
    (   { Clause /\ Settled0 /\ Pits0 =\= 0 }
    ->  { Settled-Pits1-Log1 = Settled0-Pits0-Log0 }
    ;   { Free is Clause xor (Clause /\ Settled0),
          Log1 is Log0 + log(max(1.0e-300, 1 - (1 - P) ** popcount(Free)))
        },
        first_pit(Free, P, Settled0, Settled, Pits0, Pits1)
    ),
    explain_breezes(Clauses, P, Settled, Pits1, Pits, Log1, Log).

first_pit(Free, P, Settled0, Settled, Pits0, Pits) -->
    (   { Free =:= 0 }
    ->  { Settled-Pits = Settled0-Pits0 }
    ;   draw(Fraction),
        { Bit is 1 << lsb(Free),
          Settled1 is Settled0 \/ Bit
        },
        (   { Fraction * (1 - (1 - P) ** popcount(Free)) =< P }
        ->  { Settled = Settled1, Pits is Pits0 \/ Bit }
        ;   { Rest is Free xor Bit, Pits1 is (Pits0 \/ Bit) xor Bit },
            first_pit(Rest, P, Settled1, Settled, Pits1, Pits)
        )
    ).

%   Bit is 0 if Mask has too few: the wumpus is dead, or past the horizon.

ranked_bit(Rank, Mask, Bit) :-
    (   Rank >= popcount(Mask)
    ->  Bit = 0
    ;   Rank =:= 0
    ->  Bit is 1 << lsb(Mask)
    ;   Rest is Mask /\ (Mask - 1),
        Lower is Rank - 1,
        ranked_bit(Lower, Rest, Bit)
    ).


                 /*******************************
                 *          PLAYING IT          *
                 *******************************/

venture_yield(Stride, Visited, Arrow0, Caves, Venture, yield(First, Later, Cells, Shots)) :-
    Venture =.. [Kind, Cell],
    cell_bit(Stride, Cell, Bit),
    ( Kind == shoot -> Arrow = shot ; Arrow = Arrow0 ),
    Start is Visited \/ Bit,
    foldl(add_yield(Stride, Start, Bit, Arrow), Caves, sums(0.0, 0.0, 0.0, 0.0, 0.0), Sums),
    Sums = sums(Total, _, _, _, _),
    Sums =.. [_, _|Parts],
    maplist(mean(Total), Parts, [First, Later, Cells, Shots]).

mean(Total, Sum, Mean) :-
    ( Total =:= 0 -> Mean = 0.0 ; Mean is Sum / Total ).

add_yield(Stride, Start, Bit, Arrow, imagined(Weight, Unvisited, Board, Pits, Calm, Wumpus, Lairs),
          Sums0, Sums) :-
    (   ( Bit /\ Board =:= 0 ; Bit /\ Pits =\= 0 ; Bit =:= Wumpus, Arrow \== shot )
    ->  Sums = Sums0
    ;   ( Bit =:= Wumpus -> Live = 0 ; Live = Wumpus ),
        beside_mask(Stride, Live, Smelly),
        explore(Start, ground(Stride, Board, Calm, Lairs), Live, Smelly, Arrow, End, Shot),
        Opened is popcount(End xor Start),
        Sums0 = sums(Total0, First0, Later0, Cells0, Shots0),
        Total is Total0 + Weight,
        First is First0 + Weight / Unvisited,
        Later is Later0 + Weight * Opened / Unvisited,
        Cells is Cells0 + Weight * Opened * (1 - Opened / (2.0 * Unvisited)),
        Shots is Shots0 + Weight * Shot,
        Sums = sums(Total, First, Later, Cells, Shots)
    ).

%   All the cells that are proved safe are visited at once.

explore(Visited, Ground, Wumpus, Smelly, Arrow, End, Shots) :-
    Ground = ground(Stride, Board, Calm, Lairs),
    Still is Visited /\ Calm,
    beside_mask(Stride, Still, Cleared),
    PitFree is ((Cleared /\ Board) \/ Visited) xor Visited,
    suspects(Stride, Visited, Wumpus, Smelly, Lairs, Suspects),
    Safe is PitFree xor (PitFree /\ Suspects),
    (   Safe =\= 0
    ->  More is Visited \/ Safe,
        explore(More, Ground, Wumpus, Smelly, Arrow, End, Shots)
    ;   PitFree =\= 0,
        Arrow == arrow
    ->  Shots = 1,
        Target is 1 << lsb(PitFree),
        More is Visited \/ Target,
        (   Target =:= Wumpus
        ->  explore(More, Ground, 0, 0, shot, End, _)
        ;   explore(More, Ground, Wumpus, Smelly, shot, End, _)
        )
    ;   End-Shots = Visited-0
    ).

%   Two stenches nearly always leave one place.

suspects(Stride, Visited, Wumpus, Smelly, Lairs, Suspects) :-
    Stenches is Visited /\ Smelly,
    (   Stenches =:= 0
    ->  Suspects = 0
    ;   popcount(Stenches) > 1
    ->  Suspects = Wumpus
    ;   Fresh is Visited xor Stenches,
        beside_mask(Stride, Fresh, Cleared),
        beside_mask(Stride, Stenches, Near),
        Suspects is Lairs /\ (Near xor (Near /\ Cleared))
    ).
