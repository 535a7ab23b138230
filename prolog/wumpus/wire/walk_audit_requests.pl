:- module(wumpus_walk_audit_requests, []).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../reason/memory').
:- use_module('../walk/audit').
:- use_module('../walk/fault_wording').
:- use_module('../walk/plays').
:- use_module('../walk/robot').
:- use_module('../walk/skills').
:- use_module('../walk/smaller').
:- use_module(walk_requests, [walk_cave_json/2]).

/** <module> The audit of a walk as Python sees it
*/

:- public game_answer/2.

%   A class's agents often walk alike.

game_answer(audit(Options, Plays), JSON) :-
    findall(Each, (member(Play, Plays), remembered(play_json(Options, Play), Each)), JSON).
game_answer(smaller(World, Sizes, Most), JSON) :-
    findall(Each, limit(Most, (smaller_cave(World, Sizes, Cave), walk_cave_json(Cave, Each))), JSON).

play_json(Options, play(Cave, Text, Stop), _{faults: JSON, score: Score, par: Par, skills: Shown}) :-
    World = walk(Options, Cave),
    string_chars(Text, Letters),
    maplist(letter_action, Letters, Actions),
    moves_play(World, Actions, Stop, Turns, End),
    end_score(End, Score),
    audit_walk(World, Turns, End, Faults),
    maplist(fault_json, Faults, JSON),
    walk_skills(World, Turns, End, Faults, Par, Skills),
    dict_pairs(Shown, _, Skills).

letter_action(Letter, Action) :-
    once(action(Action, Letter)).

fault_json(fault(Kind, Step, Cost, Evidence), [Kind, Step, Cost, Message, Hint]) :-
    fault_words(Evidence, Message, Hint).
