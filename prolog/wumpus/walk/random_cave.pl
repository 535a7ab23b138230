:- module(wumpus_walk_random_cave,
          [ random_cave/2               % -Cave, +Options
          ]).
:- use_module('../cave/random_stream').
:- use_module(caves).
:- use_module(rules).
:- use_module(sizes).
:- set_prolog_flag(optimise, true).

/** <module> Random caves, as each rule set draws them

Changing the order of the draws changes users' caves.
*/

%!  random_cave(-Cave, +Options) is det.
%
%   Off the start, each cell has a pit with the rules' probability, and
%   the wumpus and the gold fall uniformly. Options are those of the
%   rules, seed(Integer), and size(Width,Height). The size is by default
%   4 by 4, but under `uci` it is drawn, and pits keep to pit_area/3.

random_cave(Cave, Options) :-
    options_rules(Options, Rules),
    options_stream(Options, Stream),
    draw_cave(Rules, Options, Cave, Stream, _).

draw_cave(Rules, Options, cave(Size, Wumpus, Gold, Pits)) -->
    draw_size(Rules, Options, Size),
    draw_cell(Size, Wumpus),
    draw_cell(Size, Gold),
    { rule(pit_probability, Rules, P),
      pit_area(Rules, Size, Area)
    },
    draw_pits(1, Area, P, Pits).

draw_size(Rules, Options, Size) -->
    (   { Size = size(_,_), memberchk(Size, Options) }
    ->  { must_be_size(Size) }
    ;   { rule(name, Rules, uci) }
    ->  draw(Fraction),
        { findall(Chance-Each, uci_size(Each, Chance), Sizes),
          pick(Sizes, Fraction, Size)
        }
    ;   { Size = size(4,4) }
    ).

draw_cell(Size, Cell) -->
    draw(Fraction),
    { Size = size(Width,Height),
      Number is 1 + floor(Fraction * (Width * Height - 1)),
      numbered_cell(Size, Number, Cell)
    }.

draw_pits(Number, Area, P, Pits) -->
    (   { Area = size(Width,Height), Number >= Width * Height }
    ->  { Pits = [] }
    ;   draw(Fraction),
        { (   Fraction < P
          ->  numbered_cell(Area, Number, Pit),
              Pits = [Pit|More]
          ;   Pits = More
          ),
          Next is Number + 1
        },
        draw_pits(Next, Area, P, More)
    ).

numbered_cell(size(_,Height), Number, (X,Y)) :-
    X is Number // Height + 1,
    Y is Number mod Height + 1.
