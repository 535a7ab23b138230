:- module(wumpus_replay,
          [ replay/3,                   % +World, +Moves, -Turns
            replay_moves/2,             % +Moves, -Turns
            must_be_moves/1,            % @Moves
            foldl_turns/6,              % :Goal, +Turns, +K0, -K, ?S0, ?S
            learn_turn/3,               % +Turn, +K0, -K
            knowledge_after/3           % +Size, +Turns, -Knowledge
          ]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(error), [domain_error/2, must_be/2]).
:- use_module(library(lists), [member/2]).
:- use_module(knowledge).
:- use_module(own_grid).
:- use_module(search, [attempt/2]).

/** <module> Anyone's moves, played again and learnt from

A turn is Move-Result, with Move and Result as in attempt/2.
*/

:- meta_predicate
    foldl_turns(4, +, +, -, ?, ?).

%!  replay(+World, +Moves, -Turns) is det.
%!  replay_moves(+Moves, -Turns) is det.
%
%   Turns are Moves with their results, up to a fatal one, in a game of
%   World or in the game in progress.

replay(World, Moves, Turns) :-
    in_world(World, replay_moves(Moves, Turns), []).

replay_moves([], []).
replay_moves([Move|Moves], [Move-Result|Turns]) :-
    attempt(Move, Result),
    (   Result == died
    ->  Turns = []
    ;   replay_moves(Moves, Turns)
    ).

%!  must_be_moves(@Moves) is det.
%
%   Raise an error unless Moves is a list of query(Cell) and shoot(Cell).

must_be_moves(Moves) :-
    must_be(list(nonvar), Moves),
    (   member(Move, Moves),
        Move \= query(_),
        Move \= shoot(_)
    ->  domain_error(query_or_shoot, Move)
    ;   true
    ).

%!  foldl_turns(:Goal, +Turns, +K0, -K, ?S0, ?S) is det.
%
%   Fold call(Goal, Turn, Before, S0, S) over Turns, where Before is the
%   knowledge before the turn. Goal must not keep Before: it goes on
%   learning.

foldl_turns(Goal, Turns, K0, K, S0, S) :-
    foldl(visit_turn(Goal), Turns, K0-S0, K-S).

visit_turn(Goal, Turn, K0-S0, K-S) :-
    call(Goal, Turn, K0, S0, S),
    learn_turn(Turn, K0, K).

%!  learn_turn(+Turn, +K0, -K) is det.
%
%   A move that failed teaches nothing.

learn_turn(Move-Result, K0, K) :-
    arg(1, Move, Cell),
    cell_index(K0, Cell, Index),
    (   atom(Result)
    ->  K = K0
    ;   Move = shoot(_)
    ->  learn_shot(Index, K0, K)
    ;   learn_readings(Index, Result, K0, K, _)
    ->  true
    ;   domain_error(grid_readings, Result)
    ).

%!  knowledge_after(+Size, +Turns, -Knowledge) is det.

knowledge_after(Size, Turns, K) :-
    initial_knowledge(Size, K0),
    foldl(learn_turn, Turns, K0, K).
