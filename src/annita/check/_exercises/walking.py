"""The audit of a walking agent: each kind of fault, how often it happens, and what it costs."""

import math
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from statistics import fmean
from typing import Any, cast

from annita._base.text import counted
from annita._core.arguments import whole_number
from annita._core.intervals import mean_interval
from annita._sandbox.confinement import confinement
from annita._sandbox.patience import Patience
from annita.check._exercises.walk_marks import WEIGHTS as WEIGHTS
from annita.check._exercises.walk_marks import skills_of
from annita.check._exercises.walk_trials import Examiner, Example, Key, Trial, key_of
from annita.check._result import Fault, FaultKind, Report, WalkFaultKind
from annita.check._result.marks import chosen_weights
from annita.check._result.report import marked, unloaded, with_commands
from annita.errors import InputError
from annita.walk import Agent, Cave, Failure, Rules, RuleSet, Size, Standing, walk
from annita.walk._agents.agent import as_agent, rules_for
from annita.walk._agents.referee import Play, referee_for
from annita.walk._game import luck_of
from annita.walk._rules import rules_text
from annita.walk._run import is_strategy, run_of
from annita.walk._tournament import CaveSet

_MOST_HANGS = 12
SAMPLE = 500
MAX_SAMPLE = 100_000
# In time limits of the agent, which count its own time and not the machine's load.
BUDGET, _SHRINKING_BUDGET = 20, 3

_HINTS = {
    "error": "A crash is scored as a death.",
    "timeout": "A hang is scored as a death. Look for a loop or a search that need not end.",
    "illegal-action": "Every path through your code must give one of the six actions.",
}


def audit_agent(
    agent: Any,
    caves: int | Iterable[Cave] = SAMPLE,
    *,
    rules: Rules | RuleSet | None = None,
    size: Size | None = None,
    seed: int = 0,
    weights: Mapping[str, float] | None = None,
) -> Report:
    """Audit and mark anything that `annita.walk.walk` takes, on given caves or that many random.

    The `rules` are by default those of the course whose form the agent has. Random caves are
    those of a tournament with the same `size` and `seed`. `weights` is as for `check`.
    """
    agent = agent if is_strategy(agent) else as_agent(agent)
    chosen = rules_for(agent, rules)
    if not isinstance(caves, Iterable):
        caves = random_caves(caves, chosen, size, seed)
    elif size is not None:
        raise InputError("size is for random caves, not for given ones")
    shares = chosen_weights(WEIGHTS, weights)
    return marked(audit_caves(agent, chosen, with_luck(caves, seed)), shares)


def random_caves(count: int, rules: Rules, size: Size | None, seed: int) -> list[Cave]:
    return list(CaveSet(count, rules, size, seed)[:]) if sample_size(count) else []


def sample_size(count: int) -> int:
    if not 0 <= whole_number(count, "the number of caves") <= MAX_SAMPLE:
        raise InputError(f"the number of caves is {count}; an audit takes up to {MAX_SAMPLE:,}")
    return count


def with_luck(caves: Iterable[Cave], seed: int) -> list[tuple[Cave, int]]:
    return [(cave, luck_of(seed, index)) for index, cave in enumerate(caves)]


def audit_standing(agent: Agent, caves: CaveSet, standing: Standing) -> Report:
    """The audit of a tournament's first caves, and each failure that only later ones showed."""
    sample = with_luck(caves[:SAMPLE], caves.seed)
    report = audit_caves(agent, caves.rules, sample, BUDGET)
    listed = {key_of(fault) for fault in report.faults}
    later = [
        _later_fault(agent, caves, index, failure)
        for index, failure in standing.failures
        if failure.kind != "abandoned" and key_of(failure) not in listed
    ]
    return replace(report, faults=(*later, *report.faults))


def _later_fault(agent: Agent, caves: CaveSet, index: int, failure: Failure) -> Fault:
    """It has a replay if the agent fails in the same way again."""
    [cave], luck = caves[index : index + 1], luck_of(caves.seed, index)
    with referee_for(agent, caves.rules, [cave]) as referee:
        play = referee(cave, luck)
    fault = _failure_fault(failure)
    if play.failure and key_of(play.failure) == key_of(failure):
        run = run_of(cave, caves.rules, agent.name, play)
        fault = replace(fault, run=run, step=len(run.steps), luck=luck)
    when = f"The tournament first met this in {caves.name_of(index)}."
    return replace(fault, hint=f"{when} {fault.hint}".strip())


