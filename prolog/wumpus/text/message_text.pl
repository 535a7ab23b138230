:- module(wumpus_message_text,
          [ message_text/2              % +Message, -Text
          ]).
:- set_module(base(system)).

/** <module> Prolog's own wording of a message, as a string
*/

%!  message_text(+Message, -Text:string) is det.
%
%   Text is what print_message/2 would say of Message, such as an error.

message_text(Message, Text) :-
    phrase(prolog:translate_message(Message), Lines),
    with_output_to(string(Printed), print_message_lines(current_output, '', Lines)),
    split_string(Printed, "", "\n ", [Text]).
