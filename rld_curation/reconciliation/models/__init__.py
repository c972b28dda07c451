from .audits import Audit, AuditStatus, Draw, Sample
from .decisions import Comment, Decision, DecisionQuerySet, Ticket, Untick
from .second_links import SecondLink
from .supplements import Supplement

__all__ = [
    "Audit",
    "AuditStatus",
    "Comment",
    "Decision",
    "DecisionQuerySet",
    "Draw",
    "Sample",
    "SecondLink",
    "Supplement",
    "Ticket",
    "Untick",
]
