"""The table of words that a run learns from."""

import json

import pandas as pd

from classifier.features import EXTRA
from rld_curation.gold.models import Release
from rld_curation.gold.standard import Grade, Word, gold_grades, only_in_combinations
from rld_curation.language.notation import Basis
from rld_curation.lexicons.loaded import corrected, lexique

from .feature_sheets import values_for
from .models import Run
from .themes import themes_of


def words_for(run: Run) -> pd.DataFrame:
    words = words_of(run.release, with_combinations=run.with_combinations, with_implied=run.with_implied)
    if run.features_file:
        with run.features_file.open() as file:
            features = json.load(file)
        keys = list(zip(words["lemma"], words["tag"], strict=True))
        for name, values in features.items():
            words[EXTRA + name] = pd.Series(values_for(values, keys), dtype=float)
    return words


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
    themes = themes_of(release)
    words["theme"] = [themes.get(key) for key in keys]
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
    for lemma, tag, level in release.expert_levels:
        grades.setdefault((lemma, tag), Grade(level, for_training=True))
    return grades
