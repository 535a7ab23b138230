"""What grading one program gives, and its outline in blocks that any medium can render."""

from annita.check._result.fault import Fault, FaultKind, WalkFaultKind
from annita.check._result.repair import Repair
from annita.check._result.report import Adjustment, Report

__all__ = ["Adjustment", "Fault", "FaultKind", "Repair", "Report", "WalkFaultKind"]
