% Never shoots.
:- include("../method.pl").
instead(armed(_), fail).
