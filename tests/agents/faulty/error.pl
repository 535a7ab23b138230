% Calls a predicate that does not exist.
:- include("shared/method.pl").
instead(stuck, (write("no way on"), nl, give_up)).
