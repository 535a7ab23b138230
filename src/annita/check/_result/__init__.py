"""What grading one program gives, and its outline in blocks that any medium can render."""

from annita.check._result.fault import Fault, FaultKind, WalkFaultKind
from annita.check._result.report import Report

__all__ = ["Fault", "FaultKind", "Report", "WalkFaultKind"]
