from playwright.sync_api import expect

from tests.browser.keyboard import press
from tests.site import Site, log_in

A_RUN = """
from rld_curation.gold.releases import freeze
release = freeze(Member.objects.get(role=3), "v1")
run = Run.objects.create(
    project=release.project, release=release, kind="retrain", seed=0, is_done=True, report={"levels": ["A1", "B2"]}
)
for lemma, probability in (("chat", 0.3), ("jardin", 0.6), ("zèbre", 0.4)):
    run.predictions.create(lemma=lemma, tag="NOM", level="B2", probability=probability)
"""


def test_levels_are_given_by_key_approved_and_carried_by_a_backup(small, new_page, tmp_path):
    small.ask("None", before=A_RUN)
    page = log_in(new_page(), small, "annotator", "/projects/1/predictions/")
    press(page, "ArrowDown")  # Past "chat", which the books print.
    expect(page.locator("tr:focus-within")).to_contain_text("jardin")
    page.click("text=Least certain first")
    page.wait_for_url("**sort=uncertain")
    for keys, message in (
        (("ArrowDown", "3"), "B1 for “zèbre” is sent"),
        (("ArrowDown", "1"), "A1 for “jardin” is sent"),
        (("u",), "Withdrawn: 1"),
    ):
        with page.expect_navigation():
            press(page, *keys)
        expect(page.locator(".notice.success")).to_contain_text(message)

    lead = log_in(new_page(), small, "lead", "/projects/1/expert-levels/")
    lead.check("[data-tick-all]")
    press(lead, "Control+Enter")
    lead.wait_for_selector("text=Approved: 1")

    small.rld("backup", backup := tmp_path / "backup.zip")
    with Site(tmp_path / "restored") as restored:
        restored.migrated().rld("restore", backup)
        assert restored.ask("ExpertLevel.objects.order_by('pk').values_list('lemma', 'level', 'status')") == [
            ["zèbre", "B1", "approved"],
            ["jardin", "A1", "withdrawn"],
        ]
