:- module(wumpus_turns,
          [ learn_turns/3,              % +Game, +Turns, !Knowledge
            foldl_turns/6,              % +Game, :Goal, +Turns, !Knowledge, ?S0, ?S
            death_facts/4,              % +Game, +World, +Turns, -Facts
            end_stop/2,                 % +End, -Stop
            is_costly/1                 % +Stop
          ]).
:- use_module(library(apply), [foldl/4, maplist/2]).
:- use_module(library(error), [domain_error/2]).
:- use_module(library(lists), [last/2]).
:- use_module('../reason/knowledge').

/** <module> The turns of any game, and how it ended

A *game* is a module, and exercise/game.pl lists what it must define.
Worlds, moves and results are its own terms, which are only passed on.

A *turn* is Move-Result. A play ends in end(State, Stop), where State is
the game's own and Stop tells how the player stopped: answer(Term),
`failed`, `unfinished`, timeout(Seconds) or error(Cause). The game may make
that repeating(Move, Stop), if its last turn begins a loop.
*/

:- meta_predicate
    foldl_turns(+, 4, +, +, ?, ?).

%!  learn_turns(+Game, +Turns, !Knowledge) is det.
%!  foldl_turns(+Game, :Goal, +Turns, !Knowledge, ?S0, ?S) is det.
%
%   Learn from each of Turns. Just before that, fold over it with
%   call(Goal, Turn, Knowledge, S0, S).

learn_turns(Game, Turns, K) :-
    maplist(learn_turn(Game, K), Turns).

foldl_turns(Game, Goal, Turns, K, S0, S) :-
    foldl(visit_turn(Game, Goal, K), Turns, S0, S).

visit_turn(Game, Goal, K, Turn, S0, S) :-
    call(Goal, Turn, K, S0, S),
    learn_turn(Game, K, Turn).

learn_turn(Game, K, Turn) :-
    (   Game:turn_facts(Turn, Facts),
        learn(Facts, K, _)
    ->  true
    ;   domain_error(consistent_turn, Turn)
    ).

%!  death_facts(+Game, +World, +Turns, -Facts) is det.
%
%   If Turns end in a death, an onlooker sees whether the wumpus is there.

death_facts(Game, World, Turns, Facts) :-
    (   last(Turns, Turn),
        Game:fatal_turn(World, Turn, Cell, Wumpus)
    ->  ( Cell == Wumpus -> Facts = [wumpus_among([Cell])] ; Facts = [wumpus_not_on([Cell])] )
    ;   Facts = []
    ).

%!  end_stop(+End, -Stop) is det.

end_stop(end(_, Told), Stop) :-
    (   Told = repeating(_, Inner)
    ->  Stop = Inner
    ;   Stop = Told
    ).

%!  is_costly(+Stop) is semidet.
%
%   The player ran into a limit, which takes time.

is_costly(Stop) :-
    memberchk(Stop, [timeout(_), error(memory), error(crash), error(output)]).
