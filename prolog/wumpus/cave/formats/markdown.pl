:- module(wumpus_markdown,
          [ without_markdown/3          % +Lines, -Map, -Doubt
          ]).
:- use_module(library(apply), [partition/4]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(map_row).

/** <module> The two lines that Markdown puts above a table

Its rule may have one dash a column, and so look like a row. Its header
cannot be left out, so a blank one may or may not be a row.
*/

%!  without_markdown(+Lines, -Map, -Doubt) is det.
%
%   Doubt is `dash_row` if a line that may be the rule is kept, else `none`.

without_markdown(Lines, Map, Doubt) :-
    (   once(( append(Above, [Header, Rule|Below], Lines), uses_any("|", [Header]) )),
        Rule = _-Dashes,
        split_string(Dashes, "", " \t|:-", [""]),
        uses_any("-", [Rule]),
        partition(ruled_line, Below, Rules, Rows),
        \+ ( member(Drawn, [Header|Rules]), ruled_line(Drawn), uses_any("|+", [Drawn]) )
    ->  (   unlike_a_row(Rule, Header, Rows)
        ->  ( keeps_header(Header, Rule, Rows) -> Table = [Header|Rows] ; Table = Rows ),
            append(Above, Table, Map),
            Doubt = none
        ;   Map-Doubt = Lines-dash_row
        )
    ;   Map-Doubt = Lines-none
    ).

unlike_a_row(Rule, Header, Rows) :-
    (   ruled_line(Rule)
    ;   \+ has_text(Header)
    ;   line_row(fields, Header, Labels),
        bad_content(Labels, _)
    ;   uses_any(" ", [Header]),
        \+ uses_any(" ", [Rule])
    ;   \+ uses_any("-", [Header|Rows]),
        member(Line, [Header|Rows]),
        line_row(words, Line, Row),
        line_row(words, Rule, Dashes),
        \+ ( row_marks(Row, 0), row_width(Row, Width), row_width(Dashes, Width) )
    ).

%   A blank header is a row of blank cells, unless the rest is a square.

keeps_header(Header, Rule, Rows) :-
    (   has_text(Header)
    ->  true
    ;   \+ uses_any("._-", Rows),
        line_row(words, Rule, Columns),
        row_width(Columns, Width),
        \+ length(Rows, Width)
    ).
