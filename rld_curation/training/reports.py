"""A run's report as tables for an article."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from classifier.headline import headline
from rld_curation.labels import DATASET_LABELS, MODEL_LABELS
from rld_curation.tables.writing import Table

from .models import Run, RunKind

Report = dict[str, Any]
Scores = list[tuple[str, Mapping[str, Any]]]
_LATEX = str.maketrans(
    {sign: f"\\{sign}" for sign in "&%$#_{}"} | {"\\": r"\textbackslash{}", "~": r"\~{}", "^": r"\^{}"}
)


def method(run: Run) -> str:
    report = run.report
    facts = {
        "dataset": DATASET_LABELS[run.dataset],
        "words": sum(report["counts"].values()),
        "seed": run.seed,
        "release": run.release.name,
    }
    text = _("%(dataset)s, %(words)d words, release “%(release)s”, seed %(seed)d.") % facts + " "
    if run.kind == RunKind.STUDY:
        text += (
            _("Scores on a stratified test set of 20%%, after a 10-fold grid search on the rest, with 95%% intervals.")
            % {}
        )
    else:
        protocol = _(
            "Random folds: means over %(repeats)d × %(folds)d-fold cross-validation grouped by lemma, "
            "with 95%% intervals."
        )
        text += protocol % report
    if report.get("themes"):
        text += " " + _("New themes: %(themes)d themes held out whole, in %(folds)d folds.") % report
    if run.open_level:
        text += " " + _("As a prediction, %(level)s means %(level)s or above.") % {"level": run.open_level}
    if run.project.is_demo:
        text += " " + _("This is not the Beacco text. The frequencies are simulated, and no figure here is a result.")
    return text


def report_tables(run: Run) -> list[Table]:
    report, levels = run.report, run.report["levels"]
    confusion = [(level, *row) for level, row in zip(levels, report["confusion"], strict=True)]
    tables = [
        *([_scores_table("new_themes", headlines_of(report), levels)] if report.get("themes") else []),
        _scores_table("models", models_of(report), levels),
        *([_differences_table(report)] if report.get("differences") else []),
        _table("confusion", ["gold", *levels], confusion),
    ]
    listed = {
        "by_group": ["without", "size", "accuracy", "mae"],
        "ablation": ["variable", "alone", "without"],
        "learning_curve": ["size", "accuracy", "mae"],
        "errors": ["lemma", "tag", "level", "predicted"],
        "by_tag": ["tag", "count", "accuracy", "mae"],
        "by_section": ["section", "count", "accuracy", "mae"],
    }
    tables += [
        _table(name, keys, [[row[key] for key in keys] for row in report[name]])
        for name, keys in listed.items()
        if report.get(name)
    ]
    return [*tables, Table("about", ["method"], [[method(run)]])]


def _scores_table(name: str, models: Scores, levels: list[str]) -> Table:
    newer = [measure for measure in ("within_one", "kappa") if measure in models[0][1]]  # Format 1 lacks them.
    headers = ["model", "accuracy", "accuracy_low", "accuracy_high", "mae", "mae_low", "mae_high", "macro_f1"]
    rows = [
        (
            str(MODEL_LABELS[model]),
            each["accuracy"],
            *each["accuracy_interval"],
            each["mae"],
            *each["mae_interval"],
            each["macro_f1"],
            *(each["f1"][level] for level in levels),
            *(each[measure] for measure in newer),
        )
        for model, each in models
    ]
    return _table(name, [*headers, *(f"f1_{level}" for level in levels), *newer], rows)


def _differences_table(report: Report) -> Table:
    best = str(MODEL_LABELS[report["best"]])
    rows = [
        (best, str(MODEL_LABELS[rival]), measure, *(each[measure][key] for key in ("mean", "low", "high", "p")))
        for rival, each in _in_order(report["differences"])
        for measure in ("accuracy", "mae")
    ]
    return _table("differences", ["model", "against", "measure", "difference", "low", "high", "p"], rows)


def headlines_of(report: Report) -> Scores:
    return [(name, headline(scores)) for name, scores in models_of(report)]


def differences_of(report: Report) -> Scores:
    return _in_order(report.get("differences", {}))


def models_of(report: Report) -> Scores:
    return _in_order(report["models"])


def _in_order(by_model: Mapping[str, Any]) -> Scores:
    """In the order of the labels: PostgreSQL does not keep that of the report."""
    return [(name, by_model[name]) for name in MODEL_LABELS if name in by_model]


def _table(name: str, headers: list[str], rows: list[Any]) -> Table:
    rounded = [[round(cell, 3) if isinstance(cell, float) else cell for cell in row] for row in rows]
    numeric = [header for header, cell in zip(headers, rounded[0], strict=True) if not isinstance(cell, str)]
    return Table(name, headers, rounded, numeric)


def as_latex(run: Run) -> str:
    """Every table in booktabs style, under a comment that gives the method."""

    def line(cells: Any) -> str:
        return (
            " & ".join(f"{cell:.3f}" if isinstance(cell, float) else str(cell).translate(_LATEX) for cell in cells)
            + r" \\"
        )

    parts = [f"% {method(run)}"]
    for table in report_tables(run)[:-1]:
        alignment = "".join("r" if header in table.numeric else "l" for header in table.headers)
        body = [line(table.headers), r"\midrule", *map(line, table.rows)]
        parts += [
            "",
            f"% {table.name}",
            rf"\begin{{tabular}}{{{alignment}}}",
            r"\toprule",
            *body,
            r"\bottomrule",
            r"\end{tabular}",
        ]
    return "\n".join(parts) + "\n"


def figure_labels() -> dict[str, str]:
    return {name: str(label) for name, label in MODEL_LABELS.items()} | {
        "accuracy": _("Accuracy"),
        "mae": _("Mean absolute error (levels)"),
        "gold_level": _("Level in the books"),
        "predicted_level": _("Predicted level"),
        "variable": _("Frequency variable"),
        "total": _("Total"),
        "alone": _("This variable alone"),
        "without": _("All the others"),
        "training_words": _("Training words"),
    }
