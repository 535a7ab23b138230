:- module(wumpus_check_requests,
          [ check_answer/2,             % +Request, -JSON
            agent_games/4               % +File, +Worlds, +Options, -Games
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module('../json_forms').
:- use_module('../map_text').
:- use_module('../replay').
:- use_module('../run', [turns_outcome/2]).
:- use_module(audit).
:- use_module(fault_wording).
:- use_module(grade).
:- use_module(session).
:- use_module(suite).

/** <module> What Python can ask about an agent in a file
*/

%!  check_answer(+Request, -JSON) is semidet.
%
%   Fails for an unknown Request.

check_answer(grade(Path, Options),
             _{worlds: Count, played: Played, passed: Passed, faults: FaultsJSON,
               warnings: Warnings}) :-
    atom_string(File, Path),
    grade(File, report(score(Count, Played, Passed), Faults, Warnings), Options),
    maplist(fault_json, Faults, FaultsJSON).
check_answer(agent_game(Path, World, Options), JSON) :-
    agent_games(Path, [World], Options, [Game]),
    game_json(World, Game, JSON).
check_answer(suite(Seed), JSON) :-
    suite(Seed, Worlds),
    findall(_{name: Name, world: WorldJSON, term: Term, map: Map},
            ( member(Name-World, Worlds),
              world_json(World, WorldJSON),
              format(string(Term), "~W", [World, [quoted(true), spacing(next_argument)]]),
              world_text(World, Map)
            ),
            JSON).

%!  agent_games(+Path, +Worlds, +Options, -Games) is det.
%
%   Games has game(Turns, Outcome, Trouble, Ending) for each of Worlds. Trouble
%   words an error, a timeout or a wrong answer, or is `null`.
%
%   @error bad_agent(Text) if the file does not load, or if it hangs and
%   Options has on_timeout(refuse).

agent_games(Path, Worlds, Options, Games) :-
    atom_string(File, Path),
    time_limit_option(Options, Limit),
    with_session(File, Options, Session,
                 ( must_have_loaded(Session),
                   maplist(session_game(Session, Limit, Options), Worlds, Games)
                 )).

must_have_loaded(Session) :-
    session_loading(Session, Loading),
    (   Loading = loaded(_)
    ->  true
    ;   Loading = broken(Cause)
    ->  refuse_agent(load(Cause), "")
    ;   Loading = ended(Ending),
        refuse_agent(Ending, "")
    ).

refuse_agent(Evidence, Advice) :-
    evidence_text(Evidence, Said),
    string_concat(Said, Advice, Text),
    throw(error(bad_agent(Text), _)).

session_game(Session, Limit, Options, World, Game) :-
    session_play(Session, World, Limit, Attempts, Ended),
    (   Ended = timeout(_),
        memberchk(on_timeout(refuse), Options)
    ->  refuse_agent(Ended, " `annita check` shows a small world where it hangs.")
    ;   legal_play(World, Attempts, Ended, Moves, Ending),
        game(World, Moves, Ending, Game)
    ).

%   Gold that was seen counts only if it was also the answer.

game(World, Moves, Ending, game(Turns, Outcome, Trouble, Ending)) :-
    replay(World, Moves, Turns),
    turns_outcome(Turns, Seen),
    (   Seen = found(Gold)
    ->  (   Ending == answer(Gold)
        ->  Outcome = Seen
        ;   Outcome = stuck
        )
    ;   Gold = none,
        Outcome = Seen
    ),
    (   trouble(Ending, Gold, Evidence)
    ->  evidence_text(Evidence, Trouble)
    ;   Trouble = null
    ).

trouble(error(Cause), _, error(Cause)).
trouble(timeout(Limit), _, timeout(Limit)).
trouble(failed, Gold, ignored_gold(Gold)) :-
    Gold \== none.
trouble(answer(Answer), Gold, wrong_answer(Answer, Gold)) :-
    Answer \== Gold.

game_json(World, game(Turns, Outcome, Trouble, Ending), JSON) :-
    turns_json(Turns, Text),
    play_json(Outcome, Text, Play),
    pairs_keys(Turns, Moves),
    audit(World, Moves, Ending, Findings),
    findall(_{kind: Kind, message: Message, step: Step},
            ( member(finding(Kind, Step, Evidence, _), Findings),
              evidence_text(Evidence, Message)
            ),
            Missteps),
    put_dict(_{error: Trouble, missteps: Missteps}, Play, JSON).

fault_json(fault(Kind, Evidence, Scene),
           _{kind: Kind, message: Message, hint: Hint, line: Line, counter_world: Counter,
             scene: SceneJSON}) :-
    evidence_text(Evidence, Message),
    hint_text(Evidence, Hint),
    (   Evidence = load(message(Place, _)),
        integer(Place)
    ->  Line = Place
    ;   Line = null
    ),
    (   Evidence = unsafe(_, _, _, CounterWorld)
    ->  world_json(CounterWorld, Counter)
    ;   Counter = null
    ),
    scene_json(Scene, SceneJSON).

scene_json(none, null).
scene_json(scene(Origin, World, Moves, Ending, Step, Knew, Output),
           _{found_in: Origin, world: WorldJSON, play: Play, step: Step, knew: Text,
             output: Output}) :-
    world_json(World, WorldJSON),
    game(World, Moves, Ending, Game),
    game_json(World, Game, Play),
    knew_text(Knew, Text).

:- multifile prolog:error_message//1.

prolog:error_message(bad_agent(Text)) -->
    [ '~s'-[Text] ].
