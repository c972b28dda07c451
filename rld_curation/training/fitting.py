"""Handing a release to the classifier, and storing what comes back."""

from collections import defaultdict
from pathlib import Path
from typing import Any

import pandas as pd
from django.core.files.base import ContentFile
from django.db import transaction

from classifier.retraining import retrain
from classifier.study import study
from classifier.vectors import Vectors
from rld_curation.bulk import insert_rows
from rld_curation.gold.models import Release
from rld_curation.gold.releases import SEPARATOR
from rld_curation.gold.standard import Grade, Word, gold_grades, only_in_combinations
from rld_curation.jobs.running import Progress
from rld_curation.language.notation import Basis
from rld_curation.lexicons.loaded import corrected, lexique

from .models import Prediction, Run, RunKind

PREDICTED = ["lemma", "tag", "level", "probability", "held_out_level", "held_out_probability"]


def words_of(release: Release, *, with_combinations: bool = True, with_implied: bool = False) -> pd.DataFrame:
    """The classifier's input: every row of the release's lexicon, with its gold level if it has one."""
    lexicon = corrected(release.lexicon, release.corrections)
    scopes = [*lexicon.levels, "total"]
    columns = ["lemma", "tag", *(f"freq_{scope}" for scope in scopes)]
    columns += [f"docs_{scope}" for scope in scopes if lexicon.rows[0].documents]
    words = pd.DataFrame(
        [(r.lemma, r.tag, *r.frequencies, r.total, *r.documents) for r in lexicon.rows], columns=columns
    )
    keys = [(row.lemma, row.tag) for row in lexicon.rows]
    gold = _grades(release, with_combinations, with_implied)
    # A word that the books imply is never "not in the books", whether or not it is trained on.
    excluded = {*map(tuple, release.exclusions), *release.senses.values_list("lemma", "tag")}
    words["level"] = [gold[key].level if key in gold else None for key in keys]
    words["usable"] = [gold[key].for_training if key in gold else key not in excluded for key in keys]
    if release.l1:
        l1 = lexique(release.l1)
        words["l1"] = [l1.frequency(*key) if l1.has(*key) else float("nan") for key in keys]
    return words


def _grades(release: Release, with_combinations: bool, with_implied: bool) -> dict[Word, Grade]:
    grades = gold_grades(release.terms.all())
    for word in () if with_combinations else only_in_combinations(release.terms.all()):
        grades[word] = grades[word]._replace(for_training=False)
    for sense in release.senses.filter(basis=Basis.IMPLIED) if with_implied else ():
        known = grades.get((sense.lemma, sense.tag))
        if known is None or sense.level < known.level:
            grades[sense.lemma, sense.tag] = Grade(sense.level, for_training=True)
    return grades


def fit(run: Run, progress: Progress) -> None:
    if run.is_done:
        return
    words = words_of(run.release, with_combinations=run.with_combinations, with_implied=run.with_implied)
    vectors = Vectors.load(Path(run.vectors.parsed.path)) if run.vectors else None
    method = retrain if run.kind == RunKind.RETRAIN else study
    outcome = method(words, dataset=run.dataset, seed=run.seed, vectors=vectors, progress=progress)
    run.report, run.is_done = outcome.report, True
    rows: list[Any] = []
    if outcome.predictions is not None and outcome.model_file:
        predictions = outcome.predictions[PREDICTED].round(4).assign(gold_level=words["level"].to_numpy())
        predictions = predictions.fillna({"held_out_level": "", "gold_level": ""})
        run.report["by_section"] = _errors_by_section(run, predictions)
        run.model_file.save("model.skops", ContentFile(outcome.model_file), save=False)
        rows = predictions.astype(object).where(predictions.notna(), None).to_dict("records")
    with transaction.atomic():
        run.save(update_fields=["is_done", "report", "model_file"])
        insert_rows(Prediction, rows, run=run)


def _errors_by_section(run: Run, predictions: pd.DataFrame) -> list[dict[str, Any]]:
    rank = {level: place for place, level in enumerate(run.report["levels"])}
    scored = predictions[["lemma", "tag", "gold_level", "held_out_level"]].itertuples(index=False)
    gaps = {(lemma, tag): abs(rank[gold] - rank[held]) for lemma, tag, gold, held in scored if held and gold in rank}
    words = defaultdict(set)
    for lemma, tag, sections in run.release.terms.in_gold().values_list("lemma", "lemma_tag", "sections"):
        if (lemma, tag) in gaps:
            for section in sections.split(SEPARATOR):
                words[section].add((lemma, tag))
    errors = {section: [gaps[word] for word in each] for section, each in sorted(words.items())}
    rows = [
        {"section": section, "count": len(each), "accuracy": each.count(0) / len(each), "mae": sum(each) / len(each)}
        for section, each in errors.items()
    ]
    return sorted(rows, key=lambda row: row["mae"], reverse=True)
