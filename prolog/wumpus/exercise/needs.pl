:- module(wumpus_needs,
          [ world_needs/2,              % +World, -Need
            stuck_verdict/2,            % +World, -Verdict
            random_world/3              % +Size, -World, +Options
          ]).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(error), [domain_error/2, must_be/2]).
:- use_module(library(lists), [flatten/2]).
:- use_module(library(option), [option/2]).
:- use_module('../cave/random_stream').
:- use_module('../reason/prior').
:- use_module(plays).
:- use_module(random_world).
:- use_module(search).
:- use_module(world).

/** <module> What it takes to win a world, and drawing worlds by it
*/

%!  world_needs(+World, -Need) is det.
%
%   Need is the least that finds the gold of World:
%
%     - `neighbours`: the exercise's method, without a shot;
%     - `arrow`: the exercise's method, with its shot;
%     - `reasoning`: the strategy `complete`;
%     - `luck`: a gamble;
%     - `impossible`: nothing, as the gold is in a pit or absent.

world_needs(World, Need) :-
    strategy_outcome(exercise, World, Outcome, Shots),
    (   Outcome = found(_)
    ->  (   Shots =:= 0
        ->  Need = neighbours
        ;   Need = arrow
        )
    ;   Shots =:= 0,                    % then nothing was in doubt for reasoning to settle
        \+ hopeless(World, _)
    ->  Need = luck
    ;   stuck_verdict(World, Verdict),
        verdict_need(Verdict, Need)
    ).

strategy_outcome(Name, World, Outcome, Shots) :-
    strategy_play(World, [strategy(Name)], count_shot, 0, Shots, End),
    end_outcome(End, Outcome).

count_shot(Move-_, Shots0, Shots) :-
    (   Move = shoot(_)
    ->  Shots is Shots0 + 1
    ;   Shots = Shots0
    ).

verdict_need(better_reasoning, reasoning).
verdict_need(only_a_gamble, luck).
verdict_need(gold_in_pit(_), impossible).
verdict_need(no_gold, impossible).

%!  stuck_verdict(+World, -Verdict) is det.
%
%   Verdict tells an agent that is stuck in World what else would have
%   come of it: `better_reasoning`, `only_a_gamble`, gold_in_pit(Cell) or
%   `no_gold`.

stuck_verdict(World, Verdict) :-
    must_be_world(World),
    (   hopeless(World, Cause)
    ->  Verdict = Cause
    ;   strategy_outcome(complete, World, found(_), _)
    ->  Verdict = better_reasoning
    ;   Verdict = only_a_gamble
    ).

hopeless(world(_, _, none, _), no_gold).
hopeless(world(_, _, Gold, Pits), gold_in_pit(Gold)) :-
    memberchk(Gold, Pits).

%!  random_world(+Size, -World, +Options) is det.
%
%   World is a standard random world. Options:
%
%     - seed(+Integer)
%       The same seed gives the same world in every version. Default: a
%       random one.
%     - pit_probability(+P)
%       Default 0.2.
%     - needs(+Needs)
%       Draw on until world_needs/2 gives Needs, or a member of that list.
%
%   @error invalid_option(unmet(Needs, Size, Draws)) on giving up.

random_world(Size, World, Options) :-
    must_be_size(Size),
    pit_probability_option(Options, P),
    options_stream(Options, Stream),
    (   option(needs(Needs), Options)
    ->  ( Needs = [_|_] -> must_be(list, Needs), Wanted = Needs ; Wanted = [Needs] ),
        maplist(must_be_need, Wanted),
        max_draws(Size, Draws),
        (   with_game_aside(draw_needing(Draws, Wanted, Size, P, Drawn, Stream))
        ->  true
        ;   throw(error(invalid_option(unmet(Needs, Size, Draws)), _))
        )
    ;   draw_world(Size, P, Drawn, Stream, _)
    ),
    World = Drawn.

must_be_need(Need) :-
    must_be(atom, Need),
    Needs = [neighbours, arrow, reasoning, luck, impossible],
    (   memberchk(Need, Needs)
    ->  true
    ;   domain_error(oneof(Needs), Need)
    ).

%   A count, not a time, so that giving up does not depend on the machine.

max_draws(Size, Draws) :-
    Draws is max(3, min(10_000, 2_000_000 // (Size * Size))).

draw_needing(Draws, Wanted, Size, P, World, Stream0) :-
    succ(Left, Draws),
    draw_world(Size, P, Drawn, Stream0, Stream),
    (   world_needs(Drawn, Need),
        memberchk(Need, Wanted)
    ->  World = Drawn
    ;   draw_needing(Left, Wanted, Size, P, World, Stream)
    ).

:- multifile prolog:error_message//1.

prolog:error_message(invalid_option(unmet(Needs, Size, Draws))) -->
    { flatten(Needs, Wanted),
      atomic_list_concat(Wanted, '" or "', Names)
    },
    [ 'none of ~D random ~dx~d worlds needs "~w"; try another size or pit probability'-
      [Draws, Size, Size, Names]
    ].
