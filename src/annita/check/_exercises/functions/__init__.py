"""Grading functions in Python by their results: each function is a skill."""

import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path

from annita._sandbox.confinement import confinement
from annita._sandbox.patience import Patience, hurried_limit
from annita._sandbox.program import Program
from annita._sandbox.session import Breakdown
from annita.check._exercises.functions.caller import Caller
from annita.check._exercises.functions.flip import Flip
from annita.check._exercises.functions.task import Answer, Case, Task, written
from annita.check._exercises.functions.tiles import Corners
from annita.check._exercises.options import Options
from annita.check._result import Fault, FaultKind, Report

TASKS: dict[str, Task] = {"tiles": Corners(), "flip": Flip()}

# As for the wumpus: a rare fault must still show in the mark.
_MOST_WITH_A_FAULT = 0.8
_COST_OF_A_FAULT = f"any fault also costs {1 - _MOST_WITH_A_FAULT:.0%} of what is left"
_MOST_RESTARTS = 6
_MOST_SHRINKS = 1000
_MOST_WARNINGS = 5
_PROBES = 3
_NOT_INSTALLED = re.compile(r"No module named '([\w.]+)'")


@dataclass(frozen=True)
class _Test:
    """The `verdict` is "right", "form" for a right value in a wrong type, or a kind of fault."""

    case: Case
    answer: Answer
    verdict: str

    @property
    def earns(self) -> bool:
        return self.verdict in ("right", "form")


@dataclass
class _Grader:
    task: Task
    caller: Caller
    time_limit: float
    strict: bool
    faults: list[Fault] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    keeps_state: bool = False
    in_place: list[str] = field(default_factory=list)
    whys: dict[str, str] = field(default_factory=dict)
    passed: int = 0
    played: int = 0

    def test(self, function: str, case: Case, *, hurried: bool = False) -> _Test:
        if self.keeps_state:
            self.caller.load()
        seconds = case.patience * (hurried_limit(self.time_limit) if hurried else self.time_limit)
        answer = self.caller.call(function, case.job(), seconds)
        if answer.breakdown:
            return _Test(case, answer, "timeout" if answer.breakdown.kind == "timeout" else "error")
        expected, got = case.expected(function), answer.value
        form = answer.form.replace("float", "int") if self.task.takes_floats else answer.form
        if got == expected and form == self.task.forms[function]:
            return _Test(case, answer, "right")
        is_swapped = self.task.forms[function].startswith("(") and got == expected[::-1]
        is_right = is_swapped or got in (expected, str(expected))
        return _Test(case, answer, "form" if is_right else "wrong-answer")

    def run(self, function: str, cases: Sequence[Case]) -> list[_Test]:
        """Only the first hang gets the full time, and a few hangs or crashes end the run."""
        tests: list[_Test] = []
        patience = Patience(self.time_limit, hurry_after=1, most_restarts=_MOST_RESTARTS)
        for case in cases:
            test = self.test(function, case, hurried=patience.is_hurried)
            # A failure may come from what an earlier call left behind.
            is_early = sum(not t.earns for t in tests) < _PROBES and not patience.restarts
            if not test.earns and tests and is_early and not self.keeps_state:
                self.caller.load()
                if self.test(function, case, hurried=test.verdict == "timeout").earns:
                    self.keeps_state = True
                    return self.run(function, cases)
            tests.append(test)
            patience.count_play(test.answer.breakdown)
            if patience.is_exhausted:
                break
        return tests

    def skill(self, function: str, cases: Sequence[Case], faulty: list[str]) -> float:
        tests, premise = self.run(function, cases), ""
        for allowance in self.task.allowances(function, faulty, self.in_place):
            failed = [allowance.change(test.case) for test in tests if not test.earns]
            if any(self.test(function, case, hurried=True).earns for case in failed[:_PROBES]):
                again = self.run(function, list(map(allowance.change, cases)))
                if _share(again) > _share(tests):
                    tests, premise = again, allowance.premise
                    self.remarks.append(allowance.remark)
        faults = list(self._faults(function, tests, premise))
        for remark, hint, test in self._beyond_the_statement(function, tests):
            if self.strict:
                faults.append(Fault("wrong-answer", remark, hint, call=test.case.call(function)))
            else:
                self.remarks.append(remark)
        if (name := self.caller.found[function]) != function:
            faults.append(Fault("load-error", f"{function} is misspelt as {name}.", "Rename it."))
        self.faults += faults
        self.passed += sum(test.verdict == "right" for test in tests)
        self.played += len(tests)
        if faults:
            right = f"{sum(test.earns for test in tests)} of {len(tests)} tests"
            self.whys[function] = f"{right} have the right value, and {_COST_OF_A_FAULT}"
        return _share(tests) * (_MOST_WITH_A_FAULT if faults else 1)

    def _beyond_the_statement(
        self, function: str, tests: list[_Test]
    ) -> Iterator[tuple[str, str, _Test]]:
        by_size = sorted(tests, key=lambda test: test.case.size)
        if test := next((test for test in by_size if test.answer.changed), None):
            self.in_place.append(function)
            yield f"{function} changes a table that is passed to it.", "Work on a.copy().", test
        floats = (t for t in by_size if t.verdict == "right" and "float" in t.answer.form)
        if test := next(floats, None):
            yield f"{function} gives the score as a float.", "Use // or int().", test

    def _faults(self, function: str, tests: list[_Test], premise: str) -> Iterator[Fault]:
        for verdict in dict.fromkeys(test.verdict for test in tests if test.verdict != "right"):
            failed = [test for test in tests if test.verdict == verdict]
            test = self._shrunk(function, min(failed, key=lambda test: test.case.size))
            answer, form = test.answer, self.task.forms[function]
            often = f"in {len(failed)} of {len(tests)} tests"
            kind: FaultKind = "wrong-answer"
            if verdict == "form":
                message = f"returns the right value {often}, but as {answer.form} and not {form}."
                hint = ""
            elif verdict == "timeout":
                limit = f"{self.time_limit * test.case.patience:.3g} s"
                kind, message = "timeout", f"gives no answer {often}; the limit is {limit}."
                hint = "Look for a loop whose condition never changes."
            else:
                message, hint = f"is wrong {often}.", self._hint(function, tests, answer)
                if answer.breakdown:
                    kind, message = "error", f"fails {often}. {answer.breakdown.message}"
            fault = Fault(
                kind,
                f"{premise}{function} {message}",
                hint,
                output=answer.output,
                call=test.case.call(self.caller.found.get(function, function)),
                expected=written(test.case.expected(function), form),
                got=answer.text[:2000] or ("an error" if kind == "error" else "no answer"),
            )
            yield _placed(fault, answer.breakdown) if answer.breakdown else fault

    def _hint(self, function: str, tests: list[_Test], answer: Answer) -> str:
        if answer.form == "NoneType":
            return "It returns nothing. A result needs return; print is not enough."
        if answer.breakdown and answer.breakdown.message.startswith("NameError"):
            has_failed = any(error.kind != "syntax" for error in self.caller.load_errors)
            return "A statement at the top level failed; see the warnings." if has_failed else ""
        answers = [(test.case, test.answer) for test in tests]
        return self.task.cause(
            function, answers, lambda case: self.test(function, case, hurried=True).earns
        )

    def _shrunk(self, function: str, test: _Test) -> _Test:
        deadline, smaller = self.caller.seconds + self.time_limit, test.case.smaller()
        for _ in range(_MOST_SHRINKS):
            if self.caller.seconds >= deadline or (case := next(smaller, None)) is None:
                break
            if (tried := self.test(function, case, hurried=True)).verdict == test.verdict:
                test, smaller = tried, case.smaller()
        return test


