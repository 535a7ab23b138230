:- module(wumpus,
          [ search/2,                   % +N, ?Plaats
            search/3,                   % +N, ?Plaats, +Options
            load_world/1                % +File
          ]).
:- reexport(wumpus/exercise/world, [world_text/2]).
:- reexport(wumpus/exercise/world_file, [read_world/2, read_world/3, parse_world/2]).
:- reexport(wumpus/exercise/needs, [random_world/3, world_needs/2, stuck_verdict/2]).
:- reexport(wumpus/exercise/run, except([knowledge_hint/5])).
:- reexport(wumpus/exercise/exact, [exact_rates/3]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(option), [option/3]).
:- use_module(wumpus/exercise/move_wording).
:- use_module(wumpus/exercise/own_grid, [need_a_grid/0, own_grid/0]).
:- use_module(wumpus/exercise/reasons).
:- use_module(wumpus/exercise/search).
:- need_a_grid.

/** <module> An agent that finds the gold, and says how

    ?- search(4, Plaats).
    ...
    Plaats = (0, 3).

    ?- load_world('grids/needs-reasoning.grid'),
       search(4, Plaats, [strategy(complete), why(true)]).

    ?- grid:reset, search_run(4, Run, []), why(Run, (2,2)).

The agent learns of the world through grid:query/2 and grid:shoot/1 only.
If a module `grid` was loaded before this file, it plays against that one.
*/

%!  search(+N, ?Plaats) is semidet.
%
%   Plaats is the cell with the gold on the N by N board of the module
%   `grid`, found by the exercise's method. Fails when no move is left
%   that the method allows.

search(N, Plaats) :-
    search(N, Plaats, []).

%!  search(+N, ?Plaats, +Options) is semidet.
%
%   As search/2, with Options:
%
%     - strategy(+Name)
%       `exercise` (the default), `complete` or `bold`.
%     - pit_probability(+P)
%       What `bold` takes the chance of a pit to be. Default 0.2.
%     - why(+Boolean)
%       Print the reason for each move, and for being stuck.

search(N, Plaats, Options) :-
    option(why(Why), Options, false),
    must_be(boolean, Why),
    (   Why == true
    ->  search_grid(N, Options, Outcome, print_reason, _, _),
        print_ending(Outcome)
    ;   search_grid(N, Options, Outcome)
    ),
    Outcome = found(Plaats).

print_reason(Move-_, choice(Rule, K), State, State) :-
    move_reason(Rule, K, Move, Reason),
    move_sentence(Move, Reason, Text),
    format("why: ~s~n", [Text]).

%   The verdict looks at the true world, but only once the search is over.

print_ending(Outcome) :-
    (   Outcome == stuck,
        own_grid
    ->  grid:current_world(World),
        stuck_verdict(World, Verdict),
        verdict_sentence(Verdict, Text),
        format("~nStuck. ~s~n", [Text])
    ;   true
    ).

%!  load_world(+File) is det.
%
%   Start a game in the world of File. After an error the game in
%   progress is as it was.

load_world(File) :-
    read_world(File, World),
    grid:set_world(World).
