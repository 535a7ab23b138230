% Prolog runs the first init.pl that it finds. This one comes before the user's, and does nothing.
