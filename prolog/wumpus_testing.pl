:- module(wumpus_testing,
          [ fixture/3,                  % ?Kind, ?Name, -File
            expected/2,                 % +File, ?Expectation
            tile_example/4,             % ?Name, -File, -Corners, -Roughness
            flip_example/6,             % ?Name, -A, -B, -Score, -Next, -Solved
            search_moves/4              % :Search, +World, -Moves, -Outcome
          ]).
:- reexport(wumpus/exercise/world_file, [read_world/2]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(csv), [csv_read_file/3]).
:- use_module(library(error), [domain_error/2]).
:- use_module(library(lists), [append/2, append/3, last/2, member/2]).
:- use_module(wumpus/exercise/moves, [replay/3]).
:- use_module(wumpus/exercise/world, [in_world/3]).
:- use_module(wumpus/runner/sources, [library_file/2]).
:- use_module(wumpus/text/text_file, [file_text/2]).
:- use_module(wumpus/walk/robot, [action/2]).

/** <module> The fixtures of grids/, for plunit

    test(moves, [forall(fixture(world, _, File)), Moves-End == Expected-Outcome]) :-
        once(expected(File, run(exercise, Expected, Outcome))),
        read_world(File, World),
        search_moves(search, World, Moves, End).

Python's annita.testing reads the same files.
*/

:- meta_predicate search_moves(2, +, -, -).
:- thread_local made/1.

%!  fixture(?Kind, ?Name, -File) is nondet.
%
%   Kind is `world`, `malformed_world`, `cave` or `malformed_cave`.

fixture(Kind, Name, File) :-
    member(Kind-Folder, [world-'.', malformed_world-malformed,
                         cave-walk, malformed_cave-'walk/malformed']),
    in_grids([Folder], Path),
    directory_files(Path, Entries),
    msort(Entries, Sorted),
    member(Entry, Sorted),
    atom_concat(Name, '.grid', Entry),
    in_grids([Folder, Entry], File).

in_grids(Parts, Path) :-
    atomic_list_concat(['../grids'|Parts], /, Relative),
    library_file(Relative, Path).

%!  expected(+File, ?Expectation) is nondet.
%
%   The `#:` lines of File say so. Expectation is one of
%
%     - needs(Need), or run(Strategy, Moves, Outcome), for a world;
%     - play(Rules, Actions, Outcome, Score, Percepts), or
%       result(Strategy, Rules, Outcome, Score), for a cave;
%     - error(Line, Cause), where Line may be `none`.

expected(File, Expectation) :-
    file_text(File, Text),
    split_string(Text, "\n", "", Lines),
    member(Key, [needs, error, play, exercise, complete, bold]),
    findall(Words, ( member(Line, Lines), line_words(Line, ['#:', Key|Words]) ), Notes),
    (   append(Notes, Joined),
        run(Joined, Moves, Outcome)
    ->  Expectation = run(Key, Moves, Outcome)
    ;   member(Note, Notes),
        ( note(Key, Note, Read) -> Expectation = Read ; domain_error(fixture_notation(File), Note) )
    ).

line_words(Line, Words) :-
    normalize_space(atom(Tidy), Line),
    atomic_list_concat(Words0, ' ', Tidy),
    Words = Words0.

note(needs, [Need], needs(Need)).
note(error, [Place|Words], error(Line, Cause)) :-
    ( Place == none -> Line = none ; atom_number(Place, Line) ),
    atomic_list_concat(Words, ' ', Spaced),
    atom_string(Spaced, Cause).
note(play, [Rules, Letters, Outcome, Points|Signs], play(Rules, Actions, Outcome, Score, Percepts)) :-
    atom_chars(Letters, Chars),
    maplist(action, Actions, Chars),
    atom_number(Points, Score),
    maplist(percept, Signs, Percepts).
note(Strategy, [Rules, Outcome, Points], result(Strategy, Rules, Outcome, Score)) :-
    atom_number(Points, Score).

percept(Signs, Percept) :-
    atom_chars(Signs, Digits),
    maplist(digit_sign, Digits, Percept).

digit_sign('0', no).
digit_sign('1', yes).

run(Words, Moves, Outcome) :-
    once(append(MoveWords, [Ending], Words)),
    memberchk(Ending, [found, stuck, died]),
    maplist(word_move, MoveWords, Moves),
    ( Ending == found -> last(Moves, query(Gold)), Outcome = found(Gold) ; Outcome = Ending ).

word_move(Word, Move) :-
    (   atom_concat('shoot:', Place, Word)
    ->  Move = shoot((Row,Column))
    ;   Place-Move = Word-query((Row,Column))
    ),
    atomic_list_concat(Parts, ',', Place),
    maplist(atom_number, Parts, [Row, Column]).

%!  tile_example(?Name, -File, -Corners, -Roughness) is nondet.
%!  flip_example(?Name, -A, -B, -Score, -Next, -Solved) is nondet.
%
%   The answers of the two Python exercises. A table is a list of rows.
%   `volgende` gives Next, which is Table-Score, and `losOp` gives Solved.

tile_example(Name, File, Corners, Roughness) :-
    answers(tiles, row(Entry, Corners, Roughness)),
    file_name_extension(Name, _, Entry),
    in_grids([tiles, Entry], File).

flip_example(Name, A, B, Score, Table-NextScore, Solved) :-
    answers(flip, row(Name, AText, BText, Score, TableText, NextScore, SolvedText)),
    maplist(term_to_atom, [A, B, Table, Solved], [AText, BText, TableText, SolvedText]).

answers(Folder, Row) :-
    in_grids([Folder, 'answers.tsv'], File),
    csv_read_file(File, [_|Rows], [separator(0'\t)]),
    member(Row, Rows).

%!  search_moves(:Search, +World, -Moves, -Outcome) is det.
%
%   Search, such as your search/2, makes Moves in a silent game of World.
%   Outcome is found(Answer) if it succeeds, and otherwise `died` or `stuck`.

search_moves(Search, World, Moves, Outcome) :-
    World = world(Size, _, _, _),
    retractall(made(_)),
    (   in_world(World, call(Search, Size, Answer), [on_move(note_move)])
    ->  Result = found(Answer)
    ;   Result = stuck
    ),
    findall(Move, retract(made(Move)), Made),
    replay(World, Made, Turns),
    ( Result == stuck, memberchk(_-died, Turns) -> Outcome = died ; Outcome = Result ),
    Moves = Made.

:- public note_move/1.

note_move(Move) :-
    assertz(made(Move)).
