"""What can be said of the decisions' quality. It is plain data, which a release freezes."""

from collections import Counter
from typing import Any

from django.db.models import Count, Q

from rld_curation.entries.alignment import agreement
from rld_curation.entries.models import Pair
from rld_curation.language.agreement import kappa
from rld_curation.projects.models import Project

from .models import Audit, AuditStatus


def quality(project: Project) -> dict[str, Any]:
    in_force = project.decisions.applied().filter(link__entry_count__gt=0)
    audits = project.audits.exclude(status=AuditStatus.WITHDRAWN).order_by("pk")
    return {
        **in_force.aggregate(
            read=Count("pk", filter=Q(is_audited=False)), audited=Count("pk", filter=Q(is_audited=True))
        ),
        "samples": [sample for audit in audits for sample in samples_of(audit)],
        "linking": linking_agreement(project),
        "typing": agreement(Pair.objects.current().filter(assignment__book__project=project))._asdict(),
    }


def samples_of(audit: Audit) -> list[dict[str, Any]]:
    samples = audit.samples.annotate(
        judged=Count("draws", filter=Q(draws__is_right__isnull=False)),
        errors=Count("draws", filter=Q(draws__is_right=False)),
    )
    return [
        {
            "batch": audit.pk,
            "status": audit.status,
            "confidence": audit.confidence,
            **{name: getattr(each, name) for name in ("round", "population", "size", "judged", "errors", "bound")},
        }
        for each in samples.order_by("pk")
    ]


def linking_agreement(project: Project) -> dict[str, Any]:
    """Kappa's categories are the ranks of the candidates, so that always taking the first counts as chance."""
    pairs = Counter(project.second_links.answered().values_list("first_rank", "rank"))
    same = sum(count for (first, second), count in pairs.items() if first == second)
    return {
        "terms": pairs.total(),
        "drawn": project.second_links.count(),
        "agreement": same / pairs.total() if pairs else None,
        "kappa": kappa(pairs),
    }
