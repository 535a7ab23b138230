:- module(wumpus_run,
          [ search_run/3,               % +Size, -Run, +Options
            run_world/3,                % +World, -Run, +Options
            run_moves/4,                % +World, +Moves, -Run, +Options
            world_outcome/4,            % +World, +Options, -Outcome, -Effort
            turns_outcome/2,            % +Turns, -Outcome
            run_turns/3,                % +Run, +Options, -Turns
            run_knowledge/3,            % +Run, +Options, -Knowledge
            hint/4                      % +Run, -Move, -Reason, +Options
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(error), [must_be/2, type_error/2]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(option), [option/3]).
:- use_module(knowledge).
:- use_module(odds, [pit_probability_option/2]).
:- use_module(own_grid).
:- use_module(reasons).
:- use_module(replay).
:- use_module(search).
:- use_module(strategy).

/** <module> A run: the moves of one game, with their reasons

    run(Size, Outcome, Steps)

Outcome is found(Cell), `stuck` or `died`. A step is step(Move, Result,
Reason), with Move and Result as in attempt/2 and Reason as in
move_reason/4.
*/

%!  search_run(+Size, -Run, +Options) is det.
%
%   Run is the search of the game in progress, however it ends. Options
%   are strategy(Name) and pit_probability(P).

search_run(Size, run(Size, Outcome, Steps), Options) :-
    search_grid(Size, Options, Ending, record_step, Recorded, []),
    Outcome-Steps = Ending-Recorded.

record_step(Move-Result, choice(Ground, K), [step(Move, Result, Reason)|Steps], Steps) :-
    move_reason(Ground, K, Move, Reason).

%!  run_world(+World, -Run, +Options) is det.
%
%   As search_run/3, but silently and in a game of World of its own.

run_world(World, Run, Options) :-
    world_size(World, Size),
    in_world(World, search_run(Size, Run, Options), []).

%   Anything else than a world is left for the grid to refuse.

world_size(World, Size) :-
    ignore(World = world(Size, _, _, _)).

%!  run_moves(+World, +Moves, -Run, +Options) is det.
%
%   Run is what becomes of Moves, a list of query(Cell) and shoot(Cell),
%   in World. Its reasons say which moves were safe and which were
%   guesses. The one option is pit_probability(P).

run_moves(World, Moves, run(Size, Outcome, Steps), Options) :-
    pit_probability_option(Options, P),
    must_be_moves(Moves),
    replay(World, Moves, Turns),
    arg(1, World, Size),
    initial_knowledge(Size, K),
    foldl_turns(record_own_step(P), Turns, K, _, Steps, []),
    turns_outcome(Turns, Outcome).

record_own_step(P, Turn, K) -->
    record_step(Turn, choice(own(P), K)).

%!  turns_outcome(+Turns, -Outcome) is det.

turns_outcome(Turns, Outcome) :-
    (   memberchk(_-died, Turns)
    ->  Outcome = died
    ;   member(_-Result, Turns),
        is_list(Result),
        memberchk(glitter(Cell), Result)
    ->  Outcome = found(Cell)
    ;   Outcome = stuck
    ).

%!  world_outcome(+World, +Options, -Outcome, -Effort) is det.
%
%   As run_world/3 without keeping the steps. Effort is
%   effort(Queries, Shots).

world_outcome(World, Options, Outcome, Effort) :-
    world_size(World, Size),
    in_world(World, search_grid(Size, Options, Outcome, count_move, effort(0, 0), Effort), []).

count_move(Move-_, _, effort(Queries0, Shots0), effort(Queries, Shots)) :-
    (   Move = query(_)
    ->  succ(Queries0, Queries),
        Shots = Shots0
    ;   succ(Shots0, Shots),
        Queries = Queries0
    ).

%!  run_turns(+Run, +Options, -Turns) is det.
%!  run_knowledge(+Run, +Options, -Knowledge) is det.
%
%   The turns of Run, and what they teach: all of them or, with the
%   option after(Count), the first Count.

run_turns(Run, Options, Turns) :-
    (   nonvar(Run),
        Run = run(_, _, Steps)
    ->  must_be(list, Steps)
    ;   type_error(run, Run)
    ),
    length(Steps, Length),
    option(after(Count), Options, Length),
    must_be(between(0, Length), Count),
    length(Taken, Count),
    append(Taken, _, Steps),
    maplist(step_turn, Taken, Turns).

step_turn(step(Move, Result, _), Move-Result).

run_knowledge(Run, Options, K) :-
    run_turns(Run, Options, Turns),
    arg(1, Run, Size),
    knowledge_after(Size, Turns, K).

%!  hint(+Run, -Move, -Reason, +Options) is semidet.
%
%   Move is what a strategy would do next, for Reason. Fails if it would
%   stop, or the game is over. Options are after(Count), pit_probability(P) and
%   strategy(Name), by default `bold`.

hint(Run, Move, Reason, Options) :-
    run_turns(Run, Options, Turns),
    turns_outcome(Turns, stuck),
    arg(1, Run, Size),
    knowledge_after(Size, Turns, K),
    append(Options, [strategy(bold)], WithDefault),
    offered_move(K, WithDefault, Offered, Ground),
    move_reason(Ground, K, Offered, Reason),
    Move = Offered.
