"""A deposit's README, in the active language. Every sentence comes from what the release and its run hold."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from django.utils import timezone
from django.utils.formats import number_format
from django.utils.translation import gettext as _

from classifier.headline import headline
from rld_curation.entries.models.structure import book_reference
from rld_curation.exchange.exporting import METHOD
from rld_curation.gold.standard import FUNNEL_LABELS
from rld_curation.gold.statements import quality_statements
from rld_curation.labels import CHANGE_LABELS, DEMO_NOTICE, LANGUAGE_LABELS, MODEL_LABELS
from rld_curation.lexicons.sources import credit_for
from rld_curation.projects.citing import LICENCES
from rld_curation.training.models import Run

from .citation import reference
from .contents import Contents
from .markdown import bullets, heading, paragraph, quotation, table


def datasheet(contents: Contents) -> str:
    parts = (_opening, _files, _sources, _guidelines, _funnel, _quality, _model, _changes, _columns)
    return "\n\n".join(block for part in parts for block in part(contents)) + "\n"


def summary(contents: Contents) -> str:
    release = contents.release
    text = _(
        "The CEFR levels that reference books give to %(count)s words of a graded lexicon, with their frequencies. "
        "Language: %(language)s. Levels: %(levels)s."
    ) % {
        "count": _count(release.funnel["linked"]),
        "language": LANGUAGE_LABELS[release.project.language],
        "levels": ", ".join(sorted(release.funnel["levels"])),
    }
    sentences = [text, *([str(DEMO_NOTICE)] if release.project.is_demo else [])]
    if undecided := release.funnel["undecided"]:
        caveat = _("Undecided terms, which are left out and could lower some of these levels: %(count)s.")
        sentences.append(caveat % {"count": _count(undecided)})
    return " ".join(sentences)


def terms_of_use(contents: Contents) -> str:
    if licence := LICENCES.get(contents.release.licence):
        return _("This dataset is under the licence %(name)s (%(url)s). Its sources keep their own terms.") % (
            licence._asdict()
        )
    return _("Its creators have chosen no licence for this dataset. Its sources keep their own terms.")


def sources(contents: Contents) -> Iterator[str]:
    release = contents.release
    for book in release.books:
        name = _("Book %(level)s") % book
        yield f"{name}. {book_reference(book)}".strip()
    for lexicon in filter(None, (release.lexicon, release.l1, contents.run.vectors if contents.run else None)):
        yield f"{lexicon.get_kind_display()}, {lexicon.name}. {credit_for(lexicon)}"


def _opening(contents: Contents) -> Iterator[str]:
    release = contents.release
    yield heading(f"{release.project_name}, {release.name}", 1)
    yield paragraph(summary(contents))
    day = timezone.localdate(release.created_at).isoformat()
    yield paragraph(_("This release was frozen on %(day)s. Cite it as:") % {"day": day})
    yield quotation(reference(release))


def _files(contents: Contents) -> Iterator[str]:
    yield heading(_("Files"))
    rows = [(f"{each.name}.tsv", each.title, _count(len(contents.tables[each.name].rows))) for each in contents.sheets]
    rows += [
        ("tables.xlsx", _("The same tables, as one workbook"), ""),
        ("site/index.html", _("A website to search and browse them, from this folder or any web host"), ""),
        ("datapackage.json", _("The tables’ description, as a Frictionless data package"), ""),
        ("CITATION.cff", _("How to cite them"), ""),
        ("SHA256SUMS", _("The checksum of every other file"), ""),
    ]
    yield table([_("File"), _("Content"), _("Rows")], rows)
    yield paragraph(
        _(
            "The TSV files are in UTF-8. A text that a spreadsheet would take for a formula, such as a suffix "
            "that starts with a hyphen, has an apostrophe before it."
        )
    )


def _sources(contents: Contents) -> Iterator[str]:
    release = contents.release
    yield heading(_("Sources and licences"))
    yield paragraph(terms_of_use(contents))
    yield bullets(sources(contents))
    if contents.rights_statement:
        yield paragraph(_("It includes printed lines, contexts and section titles. The project’s lead states:"))
        yield quotation(contents.rights_statement)
    else:
        yield paragraph(
            _(
                "The levels are the work of the books’ authors. Only headwords, tags, levels and section codes "
                "come from the books: their lines, contexts and section titles are left out, as is any expression that "
                "reads as a sentence."
            )
        )
    facts = [
        _("In the tables, a code that starts with § stands for a section that has a name and no number."),
        _("Method: %(paper)s") % {"paper": METHOD},
        _("SHA-256 of the graded lexicon: %(checksum)s.") % {"checksum": release.lexicon.checksum},
        _("Rows of the lexicon that the project corrected: %(count)d.") % {"count": len(release.corrections)},
        _(
            "The inflected forms in site/forms.js are apart from the dataset, and keep their sources’ terms. They "
            "come from simplemma’s dictionaries (Open Database License and others), and from Lexique if it is listed."
        ),
    ]
    yield bullets(facts)


def _guidelines(contents: Contents) -> Iterator[str]:
    yield heading(_("Guidelines"))
    yield quotation(contents.release.guidelines) or paragraph(_("This release records no guidelines."))


def _funnel(contents: Contents) -> Iterator[str]:
    release, rows = contents.release, contents.records("funnel")
    yield heading(_("From the books to the gold standard"))
    labels = {step: str(label) for step, label in FUNNEL_LABELS.items() if release.l1 or step != "with_l1"}
    counts = [(labels[row["step"]], row["level"], _count(row["count"])) for row in rows if row["step"] in labels]
    yield table([_("Step"), _("Level"), _("Count")], counts)
    if not release.books_complete:
        yield paragraph(_("The books were not marked complete: a word that is missing here may be in them."))


def _quality(contents: Contents) -> Iterator[str]:
    release = contents.release
    statements = quality_statements(release.quality)
    if release.self_approved:
        statements.append(_("Decisions approved by their own author: %(count)d.") % {"count": release.self_approved})
    if not release.quality.get("linking", {}).get("terms"):
        statements.append(_("Agreement on links was not measured."))
    if not release.quality.get("typing", {}).get("lines"):
        statements.append(_("Agreement on typing was not measured."))
    yield heading(_("Review, audits and agreement"))
    yield bullets(statements)


def _model(contents: Contents) -> Iterator[str]:
    yield heading(_("Model"))
    if (run := contents.run) is None:
        yield paragraph(_("No model had been trained on this release when its deposit was made."))
        return
    yield paragraph(
        _(
            "The predictions are estimates, not levels from the books. Model: %(model)s. Levels: %(levels)s. "
            "Words trained on: %(count)s. Seed: %(seed)d."
        )
        % {
            "model": MODEL_LABELS[run.report["best"]],
            "levels": ", ".join(run.report["levels"]),
            "count": _count(sum(run.report["counts"].values())),
            "seed": run.seed,
        }
    )
    if run.release_id != contents.release.pk:
        yield paragraph(_("It was trained on the release “%(name)s”, which has the same gold.") % {"name": run.release})
    if run.open_level:
        yield paragraph(_("A prediction of %(level)s means %(level)s or above.") % {"level": run.open_level})
    yield from _scores(run)


def _scores(run: Run) -> Iterator[str]:
    if run.report.get("themes"):
        yield paragraph(_("Scores on whole themes held out, with intervals at 95%:"))
    else:
        yield paragraph(_("Scores on random folds, which flatter a model, with intervals at 95%:"))
    ranked = sorted(run.report["models"].items(), key=lambda model: (headline(model[1])["mae"], model[0]))
    rows = [(MODEL_LABELS[name], _score(each, "accuracy"), _score(each, "mae")) for name, each in ranked]
    yield table([_("Model"), _("Accuracy"), _("Mean absolute error (levels)")], rows)


def _score(model: Mapping[str, Any], name: str) -> str:
    scores = headline(model)
    value, low, high = (number_format(f"{each:.3f}") for each in (scores[name], *scores[f"{name}_interval"]))
    return f"{value} ({low}–{high})"


def _changes(contents: Contents) -> Iterator[str]:
    yield heading(_("Changes since the last release"))
    if (previous := contents.release.previous()) is None:
        yield paragraph(_("This is the first release."))
        return
    counts = Counter(row["change"] for row in contents.records("changes"))
    yield paragraph(_("Gold rows, compared with the release “%(name)s”:") % {"name": previous})
    yield table([_("Change"), _("Count")], [(label, _count(counts[kind])) for kind, label in CHANGE_LABELS.items()])


def _columns(contents: Contents) -> Iterator[str]:
    yield heading(_("Columns"))
    for sheet in contents.sheets:
        yield heading(f"{sheet.name}.tsv", 3)
        yield table([_("Column"), _("Content")], [(name, each.explanation) for name, each in sheet.fields.items()])


def _count(number: int) -> str:
    return number_format(number, force_grouping=True)
