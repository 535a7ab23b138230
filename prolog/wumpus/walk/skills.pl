:- module(wumpus_walk_skills,
          [ walk_skills/6               % +World, +Turns, +End, +Faults, -Par, -Skills
          ]).
:- use_module(library(lists), [append/2, member/2]).
:- use_module('../reason/memory').
:- use_module(plays).

/** <module> Which skills a cave called for, and which of them a walk showed

Doing nothing makes few faults. So a cave calls for a skill if `complete`
needs it there, and an agent shows it only if it gets that far.
*/

%   skill(Skill, the events of `complete` that call for it, its kinds of fault)

skill(safety,    [moved],          [deadly, gamble, 'bad-odds']).
skill(exploring, [moved],          ['left-early', 'missed-gold']).
skill(arrow,     [missed, killed], ['wasted-shot', 'unused-arrow']).
skill(routes,    [moved],          [detour, lost]).

%!  walk_skills(+World, +Turns, +End, +Faults, -Par, -Skills) is det.
%
%   Par is the mean score of `complete` in World. Skills has Skill-Result
%   for each that it called for or that had a fault. Result is `shown`,
%   the kind of its first fault, or `untested` if the agent did not get that far.

walk_skills(World, Turns, End, Faults, Par, Skills) :-
    remembered(model_walk(World), Par-Needs),
    turns_events(Turns, Events),
    findall(Kind, member(fault(Kind, _, _, _), Faults), Kinds),
    findall(Skill-Result,
            ( skill(Skill, Calls, Own),
              (   member(Result, Kinds),
                  memberchk(Result, Own)
              ->  true
              ;   overlap(Calls, Needs),
                  (   ( saw_it_through(End, Kinds) ; used(Skill, Events, Kinds) )
                  ->  Result = shown
                  ;   Result = untested
                  )
              )
            ),
            Skills).

model_walk(World, Par-Events) :-
    strategy_tries(World, complete, Tries),
    tries_score(Tries, Par),
    append(Tries, Turns),
    turns_events(Turns, Events).

turns_events(Turns, Events) :-
    findall(Event, member(_-result(Event, _, _, _), Turns), All),
    sort(All, Events).

%   A death without a fault is a fair gamble that was lost.

saw_it_through(End, Kinds) :-
    end_outcome(End, Outcome),
    (   Outcome == left
    ->  \+ overlap(['left-early', 'unused-arrow', 'missed-gold'], Kinds)
    ;   Outcome == died
    ->  \+ overlap([deadly, gamble, 'bad-odds', 'unused-arrow', 'missed-gold'], Kinds)
    ;   Outcome == gold
    ).

%   A step or two before giving up is no test of routes.

used(safety, Events, _) :-
    memberchk(moved, Events).
used(exploring, Events, _) :-
    memberchk(grabbed, Events).
used(arrow, Events, _) :-
    overlap([missed, killed], Events).
used(routes, Events, Kinds) :-
    memberchk(moved, Events),
    memberchk(climbed, Events),
    \+ memberchk('left-early', Kinds).

overlap(Some, Others) :-
    member(One, Some),
    memberchk(One, Others),
    !.
