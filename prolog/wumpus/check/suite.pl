:- module(wumpus_suite,
          [ suite/2                     % +Seed, -Worlds
          ]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(filesex), [directory_file_path/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [map_list_to_pairs/3, pairs_values/2]).
:- use_module('../exercise/needs').
:- use_module('../exercise/world_file').
:- use_module('../reason/memory').
:- use_module('../runner/sources').

/** <module> The worlds that an agent is checked on

The named worlds of grids/ each hold a situation that agents get wrong.
The seeded ones add every kind of world at several sizes. In those where
the gold cannot be won, an agent must play the method out to its end.
*/

%!  suite(+Seed, -Worlds) is det.
%
%   Worlds has Origin-World pairs, the smallest world first. Origin is
%   named(Name) or seeded(Size, P, Need, Seed).

suite(Seed, Worlds) :-
    must_be(integer, Seed),
    with_mutex(wumpus_suite, remembered(make_suite(Seed), Worlds)).

make_suite(Seed, Worlds) :-
    findall(Origin-World, (named_world(Origin, World) ; seeded_world(Seed, Origin, World)), Found),
    sort(2, @<, Found, Distinct),
    map_list_to_pairs(weight, Distinct, Weighed),
    keysort(Weighed, Sorted),
    pairs_values(Sorted, Worlds).

weight(_-world(Size, _, _, Pits), Size-Count) :-
    length(Pits, Count).

named_world(named(Name), World) :-
    library_file('../grids', Folder),
    directory_files(Folder, Entries),
    msort(Entries, Ordered),
    member(Entry, Ordered),
    file_name_extension(Base, grid, Entry),
    atom_string(Base, Name),
    directory_file_path(Folder, Entry, File),
    read_world(File, World).

%   Size, pit probability, and how many times the shares below.

batch(3, 0.2,  2).
batch(4, 0.15, 3).
batch(5, 0.12, 2).
batch(6, 0.12, 2).
batch(8, 0.12, 1).

%   Most faults show at the shot or at the end. Worlds that need reasoning
%   show no other, and are the rarest to draw.

share(neighbours, 2).
share(arrow,      4).
share(reasoning,  1).
share(luck,       3).
share(impossible, 4).

seeded_world(Seed, seeded(Size, P, Need, Own), World) :-
    batch(Size, P, Times),
    share(Need, Share),
    Count is Times * Share,
    between(1, Count, Number),
    Own is Seed * 100 + Number,
    random_world(Size, World, [seed(Own), pit_probability(P), needs(Need)]).
