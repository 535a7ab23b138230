% Forgets that the arrow is spent.
:- include("../method.pl").
instead(armed(_), true).
