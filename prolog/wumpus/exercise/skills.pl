:- module(wumpus_exercise_skills,
          [ skill/2,                    % ?Skill, -Share
            play_skills/5               % +World, +Turns, +Faults, -Shown, -Suspects
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module('../play/turns').
:- use_module('../reason/knowledge').
:- use_module(faults).
:- use_module(moves).

/** <module> Which of the exercise's skills one play shows or fails
*/

%!  skill(?Skill, -Share) is nondet.
%
%   A player must come to at least that Share of the model player's chances
%   to show Skill. Those that come late in a game are easily missed.

skill(exploring, 0.6).
skill(safety,    0.6).
skill(stopping,  0.33).
skill(arrow,     0.5).
skill(answer,    0.33).

%!  play_skills(+World, +Turns, +Faults, -Shown, -Suspects) is det.
%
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
            ( shown(Phase, K, Ending, Skill),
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

shown(Phase, K, _, Skill) :-
    \+ ( Phase == exploring, known_arrow(K, ready) ),
    member(Skill, [exploring, safety]).
shown(Phase, K, _, arrow) :-
    Phase \== arrow,
    known_arrow(K, shot(_)).
shown(Phase, _, [], Phase) :-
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
