% Prints without end.
:- include("../method.pl").
instead(stuck, (repeat, format("~`xt~10000|~n"), fail)).
