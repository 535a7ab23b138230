:- module(fixtures,
          [ beside_tests/2,             % +Relative, -File
            named_file/2,               % ?Name, -File
            malformed_file/1,           % -File
            expected_words/3,           % +File, +Key, -Words
            expected_run/4,             % +File, +Strategy, -Moves, -Outcome
            warnings_of/2               % :Goal, -Texts
          ]).
:- use_module('../../prolog/wumpus/text/message_text').

/** <module> The files in grids/, whose `#:` comments say what to expect
*/

:- meta_predicate warnings_of(0, -).

beside_tests(Relative, File) :-
    module_property(fixtures, file(Self)),
    absolute_file_name(Relative, File, [relative_to(Self)]).

grid_file(Pattern, File) :-
    beside_tests('../../grids', Grids),
    directory_file_path(Grids, Pattern, Wildcard),
    expand_file_name(Wildcard, Files),
    member(File, Files).

named_file(Name, File) :-
    grid_file('*.grid', File),
    file_base_name(File, Base),
    file_name_extension(Name, grid, Base).

malformed_file(File) :-
    grid_file('malformed/*.grid', File).

expected_words(File, Key, Words) :-
    read_file_to_string(File, Text, []),
    split_string(Text, "\n", "", Lines),
    atom_string(Key, KeyText),
    findall(Word,
            ( member(Line, Lines),
              split_string(Line, " ", "", ["#:", KeyText|Own]),
              member(Word, Own)
            ),
            Words).

expected_run(File, Strategy, Moves, Outcome) :-
    expected_words(File, Strategy, Words),
    once(append(MoveWords, [Ending], Words)),
    maplist(word_move, MoveWords, Moves),
    (   Ending == "found"
    ->  last(Moves, query(Gold)),
        Outcome = found(Gold)
    ;   Outcome = stuck
    ).

word_move(Word, Move) :-
    (   string_concat("shoot:", Target, Word)
    ->  term_string(Cell, Target),
        Move = shoot(Cell)
    ;   term_string(Cell, Word),
        Move = query(Cell)
    ).

warnings_of(Goal, Texts) :-
    nb_setval(heard, []),
    setup_call_cleanup(
        asserta(( user:thread_message_hook(Message, warning, _) :-
                      nb_getval(heard, Earlier),
                      nb_setval(heard, [Message|Earlier])
                ), Hook),
        once(Goal),
        erase(Hook)),
    nb_getval(heard, Latest),
    reverse(Latest, Messages),
    maplist(message_text, Messages, Texts).
