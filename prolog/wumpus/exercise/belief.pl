:- module(wumpus_belief,
          [ knowledge_belief/5,         % +Knowledge, +Prior, +Indices, -Spots, -Belief
            belief_key/2,               % +Belief, -Key
            spot_status/4,              % +Belief, +Spot, -Pit, -Wumpus
            arrow_ready/1,              % +Belief
            belief_shot/3,              % +Spot, +Belief0, -Belief
            query_outcomes/3            % +Spot, +Belief, -Outcomes
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [member/2, nth1/3]).
:- use_module('../reason/knowledge').
:- use_module('../reason/prior').
:- use_module('../reason/proofs').
:- set_prolog_flag(optimise, true).

/** <module> Every world that is still possible, when they are few

A handful of cells each get a bit: spot(Index, Bit, Around), where Around
is the mask of its neighbours. Bit 0 stands for all other unvisited
cells, which must be certain pits.

    belief(Open, Breezes, pits(Weight, Possible, Layouts), Places, Arrow)

Open masks the spots not yet queried and Breezes those that had a breeze.
Layouts has Mask-Weight for each way the pits can lie; Weight is their
sum and Possible their union. Places masks where the wumpus can be, and
is 0 once it was found dead. Arrow is `ready`, `spent` or shot(Bit).
Pits and wumpus are independent, so they are kept apart.
*/

%!  knowledge_belief(+Knowledge, +Prior, +Indices, -Spots, -Belief) is det.
%
%   Indices must hold each unvisited cell that is not a certain pit, and
%   each wumpus_place/2.

knowledge_belief(K, Prior, Indices, Spots, belief(Open, 0, Pits, Places, Arrow)) :-
    findall(Index-Bit, (nth1(Position, Indices, Index), Bit is 1 << Position), Bits),
    maplist(spot(K, Bits), Bits, Spots),
    mask(Bits, Index, member(Index, Indices), Open),
    possible_pits(K, Prior, Bits, Pits),
    (   wumpus_dead(K)
    ->  Places = 0
    ;   mask(Bits, Index, wumpus_place(K, Index), Places)
    ),
    (   known_arrow(K, ready)
    ->  Arrow = ready
    ;   was_shot_at(K, Target),
        memberchk(Target-Aimed, Bits)
    ->  Arrow = shot(Aimed)
    ;   Arrow = spent
    ).

spot(K, Bits, Index-Bit, spot(Index, Bit, Around)) :-
    mask(Bits, Beside, (neighbour(K, Index, Beside), \+ visited(K, Beside)), Around).

:- meta_predicate mask(+, ?, 0, -).

mask(Bits, Index, Goal, Mask) :-
    aggregate_all(set(Bit), (Goal, index_bit(Bits, Index, Bit)), Found),
    foldl(plus, Found, 0, Mask).

index_bit(Bits, Index, Bit) :-
    (   memberchk(Index-Own, Bits)
    ->  Bit = Own
    ;   Bit = 1
    ).

possible_pits(K, Prior, Bits, Pits) :-
    prior_pit_chance(Prior, P),
    findall(Bit, (member(Index-Bit, Bits), may_be_pit(K, Index)), Free),
    findall(Needed,
            ( member(Index-_, Bits),
              neighbour(K, Index, Breeze),
              breeze_clause(K, Breeze, Clause),
              mask(Bits, Member, member(Member, Clause), Needed)
            ),
            Found),
    sort(Found, Clauses),
    findall(Layout-Weight,
            ( foldl(maybe_pit(P), Free, 1-1.0, Layout-Weight),
              \+ ( member(Needed, Clauses), Layout /\ Needed =:= 0 ),
              \+ ( Layout =:= 1, pit_is_owed(K, Prior) )
            ),
            Layouts),
    summed(Layouts, Pits).

maybe_pit(P, Bit, Layout0-Weight0, Layout-Weight) :-
    (   Layout = Layout0,
        Weight is Weight0 * (1 - P)
    ;   Layout is Layout0 \/ Bit,
        Weight is Weight0 * P
    ).

summed(Layouts, pits(Weight, Possible, Layouts)) :-
    sum_layouts(Layouts, 0.0, Weight, 0, Possible).

sum_layouts([], Weight, Weight, Possible, Possible).
sum_layouts([Layout-Share|Layouts], Weight0, Weight, Possible0, Possible) :-
    Weight1 is Weight0 + Share,
    Possible1 is Possible0 \/ Layout,
    sum_layouts(Layouts, Weight1, Weight, Possible1, Possible).

%!  belief_key(+Belief, -Key) is det.
%
%   Beliefs that come from the same one are equal if their keys are.

belief_key(belief(Open, Breezes, _, Places, Arrow), key(Open, Breezes, Places, Arrow)).

%!  spot_status(+Belief, +Spot, -Pit, -Wumpus) is semidet.
%
%   Spot is not yet queried. Pit and Wumpus (a live one) are each
%   `possible` or `no`.

spot_status(belief(Open, _, pits(_, Possible, _), Places, Arrow), spot(_, Bit, _),
            Pit, Wumpus) :-
    Open /\ Bit =\= 0,
    (   Possible /\ Bit =:= 0
    ->  Pit = no
    ;   Pit = possible
    ),
    (   ( Places /\ Bit =:= 0 ; Arrow == shot(Bit) )
    ->  Wumpus = no
    ;   Wumpus = possible
    ).

%!  arrow_ready(+Belief) is semidet.

arrow_ready(belief(_, _, _, _, ready)).

%!  belief_shot(+Spot, +Belief0, -Belief) is det.

belief_shot(spot(_, Bit, _), belief(Open, Breezes, Pits, Places, _),
            belief(Open, Breezes, Pits, Places, shot(Bit))).

%!  query_outcomes(+Spot, +Belief, -Outcomes) is det.
%
%   Outcomes has outcome(Chance, Signs, Next) for each way to survive a
%   query of Spot. Signs lists the names of its readings, glitter aside.

query_outcomes(spot(_, Bit, Around), belief(Open0, Breezes0, Pits0, Places0, Arrow0), Outcomes) :-
    Open is Open0 xor (Open0 /\ Bit),   % \/1 is wrong past 64 bits without GMP
    Pits0 = pits(Total, _, Layouts),
    split_layouts(Layouts, Bit, Around, Calm, Breezy),
    Breezes1 is Breezes0 \/ Bit,
    findall(Smell, smell(Bit, Around, Places0, Arrow0, Smell), Smells),
    pair_outcomes(Calm, no_breeze, Open, Breezes0, Total, Smells, Outcomes, More),
    pair_outcomes(Breezy, breeze, Open, Breezes1, Total, Smells, More, []).

split_layouts([], _, _, [], []).
split_layouts([Pair|Layouts], Bit, Around, Calm0, Breezy0) :-
    Pair = Layout-_,
    (   Layout /\ Bit =\= 0
    ->  split_layouts(Layouts, Bit, Around, Calm0, Breezy0)
    ;   Layout /\ Around =:= 0
    ->  Calm0 = [Pair|Calm],
        split_layouts(Layouts, Bit, Around, Calm, Breezy0)
    ;   Breezy0 = [Pair|Breezy],
        split_layouts(Layouts, Bit, Around, Calm0, Breezy)
    ).

%   Stench beside a wumpus that is known to be dead is not told apart.

smell(_, _, 0, _, smell(1.0, [no_stench], 0, spent)).
smell(Bit, Around, Places0, Arrow0, smell(Chance, Signs, Places, Arrow)) :-
    (   Arrow0 == shot(Bit)
    ->  Arrow = spent
    ;   Arrow = Arrow0
    ),
    (   Signs = [stench],
        Places is Places0 /\ Around,
        Ways is popcount(Places)
    ;   Signs = [no_stench],
        Places is Places0 xor (Places0 /\ (Around \/ Bit)),
        Ways is popcount(Places)
    ;   Signs = [no_stench, wumpus],
        Arrow0 == shot(Bit),
        Places = 0,
        Ways is popcount(Places0 /\ Bit)
    ),
    Ways > 0,
    Chance is Ways / float(popcount(Places0)).

pair_outcomes([], _, _, _, _, _, Outcomes, Outcomes).
pair_outcomes([Layout|Layouts], Breeze, Open, Breezes, Total, Smells, Outcomes0, Outcomes) :-
    summed([Layout|Layouts], Pits),
    foldl(outcome(Breeze, Open, Breezes, Pits, Total), Smells, Outcomes0, Outcomes).

outcome(Breeze, Open, Breezes, Pits, Total, smell(Share, Signs, Places, Arrow),
        [outcome(Chance, [Breeze|Signs], belief(Open, Breezes, Pits, Places, Arrow))|Outcomes],
        Outcomes) :-
    Pits = pits(Weight, _, _),
    Chance is Share * Weight / Total.
