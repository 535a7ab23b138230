:- module(grid, [query/2, shoot/1]).

query(_, _) :- throw(stale_grid_was_used).
shoot(_) :- throw(stale_grid_was_used).
