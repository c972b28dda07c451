"""Starting training runs."""

import json
from collections import Counter

from django.core.files.base import ContentFile

from classifier.requirements import LEVELS_OF, TooLittleData, check
from rld_curation.gold.models import Release, dated_name
from rld_curation.gold.releases import freeze, gold_digest
from rld_curation.gold.standard import Word, training_levels
from rld_curation.jobs import running
from rld_curation.lexicons.models import LexiconKind
from rld_curation.projects.history import record
from rld_curation.projects.models import Member, Project, Role
from rld_curation.projects.transaction import action
from rld_curation.projects.verbs import Verb
from rld_curation.refusal import Refusal

from .feature_sheets import Values, read_features, values_for
from .models import Run, RunKind
from .themes import themes_of, themes_today

MAX_SEED = 999_999_999


@action(Role.REVIEWER)
def retrain(by: Member, dataset: str = "all", seed: int = 0, features: bytes | None = None, **words: bool) -> Run:
    """Train on today's gold standard, which is frozen first unless the latest release is just that.

    `features` is a spreadsheet of extra columns. `words` are the run's `with_combinations` and `with_implied`.
    """
    project = by.project
    _require_enough(training_levels(project.links.all()), dataset, project.books_complete)
    columns = _features_for(project, features) if features else None
    release = project.releases.first()
    if release is None or release.digest != gold_digest(project) or themes_of(release) != themes_today(project):
        release = freeze(by, dated_name(project))
    run = _start(by, RunKind.RETRAIN, release, dataset, seed, **words)
    if columns:
        run.features_file.save("features.json", ContentFile(json.dumps(columns).encode()))
    return run


def _features_for(project: Project, spreadsheet: bytes) -> dict[str, Values]:
    features, gold = read_features(spreadsheet, project.language), training_levels(project.links.all())
    for name, values in features.items():
        if all(value is None for value in values_for(values, gold)):
            raise Refusal("The column “%(name)s” has a number for no word of the gold standard.", name=name[:40])
    return features


@action(Role.REVIEWER)
def study(by: Member, release: Release, dataset: str, seed: int = 0, **words: bool) -> Run:
    _require_enough(training_levels(release.terms.all()), dataset, release.books_complete)
    return _start(by, RunKind.STUDY, release, dataset, seed, **words)


def _start(by: Member, kind: RunKind, release: Release, dataset: str, seed: int, **words: bool) -> Run:
    vectors = by.project.lexicons.used(LexiconKind.VECTORS)
    run = by.project.runs.create(kind=kind, release=release, dataset=dataset, seed=seed, vectors=vectors, **words)
    run.job = running.start(by, "train", run=run.pk)
    run.save(update_fields=["job"])
    record(by, Verb.RUN_STARTED, release.name)
    return run


def train_in_background(by: Member, progress: running.Progress, run: int) -> None:
    from .fitting import fit  # Keeps pandas and scikit-learn out of the web server.

    try:
        fit(by.project.runs.get(pk=run), progress)
    except TooLittleData as error:
        raise _too_little(error) from error


def _require_enough(gold: dict[Word, str], dataset: str, books_complete: bool) -> None:
    if dataset == "a-b2-c" and not books_complete:
        raise Refusal(
            "A word that the books lack counts as C only in a release made after the lead marked them complete."
        )
    counts = Counter(gold.values())
    try:
        check({level: counts[level] for level in LEVELS_OF[dataset] if level != "C"})
    except TooLittleData as error:
        raise _too_little(error) from error


def _too_little(error: TooLittleData) -> Refusal:
    return Refusal(
        "Training needs at least %(needed)d gold words in each of two levels. There are: %(counts)s.",
        needed=error.needed,
        counts=", ".join(f"{level} {count}" for level, count in error.counts.items()),
    )
