"""A run's out-of-fold answers, and the paired test between two runs."""

import csv
import io
from dataclasses import dataclass
from typing import Any

from classifier.headline import NEW_THEMES, RANDOM
from rld_curation.gold.standard import Word

from .models import Run


@dataclass(frozen=True)
class Comparison:
    words: int
    is_by_theme: bool
    differences: dict[str, Any]
    """The new run's scores less the old one's."""


@dataclass(frozen=True, kw_only=True)
class Answer:
    """What a run's best model said of a word that it was not trained on."""

    gold: str
    predicted: str
    theme: str
    lemma: str


def out_of_fold(run: Run) -> list[dict[str, str]]:
    with run.out_of_fold_file.open() as file:
        return list(csv.DictReader(io.StringIO(file.read().decode())))


def compare(old: Run, new: Run) -> Comparison | None:
    """Of their best models, on the words to which both give the same gold level, if there are any."""
    from classifier.uncertainty import paired  # Only a site that compares runs loads scipy.

    # A model that cannot answer C1 would win on the easier words for that reason alone.
    if not (old.out_of_fold_file and new.out_of_fold_file) or old.report["levels"] != new.report["levels"]:
        return None
    is_by_theme = bool(old.report["themes"] and new.report["themes"])
    before, after = (_first_repeat(run, NEW_THEMES if is_by_theme else RANDOM) for run in (old, new))
    shared = [word for word, answer in after.items() if word in before and before[word].gold == answer.gold]
    if not shared:
        return None
    differences = paired(
        gold=[after[word].gold for word in shared],
        predicted=[after[word].predicted for word in shared],
        rival=[before[word].predicted for word in shared],
        groups=[(is_by_theme and after[word].theme) or after[word].lemma for word in shared],
    )
    return Comparison(len(shared), is_by_theme, differences)


def _first_repeat(run: Run, protocol: str) -> dict[Word, Answer]:
    rows = (row for row in out_of_fold(run) if (row["protocol"], row["repeat"]) == (protocol, "1"))
    best = run.report["best"]
    return {
        (row["lemma"], row["tag"]): Answer(
            gold=row["level"], predicted=row[best], theme=row["theme"], lemma=row["lemma"]
        )
        for row in rows
    }
