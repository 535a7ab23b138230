:- module(wumpus_strategy,
          [ new_agent/3,                % +Knowledge, +Options, -Agent
            agent_knowledge/2,          % +Agent, -Knowledge
            next_move/4,                % +Agent0, -Move, -Ground, -Agent
            agent_learns/4,             % +Move, +Readings, +Agent0, -Agent
            offered_move/4,             % +Knowledge, +Options, -Move, -Ground
            first_target/3,             % +Logic, +Knowledge, -Cell
            move_on_cell/3              % +Choice, +Knowledge, -Move
          ]).
:- use_module(library(error), [domain_error/2, must_be/2]).
:- use_module(library(option), [option/3]).
:- use_module(agenda).
:- use_module(gamble, []).
:- use_module(knowledge).
:- use_module(odds, [pit_probability_option/2]).
:- set_prolog_flag(optimise, true).

/** <module> Which move comes next

An agent is agent(Logic, Gambler, Knowledge, Agenda). It never touches
the grid: readings go in, and query(Index) or shoot(Index) comes out.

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

new_agent(K, Options, agent(Logic, gambler(Choose, P), K, Agenda)) :-
    option(strategy(Name), Options, exercise),
    must_be(atom, Name),
    (   strategy(Name, Logic, Choose)
    ->  true
    ;   findall(Known, strategy(Known, _, _), Names),
        domain_error(oneof(Names), Name)
    ),
    pit_probability_option(Options, P),
    initial_agenda(K, Agenda).

%!  agent_knowledge(+Agent, -Knowledge) is det.

agent_knowledge(agent(_, _, K, _), K).

%!  next_move(+Agent0, -Move, -Ground, -Agent) is det.
%
%   Move is query(Index), shoot(Index), or `stop` when Agent0 is stuck.
%   Ground names the rule that chose it: first_safe(Logic),
%   first_target(Logic), gamble(P) or `stuck`.

next_move(agent(Logic, Gambler, K, Agenda0), Move, Ground,
          agent(Logic, Gambler, K, Agenda)) :-
    take_safe(Logic, K, Agenda0, Next, Agenda),
    (   Next \== none
    ->  Move = query(Next),
        Ground = first_safe(Logic)
    ;   known_arrow(K, ready),
        first_doubtful(K, Agenda, Target)
    ->  Move = shoot(Target),
        Ground = first_target(Logic)
    ;   Gambler = gambler(Choose, P),
        Choose \== none,
        call(Choose, K, P, Gamble)
    ->  Move = Gamble,
        Ground = gamble(P)
    ;   Move = stop,
        Ground = stuck
    ).

%!  agent_learns(+Move, +Readings, +Agent0, -Agent) is semidet.
%
%   Agent made Move and survived it with Readings, [] for a shot. Fails
%   if the cell read differently before.

agent_learns(query(Index), Readings,
             agent(Logic, Gambler, K0, Agenda0), agent(Logic, Gambler, K, Agenda)) :-
    learn_readings(Index, Readings, K0, K, Cleared),
    schedule(Cleared, Agenda0, Agenda1),
    (   same_term(K0, K)
    ->  reconsider_near(K, Index, Agenda1, Agenda)
    ;   reconsider_all(Agenda1, Agenda)
    ).
agent_learns(shoot(Index), _,
             agent(Logic, Gambler, K0, Agenda0), agent(Logic, Gambler, K, Agenda)) :-
    learn_shot(Index, K0, K),
    reconsider_all(Agenda0, Agenda).

%!  offered_move(+Knowledge, +Options, -Move, -Ground) is semidet.
%
%   Move, query(Cell) or shoot(Cell), is what an agent with Options would
%   do if it took over at Knowledge. It is never a query of the start.

offered_move(K, Options, Move, Ground) :-
    new_agent(K, Options, Agent),
    next_move(Agent, Choice, Ground, _),
    move_on_cell(Choice, K, Move).

%!  first_target(+Logic, +Knowledge, -Cell) is semidet.
%
%   Cell is where Logic would have the arrow go, safe cells left or not.

first_target(Logic, K, Cell) :-
    initial_agenda(K, Agenda),
    target_beyond_safe(Logic, K, Agenda, Index),
    index_cell(K, Index, Cell).

target_beyond_safe(Logic, K, Agenda0, Index) :-
    take_safe(Logic, K, Agenda0, Next, Agenda),
    (   first_doubtful(K, Agenda, First)
    ->  Index = First
    ;   Next \== none,
        target_beyond_safe(Logic, K, Agenda, Index)
    ).

%!  move_on_cell(+Choice, +Knowledge, -Move) is semidet.
%
%   Move is Choice from next_move/4 with a cell for the index. Fails for
%   `stop`.

move_on_cell(query(Index), K, query(Cell)) :-
    index_cell(K, Index, Cell).
move_on_cell(shoot(Index), K, shoot(Cell)) :-
    index_cell(K, Index, Cell).
