:- module(wumpus_skills,
          [ skill_scores/3              % +Plays, +Findings, -Scores
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module('../exercise/moves').
:- use_module('../exercise/search', [strategy_play/6]).
:- use_module('../play/turns').
:- use_module('../reason/knowledge').
:- use_module(faults).

/** <module> How well an agent has each of the exercise's skills

One bug should cost one skill. So each kind of fault is put down to the
one skill that can explain it most often, wherever that skill can.
*/

%   A few easy worlds do not earn a skill. An agent must show it in this share of the
%   worlds where our own agent does. A skill that comes late in a game needs fewer.

skill(exploring, 0.6).
skill(safety,    0.6).
skill(stopping,  0.33).
skill(arrow,     0.5).
skill(answer,    0.33).

%   A rare fault must still show in the mark.

most_with_a_fault(0.8).

%!  skill_scores(+Plays, +Findings, -Scores) is det.
%
%   Scores has Skill-Score, from 0 to 1: the share of the worlds that
%   called for the skill in which it was shown. A fault that no one world
%   shows, such as a syntax error, is put down to the last skill.

skill_scores(Plays, Findings, Scores) :-
    played_scores(Plays, Played),
    (   memberchk(finding(_, _, _, none), Findings)
    ->  once(append(Others, [Skill-Earned], Played)),
        most_with_a_fault(Most),
        Score is Most * Earned,
        append(Others, [Skill-Score], Scores)
    ;   Scores = Played
    ).

played_scores(Audited, Scores) :-
    maplist(judged, Audited, Plays),
    (   member(_-[_|_], Plays)
    ->  maplist(model_play, Audited, ModelPlays)
    ;   ModelPlays = Plays
    ),
    findall(Kind-Skill, blame(Plays, Kind, Skill), Blames),
    findall(Skill-Score,
            ( skill(Skill, Share),
              aggregate_all(count, shown(ModelPlays, [], Skill), Chances),
              Fewest is Share * Chances,
              score(Skill, Plays, Blames, Fewest, Score)
            ),
            Scores).

judged(play(World, _, Turns, _, Faults, _), Shown-Suspects) :-
    play_skills(World, Turns, Faults, Shown, Suspects).

model_play(play(World, _, _, _, _, _), Shown-Suspects) :-
    strategy_play(World, [strategy(exercise)], listed, Turns, [], _),
    play_skills(World, Turns, [], Shown, Suspects).

listed(Turn, [Turn|Turns], Turns).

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


                 /*******************************
                 *           ONE PLAY           *
                 *******************************/

%   The play got far enough to show the skills Shown. Suspects has
%   Kind-Skills for each fault that counts, with the skills that could
%   explain it, the likeliest first. A bad shot does not spoil what
%   follows it; any other fault does, and the rest is not looked at.

play_skills(World, Turns, Faults, Shown, Suspects) :-
    (   append(Shots, [Fatal|_], Faults),
        Fatal = fault(Kind, Step, _, _),
        \+ bad_shot(Kind)
    ->  length(Sound, Step),
        append(Sound, _, Turns),
        Ending = [Fatal]
    ;   Shots-Sound-Ending = Faults-Turns-[]
    ),
    opening(World, K),
    learn_turns(wumpus_moves, Sound, K),
    phase(K, Phase),
    findall(Skill,
            ( phase_shows(Phase, K, Ending, Skill),
              ( Skill == answer -> true ; has_reasoned(K) )
            ),
            Shown),
    findall(ItsKind-Skills,
            (   member(fault(ItsKind, _, _, _), Shots),
                Skills = [arrow]
            ;   member(fault(ItsKind, _, Evidence, _), Ending),
                findall(Skill, suspect(ItsKind, Evidence, Phase, Sound, Skill), Skills)
            ),
            Suspects).

bad_shot('early-shot').
bad_shot('wrong-target').
bad_shot('second-shot').

%   The skill that is called for next.

phase(K, Phase) :-
    (   known_gold(K, _)
    ->  Phase = answer
    ;   method_move(K, Move, Reason)
    ->  (   Move = query(_),
            Reason \= first_safe(_, shot)
        ->  Phase = exploring
        ;   Phase = arrow
        )
    ;   Phase = stopping
    ).

%   The start and its two neighbours are safe in every world.

has_reasoned(K) :-
    aggregate_all(count, visited_index(K, _), Count),
    Count > 3.

phase_shows(Phase, K, _, Skill) :-
    \+ ( Phase == exploring, known_arrow(K, ready) ),
    member(Skill, [exploring, safety]).
phase_shows(Phase, K, _, arrow) :-
    Phase \== arrow,
    known_arrow(K, shot(_)).
phase_shows(Phase, _, [], Phase) :-
    memberchk(Phase, [stopping, answer]).

suspect(unsafe, _, _, _, safety).
suspect(Kind, Evidence, Phase, Turns, Skill) :-
    Kind \== unsafe,
    (   Kind == 'wrong-answer'
    ->  ( Skill = answer ; Phase == stopping, Skill = stopping )
    ;   Evidence = unplayed(_, first_safe(_, killed(_)))
    ->  Skill = arrow
    ;   (   Skill = Phase
        ;   Phase \== arrow,
            append(_, [shoot(Cell)-_, query(Cell)-_], Turns),
            Skill = arrow
        )
    ).
