:- module(layers,
          [ trespass/3,                 % +Library, +File, -Target
            may_use/2                   % +File, +Target
          ]).

/** <module> Which file of prolog/ may use which
*/

%   A folder uses only those before it, and a subfolder is private to its
%   folder. grid.pl stands with the exercise, and the other public files last.
%   The two games do not use each other.

layers([text, cave, reason, explain, host, runner, play, walk, exercise, check, wire, (public)]).

%!  trespass(+Library, +File, -Target) is nondet.
%
%   The loaded File imports Target, or names its module, but may not.

trespass(Library, File, Target) :-
    distinct(Used, uses(File, Used)),
    atom_concat(Library, /, Prefix),
    atom_concat(Prefix, Own, File),
    atom_concat(Prefix, Target, Used),
    \+ may_use(Own, Target).

uses(File, Used) :-
    source_file_property(Used, load_context(_, File:_, _)).
uses(File, Used) :-
    source_file(Module:Head, File),
    clause(Module:Head, Body, Clause),
    clause_property(Clause, file(File)),
    sub_term(Term, Head-Body),
    atom(Term),
    ( sub_atom(Term, 0, _, _, wumpus_) ; sub_term(Call, Body), subsumes_term(Term:_, Call) ),
    module_property(Term, file(Used)).

%!  may_use(+File, +Target) is semidet.
%
%   Both are relative to prolog/.

may_use(File, Target) :-
    place(File, Layer, _),
    place(Target, TargetLayer, Depth),
    (   Layer == TargetLayer
    ->  true
    ;   Depth == top,
        \+ ( TargetLayer == walk, memberchk(Layer, [exercise, check]) ),
        layers(Layers),
        append(_, [TargetLayer|Later], Layers),
        memberchk(Layer, Later)
    ->  true
    ).

place(File, Layer, Depth) :-
    atomic_list_concat(Parts, /, File),
    (   Parts = ['grid.pl']          -> Layer-Depth = exercise-top
    ;   Parts = [_]                  -> Layer-Depth = (public)-top
    ;   Parts = [wumpus, Layer, _]   -> Depth = top
    ;   Parts = [wumpus, Layer, _|_], Depth = private
    ).
