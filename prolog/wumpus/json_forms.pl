:- module(wumpus_json_forms,
          [ cell_json/2,                % +Cell, -JSON
            world_json/2,               % +World, -JSON
            write_turn/1,               % +Turn
            turns_json/2,               % +Turns, -JSON
            play_json/3,                % +Outcome, +TurnsJSON, -JSON
            packed/2,                   % +Numbers, -Text
            reason_json/3,              % +Move, +Reason, -JSON
            moment_json/2               % +Moment, -JSON
          ]).
:- use_module(library(apply), [foldl/4, maplist/2, maplist/3]).
:- use_module(reasons, [cited_cells/2]).
:- use_module(wording, [sentence/2]).
:- set_prolog_flag(optimise, true).

/** <module> The JSON forms of our terms, as Python reads them
*/

%!  cell_json(+Cell, -JSON) is det.
%
%   JSON is [Row, Column], or `null` for `none`.

cell_json(none, null).
cell_json((Row,Column), [Row, Column]).

%!  packed(+Numbers, -Text) is det.
%
%   Text is a JSON array inside a string, which writes three times as
%   fast as the array itself.

packed(Numbers, Text) :-
    format(string(Text), "~w", [Numbers]).

%!  world_json(+World, -JSON) is det.

world_json(world(Size, Wumpus, Gold, Pits), _{size: Size, wumpus: W, gold: G, pits: Text}) :-
    cell_json(Wumpus, W),
    cell_json(Gold, G),
    foldl(cell_numbers, Pits, Numbers, []),
    packed(Numbers, Text).

cell_numbers((Row,Column)) -->
    [Row, Column].

%!  write_turn(+Turn) is det.
%!  turns_json(+Turns, -JSON) is det.
%
%   A turn is three numbers: flags, row and column. The flags are 1, 2, 4
%   and 8 for breeze, stench, glitter and the dead wumpus, 16 for a shot,
%   and 32 for a move that failed. They are written as they come, because
%   a list for the largest board would not fit the stacks.

write_turn(Move-Result) :-
    move_flags(Move, Flags0, (Row,Column)),
    (   atom(Result)
    ->  Flags is Flags0 + 32
    ;   reading_flags(Result, Flags0, Flags)
    ),
    format("~d ~d ~d ", [Flags, Row, Column]).

turns_json(Turns, Text) :-
    with_output_to(string(Text), maplist(write_turn, Turns)).

move_flags(query(Cell), 0, Cell).
move_flags(shoot(Cell), 16, Cell).

reading_flags([], Flags, Flags).
reading_flags([Reading|Readings], Flags0, Flags) :-
    (   reading_flag(Reading, Flag)
    ->  Flags1 is Flags0 + Flag
    ;   Flags1 = Flags0
    ),
    reading_flags(Readings, Flags1, Flags).

reading_flag(breeze(_), 1).
reading_flag(stench(_), 2).
reading_flag(glitter(_), 4).
reading_flag(wumpus(_), 8).

%!  play_json(+Outcome, +TurnsJSON, -JSON) is det.

play_json(Outcome, Turns, _{outcome: Name, gold: Gold, turns: Turns}) :-
    functor(Outcome, Name, _),
    (   Outcome = found(Cell)
    ->  cell_json(Cell, Gold)
    ;   Gold = null
    ).

%!  reason_json(+Move, +Reason, -JSON) is det.

reason_json(Move, Reason, _{kind: Kind, term: Term, text: Text, cells: Cells}) :-
    functor(Reason, Kind, _),
    format(string(Term), "~q", [Reason]),
    sentence(move(Move, Reason), Text),
    cited_json(Reason, Cells).

cited_json(Term, JSON) :-
    cited_cells(Term, Cells),
    maplist(cell_json, Cells, JSON).

%!  moment_json(+Moment, -JSON) is det.
%
%   JSON is [Elsewhere, Cells]. The first is [State, Pit, Wumpus, Exact,
%   Text, Cited], and each of Cells is the same after a row and a column.

moment_json(moment(Odds, Cells), [Elsewhere, CellsJSON]) :-
    sentence(elsewhere(Odds), Text),
    standing_json(unknown, Odds, Text, [], Elsewhere),
    maplist(known_json, Cells, CellsJSON).

known_json(known((Row,Column), State, Safety, Odds), [Row, Column|JSON]) :-
    sentence(cell((Row,Column), Safety, Odds), Text),
    cited_json(Safety, Cited),
    standing_json(State, Odds, Text, Cited, JSON).

standing_json(State, odds(Pit, Wumpus, Precision), Text, Cited,
              [State, Pit, Wumpus, Exact, Text, Cited]) :-
    (   Precision == exact
    ->  Exact = true
    ;   Exact = false
    ).
