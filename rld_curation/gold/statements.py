"""A release's figures of quality, as sentences that a paper can quote."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.utils.formats import number_format
from django.utils.translation import gettext as _


def quality_statements(quality: Mapping[str, Any]) -> list[str]:
    return list(_statements(quality))


def _statements(quality: Mapping[str, Any]) -> Iterator[str]:
    if quality.get("read") or quality.get("audited"):
        yield _("Decisions read by a reviewer: %(read)d. Approved on an audited sample: %(audited)d.") % quality
    yield from map(sample_statement, quality.get("samples", ()))
    if (linking := quality.get("linking")) and linking["terms"]:
        figures = {**linking, "agreement": _percent(linking["agreement"]), "kappa": _kappa(linking)}
        yield (
            _("Terms linked twice, blind: %(terms)d of %(drawn)d drawn. Agreement: %(agreement)s. Kappa: %(kappa)s.")
            % figures
        )
    if (typing := quality.get("typing")) and typing["lines"]:
        yield _(
            "Lines typed twice, blind: %(lines)d. Omissions: %(omissions)d. Spelling differences: %(spellings)d. "
            "Kappa on parts of speech: %(kappa)s."
        ) % (typing | {"kappa": _kappa(typing)})


def sample_statement(sample: Mapping[str, Any]) -> str:
    facts = _("Batch %(batch)d: %(judged)d of %(population)d answers judged. Errors: %(errors)d.") % sample
    if sample["status"] == "reverted":
        return f"{facts} " + _("The batch was reverted.")
    if sample["bound"] is None:
        return facts
    figures = {"bound": _percent(sample["bound"], 2), "confidence": _percent(sample["confidence"])}
    return f"{facts} " + _("At most %(bound)s of the batch is wrong, with %(confidence)s confidence.") % figures


def _percent(share: float, decimals: int = 1) -> str:
    return _("%(number)s%%") % {"number": number_format(f"{round(100 * share, decimals):g}")}


def _kappa(figures: Mapping[str, Any]) -> str:
    return "—" if figures["kappa"] is None else number_format(f"{figures['kappa']:.2f}")
