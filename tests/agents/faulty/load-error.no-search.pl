% The predicate has an argument too many.
search(_, _, (0,3)).
