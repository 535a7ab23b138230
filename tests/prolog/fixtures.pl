:- module(fixtures,
          [ beside_tests/2,             % +Relative, -File
            warnings_of/2               % :Goal, -Texts
          ]).
:- use_module('../../prolog/wumpus/text/message_text').

/** <module> What the tests share
*/

:- meta_predicate warnings_of(0, -).

beside_tests(Relative, File) :-
    module_property(fixtures, file(Self)),
    absolute_file_name(Relative, File, [relative_to(Self)]).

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
