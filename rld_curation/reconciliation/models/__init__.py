from .audits import Audit, AuditStatus, Draw, Sample
from .decisions import Comment, Decision, DecisionQuerySet, Ticket, Untick
from .expert_levels import ExpertLevel
from .second_links import SecondLink
from .supplements import Supplement
from .word_proposals import WordProposal

__all__ = [
    "Audit",
    "AuditStatus",
    "Comment",
    "Decision",
    "DecisionQuerySet",
    "Draw",
    "ExpertLevel",
    "Sample",
    "SecondLink",
    "Supplement",
    "Ticket",
    "Untick",
    "WordProposal",
]
