import pytest

from rld_curation.language.lexicon import read_graded_lexicon
from rld_curation.language.lexique import read_lexique
from tests.shared import shared


@pytest.fixture(scope="session")
def flelex():
    return read_graded_lexicon(shared("data/FleLex_TT.csv").read_bytes())


@pytest.fixture(scope="session")
def flelex_crf():
    return read_graded_lexicon(shared("data/FleLex_CRF.csv").read_bytes())


@pytest.fixture(scope="session")
def elelex():
    return read_graded_lexicon(shared("data/ELELex.tsv").read_bytes())


@pytest.fixture(scope="session")
def lexique():
    return read_lexique(shared("data/Lexique383.txt.gz").read_bytes())
