"""What the other packages of Annita use of the game's inside. Not a public interface."""

from annita.walk._agents.agent import SeesTheCave, as_agent, course_of, rules_for
from annita.walk._agents.forms import PROLOG_FORMS, form_of, is_course_file
from annita.walk._agents.referee import Play, seated
from annita.walk._audit import Slip, Verdict, smaller_caves, verdicts
from annita.walk._cave import board_of, cave_record, must_be_cave, sides, trusted_cave
from annita.walk._course import Course
from annita.walk._game import LETTERS, OFFSETS, PERCEPTS, parse_actions
from annita.walk._journal import open_journal
from annita.walk._rounds import LOSSES_TO_GIVE_UP, luck_of, play_all
from annita.walk._rules import PRIORS, as_rules, rule_words
from annita.walk._run import MAX_LUCK, is_strategy, run_of
from annita.walk._standing import OPTIMUM_NOTE, failure_text, figure, in_order, table_text
from annita.walk._story import WalkTrail
from annita.walk._tournament import NOT_EXACT, Crew, free_name, hold, must_exist, unplayed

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
    "Crew",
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
    "figure",
    "form_of",
    "free_name",
    "hold",
    "in_order",
    "is_course_file",
    "is_strategy",
    "luck_of",
    "must_be_cave",
    "must_exist",
    "open_journal",
    "parse_actions",
    "play_all",
    "rule_words",
    "rules_for",
    "run_of",
    "seated",
    "sides",
    "smaller_caves",
    "table_text",
    "trusted_cave",
    "unplayed",
    "verdicts",
]
