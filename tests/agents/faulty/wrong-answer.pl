% Answers with row and column swapped.
:- include("shared/method.pl").
instead(answer((Row,Column), Plaats), Plaats = (Column,Row)).
