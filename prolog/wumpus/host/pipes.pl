:- module(wumpus_pipes,
          [ take_over_pipes/1,          % -Jobs
            answer/2,                   % +Format, +Values
            print_to/1,                 % +Stream
            flush_prints/0
          ]).
:- set_module(base(system)).
:- use_module(library(lists), [member/2]).
:- if(exists_source(library(unix))).
:- use_module(library(unix), [dup/2]).
has_dup.
:- else.
:- dynamic has_dup/0, dup/2.
:- endif.

/** <module> Keeping a program's reading and printing away from the grader's pipes
*/

:- dynamic answers/1.

%!  take_over_pipes(-Jobs) is det.
%
%   The pipes move off the standard streams, which the program may use, and
%   where possible off the descriptors that its own children get.

take_over_pipes(Jobs) :-
    (   has_dup
    ->  open('/dev/null', read, Jobs, [bom(false)]),
        open('/dev/null', write, Answers),
        dup(0, Jobs),
        dup(1, Answers),
        setup_call_cleanup(open('/dev/null', read, Nothing), dup(Nothing, 0), close(Nothing))
    ;   current_input(Jobs),
        current_output(Answers),
        open_string("", Nothing),
        set_stream(Nothing, alias(user_input)),
        set_input(Nothing)
    ),
    forall(member(Pipe, [Jobs, Answers]), plain_utf8(Pipe)),
    assertz(answers(Answers)),
    prompt(_, '').

plain_utf8(Stream) :-
    set_stream(Stream, encoding(utf8)),
    set_stream(Stream, newline(posix)).

%!  answer(+Format, +Values) is det.
%
%   Send the grader a line.

answer(Format, Values) :-
    answers(Answers),
    format(Answers, Format, Values),
    flush_output(Answers).

%!  print_to(+Stream) is det.
%
%   All that the program prints goes to Stream.

print_to(Stream) :-
    plain_utf8(Stream),
    (   has_dup
    ->  dup(Stream, 1),
        dup(Stream, 2)
    ;   set_stream(Stream, alias(user_output)),
        set_stream(Stream, alias(user_error)),
        set_output(Stream)
    ).

%!  flush_prints is det.
%
%   The program may have closed its output, or filled the disk.

flush_prints :-
    catch(flush_output(user_output), error(_, _), true).
