:- module(test_seam, []).
:- use_module('../../prolog/wumpus/cave/cave').
:- use_module('../../prolog/wumpus/cave/cave_file').
:- use_module('../../prolog/wumpus/cave/map_text').
:- use_module('../../prolog/wumpus/explain/account').
:- use_module('../../prolog/wumpus/explain/moments').
:- use_module('../../prolog/wumpus/reason/knowledge').
:- use_module('../../prolog/wumpus/reason/prior').
:- use_module(layers).

/** <module> The shared layers, on caves and games that are not the exercise's

The caves count from (1,1), start anywhere, and have an arrow that flies
to the wall and is heard. What we deduce is held to trying every cave.
*/

next_to((A,B), (C,D)) :-
    abs(A - C) + abs(B - D) =:= 1.

%   The facts of a random game. Until it learns otherwise, it takes the board for a larger one.
game(Seed, Guess, Start, Prior, Steps) :-
    set_random(seed(Seed)),
    random_member(Last, [(1,5), (2,4), (3,3), (4,2)]),
    Board = board((1,1), Last),
    findall(Cell, board_cell(Board, Cell), Cells),
    random_permutation(Cells, [Start, Wumpus, Pit|Others]),
    random_member(Fewest-Pits, [0-[], 0-[Pit], 1-[Pit], 1-[Pit, Wumpus]]),
    new_prior(0.3, Fewest, Prior),
    Last = (Bottom,Right),
    Further is Right + 1,
    random_member(Guess, [Board, board((1,1), (Bottom,Further))]),
    include([_]>>maybe(0.4), Others, Visits),
    random_member((Row,_), [Start, Wumpus]),
    findall((Row,Column), between(1, Right, Column), Line),
    (   memberchk(Wumpus, Line)
    ->  Shot = [[shot(Line), wumpus_among(Line), wumpus_dead]]
    ;   Shot = [[shot(Line), wumpus_not_on(Line)]]
    ),
    maplist(visit(Wumpus, Pits), [Start|Visits], [First|Later]),
    random_member(Arrow, [[], Shot]),
    append([[[board_ends(Board)]], Arrow, Later], Unordered),
    random_permutation(Unordered, Rest),
    Steps = [First|Rest].

visit(Wumpus, Pits, Cell, [visited(Cell, Breeze, Stench)]) :-
    ( member(Pit, Pits), next_to(Pit, Cell) -> Breeze = breeze ; Breeze = no_breeze ),
    ( ( Wumpus == Cell ; next_to(Wumpus, Cell) ) -> Stench = stench ; Stench = no_stench ).

fits(Facts, Wumpus, Pits) :-
    forall(member(Fact, Facts), holds(Fact, Wumpus, Pits)).

holds(visited(Cell, Breeze, Stench), Wumpus, Pits) :-
    \+ memberchk(Cell, Pits),
    visit(Wumpus, Pits, Cell, [visited(Cell, Breeze, Stench)]).
holds(wumpus_among(Cells), Wumpus, _) :- memberchk(Wumpus, Cells).
holds(wumpus_not_on(Cells), Wumpus, _) :- \+ memberchk(Wumpus, Cells).
holds(shot(_), _, _).
holds(wumpus_dead, _, _).
holds(board_ends(_), _, _).

possible_cave(Board, Facts, prior(P, Fewest), Wumpus, Pits, Weight) :-
    findall(Cell, (board_cell(Board, Cell), \+ memberchk(visited(Cell, _, _), Facts)), Open),
    foldl([Cell, Ps0-W0, Ps-W]>>( Ps = Ps0, W is W0 * (1 - P) ; Ps = [Cell|Ps0], W is W0 * P ),
          Open, []-1, Pits-Weight),
    length(Pits, Count),
    Count >= Fewest,
    member(Wumpus, Open),
    fits(Facts, Wumpus, Pits).

learnt(Seed, Facts, Prior, K) :-
    game(Seed, Guess, Start, Prior, Steps),
    append(Steps, Facts),
    new_knowledge(Guess, Start, K),
    learn(Facts, K, _).

rounded(known(Cell, State, _, odds(Pit, Wumpus, _)), Cell-State-P-W) :-
    P is round(Pit * 1.0e9),
    W is round(Wumpus * 1.0e9).

:- begin_tests(any_cave).

