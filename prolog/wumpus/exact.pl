:- module(wumpus_exact, [exact_rates/3]).
exact_rates(_, _, _) :- fail.
