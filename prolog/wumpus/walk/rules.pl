:- module(wumpus_walk_rules,
          [ options_rules/2,            % +Options, -Rules
            rule/3                      % ?Field, +Rules, -Value
          ]).
:- use_module(library(apply), [foldl/4]).
:- use_module('../reason/prior').

/** <module> The numbers of the walking game

Rules is a dict with these fields:

  - name: the rule set that the others started from.
  - action_cost, shot_cost, death_cost, gold_reward, kill_reward: points.
    A shot costs shot_cost in all. Death costs the action as well.
  - max_actions, min_score: an action may begin while fewer than
    max_actions were made, and the score is at least min_score. Either
    may be `none`.
  - tries: how often the same agent plays one cave.
  - pit_probability: of random caves, and as our strategies believe it.
  - prior: what our strategies know of the size. They are `told` it, know
    the `uci` distribution, or take it as `unknown`.
*/

common(rules{action_cost: 1, shot_cost: 11, death_cost: 1000, gold_reward: 1000, kill_reward: 0,
             max_actions: 1000, min_score: none, tries: 1, pit_probability: 0.2}).

rule_set(textbook, _{prior: told}).
rule_set(uci,      _{prior: uci, max_actions: none, min_score: -1000}).
rule_set(holder,   _{prior: unknown, shot_cost: 10}).

range(action_cost, 0, 1_000_000).
range(shot_cost,   0, 1_000_000).
range(death_cost,  0, 1_000_000_000).
range(gold_reward, 0, 1_000_000_000).
range(kill_reward, 0, 1_000_000_000).
range(max_actions, 1, 1_000_000).
range(min_score,   -1_000_000, 0).
range(tries,       1, 1000).

%!  options_rules(+Options, -Rules) is det.
%
%   Rules are those of the option rules(Name), by default `textbook`,
%   changed by each option that is named after a field.
%
%   @error invalid_option(Problem)

options_rules(Options, Rules) :-
    (   memberchk(rules(Name), Options)
    ->  true
    ;   Name = textbook
    ),
    (   atom(Name),
        rule_set(Name, Own)
    ->  common(Common),
        put_dict(Own, Common, Unnamed),
        put_dict(name, Unnamed, Name, Standard)
    ;   refuse(rule_set(Name))
    ),
    foldl(change, Options, Standard, Rules),
    (   rule(max_actions, Rules, none),
        ( rule(min_score, Rules, none) ; rule(action_cost, Rules, 0) )
    ->  refuse(endless)
    ;   true
    ).

change(Option, Rules0, Rules) :-
    (   compound(Option),
        compound_name_arguments(Option, Field, [Given]),
        field_value(Field, Given, Value)
    ->  put_dict(Field, Rules0, Value, Rules)
    ;   Rules = Rules0
    ).

field_value(pit_probability, Given, P) :-
    pit_probability_option([pit_probability(Given)], P).
field_value(prior, Prior, Prior) :-
    (   atom(Prior),
        memberchk(Prior, [told, uci, unknown])
    ->  true
    ;   refuse(prior(Prior))
    ).
field_value(Field, Value, Value) :-
    range(Field, Low, High),
    (   (   integer(Value)
        ->  between(Low, High, Value)
        ;   Value == none,
            memberchk(Field, [max_actions, min_score])
        )
    ->  true
    ;   refuse(rule_range(Field, Value, Low, High))
    ).

refuse(Problem) :-
    throw(error(invalid_option(Problem), _)).

%!  rule(?Field, +Rules, -Value) is nondet.

rule(Field, Rules, Value) :-
    get_dict(Field, Rules, Value).

:- multifile prolog:error_message//1.

prolog:error_message(invalid_option(rule_set(Name))) -->
    [ 'unknown rules ~p; choose from textbook, uci, holder'-[Name] ].
prolog:error_message(invalid_option(prior(Name))) -->
    [ 'unknown prior ~p; choose from told, uci, unknown'-[Name] ].
prolog:error_message(invalid_option(rule_range(Field, Value, Low, High))) -->
    [ '~w is ~p; it must be a whole number from ~D to ~D'-[Field, Value, Low, High] ].
prolog:error_message(invalid_option(endless)) -->
    [ 'under these rules a game need never end; set max_actions' ].
