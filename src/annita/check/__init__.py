"""Grading anyone's answer to an exercise, with the smallest input that breaks it."""

from annita.check._class_tournament import class_tournament
from annita.check._classroom import ClassReport
from annita.check._dodona import EXPORTS as EXPORTS
from annita.check._dodona import export_dodona
from annita.check._exercises.walking import audit_agent
from annita.check._grading import check, check_all, check_class
from annita.check._intake.downloads import Layout
from annita.check._report.feedback import save_feedback
from annita.check._report.gradebook import Gradebook
from annita.check._report.leaderboard import Leaderboard
from annita.check._report.leaderboard_page import leaderboard_page
from annita.check._report.saving import reports_csv, save_worlds
from annita.check._result import Adjustment, Fault, FaultKind, Repair, Report, WalkFaultKind

__all__ = [
    "Adjustment",
    "ClassReport",
    "Fault",
    "FaultKind",
    "Gradebook",
    "Layout",
    "Leaderboard",
    "Repair",
    "Report",
    "WalkFaultKind",
    "audit_agent",
    "check",
    "check_all",
    "check_class",
    "class_tournament",
    "export_dodona",
    "leaderboard_page",
    "reports_csv",
    "save_feedback",
    "save_worlds",
]