test(odds_match_trying_every_cave, [forall(between(1, 150, Seed)), Wrong == []]) :-
    learnt(Seed, Facts, Prior, K),
    memberchk(board_ends(Board), Facts),
    findall(cave(W, Ps, Weight), possible_cave(Board, Facts, Prior, W, Ps, Weight), Caves),
    aggregate_all(sum(Weight), member(cave(_, _, Weight), Caves), Total),
    every_cells_odds(K, Prior, Pairs),
    findall(Cell, board_cell(Board, Cell), Cells),
    pairs_keys(Pairs, Cells),
    findall(Cell,
            ( member(Cell-odds(Pit, Live, exact), Pairs),
              aggregate_all(sum(X), (member(cave(_, Ps, X), Caves), memberchk(Cell, Ps)), Pitted),
              aggregate_all(sum(X), (member(cave(Cell, _, X), Caves), \+ memberchk(wumpus_dead, Facts)), Held),
              abs(Pit - Pitted / Total) + abs(Live - Held / Total) > 1.0e-9
            ),
            Wrong).

test(a_cell_is_safe_or_has_a_counter_cave, [forall(between(1, 150, Seed))]) :-
    learnt(Seed, Facts, Prior, K),
    every_cells_odds(K, Prior, Pairs),
    forall(member(Cell-odds(Pit, Live, _), Pairs),
           (   cell_account(K, Prior, Cell, Safety, _),
               (   Safety = unsafe(_, cave(_, _, Wumpus, _, Pits))
               ->  fits(Facts, Wumpus, Pits),
                   memberchk(Cell, [Wumpus|Pits])
               ;   Pit + Live =:= 0
               )
           )).

test(changes_add_up_to_the_last_moment, [forall(between(1, 150, Seed)), Shown == Expected]) :-
    game(Seed, Guess, Start, Prior, [First|Steps]),
    new_knowledge(Guess, Start, K),
    learn(First, K, _),
    moment_changes(Steps, K, Prior, Moments),
    moment(K, Prior, moment(_, Cells, _)),
    maplist(rounded, Cells, Expected),
    reverse(Moments, Latest),
    findall(Rounded,
            ( member(known(Cell, _, _, _), Cells),
              once(( member(moment(_, Changed, _), Latest), Known = known(Cell, _, _, _), memberchk(Known, Changed) )),
              rounded(Known, Rounded)
            ),
            Shown).

test(changes_keep_the_parts_of_counter_caves, [forall(between(1, 150, Seed)), Shown == Expected]) :-
    game(Seed, Guess, Start, Prior, [First|Steps]),
    new_knowledge(Guess, Start, K),
    learn(First, K, _),
    moment_changes(Steps, K, Prior, Moments),
    moment(K, Prior, moment(_, _, Expected)),
    reverse(Moments, Latest),
    Latest = [moment(_, _, parts(Places, Spare, _))|_],
    findall(Source, (member(moment(_, _, parts(_, _, New)), Latest), member(Source, New)), All),
    sort(1, @<, All, Sources),
    Shown = parts(Places, Spare, Sources).

test(backtracking_unlearns, Arrow == ready) :-
    new_knowledge(board((1,1), (2,3)), (1,1), K),
    \+ \+ learn([visited((1,1), breeze, stench), shot([(1,2)])], K, _),
    known_breezes(K, []),
    known_arrow(K, Arrow).

test(a_reader_gives_any_cave, [forall(member(Text-Expected,
        [ ". W . G\nA . P .\n"-cave(board((0,0), (1,3)), (0,0), (1,1), (1,3), [(0,2)]),
          ",W,\nG,,\n"-cave(board((0,0), (1,2)), none, (0,1), (1,0), []),
          "| |W| |\n|S| | |\n"-cave(board((0,0), (1,2)), (0,0), (1,1), none, []),
          "5 4\n1 0\n0 1\n0\n"-cave(board((0,0), (3,4)), (0,0), (0,1), (1,0), [])
        ])), Cave-Again == Expected-Expected]) :-
    read_cave(text(Text), [], [Read, _, Read]>>true, Cave),
    cave_text(Cave, Map),
    read_cave(text(Map), [], [Read, _, Read]>>true, Again).

:- end_tests(any_cave).

:- begin_tests(layers).

test(direction, [forall(member(File-Target-Expected,
        [ 'wumpus/check/audit.pl'-'wumpus/reason/odds.pl'-true,
          'wumpus/reason/odds.pl'-'wumpus/check/audit.pl'-false,
          'wumpus/play/turns.pl'-'wumpus/exercise/game.pl'-false,
          'wumpus/check/grade.pl'-'wumpus/walk/game.pl'-false,
          'wumpus/cave/cave_file.pl'-'grid.pl'-false,
          'wumpus/cave/cave_file.pl'-'wumpus/cave/formats/map_row.pl'-true,
          'wumpus/exercise/world.pl'-'wumpus/cave/formats/map_row.pl'-false,
          'wumpus/stray.pl'-'wumpus/cave/cave.pl'-false
        ])), Allowed == Expected]) :-
    ( may_use(File, Target) -> Allowed = true ; Allowed = false ).

:- end_tests(layers).
