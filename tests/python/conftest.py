import gc
import signal

import pytest
from click.testing import CliRunner
from hypothesis import settings

from annita._engine import ask
from annita.cli import main
from fixtures import ROOT

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and the children that we interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_finish():
    gc.freeze()  # or each garbage collection walks through all the tests and their libraries


@pytest.fixture
def annita():
    """Runs the command in this process; an exception that would be a traceback fails the test."""

    def invoke(*arguments, **options):
        return CliRunner().invoke(
            main, list(map(str, arguments)), catch_exceptions=False, **options
        )

    return invoke


@pytest.fixture
def repairing():
    """Lets a check in this process search for a repair, which takes seconds."""


@pytest.fixture(autouse=True)
def _no_search_for_a_repair(request, monkeypatch):
    if "repairing" not in request.fixturenames:
        monkeypatch.setattr("annita.check._exercises.wumpus._find_repair", lambda *_, **__: None)


@pytest.fixture(scope="session")
def _prolog():
    """Runs a goal in the engine that Annita uses, with the switch for a short suite loaded."""
    ask("check", "suite", 0)  # Annita starts the engine, and loads its grader
    from pyswip import Prolog

    Prolog.consult(ROOT / "tests" / "prolog" / "short_suite.pl")
    return lambda goal: list(Prolog.query(goal))


@pytest.fixture
def short_suite(_prolog):
    """Checks in this process play only the named worlds. That changes marks, but no wording."""
    _prolog("assertz(short_suite:is_on)")
    yield
    _prolog("retractall(short_suite:is_on)")
