:- module(wumpus_markdown,
          [ without_markdown/2          % +Lines, -Map
          ]).
:- use_module(library(apply), [partition/4]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(map_row).
:- use_module(refusal).

/** <module> The two lines that Markdown puts above a table

Its rule may have one dash a column, and so look like a row. Its header
cannot be left out, so a blank one may or may not be a row.
*/

%!  without_markdown(+Lines, -Map) is det.

without_markdown(Lines, Map) :-
    (   once(( append(Above, [Header, Rule|Below], Lines), uses_any("|", [Header]) )),
        Rule = _-Dashes,
        split_string(Dashes, "", " \t|:-", [""]),
        uses_any("-", [Rule]),
        partition(ruled_line, Below, Rules, Rows),
        \+ ( member(Drawn, [Header|Rules]), ruled_line(Drawn), uses_any("|+", [Drawn]) ),
        unlike_a_row(Rule, Header, Rows)
    ->  line_row(words, Rule, Columns),
        row_width(Columns, Width),
        (   keeps_header(Header, Rows, Width)
        ->  append(Above, [Header|Rows], Map)
        ;   append(Above, Rows, Map)
        )
    ;   Map = Lines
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

keeps_header(Header, Rows, Width) :-
    (   has_text(Header)
    ->  true
    ;   \+ uses_any("._-", Rows),
        \+ length(Rows, Width),
        (   length([Header|Rows], Width)
        ->  true
        ;   Header = Line-_,
            refuse_at(Line, blank_header)
        )
    ).
