import pytest

from classifier.figures import FIGURES, available, draw


@pytest.mark.parametrize("name", FIGURES)
def test_every_figure_of_a_retraining_is_drawn(retrained, name):
    assert b"<svg" in draw(name, retrained.report, {}, "svg")


@pytest.mark.parametrize(("format", "signature"), [("pdf", b"%PDF"), ("png", b"\x89PNG")])
def test_figures_come_in_print_formats_too(studied, format, signature):
    assert draw("models", studied.report, {}, format).startswith(signature)


def test_labels_are_translated(retrained):
    assert b"Exactitude" in draw("models", retrained.report, {"accuracy": "Exactitude"}, "svg")


def test_a_study_has_no_learning_curve(studied):
    assert available(studied.report) == ["models", "confusion", "f1", "ablation"]
    with pytest.raises(ValueError, match="no figure"):
        draw("learning_curve", studied.report, {}, "svg")
