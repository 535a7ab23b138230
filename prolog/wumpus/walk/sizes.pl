:- module(wumpus_walk_sizes,
          [ uci_size/2,                 % ?Size, -Chance
            pit_area/3,                 % +Rules, +Size, -Area
            believed_sizes/4            % +Prior, +Least, +Most, -Sizes
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(rules).
:- set_prolog_flag(optimise, true).

/** <module> How large a cave is, or is believed to be

These beliefs weigh choices. No proof of safety rests on them.
*/

%!  uci_size(?Size, -Chance) is nondet.
%
%   A UCI cave has Size with that Chance.

uci_size(size(Width,Height), Chance) :-
    between(4, 7, Width),
    between(4, 7, Height),
    (   Width + Height =:= 8
    ->  Chance = 0.25
    ;   Chance = 0.05
    ).

%!  pit_area(+Rules, +Size, -Area) is det.
%
%   A random cave of Size has pits only in Area. Under `uci` that is the
%   square on its shorter side.

pit_area(Rules, Size, Area) :-
    ( rule(name, Rules, uci) -> uci_pit_area(Size, Area) ; Area = Size ).

uci_pit_area(size(Width,Height), size(Side,Side)) :-
    Side is min(Width, Height).

%!  believed_sizes(+Prior, +Least, +Most, -Sizes) is multi.
%
%   Sizes has belief(Size, PitArea, Weight) for the sizes from Least to
%   Most that Prior expects. The next solution is the belief to fall back
%   on in a cave that contradicts this one.

believed_sizes(uci, size(LeastX,LeastY), size(MostX,MostY), Sizes) :-
    findall(belief(Size, Area, Chance),
            ( Right is min(7, MostX), between(LeastX, Right, Width),
              Top is min(7, MostY), between(LeastY, Top, Height),
              Size = size(Width,Height),
              uci_size(Size, Chance),
              uci_pit_area(Size, Area)
            ),
            Sizes).
believed_sizes(_, size(LeastX,LeastY), size(MostX,MostY), Sizes) :-
    findall(belief(size(Width,Height), size(Width,Height), Weight),
            ( open_side(LeastX, MostX, Width, Across),
              open_side(LeastY, MostY, Height, Up),
              (   Width =:= Height
              ->  Weight is 3 * Across * Up
              ;   Weight is Across * Up
              )
            ),
            Sizes).

%   Until a wall is met, it is taken to be near: most caves are small and
%   square. One that has proved large may well be twice as large again.

open_side(Least, Most, Side, Weight) :-
    (   Least =:= Most
    ->  Side-Weight = Least-1.0
    ;   (   member(Further-Weight, [0-0.5, 1-0.25, 3-0.25])
        ;   Least > 20,
            Further = Least,
            Weight is (Least - 20) / 4.0
        ),
        Side is min(Most, max(4, Least) + Further)
    ).
