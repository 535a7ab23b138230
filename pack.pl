name(annita).
title('A wumpus agent that explains its moves and grades yours').
version('1.0.0').
keywords([wumpus, agent, teaching, reasoning]).
requires(prolog >= '9.0.4').
