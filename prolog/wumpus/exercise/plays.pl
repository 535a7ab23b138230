:- module(wumpus_plays,
          [ moves_play/5,               % +World, +Moves, +Stop, -Turns, -End
            turns_end/3,                % +Turns, +Stop, -End
            end_outcome/2,              % +End, -Outcome
            fatal_turn/4,               % +World, +Turn, -Cell, -Wumpus
            count_turn/3                % +Turn, +Queries0, -Queries
          ]).
:- use_module(library(apply), [include/3]).
:- use_module(library(lists), [append/2, append/3, last/2, list_to_set/2, member/2]).
:- use_module('../play/turns').
:- use_module(moves).
:- use_module(world).
:- set_prolog_flag(optimise, true).

/** <module> One game of the exercise, from its first move to its end

The end is end(seen(Gold, Robot), Stop). Gold is the cell that glittered or
`none`, Robot is `alive` or `dead`, and Stop is as in play/turns.pl.
*/

%!  moves_play(+World, +Moves, +Stop, -Turns, -End) is det.
%
%   Someone made Moves in World, and then came to Stop. A move that names
%   no cell of the board ends a finished play with an error, even if the
%   agent caught that and went on. A loop is cut short at its first repeat.

moves_play(World, Attempts, Told, Turns, End) :-
    must_have_own_grid,
    world_size(World, Size),
    (   Told \== unfinished,
        append(Moves, [Move|_], Attempts),
        \+ ( move_cell(Move, Cell),
             catch(must_be_cell(Size, Cell), error(_, _), fail)
           )
    ->  (   Told = timeout(_)           % it costs time, whatever else went wrong
        ->  Stop = Told
        ;   Stop = error(no_cell(Move, Size))
        )
    ;   Moves-Stop = Attempts-Told
    ),
    replay(World, Moves, All),
    (   is_costly(Stop),
        \+ memberchk(_-died, All),
        loop_start(All, Turns, Repeated)
    ->  turns_end(Turns, repeating(Repeated, Stop), End)
    ;   Turns = All,
        turns_end(Turns, Stop, End)
    ).

%   A turn that comes again is the same, so those after the last new one
%   are a loop. Turns end with the first of these that keeps coming.
%   Repeated is its move, or gold(Cell) if that is a query of the gold.

loop_start(All, Turns, Repeated) :-
    list_to_set(All, Distinct),
    last(Distinct, Newest),
    once(append(Before, [Newest|Loop], All)),
    append(Lap, [Turn|Later], Loop),
    include(==(Turn), Later, [_, _|_]),
    !,
    Turn = Move-Result,
    (   is_list(Result),
        memberchk(glitter(Cell), Result)
    ->  Repeated = gold(Cell)
    ;   Repeated = Move
    ),
    append([Before, [Newest|Lap], [Turn]], Turns).

%!  turns_end(+Turns, +Stop, -End) is det.

turns_end(Turns, Stop, end(seen(Gold, Robot), Stop)) :-
    (   member(_-Result, Turns),
        is_list(Result),
        memberchk(glitter(Cell), Result)
    ->  Gold = Cell
    ;   Gold = none
    ),
    (   memberchk(_-died, Turns)
    ->  Robot = dead
    ;   Robot = alive
    ).

%!  end_outcome(+End, -Outcome) is det.
%
%   Outcome is found(Cell), `stuck` or `died`. Gold that an agent saw
%   counts only if it was also the answer.

end_outcome(end(seen(Gold, Robot), Stop), Outcome) :-
    (   Robot == dead
    ->  Outcome = died
    ;   Gold \== none,
        ( Stop == answer(Gold) ; Stop == unfinished )
    ->  Outcome = found(Gold)
    ;   Outcome = stuck
    ).

%!  fatal_turn(+World, +Turn, -Cell, -Wumpus) is semidet.

fatal_turn(world(_, Wumpus, _, _), query(Cell)-died, Cell, Wumpus).

%!  count_turn(+Turn, +Queries0, -Queries) is det.

count_turn(Move-_, Queries0, Queries) :-
    (   Move = query(_)
    ->  Queries is Queries0 + 1
    ;   Queries = Queries0
    ).
