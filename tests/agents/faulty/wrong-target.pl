% Shoots the last target instead of the first.
:- include("shared/method.pl").
instead(target(N, Known, Cell), (findall(T, target(N, Known, T), Ts), last(Ts, Cell))).
