:- module(wumpus_player,
          [ with_player/5,              % +Game, +Player, +Options, -Seat, :Goal
            seat_game/2,                % +Seat, -Game
            seat_options/2,             % +Seat, -Options
            is_program/1,               % +Seat
            seat_loading/2,             % +Seat, -Loading
            must_have_loaded/1,         % +Seat
            refuse_player/2,            % +Seat, +Evidence
            seat_with_limit/3,          % +Seconds, +Seat0, -Seat
            seat_play/6,                % +Seat, +World, :OnTurn, ?S0, ?S, -End
            seat_turns/5,               % +Seat, +World, +Manner, -Turns, -End
            seat_aftermath/4            % +Seat, -Seconds, -Notes, -Output
          ]).
:- use_module(library(apply), [foldl/4]).
:- use_module('../runner/session').

/** <module> Letting any player play any game

A *player* is one of

  - strategy(Name), one of the game's own;
  - moves(Moves), made in advance;
  - program(Command, File, Needs), as session.pl says;
  - prolog_file(File), for which the game has such a program.

A *seat* is a player that is ready for one world after another:
seat(Game, Source, Options), where Source may be session(Session, Limit).
*/

:- meta_predicate
    with_player(+, +, +, -, 0),
    seat_play(+, +, 3, ?, ?, -).

%!  with_player(+Game, +Player, +Options, -Seat, :Goal) is semidet.
%
%   Run Goal once, with Player on Seat. Options go to the game's strategy
%   or to with_session/4.

with_player(Game, Player, Options, seat(Game, Source, Options), Goal) :-
    (   player_program(Player, Game, Options, Program)
    ->  time_limit_option(Options, Limit),
        Source = session(Session, Limit),
        with_session(Program, Options, Session, Goal)
    ;   Source = Player,
        once(Goal)
    ).

player_program(Program, _, _, Program) :-
    Program = program(_, _, _).
player_program(prolog_file(File), Game, Options, Program) :-
    Game:prolog_host(Host),
    prolog_program(Host, File, Options, Program).

%!  seat_game(+Seat, -Game) is det.
%!  seat_options(+Seat, -Options) is det.
%!  is_program(+Seat) is semidet.

seat_game(seat(Game, _, _), Game).

seat_options(seat(_, _, Options), Options).

is_program(seat(_, session(_, _), _)).

%!  seat_loading(+Seat, -Loading) is det.
%
%   Loading is loaded(Notes), or broken(Kind, Evidence) with the fault.

seat_loading(seat(_, Source, _), Loading) :-
    (   Source = session(Session, _)
    ->  session_loading(Session, Loading)
    ;   Loading = loaded([])
    ).

%!  must_have_loaded(+Seat) is det.
%!  refuse_player(+Seat, +Evidence) is det.
%
%   @error bad_agent(Text), where Text words the fault.

must_have_loaded(Seat) :-
    (   seat_loading(Seat, broken(_, Evidence))
    ->  refuse_player(Seat, Evidence)
    ;   seat_loading(Seat, loaded(Notes)),
        memberchk(error(Cause), Notes)
    ->  refuse_player(Seat, load(Cause))
    ;   true
    ).

refuse_player(seat(Game, _, _), Evidence) :-
    Game:evidence_text(Evidence, Text),
    throw(error(bad_agent(Text), _)).

%!  seat_with_limit(+Seconds, +Seat0, -Seat) is det.
%
%   On Seat, the same player has at most Seconds for a world.

seat_with_limit(Seconds, seat(Game, Source0, Options), seat(Game, Source, Options)) :-
    (   Source0 = session(Session, Limit)
    ->  Shorter is min(Limit, Seconds),
        Source = session(Session, Shorter)
    ;   Source = Source0
    ).

%!  seat_play(+Seat, +World, :OnTurn, ?S0, ?S, -End) is det.
%!  seat_turns(+Seat, +World, +Manner, -Turns, -End) is det.
%
%   Play World, and fold call(OnTurn, Turn, S0, S) over the turns, or list
%   them. The list for the largest board would not fit the stacks. Manner
%   is a list that only a program hears.

seat_play(Seat, World, OnTurn, S0, S, End) :-
    play(Seat, World, [], OnTurn, S0, S, End).

play(seat(Game, Source, Options), World, Manner, OnTurn, S0, S, End) :-
    (   Source = strategy(_)
    ->  Game:strategy_play(World, [Source|Options], OnTurn, S0, S, End)
    ;   source_moves(Source, World, Manner, Moves, Stop),
        Game:moves_play(World, Moves, Stop, Turns, End),
        foldl(OnTurn, Turns, S0, S)
    ).

source_moves(moves(Moves), _, _, Moves, unfinished).
source_moves(session(Session, Limit), World, Manner, Moves, Stop) :-
    session_play(Session, World, Manner, Limit, Moves, Stop).

seat_turns(Seat, World, Manner, Turns, End) :-
    play(Seat, World, Manner, wumpus_player:listed, Turns, [], End).

:- public listed/3.

listed(Turn, [Turn|Turns], Turns).

%!  seat_aftermath(+Seat, -Seconds, -Notes, -Output) is det.
%
%   The last play took Seconds of CPU time, left Notes, and printed Output.

seat_aftermath(seat(_, Source, _), Seconds, Notes, Output) :-
    (   Source = session(Session, _)
    ->  last_play(Session, Seconds, Notes, Output)
    ;   Seconds-Notes-Output = 0-[]-""
    ).

:- multifile prolog:error_message//1.

prolog:error_message(bad_agent(Text)) -->
    [ '~s'-[Text] ].
