:- module(wumpus_json_forms,
          [ cell_json/2,                % +Cell, -JSON
            cited_json/2,               % +Term, -JSON
            reason_json/4,              % +Reason, +Text, +Grounds, -JSON
            cave_json/2,                % +Cave, -JSON
            packed/2,                   % +Numbers, -Text
            moment_json/2               % +Moment, -JSON
          ]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module('../cave/cave').
:- autoload('../explain/wording', [cell_sentence/4, elsewhere_sentence/2]).
:- autoload('../reason/safety', [cited_cells/2]).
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

%!  cited_json(+Term, -JSON) is det.

cited_json(Term, JSON) :-
    cited_cells(Term, Cells),
    maplist(cell_json, Cells, JSON).

%!  reason_json(+Reason, +Text, +Grounds, -JSON) is det.
%
%   Text words Reason, and JSON cites the cells in the term Grounds.

reason_json(Reason, Text, Grounds, _{kind: Kind, term: Term, text: Text, cells: Cells}) :-
    functor(Reason, Kind, _),
    format(string(Term), "~q", [Reason]),
    cited_json(Grounds, Cells).

%!  cave_json(+Cave, -JSON) is det.

cave_json(cave(Board, _, Wumpus, Gold, Pits),
          _{rows: Rows, columns: Columns, wumpus: W, gold: G, pits: Text}) :-
    board_extent(Board, Rows, Columns),
    cell_json(Wumpus, W),
    cell_json(Gold, G),
    foldl(cell_numbers, Pits, Numbers, []),
    packed(Numbers, Text).

cell_numbers((Row,Column)) -->
    [Row, Column].

%!  moment_json(+Moment, -JSON) is det.
%
%   JSON is [Elsewhere, Cells, Places, Spare, Sources]. The first is [State,
%   Pit, Wumpus, Exact, Text, Cited], and each of Cells is the same after a
%   row and a column. A place is [Cell, Life], and a source [Breeze, Pit].

moment_json(moment(Odds, Cells, parts(Places, Spare, Sources)),
            [Elsewhere, CellsJSON, PlacesJSON, SpareJSON, SourcesJSON]) :-
    elsewhere_sentence(Odds, Text),
    state_json(unknown, Odds, Text, [], Elsewhere),
    maplist(known_json, Cells, CellsJSON),
    maplist(place_json, Places, PlacesJSON),
    cell_json(Spare, SpareJSON),
    maplist(source_json, Sources, SourcesJSON).

place_json((Row,Column)-Life, [[Row, Column], Life]).

source_json(Breeze-Pit, JSON) :-
    maplist(cell_json, [Breeze, Pit], JSON).

known_json(known((Row,Column), State, Safety, Odds), [Row, Column|JSON]) :-
    cell_sentence((Row,Column), Safety, Odds, Text),
    cited_json(Safety, Cited),
    state_json(State, Odds, Text, Cited, JSON).

state_json(State, odds(Pit, Wumpus, Precision), Text, Cited,
           [State, Pit, Wumpus, Exact, Text, Cited]) :-
    (   Precision == exact
    ->  Exact = true
    ;   Exact = false
    ).
