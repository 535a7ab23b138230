"""The tile and flip exercises for TESTed, Dodona's judge for Python."""

import json
from collections.abc import Iterator
from importlib.resources import files

from annita.check._exercises.functions import TASKS
from annita.check._exercises.functions.task import Case
from annita.check._exercises.functions.tiles import Tiles

# TESTed holds a NumPy integer unequal to an int, and cannot show an array.
_PLAIN = '''\
"""Makes a result comparable, whether it is made of NumPy's types or Python's."""


def plain(value):
    if hasattr(value, "tolist"):
        return plain(value.tolist())
    if isinstance(value, (list, tuple)):
        return (list if isinstance(value, list) else tuple)(map(plain, value))
    return int(value) if isinstance(value, float) and value.is_integer() else value
'''
_PRINTS = '''\
"""Whatever a submission prints is shown, and does no harm."""

from evaluation_utils import EvaluationResult


def allowed(context):
    return EvaluationResult(True, context.actual, context.actual)
'''
_TEST = """\
    - expression: {{python: {expression}}}
      description: {{description: {description}, format: python}}
      return: {expected}
      stdout: {{data: "", oracle: custom_check, file: prints.py, name: allowed}}
"""


def tested_files(exercise: str, seed: int) -> dict[str, str]:
    """The solution is for teachers only. The tests hold results, and nothing that finds them."""
    own, task = files(__package__) / exercise, TASKS[exercise]
    # Other cases than `annita check` uses, so that students have not seen the marked ones.
    cases = task.cases(f"dodona {seed}")
    suite = "".join(
        f"- tab: {function}\n  testcases:\n" + "".join(_test(function, case) for case in cases)
        for function in task.forms
    )
    return {
        "evaluation/prints.py": _PRINTS,
        "evaluation/suite.yaml": suite,
        "solution/solution.py": (own / "solution.py").read_text("utf-8"),
        "workdir/plain_values.py": _PLAIN,
        **{name: text for case in cases for name, text in _data(case)},
    }


def _data(case: Case) -> Iterator[tuple[str, str]]:
    if isinstance(case, Tiles):
        for place in ("workdir", "description/media"):
            yield f"{place}/{case.file}", case.text


def _test(function: str, case: Case) -> str:
    shown = case.expression(function)
    run = shown.replace("np.", "__import__('numpy').")
    expected = json.dumps(case.expected(function))
    test = _TEST.format(
        expression=json.dumps(f"__import__('plain_values').plain(submission.{run})"),
        description=json.dumps(shown),
        expected=f"!tuple {expected}" if function == "volgende" else expected,
    )
    if isinstance(case, Tiles):
        test += f"      files: [{{name: {case.file}, url: media/{case.file}}}]\n"
    return test
