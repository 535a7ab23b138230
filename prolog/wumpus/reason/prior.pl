:- module(wumpus_prior,
          [ pit_probability_option/2,   % +Options, -P
            new_prior/3,                % +P, +FewestPits, -Prior
            prior_pit_chance/2,         % +Prior, -P
            pit_is_owed/2               % +Knowledge, +Prior
          ]).
:- use_module(library(option), [option/3]).
:- use_module(knowledge).
:- set_prolog_flag(optimise, true).

/** <module> What is believed of a cave before any fact

    prior(P, FewestPits)

Each cell has a pit with probability P, independently, given that there
are at least FewestPits, which is 0 or 1. The one wumpus is equally likely
everywhere. That the start is safe, or quiet, is a fact and no prior.
*/

%!  pit_probability_option(+Options, -P) is det.
%
%   P is the option pit_probability(P) as a float, by default 0.2.
%
%   @error invalid_option(pit_probability(P)) if it is out of range.

pit_probability_option(Options, P) :-
    option(pit_probability(Given), Options, 0.2),
    (   number(Given),
        Given >= 0.000001,
        Given =< 0.999999
    ->  P is float(Given)
    ;   throw(error(invalid_option(pit_probability(Given)), _))
    ).

%!  new_prior(+P, +FewestPits, -Prior) is det.
%!  prior_pit_chance(+Prior, -P) is det.

new_prior(P, FewestPits, prior(P, FewestPits)).

prior_pit_chance(prior(P, _), P).

%!  pit_is_owed(+Knowledge, +Prior) is semidet.
%
%   There must be a pit, and no breeze has shown one yet.

pit_is_owed(K, prior(_, 1)) :-
    known_breezes(K, []).

:- multifile prolog:error_message//1.

prolog:error_message(invalid_option(pit_probability(P))) -->
    [ 'the pit probability is ~p; it must be from 0.000001 to 0.999999'-[P] ].
