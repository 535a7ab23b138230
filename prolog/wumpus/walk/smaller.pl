:- module(wumpus_walk_smaller,
          [ smaller_cave/3              % +World, +Sizes, -Smaller
          ]).
:- use_module(library(apply), [include/3]).
:- use_module(library(lists), [member/2, select/3]).
:- use_module(library(pairs), [map_list_to_pairs/3]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module(caves).
:- use_module(plays).
:- use_module(sizes).

/** <module> Smaller caves in which to look for the same fault
*/

%!  smaller_cave(+World, +Sizes, -Smaller) is nondet.
%
%   Smaller is the cave of World cut down to one of Sizes, or with one pit
%   less; of very many pits, the far half goes. An agent may count on the
%   sizes of its course, and under `uci` on where pits lie, so no other cave
%   would be fair.

smaller_cave(World, Sizes, cave(Size, Wumpus, Gold, Pits)) :-
    world_parts(World, Rules, cave(Whole, Wumpus0, Gold0, Pits0)),
    member(Size, Sizes),
    Size \== Whole,
    Size = size(Width,Height),
    within(Whole, (Width,Height)),
    moved_within(Size, Wumpus0, Wumpus),
    moved_within(Size, Gold0, Gold),
    pit_area(Rules, Size, Area),
    include(within(Area), Pits0, Pits).
smaller_cave(walk(_, cave(Size, Wumpus, Gold, Pits0)), _, cave(Size, Wumpus, Gold, Pits)) :-
    length(Pits0, Count),
    (   Count > 30
    ->  map_list_to_pairs(distance, Pits0, Pairs),
        keysort(Pairs, Ranked),
        Half is Count // 2,
        findall(Pit, limit(Half, member(_-Pit, Ranked)), Near),
        sort(Near, Pits)
    ;   select(_, Pits0, Pits)
    ).

distance((X,Y), Steps) :-
    Steps is X + Y.

moved_within(size(Width,Height), (X0,Y0), (X,Y)) :-
    X is min(X0, Width),
    Y is min(Y0, Height),
    (X,Y) \== (1,1).
