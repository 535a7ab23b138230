"""Grading anyone's search/2 by its reasoning, with the smallest world that breaks it."""

from annita.check._dodona import export_dodona
from annita.check._grading import check, check_all
from annita.check._report import Fault, FaultKind, Report
from annita.check._saving import reports_csv, save_worlds

__all__ = [
    "Fault",
    "FaultKind",
    "Report",
    "check",
    "check_all",
    "export_dodona",
    "reports_csv",
    "save_worlds",
]
