% Never shoots.
:- include("shared/method.pl").
instead(armed(_), fail).
