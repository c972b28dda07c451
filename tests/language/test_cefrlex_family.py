"""Each resource in its own layout and tagset. The rows written here are invented."""

import gzip
import io
import zipfile

import pytest

from rld_curation.language.lexicon import Row, read_graded_file, read_graded_lexicon
from rld_curation.language.source_tags import SourceTag
from rld_curation.language.tags import OTHER
from rld_curation.refusal import Refusal
from tests.shared import shared


def file_of(words):
    """Each word is lemma/tag, or lemma/tag/total."""
    fields = ([*word.split("/"), "1"][:3] for word in words.split())
    rows = (f"{lemma}\t{tag}\t1\t{total}" for lemma, tag, total in fields)
    return "\n".join(["word\ttag\tlevel_freq@a1\ttotal_freq@total", *rows]).encode()


def tags_of(words, **options):
    return " ".join(row.tag for row in read_graded_file(file_of(words), **options).lexicon.rows)


def other_share(lexicon):
    return sum(row.tag == OTHER for row in lexicon.rows) / len(lexicon)


def test_svalex_loads_without_its_blank_words():
    file = read_graded_file(shared("data/SVALex.tsv.gz").read_bytes())
    assert (len(file.lexicon), file.blank_rows) == (15585, 5)
    assert other_share(file.lexicon) < 0.01
    for word in ("på/PRP", "jag/PRO", "hus/NOM", "komma ihåg/VER", "och/KON", "hej/INT", "stor/ADJ", "inte/ADV"):
        assert file.lexicon.get(*word.split("/")), word
    assert not file.lexicon.get("på", "PRO")


def test_nt2lex_loads():
    lexicon = read_graded_lexicon(shared("data/NT2Lex.tsv.gz").read_bytes())
    assert (len(lexicon), lexicon.levels) == (15185, ("A1", "A2", "B1", "B2", "C1"))
    assert other_share(lexicon) < 0.04
    for word in ("huis/NOM", "lopen/VER", "de/DET", "mijn/DET", "ik/PRO", "met/PRP", "omdat/KON", "juni/NOM"):
        assert lexicon.get(*word.split("/")), word


def test_nt2lex_gives_its_normalised_frequencies_and_a_dash_is_none():
    text = "word\ttag\tF@A1\tU@A1\tF@A2\tU@A2\tF@TOTAL\tU@TOTAL\nkat\tN(soort)\t-\t-\t7\t2.5\t7\t1.5"
    assert read_graded_lexicon(text.encode()).rows == [Row("kat", "NOM", (0, 2.5), 1.5)]


def test_penn_tags():
    words = "cat/NN run/VB can/MD red/JJ very/RB she/PRP her/PRP$ the/DT of/IN and/CC oh/UH Rome/NNP two/CD"
    assert tags_of(words) == "NOM VER VER ADJ ADV PRO DET DET PRP KON INT OTHER OTHER"


def test_stts_tags_whole_or_shortened():
    words = "Hund/NN gehen/V sein/VAFIN rot/ADJA oft/ADV mit/APPR der/ART mein/PPOS er/PPER man/PI weil/KOUS Ulm/NE"
    assert tags_of(words) == "NOM VER VER ADJ ADV PRP DET DET PRO PRO KON OTHER"


def test_the_projects_language_settles_tags_that_two_tagsets_share():
    assert [tags_of("a/NN b/IN", language=language) for language in ("en", "sv")] == ["NOM PRP", "NOM INT"]


def zipped(data):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("README.txt", "Hello")
        archive.writestr("lexicon.tsv", data)
    return file.getvalue()


@pytest.mark.parametrize("pack", [gzip.compress, zipped])
def test_a_packed_file_reads_as_the_plain_one(pack):
    data = file_of("cat/NN run/VB")
    assert read_graded_lexicon(pack(data)).rows == read_graded_lexicon(data).rows


def test_tags_are_listed_with_their_rows_and_most_frequent_words():
    assert read_graded_file(file_of("chat/NOM Ain/NAM/1 Paris/NAM/9")).source_tags == [
        SourceTag("NAM", OTHER, 2, ["Paris", "Ain"]),
        SourceTag("NOM", "NOM", 1, ["chat"]),
    ]


def test_a_persons_choice_overrules_the_tagset():
    assert tags_of("chat/NOM Paris/NAM zut/INT", tag_map={"NAM": "NOM", "INT": OTHER}) == "NOM NOM OTHER"


@pytest.mark.parametrize(("tag_map", "cause"), [({"NUM": "ADJ"}, "No row"), ({"NOM": "NOUN"}, "none of ADJ")])
def test_a_mistaken_choice_is_refused(tag_map, cause):
    with pytest.raises(Refusal, match=cause):
        tags_of("chat/NOM", tag_map=tag_map)
