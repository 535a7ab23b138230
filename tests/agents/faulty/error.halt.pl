% Halts instead of failing.
:- include("shared/method.pl").
instead(stuck, halt).
