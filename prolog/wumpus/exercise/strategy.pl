:- module(wumpus_strategy,
          [ new_agent/3,                % +Knowledge, +Options, -Agent
            next_move/3,                % !Agent, -Move, -Rule
            agent_learns/2              % +Turn, !Agent
          ]).
:- use_module(library(error), [domain_error/2, must_be/2]).
:- use_module(library(option), [option/3]).
:- use_module('../reason/knowledge').
:- use_module(agenda).
:- use_module(moves, [game_prior/2, turn_facts/2]).
:- autoload(gamble, [best_gamble/5]).
:- set_prolog_flag(optimise, true).

/** <module> Which move comes next

An agent is agent(Logic, Gambler, Knowledge, Agenda), and changes in
place. It never touches the grid: turns go in, and moves come out.

Every strategy queries the first safe cell, and when there is none shoots
the first cell that is surely no pit. They differ in the logic that says
what is safe, and in what happens when neither move is left.
*/

%   Name, logic, and what chooses a gamble, as best_gamble/5 does. The
%   benchmarks add a baseline.

:- multifile strategy/3.

strategy(exercise, neighbours, none).
strategy(complete, complete,   none).
strategy(bold,     complete,   wumpus_strategy:best_gamble).

%!  new_agent(+Knowledge, +Options, -Agent) is det.
%
%   Agent plays on from Knowledge. Options are strategy(Name) and
%   pit_probability(P). Its first move is never a query of the start.

new_agent(K, Options, agent(Logic, gambler(Choose, Prior, none), K, Agenda)) :-
    option(strategy(Name), Options, exercise),
    must_be(atom, Name),
    (   strategy(Name, Logic, Choose)
    ->  true
    ;   findall(Known, strategy(Known, _, _), Names),
        domain_error(oneof(Names), Name)
    ),
    game_prior(Options, Prior),
    initial_agenda(K, Agenda).

%!  next_move(!Agent, -Move, -Rule) is semidet.
%
%   Move is query(Cell) or shoot(Cell), and Agent counts on it being made.
%   Rule names the rule that chose it: first_safe(Logic),
%   first_target(Logic) or gamble(Prior). Fails if Agent is stuck.

next_move(agent(Logic, Gambler, K, Agenda), Move, Rule) :-
    take_safe(Logic, K, Agenda, Safe),
    (   Safe \== none
    ->  Index = Safe,
        Move = query(Cell),
        Rule = first_safe(Logic)
    ;   known_arrow(K, ready),
        first_doubtful(K, Agenda, Index)
    ->  Move = shoot(Cell),
        Rule = first_target(Logic)
    ;   Gambler = gambler(Choose, Prior, Notes0),
        Choose \== none,
        call(Choose, K, Prior, Gamble, Notes0, Notes)
    ->  setarg(3, Gambler, Notes),
        Gamble =.. [Action, Index],
        Move =.. [Action, Cell],
        Rule = gamble(Prior),
        reconsider(Agenda)              % its readings may clear a doubtful cell
    ),
    index_cell(K, Index, Cell).

%!  agent_learns(+Turn, !Agent) is semidet.
%
%   The agent survived Turn. Fails if the cell read differently before.

agent_learns(Turn, agent(_, _, K, Agenda)) :-
    turn_facts(Turn, Facts),
    learn(Facts, K, News),
    reschedule(News, Agenda).
