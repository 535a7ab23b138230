% Recurses without end.
:- include("shared/method.pl").
instead(stuck, grow(_)).

grow([Big|More]) :- functor(Big, big, 100_000), grow(More), nonvar(Big).
