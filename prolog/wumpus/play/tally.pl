:- module(wumpus_tally,
          [ tally/5                     % +Game, +Player, +Worlds, +Options, -Results
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(player).
:- use_module(turns).

/** <module> One player on a batch of worlds
*/

%!  tally(+Game, +Player, +Worlds, +Options, -Results) is det.
%
%   Results has result(Outcome, Count, Erred) for each of Worlds: the
%   game's outcome, its count over the turns, and whether the play had an
%   end_fault/4.
%
%   @error bad_agent(Text) if Player does not load, or hangs: it would
%   cost the time limit in world after world.

tally(Game, Player, Worlds, Options, Results) :-
    with_player(Game, Player, Options, Seat,
                ( must_have_loaded(Seat),
                  findall(Result, (member(World, Worlds), result(Seat, World, Result)), Results)
                )).

result(Seat, World, result(Outcome, Count, Erred)) :-
    seat_game(Seat, Game),
    seat_play(Seat, World, Game:count_turn, 0, Count, End),
    Game:end_outcome(End, Outcome),
    (   end_fault(Game, End, Kind, Evidence)
    ->  (   Kind == timeout
        ->  refuse_player(Seat, hangs(Evidence))
        ;   Erred = true
        )
    ;   Erred = false
    ).