def audit_caves(
    agent: Any, rules: Rules, caves: Sequence[tuple[Cave, int]], budget: float = math.inf
) -> Report:
    """The report on `agent` in `caves`, each with its luck.

    Where the `budget` runs out is a matter of chance, so an audit that it ends gives no mark.
    """
    if not caves:
        raise InputError("an audit needs at least one cave")
    sizes = sorted({cave.size for cave, _ in caves}, key=lambda size: (size[0] * size[1], size))
    judged_by = rules
    # Only our strategies are really told. Others can be written for the size, if there is but one.
    if rules.prior == "told" and len(sizes) > 1 and not isinstance(agent, str):
        judged_by = Rules(rules.name, **{**rules.changes, "prior": "unknown"})
    name = agent if isinstance(agent, str) else agent.name
    with _examiner(agent, rules, judged_by, [cave for cave, _ in caves]) as examiner:
        trials = examiner.trials(caves, budget)
        is_cut = len(trials) < len(caves) and examiner.clock() > budget
        faults = list(_faults(examiner, trials, sizes, name))
    if load_error := next((fault for fault in faults if fault.kind == "load-error"), None):
        report = unloaded(name, len(caves), load_error, WEIGHTS)
    else:
        report = Report(
            name,
            len(caves),
            sum(not trial.keyed_faults() for trial in trials),
            tuple(sorted(faults, key=lambda fault: -(fault.cost or 0))),
            worlds_skipped=len(caves) - len(trials),
            mean=fmean(trial.play.score for trial in trials),
            par=fmean(trial.par for trial in trials),
        )
        if is_cut:
            slow = f"it is slow, and the audit stopped after {counted(len(trials), 'cave')}"
            report = replace(report, review=f"{slow}; -n {len(caves)} plays them all")
        skills = {} if is_cut else skills_of(trials, faults, rules)
        report = replace(
            report,
            skills={name: skill.share for name, skill in skills.items()},
            points_lost={name: skill.why for name, skill in skills.items() if skill.share < 1},
            summary=tuple(_summary(report, trials, rules, is_cut)),
        )
    report = replace(report, exercise="walk", rules=rules)
    if isinstance(agent, Agent):
        kept_in = confinement(agent.confine)
        report = replace(report, confinement=kept_in, ignore_illegal=agent.ignore_illegal)
        file = name if os.path.isfile(name) else agent.path.name
        report = with_commands(report, file)
    return report


@contextmanager
def _examiner(agent: Any, rules: Rules, judged_by: Rules, caves: list[Cave]) -> Iterator[Examiner]:
    def play_strategy(cave: Cave, _luck: int) -> Play:
        run = walk(cave, agent, rules=rules)
        return Play((run.actions,), run.mean_score, run.outcome)

    if isinstance(agent, str):
        yield Examiner(play_strategy, judged_by, Patience(math.inf, hurry_after=0))
    else:
        with referee_for(agent, rules, caves, most_hangs=_MOST_HANGS) as referee:
            yield Examiner(referee, judged_by, referee.patience, rules.tries)


def _summary(report: Report, trials: list[Trial], rules: Rules, is_cut: bool) -> Iterator[str]:
    caves = counted(report.worlds - report.worlds_skipped, "cave")
    yield (
        f"Mean score {report.mean:.1f} in {caves} under {rules_text(rules)}. "
        "Our strategy `complete`, which takes no risk, "
        f"scores {report.par:.1f} in the same caves."
    )
    if is_cut:
        yield "The audit stopped there, since the agent is slow."
    elif report.worlds_skipped:
        yield "The audit stopped there, since the agent often hangs, exits or never ends its walk."
    if losses := [n for trial in trials if (n := trial.play.actions[0].count("-"))]:
        yield (
            f"It lost {counted(sum(losses), 'turn')} in {counted(len(losses), 'cave')} by giving "
            f"no legal action. {_HINTS['illegal-action']}"
        )
    if rules.tries > 1:
        yield "Faults and their costs are those of the first try."


def _faults(
    examiner: Examiner, trials: list[Trial], sizes: list[tuple[int, int]], name: str
) -> Iterator[Fault]:
    examples: dict[Key, list[Example]] = defaultdict(list)
    costs: dict[Key, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    for index, trial in enumerate(trials):
        for key, found in trial.keyed_faults():
            examples[key].append(Example(trial, found))
            costs[key][index] += found.cost
    until = examiner.clock() + _SHRINKING_BUDGET
    for key in sorted(examples, key=lambda key: -sum(costs[key].values())):
        each = [costs[key].get(index, 0.0) for index in range(len(trials))]
        example = examiner.smallest(key, examples[key], sizes, until)
        fault = _fault(example, examiner.rules, name, is_costly=sum(each) > 0)
        if fault.kind != "load-error":
            fault = replace(
                fault, caves=len(costs[key]), cost=fmean(each), cost_interval=mean_interval(each)
            )
        yield fault


def _fault(example: Example, rules: Rules, name: str, *, is_costly: bool) -> Fault:
    trial, found = example
    run = run_of(trial.cave, rules, name, trial.play)
    message, points = found.message, round(found.cost)
    if is_costly and points > 0:
        message += f" Measured by `complete`, that cost {counted(points, 'point')} in this cave."
    failure = trial.play.failure
    if failure is None or found.kind != "failure":
        kind = cast(WalkFaultKind, found.kind)
        return Fault(kind, message, found.hint, run, found.step, luck=trial.luck)
    if failure.kind == "load-error":
        return _failure_fault(failure)
    return replace(_failure_fault(failure), run=run, step=found.step, luck=trial.luck)


def _failure_fault(failure: Failure) -> Fault:
    return Fault(
        cast(FaultKind | WalkFaultKind, failure.kind),
        failure.message,
        _HINTS.get(failure.kind, ""),
        output=failure.output,
        line=failure.line,
        file=failure.file,
        predicate=failure.function,
        source=failure.source,
    )
