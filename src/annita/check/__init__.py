"""Grading anyone's search/2 by its reasoning."""

from annita.check.report import Fault, Report

__all__ = ["Fault", "Report"]
