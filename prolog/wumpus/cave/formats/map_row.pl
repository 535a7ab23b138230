:- module(wumpus_map_row,
          [ line_row/3,                 % +Style, +Line, -Row
            row_line/2,                 % +Row, -Line
            row_width/2,                % +Row, -Width
            row_span/2,                 % +Row, -Span
            row_filled/2,               % +Row, -Filled
            row_marks/2,                % +Row, -Marks
            row_content/3,              % +Row, ?Column, ?What
            bad_content/2,              % +Row, -Cause
            lies_within/4,              % +Fields, +Offset, +Width, +Row
            line_words/2,               % +Text, -Words
            has_text/1,                 % +Line
            uses_any/2,                 % +Characters, +Lines
            unsplit_line/1,             % +Line
            ruled_line/1                % +Line
          ]).
:- use_module(library(apply), [exclude/3, maplist/3]).
:- use_module(library(lists), [member/2]).
:- set_prolog_flag(optimise, true).

/** <module> One line of a map, cut into cells

    row(Line, Width, Span, Filled, Marks, Contents)

Width counts the fields, blank ones included, and Filled those that are
not blank. Span is First-Last, the columns of the outermost filled ones,
or `blank`. Marks counts the fields that say "nothing here". Contents has
Column-What for the others, where What is `pit`, `wumpus`, `gold`,
`start`, letter(Unknown) or text(NotOneCell). Empty cells are only
counted, so a large map stays small.
*/

%!  row_line(+Row, -Line) is det.
%!  row_width(+Row, -Width) is det.
%!  row_span(+Row, -Span) is det.
%!  row_filled(+Row, -Filled) is det.
%!  row_marks(+Row, -Marks) is det.
%!  row_content(+Row, ?Column, ?What) is nondet.

row_line(row(Line, _, _, _, _, _), Line).
row_width(row(_, Width, _, _, _, _), Width).
row_span(row(_, _, Span, _, _, _), Span).
row_filled(row(_, _, _, Filled, _, _), Filled).
row_marks(row(_, _, _, _, Marks, _), Marks).
row_content(row(_, _, _, _, _, Contents), Column, What) :-
    member(Column-What, Contents).

%!  bad_content(+Row, -Cause) is semidet.
%
%   Cause is about the first field of Row that is no cell.

bad_content(Row, Cause) :-
    row_content(Row, Column, What),
    (   What = letter(Letter)
    ->  Cause = unknown_letter(Letter, Column)
    ;   What = text(Text),
        Cause = bad_cell(Text, Column)
    ),
    !.

%!  lies_within(+Fields, +Offset, +Width, +Row) is semidet.
%
%   Row has that many Fields, all blank but for Width of them from Offset.

lies_within(Fields, Offset, Width, Row) :-
    row_width(Row, Fields),
    \+ ( row_span(Row, First-Last),
         ( First < Offset ; Last >= Offset + Width )
       ).

%!  line_row(+Style, +Line, -Row) is det.
%
%   Style is `unsplit` if a lone word is a row of one-letter cells,
%   `fields` if a separator may enclose a blank cell, and `words` if runs
%   of tabs only align the cells.

line_row(Style, Number-Text, row(Number, Width, Span, Filled, Marks, Contents)) :-
    fields(Style, Text, Fields),
    scan(Fields, 0, Width, blank, Span, 0, Filled, 0, Marks, Contents).

fields(Style, Text, Fields) :-
    (   Style == unsplit,
        line_words(Text, [Word])
    ->  string_chars(Word, Chars),
        maplist(atom_string, Chars, Fields)
    ;   Style == fields,
        separator(Text, Separator)
    ->  padding(Separator, Padding),
        split_string(Text, Separator, Padding, Fields)
    ;   line_words(Text, Fields)
    ).

%   A separator that is also padding would swallow the blank fields.

padding(Separator, Padding) :-
    (   Separator == "\t"
    ->  Padding = " \"'"
    ;   Padding = " \t\"'"
    ).

%!  line_words(+Text, -Words) is det.

line_words(Text, Words) :-
    split_string(Text, " \t,;|\"'", "", Parts),
    exclude(==(""), Parts, Words).

separator(Text, Separator) :-
    member(Separator, [";", ",", "|"]),
    split_string(Text, Separator, "", [_, _|_]),
    !.
separator(Text, "\t") :-
    split_string(Text, "\t", " ", [First, Second|Others]),
    \+ ( member(Field, [First, Second|Others]),
         sub_string(Field, _, _, _, " ")
       ).

scan([], Width, Width, Span, Span, Filled, Filled, Marks, Marks, []).
scan([Field|Fields], Column, Width, Span0, Span, Filled0, Filled, Marks0, Marks, Contents0) :-
    Next is Column + 1,
    (   Field == ""
    ->  scan(Fields, Next, Width, Span0, Span, Filled0, Filled, Marks0, Marks, Contents0)
    ;   (   Span0 = First-_
        ->  true
        ;   First = Column
        ),
        Filled1 is Filled0 + 1,
        (   ( Field == "." ; Field == "-" ; Field == "_" )
        ->  Marks1 is Marks0 + 1,
            Contents0 = Contents
        ;   Marks1 = Marks0,
            field_contents(Field, Column, Contents0, Contents)
        ),
        scan(Fields, Next, Width, First-Column, Span, Filled1, Filled, Marks1, Marks, Contents)
    ).

field_contents(Field, Column, Contents0, Contents) :-
    string_chars(Field, Spaced),
    exclude(==(' '), Spaced, Chars),
    (   member(Char, Chars),
        \+ letter(Char, _),
        \+ memberchk(Char, ['.', -, '_'])
    ->  atom_string(Char, Unknown),
        Contents0 = [Column-letter(Unknown)|Contents]
    ;   maplist(letter, Chars, Things),
        sort(Things, Distinct),
        msort(Things, Distinct)
    ->  findall(Column-Thing, member(Thing, Things), Contents0, Contents)
    ;   Contents0 = [Column-text(Field)|Contents]
    ).

letter('P', pit).     letter(p, pit).
letter('W', wumpus).  letter(w, wumpus).
letter('G', gold).    letter(g, gold).
letter('A', start).   letter(a, start).
letter('S', start).   letter(s, start).

%!  has_text(+Line) is semidet.
%
%   Line has more than separators.

has_text(_-Text) :-
    \+ split_string(Text, "", " \t,;|\"'", [""]).

%!  uses_any(+Characters, +Lines) is semidet.

uses_any(Characters, Lines) :-
    member(_-Text, Lines),
    split_string(Text, Characters, "", [_, _|_]),
    !.

%!  unsplit_line(+Line) is semidet.
%
%   Line is one word that can only be several cells, such as `..G.`.

unsplit_line(_-Text) :-
    line_words(Text, [Word]),
    string_length(Word, Length),
    Length > 1,
    split_string(Word, "._-", "", [_, _|_]).

%!  ruled_line(+Line) is semidet.
%
%   Line only draws a table's rule, such as `+---+---+` or `|---|:--|`,
%   or is Markdown's code fence.

ruled_line(_-Text) :-
    string_concat("```", _, Text),
    !.
ruled_line(_-Text) :-
    split_string(Text, "", " \t-+=|:", [""]),
    (   split_string(Text, "+=:", "", [_, _|_])
    ->  true
    ;   sub_string(Text, _, _, _, "--"),
        sub_string(Text, _, _, _, "|")
    ->  true
    ).
