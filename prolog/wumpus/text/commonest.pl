:- module(wumpus_commonest,
          [ commonest/2                 % +Items, -Item
          ]).
:- set_module(base(system)).
:- use_module(library(lists), [clumped/2, member/2]).

/** <module> The item that a list has most often
*/

%!  commonest(+Items, -Item) is semidet.
%
%   The first wins a tie. Fails for an empty list.

commonest(Items, Commonest) :-
    msort(Items, Sorted),
    clumped(Sorted, Counts),
    sort(2, @>=, Counts, [_-Most|_]),
    once(( member(Item, Items), memberchk(Item-Most, Counts) )),
    Commonest = Item.
