:- module(wumpus_walk_caves,
          [ max_side/1,                 % -Cells
            must_be_size/1,             % +Size
            must_be_cave/1,             % +Cave
            cave_flaw/2,                % +Cave, -Flaw
            within/2,                   % +Size, @Cell
            cave_map/2,                 % +Cave, -Text
            neutral_cave/2              % ?Cave, ?Neutral
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../cave/cave').
:- use_module('../cave/map_text').

/** <module> The caves of the walking game

    cave(size(Width,Height), Wumpus, Gold, Pits)

A cell is (X,Y), and the start is (1,1), bottom left.
*/

%!  max_side(-Cells) is det.

max_side(500).

%!  must_be_size(+Size) is det.
%!  must_be_cave(+Cave) is det.
%
%   @error invalid_world(walk(Flaw))

must_be_size(Size) :-
    forall(size_flaw(Size, Flaw), refuse(Flaw)).

must_be_cave(Cave) :-
    forall(cave_flaw(Cave, Flaw), refuse(Flaw)).

refuse(Flaw) :-
    throw(error(invalid_world(walk(Flaw)), _)).

size_flaw(Size, size(Size)) :-
    max_side(Max),
    \+ ( Size = size(Width,Height),
         forall(member(Side, [Width, Height]), (integer(Side), between(1, Max, Side))),
         Width * Height > 1
       ).

%!  cave_flaw(+Cave, -Flaw) is nondet.

cave_flaw(Cave, Flaw) :-
    (   ground(Cave),
        Cave = cave(Size, Wumpus, Gold, Pits),
        is_list(Pits)
    ->  (   size_flaw(Size, Flaw)
        ;   (   Thing-Cell = wumpus-Wumpus
            ;   Thing-Cell = gold-Gold
            ;   Thing = pit, member(Cell, Pits)
            ),
            place_flaw(Cell, Thing, Size, Flaw)
        )
    ;   Flaw = no_cave(Cave)
    ).

place_flaw(Cell, Thing, Size, Flaw) :-
    (   Cell == none
    ->  Flaw = missing(Thing)
    ;   Cell == (1,1)
    ->  Flaw = on_start(Thing, Cell)
    ;   \+ within(Size, Cell)
    ->  Flaw = outside(Thing, Cell, Size)
    ).

%!  within(+Size, @Cell) is semidet.

within(size(Width,Height), (X,Y)) :-
    integer(X),
    integer(Y),
    between(1, Width, X),
    between(1, Height, Y).

%!  neutral_cave(+Cave, -Neutral) is det.
%!  neutral_cave(-Cave, +Neutral) is det.
%
%   Neutral is the same cave as cave.pl has it, still in (X,Y).

neutral_cave(cave(size(Width,Height), Wumpus, Gold, Pits),
             cave(board((1,1), (Width,Height)), (1,1), Wumpus, Gold, Pits)).

%!  cave_map(+Cave, -Text:string) is det.
%
%   Text is Cave as a map, with its start marked bottom left.

cave_map(cave(size(Width,Height), Wumpus0, Gold0, Pits0), Text) :-
    rectangle(Height, Width, Board),
    maplist(drawn_at(Height), [(1,1), Wumpus0, Gold0|Pits0], [Start, Wumpus, Gold|Pits]),
    cave_text(cave(Board, Start, Wumpus, Gold, Pits), Bare),
    (   Width > 1
    ->  Text = Bare
    ;   split_string(Bare, "\n", "", Lines),    % a lone word would pass for a title
        with_output_to(string(Text),
                       forall(( member(Line, Lines), Line \== "" ), format("| ~s |~n", [Line])))
    ).

drawn_at(Height, Cell, Place) :-
    (   Cell = (X,Y)
    ->  Row is Height - Y,
        Column is X - 1,
        Place = (Row,Column)
    ;   Place = none
    ).

:- multifile prolog:error_message//1.

prolog:error_message(invalid_world(walk(Flaw))) -->
    flaw(Flaw).

flaw(no_cave(Term)) -->
    [ 'expected cave(size(Width,Height), Wumpus, Gold, Pits), not ~p'-[Term] ].
flaw(size(Size)) -->
    (   { Size = size(Width,Height) }
    ->  [ 'the size is ~px~p'-[Width, Height] ]
    ;   [ 'the size is ~p'-[Size] ]
    ),
    size_limit.
flaw(side(Cells)) -->
    [ 'a side is ~d cells long'-[Cells] ],
    size_limit.
flaw(missing(Thing)) -->
    [ 'no ~w: a cave has exactly one'-[Thing] ].
flaw(several(Thing)) -->
    [ 'a second ~w: a cave has exactly one'-[Thing] ].
flaw(on_start(Thing, _)) -->
    [ 'the start must be empty, but has ' ],
    thing(Thing).
flaw(outside(Thing, Cell, size(Width,Height))) -->
    thing(Thing),
    [ ' at (~p) is outside the ~dx~d cave'-[Cell, Width, Height] ].
flaw(ragged(Length, Expected)) -->
    [ 'not a rectangle: this row has ~d cells where ~d are expected'-[Length, Expected] ].

size_limit -->
    { max_side(Max) },
    [ '; a cave has at least 2 cells, and at most ~dx~d'-[Max, Max] ].

thing(pit)    --> [ 'a pit' ].
thing(wumpus) --> [ 'the wumpus' ].
thing(gold)   --> [ 'the gold' ].
