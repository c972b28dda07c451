"""A run's report as tables for an article."""

from typing import Any

from django.utils.translation import gettext as _

from rld_curation.labels import DATASET_LABELS, MODEL_LABELS
from rld_curation.tables.writing import Table

from .models import Run, RunKind

Report = dict[str, Any]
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
        text += (
            _("Means over %(repeats)d × %(folds)d-fold cross-validation grouped by lemma, with 95%% intervals.")
            % report
        )
    if run.project.is_demo:
        text += " " + _("This is not the Beacco text. The frequencies are simulated, and no figure here is a result.")
    return text


def report_tables(run: Run) -> list[Table]:
    report, levels = run.report, run.report["levels"]
    headers = ["model", "accuracy", "accuracy_low", "accuracy_high", "mae", "mae_low", "mae_high", "macro_f1"]
    models = [
        (
            str(MODEL_LABELS[name]),
            each["accuracy"],
            *each["accuracy_interval"],
            each["mae"],
            *each["mae_interval"],
            each["macro_f1"],
            *(each["f1"][level] for level in levels),
        )
        for name, each in models_of(report)
    ]
    confusion = [(level, *row) for level, row in zip(levels, report["confusion"], strict=True)]
    tables = [
        _table("models", [*headers, *(f"f1_{level}" for level in levels)], models),
        _table("confusion", ["gold", *levels], confusion),
    ]
    listed = {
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


def models_of(report: Report) -> list[tuple[str, dict[str, Any]]]:
    """In the order of the labels: PostgreSQL does not keep that of the report."""
    return [(name, report["models"][name]) for name in MODEL_LABELS if name in report["models"]]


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
