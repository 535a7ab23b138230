:- module(wumpus_grid_requests, []).
:- use_module(library(lists), [member/2]).
:- use_module('../check/audit', [audit/6]).
:- use_module('../exercise/plays', [moves_play/5]).
:- use_module(check_requests, []).

/** <module> Moves that were made from Python, judged like those of an agent
*/

:- public game_answer/2.

game_answer(audit(World, Moves, Stop), JSON) :-
    moves_play(World, Moves, Stop, Turns, End),
    audit(World, Turns, End, false, Faults, Remarks),
    findall(diagnosis(Fault, Evidence, none),
            ( member(Fault, Faults), Fault = fault(_, _, Evidence, _) ),
            Diagnoses),
    wumpus_check_requests:audited_json(play(World, [], Turns, End, Faults, Remarks), Diagnoses, JSON).
