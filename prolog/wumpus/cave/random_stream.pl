:- module(wumpus_random_stream,
          [ seeded_stream/2,            % +Seed, -Stream
            options_stream/2,           % +Options, -Stream
            draw/3,                     % -Fraction, +Stream0, -Stream
            pick/3                      % +Weighted, +Fraction, -Item
          ]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(option), [option/2]).
:- use_module(library(random), [random_between/3]).
:- set_prolog_flag(optimise, true).

/** <module> Random numbers that are the same in every version

A seed must give the same world for ever, which library(random) does not
promise. This is L'Ecuyer's combination of two multiplicative generators
(1988), seeded through SplitMix64. Changing it changes users' worlds.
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

%!  options_stream(+Options, -Stream) is det.
%
%   Stream is that of the option seed(Seed), or else of a random seed.

options_stream(Options, Stream) :-
    (   option(seed(Seed), Options)
    ->  must_be(integer, Seed)
    ;   random_between(0, 999_999_999, Seed)
    ),
    seeded_stream(Seed, Stream).

%!  draw(-Fraction, +Stream0, -Stream) is det.
%
%   Fraction is uniform in [0,1).

draw(Fraction, stream(A0, B0), stream(A, B)) :-
    A is A0 * 40014 mod 2147483563,
    B is B0 * 40692 mod 2147483399,
    Fraction is ((A - B) mod 2147483562) / 2147483562.0.

%!  pick(+Weighted, +Fraction, -Item) is det.
%
%   Weighted has Chance-Item pairs that share out [0,1), and Fraction
%   falls in the share of Item.

pick([Chance-First|Others], Fraction, Item) :-
    (   ( Fraction < Chance ; Others == [] )
    ->  Item = First
    ;   Rest is Fraction - Chance,
        pick(Others, Rest, Item)
    ).
