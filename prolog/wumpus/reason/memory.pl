:- module(wumpus_memory,
          [ remembered/2,               % :Goal, -Answer
            forget_all/0
          ]).
:- use_module(library(terms), [term_size/2]).

/** <module> Answers that are kept from one game to the next

Few early positions occur, so most of the thinking about them need be done
only once. All threads share what is kept, and it is dropped when there is
too much of it. Tabling does neither.
*/

:- dynamic kept/3.
:- meta_predicate remembered(1, -).

max_cells(4_000_000).

%!  remembered(:Goal, -Answer) is det.
%
%   Answer is that of call(Goal, Answer), which must depend on the ground
%   Goal alone.

remembered(Goal, Answer) :-
    term_hash(Goal, Hash),
    (   kept(Hash, Goal, Kept)
    ->  Answer = Kept
    ;   once(call(Goal, Found)),
        term_size(Goal-Found, Cells),
        flag(wumpus_memory, Held, Held + Cells),
        (   max_cells(Max),
            Held > Max
        ->  forget_all
        ;   assertz(kept(Hash, Goal, Found))
        ),
        Answer = Found
    ).

%!  forget_all is det.

forget_all :-
    retractall(kept(_, _, _)),
    flag(wumpus_memory, _, 0).
