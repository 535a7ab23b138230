:- module(wumpus_grid, []).

/** <module> grid.pl once more, under another name

A process has one Prolog, and one module of each name. Python's requests
play this copy, which leaves the name `grid` to the user's own pyswip.
*/

term_expansion((:- module(grid, _)), []).

:- include('../../grid').

:- multifile wumpus_own_grid:private_query/2, wumpus_own_grid:private_shoot/1.

wumpus_own_grid:private_query(Cell, Readings) :- query(Cell, Readings).
wumpus_own_grid:private_shoot(Cell)           :- shoot(Cell).
