% Minds the pits, but not the wumpus.
:- include("shared/method.pl").
instead(safe(N, Known, Cell), target(N, Known, Cell)).
