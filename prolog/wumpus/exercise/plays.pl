:- module(wumpus_plays,
          [ strategy_play/6,            % +World, +Options, :OnTurn, ?S0, ?S, -End
            moves_play/5,               % +World, +Moves, +Stop, -Turns, -End
            turns_end/3,                % +Turns, +Stop, -End
            end_outcome/2,              % +End, -Outcome
            count_turn/3,               % +Turn, +Queries0, -Queries
            move_transcripts/3          % +World, +Moves, -Texts
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(moves).
:- use_module(search).
:- use_module(world).
:- set_prolog_flag(optimise, true).

/** <module> One game of the exercise, from its first move to its end

The end is end(seen(Gold, Robot), Stop). Gold is the cell that glittered or
`none`, Robot is `alive` or `dead`, and Stop is as in play/turns.pl.
*/

:- meta_predicate
    strategy_play(+, +, 3, ?, ?, -).

%!  strategy_play(+World, +Options, :OnTurn, ?S0, ?S, -End) is det.
%
%   Our agent plays World, with the Options of new_agent/3.

strategy_play(World, Options, OnTurn, S0, S, End) :-
    world_size(World, Size),
    in_world(World, search_grid(Size, Options, Outcome, without_choice(OnTurn), S0, S), []),
    outcome_end(Outcome, End).

without_choice(OnTurn, Turn, _, S0, S) :-
    call(OnTurn, Turn, S0, S).

outcome_end(found(Gold), end(seen(Gold, alive), answer(Gold))).
outcome_end(stuck,       end(seen(none, alive), failed)).
outcome_end(died,        end(seen(none, dead), failed)).

%!  moves_play(+World, +Moves, +Stop, -Turns, -End) is det.
%
%   Someone made Moves in World, and then came to Stop. A move that names
%   no cell of the board ends a finished play with an error, even if the
%   agent caught that and went on.

moves_play(World, Attempts, Told, Turns, End) :-
    must_have_own_grid,
    world_size(World, Size),
    (   Told \== unfinished,
        append(Moves, [Move|_], Attempts),
        \+ ( move_cell(Move, Cell),
             catch(grid:must_be_cell(Size, Cell), error(_, _), fail)
           )
    ->  (   Told = timeout(_)           % it costs time, whatever else went wrong
        ->  Stop = Told
        ;   Stop = error(no_cell(Move, Size))
        )
    ;   Moves-Stop = Attempts-Told
    ),
    replay(World, Moves, Turns),
    turns_end(Turns, Stop, End).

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

%!  count_turn(+Turn, +Queries0, -Queries) is det.

count_turn(Move-_, Queries0, Queries) :-
    (   Move = query(_)
    ->  Queries is Queries0 + 1
    ;   Queries = Queries0
    ).

%!  move_transcripts(+World, +Moves, -Texts) is det.
%
%   Texts has what grid.pl prints for each of Moves.

move_transcripts(World, Moves, Texts) :-
    in_world(World, maplist(move_transcript, Moves, Texts), [debug(true)]).

move_transcript(Move, Text) :-
    with_output_to(string(Text), attempt(Move, _)).
