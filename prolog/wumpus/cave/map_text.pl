:- module(wumpus_map_text,
          [ cave_text/2                 % +Cave, -Text
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module(cave).
:- set_prolog_flag(optimise, true).

/** <module> A cave written as a map
*/

%!  cave_text(+Cave, -Text:string) is det.
%
%   Text is Cave in the `.grid` format, in aligned columns.

cave_text(Cave, Text) :-
    findall(Cell-Thing, cave_holds(Cave, Thing, Cell), Pairs),
    sort(Pairs, Distinct),
    group_pairs_by_key(Distinct, Contents),
    aggregate_all(max(Count), (member(_-Things, Contents), length(Things, Count)), Width),
    cave_board(Cave, Board),
    Board = board((Top,Left), _),
    with_output_to(string(Text), write_cells(Top, Left, Board, Width, Contents)).

write_cells(Row, Column, Board, Width, Contents0) :-
    (   Contents0 = [(Row,Column)-Things|Contents]
    ->  findall(Letter, (letter(Thing, Letter), memberchk(Thing, Things)), Letters),
        atomic_list_concat(Letters, Label)
    ;   Label = '.',
        Contents = Contents0
    ),
    write(Label),
    Board = board((_,Left), (Bottom,Right)),
    (   Column < Right
    ->  atom_length(Label, Length),
        Gap is Width + 1 - Length,
        tab(Gap),
        NextColumn is Column + 1,
        write_cells(Row, NextColumn, Board, Width, Contents)
    ;   nl,
        (   Row < Bottom
        ->  NextRow is Row + 1,
            write_cells(NextRow, Left, Board, Width, Contents)
        ;   true
        )
    ).

letter(start, 'A').
letter(pit, 'P').
letter(wumpus, 'W').
letter(gold, 'G').
