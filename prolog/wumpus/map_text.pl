:- module(wumpus_map_text,
          [ world_text/2                % +World, -Text
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module(own_grid).
:- set_prolog_flag(optimise, true).

/** <module> A world written as a map
*/

%!  world_text(+World, -Text:string) is det.
%
%   Text is World in the `.grid` format, in aligned columns.

world_text(World, Text) :-
    must_be_world(World),
    World = world(Size, Wumpus, Gold, Pits),
    findall(Cell-Letter,
            (   member(Cell, Pits), Letter = 'P'
            ;   Cell-Letter = Wumpus-'W'
            ;   Gold \== none, Cell-Letter = Gold-'G'
            ),
            Pairs),
    sort(Pairs, Distinct),
    group_pairs_by_key(Distinct, Contents),
    aggregate_all(max(Count), (member(_-Letters, Contents), length(Letters, Count)), Width),
    with_output_to(string(Text), write_cells(0, 0, Size, Width, Contents)).

write_cells(Size, _, Size, _, _) :-
    !.
write_cells(Row, Column, Size, Width, Contents0) :-
    (   Contents0 = [(Row,Column)-Letters|Contents]
    ->  findall(Letter, (member(Letter, ['P', 'W', 'G']), memberchk(Letter, Letters)), Ordered),
        atomic_list_concat(Ordered, Label)
    ;   Label = '.',
        Contents = Contents0
    ),
    write(Label),
    NextColumn is Column + 1,
    (   NextColumn < Size
    ->  atom_length(Label, Length),
        Gap is Width + 1 - Length,
        tab(Gap),
        write_cells(Row, NextColumn, Size, Width, Contents)
    ;   nl,
        NextRow is Row + 1,
        write_cells(NextRow, 0, Size, Width, Contents)
    ).
