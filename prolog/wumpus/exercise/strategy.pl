:- module(wumpus_strategy,
          [ new_agent/3,                % +Knowledge, +Options, -Agent
            next_move/4,                % +Agent0, -Move, -Rule, -Agent
            agent_learns/3,             % +Turn, +Agent0, -Agent
            offered_move/4,             % +Knowledge, +Options, -Move, -Rule
            move_on_cell/3              % +Choice, +Knowledge, -Move
          ]).
:- use_module(library(error), [domain_error/2, must_be/2]).
:- use_module(library(option), [option/3]).
:- use_module('../reason/knowledge').
:- use_module(agenda).
:- use_module(gamble, []).
:- use_module(moves, [game_prior/2, turn_facts/2]).
:- set_prolog_flag(optimise, true).

/** <module> Which move comes next

An agent is agent(Logic, Gambler, Knowledge, Agenda). It never touches
the grid: turns go in, and query(Index) or shoot(Index) comes out.

Every strategy queries the first safe cell, and when there is none shoots
the first cell that is surely no pit. They differ in the logic that says
what is safe, and in what happens when neither move is left.
*/

%   Name, logic, and what chooses a gamble. The benchmarks add a baseline.

:- multifile strategy/3.

strategy(exercise, neighbours, none).
strategy(complete, complete,   none).
strategy(bold,     complete,   wumpus_gamble:best_gamble).

%!  new_agent(+Knowledge, +Options, -Agent) is det.
%
%   Agent plays on from Knowledge. Options are strategy(Name) and
%   pit_probability(P).

new_agent(K, Options, agent(Logic, gambler(Choose, Prior), K, Agenda)) :-
    option(strategy(Name), Options, exercise),
    must_be(atom, Name),
    (   strategy(Name, Logic, Choose)
    ->  true
    ;   findall(Known, strategy(Known, _, _), Names),
        domain_error(oneof(Names), Name)
    ),
    game_prior(Options, Prior),
    initial_agenda(K, Agenda).

%!  next_move(+Agent0, -Move, -Rule, -Agent) is det.
%
%   Move is query(Index), shoot(Index), or `stop` when Agent0 is stuck.
%   Rule names the rule that chose it: first_safe(Logic),
%   first_target(Logic), gamble(Prior) or `stuck`.

next_move(agent(Logic, Gambler, K, Agenda0), Move, Rule,
          agent(Logic, Gambler, K, Agenda)) :-
    take_safe(Logic, K, Agenda0, Next, Agenda),
    (   Next \== none
    ->  Move = query(Next),
        Rule = first_safe(Logic)
    ;   known_arrow(K, ready),
        first_doubtful(K, Agenda, Target)
    ->  Move = shoot(Target),
        Rule = first_target(Logic)
    ;   Gambler = gambler(Choose, Prior),
        Choose \== none,
        call(Choose, K, Prior, Gamble)
    ->  Move = Gamble,
        Rule = gamble(Prior)
    ;   Move = stop,
        Rule = stuck
    ).

%!  agent_learns(+Turn, +Agent0, -Agent) is semidet.
%
%   The agent survived Turn, and its knowledge learns from it in place.
%   Fails if the cell read differently before.

agent_learns(Turn, agent(Logic, Gambler, K, Agenda0), agent(Logic, Gambler, K, Agenda)) :-
    turn_facts(Turn, Facts),
    learn(Facts, K, News),
    Turn = Move-_,
    reschedule(News, K, Move, Agenda0, Agenda).

%!  offered_move(+Knowledge, +Options, -Move, -Rule) is semidet.
%
%   Move, query(Cell) or shoot(Cell), is what an agent with Options would
%   do if it took over at Knowledge. It is never a query of the start.

offered_move(K, Options, Move, Rule) :-
    new_agent(K, Options, Agent),
    next_move(Agent, Choice, Rule, _),
    move_on_cell(Choice, K, Move).

%!  move_on_cell(+Choice, +Knowledge, -Move) is semidet.
%
%   Move is Choice from next_move/4 with a cell for the index. Fails for
%   `stop`.

move_on_cell(query(Index), K, query(Cell)) :-
    index_cell(K, Index, Cell).
move_on_cell(shoot(Index), K, shoot(Cell)) :-
    index_cell(K, Index, Cell).
