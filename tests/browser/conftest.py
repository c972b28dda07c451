import pytest

from tests.browser.keyboard import open_desk
from tests.lexicon import lexicon_file
from tests.site import CHROMIUM, chromium, log_in


@pytest.fixture(scope="package")
def browser():
    if not CHROMIUM:
        pytest.skip("Chromium is not installed")
    with chromium() as browser:
        yield browser


@pytest.fixture
def new_page(browser):
    """Opens a page in a browser of its own. A script error or a breach of the security policy fails the test."""
    contexts, errors = [], []

    def open_page(**options):
        contexts.append(context := browser.new_context(**options))
        context.on("weberror", lambda error: errors.append(error.error))
        context.on("console", lambda message: "Security Policy" in message.text and errors.append(message.text))
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def small(site):
    return small_site(site)


def small_site(site):
    """A running site whose A2 book has three lines in 4.1, and whose A1 book has one in 4.2."""
    site.fill_once(_fill_small)
    return site.start()


def _fill_small(site):
    book = site.folder / "book.csv"
    book.write_text("level,section,entry,pos\nA1,4.2,lait,nom\nA2,4.1,chat,nom\nA2,4.1,chien,nom\nA2,4.1,grand,adj")
    site.migrated().rld("new_project", "small", "--lexicon", lexicon_file(site.folder))
    site.rld("import_entries", "small", book)
    site.add_people(lead=3, annotator=1)
    site.do_jobs()


@pytest.fixture
def desk(small, new_page):
    return open_desk(log_in(new_page(), small, "annotator"), small)
