:- module(wumpus_moves,
          [ attempt/2,                  % +Move, -Result
            replay/3,                   % +World, +Moves, -Turns
            must_be_moves/1,            % @Moves
            move_cell/2,                % +Move, -Cell
            size_knowledge/2,           % +Size, -Knowledge
            opening/2,                  % +World, -Knowledge
            turn_facts/2,               % +Turn, -Facts
            game_prior/2                % +Options, -Prior
          ]).
:- use_module(library(error), [domain_error/2, must_be/2]).
:- use_module(library(lists), [member/2]).
:- use_module('../cave/cave').
:- use_module('../reason/knowledge').
:- use_module('../reason/prior').
:- use_module(world).
:- set_prolog_flag(optimise, true).

/** <module> The exercise's moves, and the facts that they teach

A move is query(Cell) or shoot(Cell). Its result is the list of readings
([] for a shot), `died` for a query that failed, or `refused` for a shot
that failed.
*/

%!  attempt(+Move, -Result) is det.
%
%   Make Move in the game in progress. Only here do we play the grid.

attempt(query(Cell), Result) :-
    (   grid_query(Cell, Readings)
    ->  Result = Readings
    ;   Result = died
    ).
attempt(shoot(Cell), Result) :-
    (   grid_shoot(Cell)
    ->  Result = []
    ;   Result = refused
    ).

%!  replay(+World, +Moves, -Turns) is det.
%
%   Turns are Moves with their results in World, up to a fatal one.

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

must_be_moves(Moves) :-
    must_be(list(nonvar), Moves),
    (   member(Move, Moves),
        \+ move_cell(Move, _)
    ->  domain_error(query_or_shoot, Move)
    ;   true
    ).

%!  move_cell(+Move, -Cell) is semidet.

move_cell(query(Cell), Cell).
move_cell(shoot(Cell), Cell).

%!  size_knowledge(+Size, -Knowledge) is det.
%!  opening(+World, -Knowledge) is det.
%
%   Knowledge holds what the exercise gives: the size, and a quiet start.

size_knowledge(Size, K) :-
    rectangle(Size, Size, Board),
    new_knowledge(Board, (0,0), K),
    learn([visited((0,0), no_breeze, no_stench)], K, _).

opening(World, K) :-
    world_size(World, Size),
    size_knowledge(Size, K).

%!  turn_facts(+Turn, -Facts) is semidet.
%
%   The readings may come in any order, and a move that failed teaches
%   nothing. Fails for a reading that the exercise does not have.

turn_facts(Move-Result, Facts) :-
    (   Result = [no_breeze(_), no_stench(_), no_glitter(_)],    % most turns, so make it quick
        Move = query(Cell)
    ->  Facts = [visited(Cell, no_breeze, no_stench)]
    ;   atom(Result)
    ->  Facts = []
    ;   Move = query(Cell)
    ->  reading_facts(Result, Cell, _, _, Facts)
    ;   Move = shoot(Cell),
        Facts = [shot([Cell])]
    ).

reading_facts([], Cell, Breeze, Stench, [visited(Cell, Breeze, Stench)]).
reading_facts([Reading|Readings], Cell, Breeze, Stench, Facts0) :-
    reading_fact(Reading, Cell, Breeze, Stench, Facts0, Facts),
    reading_facts(Readings, Cell, Breeze, Stench, Facts).

reading_fact(no_breeze(_),  _, no_breeze, _, Facts, Facts).
reading_fact(breeze(_),     _, breeze,    _, Facts, Facts).
reading_fact(no_stench(_),  _, _, no_stench, Facts, Facts).
reading_fact(stench(_),     _, _, stench,    Facts, Facts).
reading_fact(no_glitter(_), _,    _, _, Facts, Facts).
reading_fact(glitter(_),    Cell, _, _, [gold(Cell)|Facts], Facts).
reading_fact(wumpus(_),     Cell, _, _, [wumpus_among([Cell]), wumpus_dead|Facts], Facts).

%!  game_prior(+Options, -Prior) is det.
%
%   Prior is the standard random world, with the option pit_probability(P).

game_prior(Options, Prior) :-
    pit_probability_option(Options, P),
    new_prior(P, 1, Prior).
