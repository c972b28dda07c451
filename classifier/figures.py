"""A report's figures, sized for an article. No pyplot and no global settings, so any thread may draw."""

import io
import threading
from collections.abc import Callable, Mapping
from typing import Any, Literal

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from classifier.headline import headline

Report = Mapping[str, Any]
Labels = Mapping[str, str]

LABELS = {
    "accuracy": "Accuracy",
    "mae": "Mean absolute error (levels)",
    "f1": "F1",
    "gold_level": "Level in the books",
    "predicted_level": "Predicted level",
    "variable": "Frequency variable",
    "total": "Total",
    "alone": "This variable alone",
    "without": "All the others",
    "training_words": "Training words",
    "majority": "Majority",
    "first_occ": "First occ",
    "most_freq": "Most freq",
    "tree": "Tree",
    "svm": "SVM",
    "boosting": "Boosting",
    "ordinal": "Ordinal",
    "l1_tree": "Tree (Lexique)",
    "l1_svm": "SVM (Lexique)",
    "l1_boosting": "Boosting (Lexique)",
}
LEVEL_COLOURS = {
    "A1": "#2e8b57",
    "A2": "#1f8a99",
    "B1": "#3366cc",
    "B2": "#7a4fc4",
    "C1": "#c2478a",
    "C2": "#b5542b",
    "C": "#b5542b",
}
INK, GREY, RULE = "#1f2933", "#8a949e", "#e4e7eb"
PAGE_WIDTH = 6.5
FORMATS = ("svg", "pdf", "png")

# Matplotlib shares its text layout caches between figures.
_drawing = threading.Lock()


def draw(name: str, report: Report, labels: Labels | None = None, format: str = "svg") -> bytes:
    if name not in available(report) or format not in FORMATS:
        raise ValueError(f"This report has no figure {name}.{format}.")
    file = io.BytesIO()
    with _drawing:
        figure = Figure(figsize=(PAGE_WIDTH, 3.2), layout="constrained")
        _PAINTERS[name](figure, report, {key: str(text) for key, text in {**LABELS, **(labels or {})}.items()})
        figure.savefig(file, format=format, dpi=300)
    return file.getvalue()


def available(report: Report) -> list[str]:
    """The figures that this report can give: a study has no learning curve."""
    return [name for name in FIGURES if name != "learning_curve" or name in report]


def _headlines(report: Report) -> dict[str, Mapping[str, Any]]:
    return {name: headline(scores) for name, scores in report["models"].items()}


def _models(figure: Figure, report: Report, labels: Labels) -> None:
    models = _headlines(report)
    figure.set_figheight(0.8 + 0.3 * len(models))
    for axes, measure in zip(figure.subplots(1, 2, sharey=True), ("accuracy", "mae"), strict=True):
        for row, (name, scores) in enumerate(models.items()):
            colour = INK if name == report["best"] else GREY
            interval = scores[f"{measure}_interval"]
            axes.plot(interval, [row, row], color=colour)
            axes.plot(scores[measure], row, "o", color=colour, markersize=5)
            value = f"{scores[measure]:.3f}"
            axes.annotate(value, (interval[1], row), (5, 0), textcoords="offset points", va="center", fontsize=8)
        low, high = axes.get_xlim()
        axes.set(xlabel=labels[measure], xlim=(low, high + 0.16 * (high - low)), ylim=(len(models) - 0.5, -0.5))
        axes.set_yticks(range(len(models)), [labels[name] for name in models])
        _tidy(axes, grid="x")


def _confusion(figure: Figure, report: Report, labels: Labels) -> None:
    counts, levels = np.array(report["confusion"]), report["levels"]
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    figure.set_size_inches(3.8, 3.6)
    axes = figure.subplots()
    axes.pcolormesh(shares, cmap="Greys", vmin=0, vmax=1, edgecolors="white")
    for (row, column), count in np.ndenumerate(counts):
        colour = "white" if shares[row, column] > 0.55 else INK
        axes.text(column + 0.5, row + 0.5, str(count), ha="center", va="center", color=colour)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_ticks(np.arange(len(levels)) + 0.5, levels, fontweight="bold")
        for text, level in zip(axis.get_ticklabels(), levels, strict=True):
            text.set_color(LEVEL_COLOURS[level])
    axes.set(xlabel=labels["predicted_level"], ylabel=labels["gold_level"], aspect="equal", frame_on=False)
    axes.invert_yaxis()
    axes.tick_params(length=0)


def _f1(figure: Figure, report: Report, labels: Labels) -> None:
    models, levels = _headlines(report), report["levels"]
    figure.set_figheight(1.0 + 0.3 * len(models))
    # A panel for each level keeps the figure readable in black and white.
    for axes, level in zip(figure.subplots(1, len(levels), sharey=True), levels, strict=True):
        values = [scores["f1"][level] for scores in models.values()]
        bars = axes.barh(range(len(models)), values, height=0.6, color=LEVEL_COLOURS[level])
        axes.bar_label(bars, fmt="%.2f", padding=2, fontsize=8)
        axes.set(title=level, xlabel=labels["f1"], xlim=(0, 1.2), ylim=(len(models) - 0.5, -0.5))
        axes.set_xticks([0, 0.5, 1], ["0", "0.5", "1"])
        axes.set_yticks(range(len(models)), [labels[name] for name in models])
        _tidy(axes, grid="x")


def _ablation(figure: Figure, report: Report, labels: Labels) -> None:
    rows = report["ablation"]
    axes = figure.subplots()
    for shift, use, colour in ((-0.2, "alone", INK), (0.2, "without", GREY)):
        bars = axes.bar(np.arange(len(rows)) + shift, [row[use] for row in rows], 0.38, color=colour, label=labels[use])
        axes.bar_label(bars, fmt="%.3f", padding=2, fontsize=7)
    names = [row["variable"].removeprefix("freq_") for row in rows]
    axes.set_xticks(range(len(rows)), [labels.get(name, name) for name in names])
    axes.set(xlabel=labels["variable"], ylabel=f"{labels['accuracy']} ({labels[report['ablation_model']]})")
    axes.margins(y=0.1)
    figure.legend(loc="outside upper center", ncols=2, frameon=False)
    _tidy(axes, grid="y")


def _learning_curve(figure: Figure, report: Report, labels: Labels) -> None:
    points = report["learning_curve"]
    for axes, measure in zip(figure.subplots(1, 2), ("accuracy", "mae"), strict=True):
        axes.plot([point["size"] for point in points], [point[measure] for point in points], "o-", color=INK)
        axes.set(xlabel=labels["training_words"], ylabel=labels[measure], xlim=(0, None))
        _tidy(axes, grid="y")


def _tidy(axes: Axes, grid: Literal["x", "y"]) -> None:
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis=grid, color=RULE)
    axes.set_axisbelow(True)
    axes.tick_params(labelsize=9)


_PAINTERS: dict[str, Callable[[Figure, Report, Labels], None]] = {
    "models": _models,
    "confusion": _confusion,
    "f1": _f1,
    "ablation": _ablation,
    "learning_curve": _learning_curve,
}
FIGURES = tuple(_PAINTERS)
