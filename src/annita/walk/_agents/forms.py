"""Which course's interface a file is written for. Patterns decide, since it may not parse."""

import re
from typing import Literal

Form = Literal[
    "uci", "holder-functions", "holder-class", "holder-prolog", "plain", "plain-prolog", "program"
]

PROLOG_FORMS = ("holder-prolog", "plain-prolog")
ACCEPTED = (
    "Python with getAction, PyAgent_Process, Process or act; Prolog with run_agent/2, "
    "simple_problem_solving_agent/2 or step/4; or an executable that speaks the line protocol"
)

_SIGNS: dict[Form, str] = {
    "holder-functions": r"^def\s+PyAgent_Process\b",
    "uci": r"^class\s+MyAI\b|^[ \t]+def\s+getAction\b",
    "holder-class": r"^[ \t]+def\s+Process\s*\(",
    "plain": r"^[ \t]*def\s+act\s*\(|^act\s*=\s*lambda\b",
    "holder-prolog": r"""(?x: (^|\.[ \t]) [ \t]* (run_agent|simple_problem_solving_agent)
        \( ([^()]|\([^()]*\))* \) \s* (%.*\n\s*)* (:-|=>|\.\s*(%|$)) )""",
    "plain-prolog": r"""(?xs: ^step\(\[\w+,\s*\w+,\s*\w+,\s*\w+,\s*\w+\],
        | \A (?=.*^start\() (?=.*^step\() (?=.*\b(climb|forward)\b) (?!.*^search\() )""",
}

# A student may have written the agent in any of these files, so the name alone does not do.
_COURSE_FILES = {
    "agent": r"@abstractmethod\s+def\s+getAction|input\(.Action\? ",
    "randomai": r"^class\s+RandomAI\b",
    "manualai": r"^class\s+ManualAI\b",
    "world": r"^from\s+(MyAI|RandomAI)\s+import",
    "main": r"^from\s+World\s+import\s+World",
    "world_generator": r"def\s+genWorld",
    "pyagent": r"^from\s+Agent\s+import\s+Agent\s(?s:.*)return\s+py_agent\.Process\(percept\)",
}
_PROLOG_SIMULATOR = r"^execute\(goforward\b"


def form_of(text: str) -> Form | None:
    """The form of the source `text`, or None if it is no walking agent."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return next((form for form, sign in _SIGNS.items() if re.search(sign, text, re.M)), None)


def is_executable(start: bytes) -> bool:
    """Whether a file that starts so is a script, or compiled for any system."""
    return start.startswith(
        (b"#!", b"MZ\x90", b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")
    )


def is_course_file(stem: str, text: str) -> bool:
    """Whether this is a copy of a course's simulator, base class or sample agent."""
    if re.search(_PROLOG_SIMULATOR, text, re.M):
        return form_of(text) is None
    sign = _COURSE_FILES.get(stem.lower())
    return bool(sign and re.search(sign, text, re.M)) and not re.search(r"class\s+MyAI\b", text)
