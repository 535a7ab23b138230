% Forgets that the arrow is spent.
:- include("shared/method.pl").
instead(armed(_), true).
