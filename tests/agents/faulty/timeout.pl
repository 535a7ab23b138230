% Loops when a shot is due, and catches every attempt to stop it.
:- include("shared/method.pl").
instead(target(N, Known, Cell), (target(N, Known, Cell), spin)).

spin :- catch((repeat, fail), _, spin).
