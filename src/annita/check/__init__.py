"""Grading anyone's search/2 by its reasoning, with the smallest world that breaks it."""

from annita.check.dodona import export_dodona
from annita.check.grading import check, check_all
from annita.check.report import Fault, Report
from annita.check.saving import reports_csv, save_worlds

__all__ = ["Fault", "Report", "check", "check_all", "export_dodona", "reports_csv", "save_worlds"]
