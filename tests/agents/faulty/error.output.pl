% Prints without end.
:- include("shared/method.pl").
instead(stuck, (repeat, format("~`xt~10000|~n"), fail)).
