% Probes past the edge, and hides the error.
:- include("shared/method.pl").
instead(stuck, catch(grid:query((-1,0), _), _, fail)).