def _share(tests: list[_Test]) -> float:
    return sum(test.earns for test in tests) / len(tests)


def _placed(fault: Fault, breakdown: Breakdown) -> Fault:
    if not breakdown.line:
        return fault
    placed = replace(fault, file=breakdown.file, line=breakdown.line, source=breakdown.source)
    return replace(placed, predicate=breakdown.function or None)


def suite_size(task: Task, seed: int) -> int:
    return len(task.cases(seed)) * len(task.forms)


def grade_functions(task: Task, options: Options, file: Path, folder: Path, name: str) -> Report:
    kept_in, cases = confinement(options.confine), task.cases(options.seed)
    program = Program(file.resolve(), folder.resolve(), confine=options.confine)
    with closing(Caller(program, task, options.time_limit)) as caller:
        caller.load()
        grader = _Grader(task, caller, options.time_limit, options.strict)
        skills: dict[str, float] = {}
        for function in task.forms:
            faulty = [earlier for earlier, share in skills.items() if share < 1]
            is_there = function in caller.found
            skills[function] = grader.skill(function, cases, faulty) if is_there else 0.0
    syntax = [error for error in caller.load_errors if error.kind == "syntax"]
    hint = "Python runs nothing of such a file. The rest was tested all the same."
    faults = [_placed(Fault("load-error", error.message, hint), error) for error in syntax]
    if syntax:
        last = list(skills)[-1]
        skills[last] = min(skills[last], _MOST_WITH_A_FAULT)
        grader.whys.setdefault(last, f"the file has a syntax error, and {_COST_OF_A_FAULT}")
    if missing := [f for f in task.forms if not skills[f] and f not in caller.found]:
        hint = "Define it at the top level of the file, under exactly that name."
        message = f"No function {' or '.join(missing)} could be loaded."
        faults.append(Fault("load-error", message, "" if syntax else hint))
        grader.whys |= dict.fromkeys(missing, "it could not be loaded")
    size = suite_size(task, options.seed)
    absent = [name for t in caller.load_errors for name in _NOT_INSTALLED.findall(t.message)]
    absent += [name for fault in grader.faults for name in _NOT_INSTALLED.findall(fault.message)]
    return Report(
        name,
        size,
        grader.passed,
        (*faults, *grader.faults),
        warnings=tuple(_warnings(caller.load_errors, grader.keeps_state)),
        worlds_skipped=size - grader.played,
        remarks=tuple(grader.remarks),
        skills=skills,
        points_lost=grader.whys,
        confinement=kept_in,
        review=f"it imports {absent[0]}, which is not installed here" if absent else "",
    )


def _warnings(load_errors: list[Breakdown], keeps_state: bool) -> Iterator[str]:
    passed_over = [error for error in load_errors if error.kind != "syntax"]
    # A name is as a rule missing because the statement that would have made it did not run.
    causes = [error for error in passed_over if not error.message.startswith("NameError")]
    for error in (causes or passed_over)[:_MOST_WARNINGS]:
        yield f"{error.file}:{error.line}: passed over while loading: {error.message}"
    if keeps_state:
        yield "A second call goes wrong, as it does when a global variable keeps old results."
