"""Handing a release to the classifier, and storing what comes back."""

from collections import defaultdict
from pathlib import Path
from typing import Any

import pandas as pd
from django.core.files.base import ContentFile
from django.db import transaction

from classifier.features import EXTRA
from classifier.levels import distance
from classifier.retraining import retrain
from classifier.study import study
from classifier.vectors import Vectors
from rld_curation.bulk import insert_rows
from rld_curation.gold.models import SEPARATOR
from rld_curation.gold.standard import gold_levels
from rld_curation.jobs.running import Progress

from .models import Prediction, Run, RunKind
from .words import words_for

PREDICTED = ["lemma", "tag", "level", "probability", "low", "high", "held_out_level", "held_out_probability"]


def fit(run: Run, progress: Progress) -> None:
    if run.is_done:
        return
    words = words_for(run)
    vectors = Vectors.load(Path(run.vectors.parsed.path)) if run.vectors else None
    method = retrain if run.kind == RunKind.RETRAIN else study
    outcome = method(words, dataset=run.dataset, seed=run.seed, vectors=vectors, progress=progress)
    run.report, run.is_done = outcome.report, True
    run.report["extra_features"] = {
        name.removeprefix(EXTRA): int(words[name].count()) for name in words if name.startswith(EXTRA)
    }
    rows: list[Any] = []
    if outcome.predictions is not None and outcome.out_of_fold is not None and outcome.model_file:
        predictions = outcome.predictions[PREDICTED].round(4).assign(gold_level=_printed_levels(run, words))
        predictions = predictions.fillna({"held_out_level": ""})
        run.report["by_section"] = _errors_by_section(run, outcome.out_of_fold)
        run.model_file.save("model.skops", ContentFile(outcome.model_file), save=False)
        answers = outcome.out_of_fold.to_csv(index=False).encode()
        run.out_of_fold_file.save("out-of-fold.csv", ContentFile(answers), save=False)
        rows = predictions.astype(object).where(predictions.notna(), None).to_dict("records")
    with transaction.atomic():
        run.save(update_fields=["is_done", "report", "model_file", "out_of_fold_file"])
        insert_rows(Prediction, rows, run=run)


def _printed_levels(run: Run, words: pd.DataFrame) -> list[str]:
    """Without those that are implied or given by an expert."""
    gold = gold_levels(run.release.terms.all())
    return [gold.get(word, "") for word in zip(words["lemma"], words["tag"], strict=True)]


def _errors_by_section(run: Run, out_of_fold: pd.DataFrame) -> list[dict[str, Any]]:
    leading = out_of_fold.drop_duplicates(["lemma", "tag"]).set_index(["lemma", "tag"])
    gaps = dict(zip(leading.index, distance(leading["level"], leading[run.report["best"]]).tolist(), strict=True))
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
