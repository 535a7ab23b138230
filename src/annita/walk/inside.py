"""What the other packages of Annita use of the game's inside. Not a public interface."""

from annita.walk._agents.agent import SeesTheCave, as_agent, course_of, rules_for
from annita.walk._agents.forms import PROLOG_FORMS, form_of, is_course_file
from annita.walk._agents.referee import Play, seated
from annita.walk._audit import Slip, Verdict, smaller_caves, verdicts
from annita.walk._cave import Cave, board_of, must_be_cave, sides, trusted_cave
from annita.walk._tournament.caves import CaveSet as Course
from annita.walk._game import LETTERS, OFFSETS, PERCEPTS, parse_actions
from annita.walk._tournament.batches import LOSSES_TO_GIVE_UP
from annita.walk._game import luck_of
from annita.walk._rules import PRIORS, Rules, as_rules
from annita.walk._run import MAX_LUCK, is_strategy, run_of
from annita.walk._tournament.standing import OPTIMUM_NOTE, Standing, Tournament
from annita.walk._story import WalkTrail
from annita.walk._tournament.entrants import NOT_EXACT, must_exist

cave_record, rule_words, table_text = Cave.record, Rules.options, Tournament.table


def failure_text(standing: Standing) -> str:
    return standing.failure_text


__all__ = [
    "LETTERS",
    "LOSSES_TO_GIVE_UP",
    "MAX_LUCK",
    "NOT_EXACT",
    "OFFSETS",
    "OPTIMUM_NOTE",
    "PERCEPTS",
    "PRIORS",
    "PROLOG_FORMS",
    "Course",
    "Play",
    "SeesTheCave",
    "Slip",
    "Verdict",
    "WalkTrail",
    "as_agent",
    "as_rules",
    "board_of",
    "cave_record",
    "course_of",
    "failure_text",
    "form_of",
    "is_course_file",
    "is_strategy",
    "luck_of",
    "must_be_cave",
    "must_exist",
    "parse_actions",
    "rule_words",
    "rules_for",
    "run_of",
    "seated",
    "sides",
    "smaller_caves",
    "table_text",
    "trusted_cave",
    "verdicts",
]
