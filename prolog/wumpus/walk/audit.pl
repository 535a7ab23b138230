:- module(wumpus_walk_audit,
          [ audit_walk/4                % +World, +Turns, +End, -Faults
          ]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module(agent).
:- use_module(chart).
:- use_module(choices).
:- use_module(faults).
:- use_module(legs).
:- use_module(plays).
:- use_module(reasons, [with_board_odds/5]).
:- use_module(robot).
:- use_module(rules).

/** <module> The faults of one walk, and what each cost

A fault covers a stretch of the walk. Its cost is the score that `complete`
reaches if it takes over before the stretch, less the score if it takes over
after it. Stretches do not overlap, so no point is counted twice. A fault
that turned out well has a negative cost, which keeps the mean over many
caves free of hindsight. A detour simply costs its spare actions.
*/

%!  audit_walk(+World, +Turns, +End, -Faults) is det.
%
%   Faults has fault(Kind, Step, Cost, Evidence) in the order of the game.
%   Step counts the actions before it. Turns and End are as in moves_play/5.
%   The Stop `failed` says that the agent broke down, which is scored as a death.

audit_walk(World, Turns, End, Faults) :-
    turns_legs(Turns, Legs),
    final_score(World, Turns, End, Final),
    world_mind(World, Mind),
    phrase(( legs_faults(Legs, whole(World, End, Final), Mind),
             breakdown(World, Turns, End, Final)
           ),
           Found),
    maplist(fault_on_board(World, Turns), Found, Faults).

fault_on_board(World, Turns, fault(Kind, Step, Cost, Own), fault(Kind, Step, Cost, Evidence)) :-
    with_board_odds(World, Turns, Step, Own, Evidence).

%   A walk that was cut short is finished by `complete`.

final_score(World, Turns, End, Score) :-
    (   end_outcome(End, unfinished)
    ->  turns_mind(World, Turns, Mind),
        taken_over(World, Mind, Score)
    ;   end_score(End, Score)
    ).

breakdown(World, Turns, End, Final) -->
    (   { End = end(_, failed), end_outcome(End, unfinished) }
    ->  { length(Turns, Step),
          end_score(End, Score),
          world_parts(World, Rules, _),
          rule(death_cost, Rules, Loss),
          Cost is Final - (Score - Loss)
        },
        [fault(failure, Step, Cost, failure)]
    ;   []
    ).

legs_faults([], _, _) -->
    [].
legs_faults([Leg|Legs], Whole, Mind0) -->
    { Whole = whole(World, end(Robot, _), Final),
      Leg = leg(Step, _, _),
      mind_view(Mind0, View)
    },
    (   { lasting_fault(Mind0, [Leg|Legs], Robot, Kind, Evidence) }
    ->  { taken_over(World, Mind0, Better),
          Cost is Better - Final
        },
        [fault(Kind, Step, Cost, Evidence)]
    ;   detour_fault(View, Leg, Wasted),
        (   { Legs == [],
              robot_outcome(Robot, left),
              upheld(World, View, leaving_fault, Kind, Evidence)
            }
        ->  { taken_over(World, Mind0, Better),
              Cost is Better - Wasted - Final
            },
            [fault(Kind, Step, Cost, Evidence)]
        ;   through_leg(Leg, World, Mind0, Mind),
            legs_faults(Legs, Whole, Mind)
        )
    ).

detour_fault(View, Leg, Cost) -->
    (   { detour(View, Leg, Waste, Evidence) }
    ->  { View = view(Rules, _, _),
          rule(action_cost, Rules, Each),
          Cost is Waste * Each,
          Leg = leg(Step, _, _)
        },
        [fault(detour, Step, Cost, Evidence)]
    ;   { Cost = 0 }
    ).

through_leg(Leg, World, Mind0, Mind) -->
    { mind_view(Mind0, View) },
    (   { upheld(World, View, move_fault(Leg), Kind, Evidence) }
    ->  { Leg = leg(Start, Travel, Last),
          length(Travel, Count),
          Step is Start + Count,
          foldl(live_through, Travel, Mind0, Mind1),
          taken_over(World, Mind1, Before),
          live_through(Last, Mind1, Mind),
          score_from(Last, World, Mind, After),
          Cost is Before - After
        },
        [fault(Kind, Step, Cost, Evidence)]
    ;   { leg_turns(Leg, Turns),
          foldl(live_through, Turns, Mind0, Mind)
        }
    ).

%   Where the rules do not tell the size, a teacher may have. So the fault must
%   also hold for an agent that knows the size, and then names no cell behind a wall.

:- meta_predicate upheld(+, +, 3, -, -).

upheld(walk(_, cave(Size, _, _, _)), View, Judge, Kind, Evidence) :-
    call(Judge, View, OwnKind, Own),
    View = view(Rules, Robot, Chart),
    (   rule(prior, Rules, unknown)
    ->  told_chart(Chart, Size, Told),
        put_dict(prior, Rules, told, ToldRules),
        call(Judge, view(ToldRules, Robot, Told), ToldKind, ToldEvidence),
        Size = size(Width,Height),
        (   ToldKind \== deadly,
            sub_term((X,Y), Own),
            ( X > Width ; Y > Height )
        ->  Kind-Evidence = ToldKind-ToldEvidence
        ;   Kind-Evidence = OwnKind-Own
        )
    ;   Kind-Evidence = OwnKind-Own
    ).

score_from(_-result(_, _, Robot, _), World, Mind, Score) :-
    (   robot_outcome(Robot, unfinished)
    ->  taken_over(World, Mind, Score)
    ;   robot_score(Robot, Score)
    ).

%   The rest of the walk is put down to this fault, and not judged further.

lasting_fault(Mind, Legs, Last, 'missed-gold', missed_gold(Cell)) :-
    \+ robot_has(Last, gold),
    mind_glitter(Mind),
    mind_view(Mind, View),
    View = view(Rules, Robot, _),
    home_in_time(View, 1),
    rule(gold_reward, Rules, Reward),
    clearly_beats(View, Reward, 0),
    robot_pose(Robot, Cell, _),
    (   robot_outcome(Last, unfinished)
    ->  once(( member(Leg, Legs),
               leg_turns(Leg, Turns),
               memberchk(_-result(moved, _, _, _), Turns)
             ))
    ;   true
    ).
lasting_fault(Mind, [Leg|Legs], Last, lost, lost(Cell, How, Gold, Leaving, Score)) :-
    robot_outcome(Last, limit),
    leg_turns(Leg, Turns),
    (   Leg = leg(_, Travel, none)
    ->  length(Travel, Count),
        How = wandered(Count)
    ;   (   Legs == []
        ->  true
        ;   \+ ( foldl(live_through, Turns, Mind, Later),
                 mind_view(Later, Then),
                 home_in_time(Then, 0)
               )
        ),
        How = went_on
    ),
    mind_view(Mind, View),
    home_in_time(View, 0),
    leaving_score(View, Leaving),
    robot_score(Last, Score),
    View = view(_, Robot, _),
    (   clearly_beats(View, Leaving, Score)
    ->  true
    ;   robot_has(Last, gold)
    ),
    robot_pose(Robot, Cell, _),
    ( robot_has(Robot, gold) -> Gold = true ; Gold = false ).
