% Halts instead of failing.
:- include("../method.pl").
instead(stuck, halt).
