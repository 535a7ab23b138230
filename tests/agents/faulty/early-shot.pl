% Shoots at the right target as soon as there is one.
:- include("shared/method.pl").
instead(safe(N, Known, _), fail) :-
    \+ nb_current(shot, _),
    doubtful(N, Known, _).
instead(target(N, Known, Cell), (doubtful(N, Known, Cell), nb_setval(shot, true))).

doubtful(N, Known, Cell) :-
    target(N, Known, Cell),
    \+ lacks(no_stench, Known, Cell).
