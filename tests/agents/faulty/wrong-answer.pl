% Answers with row and column swapped.
:- include("../method.pl").
instead(answer((Row,Column), Plaats), Plaats = (Column,Row)).
