import io
from types import SimpleNamespace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from rld_curation.entries.actions import second_typing
from rld_curation.ocr import tesseract
from rld_curation.ocr.lines import LineRole, ReadLine
from rld_curation.scans import checking, uploading
from rld_curation.scans.models import Page, ScanLine

READ = [
    ("Vocabulaire 12", LineRole.NOISE),
    ("4.7 Les métiers", LineRole.SECTION),
    ("Noms", LineRole.POS),
    ("serveuse", LineRole.ENTRY),
    ("La serveuse arrive.", LineRole.CONTEXT),
    ("cuisinler", LineRole.ENTRY),
]


def image(name="page.png"):
    Image.new("RGB", (300, 400), "white").save(file := io.BytesIO(), "PNG")
    return SimpleUploadedFile(name, file.getvalue())


@pytest.fixture
def page(team, monkeypatch):
    """Reading has its own tests: here it gives known lines."""
    lines = [ReadLine(text, role, (10, 20 * i, 200, 20 * i + 18), 0, False) for i, (text, role) in enumerate(READ)]
    monkeypatch.setattr(uploading, "read", lambda *_: SimpleNamespace(image=Image.new("RGB", (300, 400)), lines=lines))
    team.post(
        "scans", by=team.annotator, book=team.book("A2").pk, first_page=12, file=[image("10.png"), image("9.png")]
    )
    team.work()
    return Page.objects.get(scan__name="9.png")


def accept(team, page, *positions, **changes):
    for line in page.lines.filter(position__in=positions):
        fields = {"operation": "accept", "line": line.pk, "text": line.text, "role": line.role, **changes}
        assert team.post("scan_save", by=team.annotator, **fields).status_code == 200


def test_files_become_consecutive_pages_and_no_entry(team, page):
    assert list(Page.objects.order_by("number").values_list("scan__name", "number")) == [("9.png", 12), ("10.png", 13)]
    assert team.texts() == []


def test_headings_and_contexts_shape_the_accepted_lines(team, page):
    accept(team, page, 0, 1, 2, 3, 4)
    accept(team, page, 3)  # Sent twice.
    assert page in Page.objects.unfinished()
    accept(team, page, 5, text="cuisinier")
    assert list(Page.objects.finished()) == [page]
    assert list(
        team.project.lines.in_printed_order().values_list("section__title", "page", "text", "pos", "context")
    ) == [
        ("Les métiers", 12, "serveuse", "NOM", "La serveuse arrive."),
        ("Les métiers", 12, "cuisinier", "NOM", ""),
    ]
    assert checking.place_at(Page.objects.get(number=13), 0) == (team.section("4.7"), "NOM")


def test_lines_accepted_out_of_order_keep_the_pages_order_and_can_be_taken_back(team, page):
    accept(team, page, 5)
    accept(team, page, 3)
    assert team.texts() == ["serveuse", "cuisinler"]
    checking.reopen(team.annotator, page.lines.get(position=5).pk)
    assert team.texts() == ["serveuse"]


def test_the_queue_and_the_review_show_the_crop(team, page):
    accept(team, page, 2, 3)
    view_box = f'viewBox="{ScanLine.objects.get(line__isnull=False).view_box}"'
    assert view_box in team.get("queue").text
    team.propose("serveuse", "serveur NOM")
    assert view_box in team.get("review").text


def test_renumbering_a_page_corrects_its_lines(team, page):
    accept(team, page, 3)
    team.post("number_page", page.pk, number=40)
    assert team.project.lines.get().page == 40
    assert "cannot be removed" in team.post("remove_scan", page.scan_id).text


def test_a_blind_typist_gets_the_image_but_not_the_accepted_text(team, page):
    accept(team, page, 1, 3)
    second_typing.assign_second(team.lead, team.book("A2"), [team.section("4.7")], team.reviewer.user)
    assert "/desk/" in team.get("scan_page", page.pk, by=team.reviewer).url


def test_one_bad_file_refuses_the_upload(team):
    page = team.post("scans", book=team.book().pk, file=[image(), SimpleUploadedFile("z.pdf", b"not a pdf")])
    assert 'class="notice error"' in page.text
    assert not team.project.scans.exists()


def test_without_tesseract_the_page_shows_beside_the_desk(team, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert not tesseract.is_installed("fr")
    team.post("scans", book=team.book().pk, file=[image()])
    team.work()
    assert "apt install tesseract-ocr-fra" in team.get("scans").text
    page = Page.objects.get()
    assert team.url("page_image", page.pk) in team.client().get(team.url("scan_page", page.pk), follow=True).text


def test_a_corrected_heading_takes_its_entries_along_and_a_corrected_entry_keeps_its_context(team, page):
    accept(team, page, 1, 2, 3, 4)
    checking.reopen(team.annotator, page.lines.get(position=1).pk)
    accept(team, page, 1, text="4.1")
    accept(team, page, 3, text="serveur", seen="serveuse")
    line = team.project.lines.get()
    assert (line.section.code, line.text, line.pos, line.context) == ("4.1", "serveur", "NOM", "La serveuse arrive.")


def test_a_page_inherits_nothing_across_a_gap(team, page):
    accept(team, page, 1, 2)
    Page.objects.filter(number=13).update(number=80)
    assert checking.place_at(Page.objects.get(number=80), 0) == (None, "")
