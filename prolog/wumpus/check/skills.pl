:- module(wumpus_skills,
          [ skill_scores/4              % +Game, +Trials, +Cases, -Scores
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module('../play/player').
:- use_module(trial).

/** <module> How well a player has each of a game's skills

One bug should cost one skill. So each kind of fault is put down to the
one skill that can explain it most often, wherever that skill can.
*/

%   A rare fault must still show in the mark.

most_with_a_fault(0.8).

%!  skill_scores(+Game, +Trials, +Cases, -Scores) is det.
%
%   Scores has Skill-Score, from 0 to 1: the share of the worlds that
%   called for the skill in which it was shown. A player that seldom gets
%   that far cannot earn it by a few easy worlds: the game says how many
%   worlds count at the least. A fault that no one world shows, such as a
%   syntax error, is put down to the game's last skill.

skill_scores(Game, Trials, Cases, Scores) :-
    played_scores(Game, Trials, Played),
    (   memberchk(case(_, _, _, none), Cases)
    ->  once(append(Others, [Skill-Earned], Played)),
        most_with_a_fault(Most),
        Score is Most * Earned,
        append(Others, [Skill-Score], Scores)
    ;   Scores = Played
    ).

played_scores(Game, Trials, Scores) :-
    maplist(judged(Game), Trials, Plays),
    (   member(_-[_|_], Plays)
    ->  Game:model_player(Model),
        with_player(Game, Model, [], Seat, maplist(model_play(Game, Seat), Trials, ModelPlays))
    ;   ModelPlays = Plays
    ),
    findall(Kind-Skill, blame(Plays, Kind, Skill), Blames),
    findall(Skill-Score,
            ( Game:skill(Skill, Share),
              aggregate_all(count, shown(ModelPlays, [], Skill), Chances),
              Fewest is Share * Chances,
              score(Skill, Plays, Blames, Fewest, Score)
            ),
            Scores).

judged(Game, trial(World, _, Turns, _, Faults, _), Shown-Suspects) :-
    Game:play_skills(World, Turns, Faults, Shown, Suspects).

model_play(Game, Seat, Trial, Play) :-
    trial_world(Trial, World),
    trial(Seat, World, [], ModelTrial),
    judged(Game, ModelTrial, Play).

suspects(Plays, Kind, Skills) :-
    member(_-Suspects, Plays),
    member(Kind-Skills, Suspects).

blame(Plays, Kind, Skill) :-
    aggregate_all(set(Found), suspects(Plays, Found, _), Kinds),
    member(Kind, Kinds),
    aggregate_all(max(Rank, Candidate),
                  ( suspects(Plays, Kind, Skills),
                    member(Candidate, Skills),
                    aggregate_all(count, (suspects(Plays, Kind, All), memberchk(Candidate, All)), Rank)
                  ),
                  max(_, Skill)).

failed(Blames, Suspects, Skill) :-
    member(Kind-Skills, Suspects),
    memberchk(Kind-Usual, Blames),
    (   memberchk(Usual, Skills)
    ->  Skill = Usual
    ;   Skills = [Skill|_]
    ).

score(Skill, Plays, Blames, Fewest, Score) :-
    aggregate_all(count, (member(_-Suspects, Plays), once(failed(Blames, Suspects, Skill))), Failed),
    aggregate_all(count, shown(Plays, Blames, Skill), Shown),
    Called is max(Shown + Failed, Fewest),
    (   Called =:= 0
    ->  Score = 0.0
    ;   Failed =:= 0
    ->  Score is float(Shown / Called)
    ;   most_with_a_fault(Most),
        Score is Most * Shown / Called
    ).

shown(Plays, Blames, Skill) :-
    member(Shown-Suspects, Plays),
    memberchk(Skill, Shown),
    \+ failed(Blames, Suspects, Skill).
