:- module(wumpus_repair_program,
          [ read_program/2,             % +Text, -Program
            read_program/3,             % +Text, :OnTerm, -Program
            edited_text/3,              % +Program, +Splices, -Text
            edited_terms/3              % +Program, +Splices, -Terms
          ]).
:- use_module(library(apply), [maplist/3, partition/4]).
:- use_module(library(lists), [append/2, last/2]).

/** <module> A student's text, read clause by clause and edited in place

    program(Text, Pieces)

A piece(From, To, Read) ends with a full stop. Read is term(Term, Names,
Positions), or broken(At) for a syntax error. An edit is a list of *splices*:
From-To-New puts New in the place of those characters. So the student's
comments and layout stay.
*/

:- meta_predicate read_program(+, 1, -).

%!  read_program(+Text, -Program) is det.
%!  read_program(+Text, :OnTerm, -Program) is det.
%
%   OnTerm gets each term before the next is read, so it may add operators.

read_program(Text, Program) :-
    read_program(Text, =(_), Program).

read_program(Text, OnTerm, program(Text, Pieces)) :-
    setup_call_cleanup(open_string(Text, In), pieces(In, OnTerm, Pieces), close(In)).

pieces(In, OnTerm, Pieces) :-
    character_count(In, From),
    Options = [module(wumpus_libraries), variable_names(Names), subterm_positions(Positions)],
    catch(( read_term(In, Term, Options), Read = term(Term, Names, Positions) ),
          error(_, Context),
          ( Context = stream(_, _, _, At) -> Read = broken(At) ; Read = broken(From) )),
    character_count(In, To),
    (   ( Term == end_of_file ; From == To )
    ->  Pieces = []
    ;   \+ \+ call(OnTerm, Term),
        Pieces = [piece(From, To, Read)|More],
        pieces(In, OnTerm, More)
    ).

%!  edited_text(+Program, +Splices, -Text) is semidet.
%!  edited_terms(+Program, +Splices, -Terms) is semidet.
%
%   Splices are in order, and these fail if two overlap. Terms has `broken`
%   for a syntax error. Only the clauses that change are read again.

edited_text(program(Old, _), Splices, Text) :-
    spliced(Splices, Old, 0, 0, Parts),
    atomics_to_string(Parts, Text).

edited_terms(program(Text, Pieces), Splices, Terms) :-
    ( Splices = [First-_-_|_] -> last(Splices, _-Last-_) ; First-Last = 0-0 ),
    partition(ends_by(First), Pieces, Before, Others),
    partition(starts_after(Last), Others, After, _),
    ( last(Before, piece(_, Start, _)) -> true ; Start = 0 ),
    ( After = [piece(End, _, _)|_] -> string_length(Text, All), Rest is All - End ; Rest = 0 ),
    spliced(Splices, Text, Start, Rest, Parts),
    atomics_to_string(Parts, Changed),
    read_program(Changed, program(_, Again)),
    append([Before, Again, After], New),
    maplist(piece_term, New, Terms).

ends_by(Position, piece(_, To, _)) :- To < Position.

starts_after(Position, piece(From, _, _)) :- From > Position.

piece_term(piece(_, _, Read), Term) :-
    ( Read = term(Term, _, _) -> true ; Term = broken ).

spliced([], Text, Start, Rest, [Kept]) :-
    sub_string(Text, Start, _, Rest, Kept).
spliced([From-To-New|Splices], Text, Start, Rest, [Kept, New|Parts]) :-
    Length is From - Start,
    Length >= 0,
    sub_string(Text, Start, Length, _, Kept),
    spliced(Splices, Text, To, Rest, Parts).
