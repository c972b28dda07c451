import pytest

from rld_curation.language.candidates import Candidate, Cause
from rld_curation.language.matcher import Matcher
from rld_curation.language.tags import parse_pos
from tests.language import fresh_cases
from tests.language.samples import lexicon_of, shared_rows

SMALL = Matcher(
    "fr",
    lexicon_of(
        "sœur/NOM cheval/NOM prendre/VER salut/NOM île/NOM fromage/NOM foi/NOM pêche/NOM pari/NOM école/NOM le/DET"
        " assis/ADJ/0.1 asseoir/VER/250 ami/ADJ/50 ami/NOM/700 parce/KON"
    ),
    None,
)


@pytest.fixture(params=["with Lexique", "without Lexique"])
def morphology(request):
    return request.getfixturevalue("lexique") if request.param == "with Lexique" else None


@pytest.fixture
def matcher(flelex, morphology):
    return Matcher("fr", flelex, morphology)


@pytest.mark.parametrize(
    ("headword", "tag", "best"),
    [
        ("soeur", "NOM", Candidate("sœur", "NOM", Cause.EXACT, True)),
        ("chevaux", "NOM", Candidate("cheval", "NOM", Cause.INFLECTION, True)),
        ("pris", "VER", Candidate("prendre", "VER", Cause.PARTICIPLE, True)),
        ("salut", "INT", Candidate("salut", "NOM", Cause.POS, True)),
        ("fromage", "", Candidate("fromage", "NOM", Cause.NO_POS, True)),
        ("Salut", "INT", Candidate("salut", "NOM", Cause.CAPITAL, True)),
        ("Ecole", "NOM", Candidate("école", "NOM", Cause.CAPITAL, False)),
        ("ile", "NOM", Candidate("île", "NOM", Cause.SPELLING, True)),
        ("fromgae", "NOM", Candidate("fromage", "NOM", Cause.TYPO, False)),
        ("parce que", "KON", Candidate("parce", "KON", Cause.MULTIWORD, False)),
        ("TGV", "NOM", Candidate("", "", Cause.ACRONYM, True)),
        ("Paris", "NOM", Candidate("", "", Cause.PROPER_NOUN, False)),
        ("fromage de chèvre", "NOM", Candidate("", "", Cause.MULTIWORD, True)),
        ("fois", "NOM", Candidate("", "", Cause.ABSENT, False)),
        ("péché", "NOM", Candidate("", "", Cause.ABSENT, False)),
        ("tabouret", "NOM", Candidate("", "", Cause.ABSENT, True)),
    ],
)
def test_the_best_answer_names_its_cause(headword, tag, best):
    assert SMALL.candidates(headword, tag)[0] == best


def test_an_exact_match_beside_a_far_commoner_row_is_doubted():
    assert SMALL.doubt("assis", "ADJ") == Candidate("asseoir", "VER", Cause.PARTICIPLE, False)
    assert SMALL.doubt("ami", "ADJ") == Candidate("ami", "NOM", Cause.POS, False)
    assert SMALL.doubt("ami", "NOM") is None
    assert SMALL.candidates("ami", "ADJ")[0] == Candidate("ami", "ADJ", Cause.EXACT, False)


def test_few_exact_terms_of_a_book_are_doubted(matcher):
    terms = {(row["entry"], parse_pos(row["pos"])) for row in shared_rows("data/fr-paper-scale.csv")}
    exact = [term for term in terms if matcher.lexicon.get(*term)]
    assert len(exact) == 4020
    assert sum(matcher.doubt(*term) is not None for term in exact) < 0.03 * len(exact)


def test_a_form_in_a_text_finds_its_rows():
    found = [SMALL.lemmas_of(form)[0].lemma for form in ("Chevaux", "prenons", "l’", "ECOLE", "soeurs")]
    assert found == ["cheval", "prendre", "le", "école", "sœur"]
    assert SMALL.lemmas_of("fois") == []


def test_lexique_tells_which_reading_of_a_form_is_likeliest(flelex, lexique):
    assert Matcher("fr", flelex, lexique).lemmas_of("est")[0].lemma == "être"


def test_a_word_is_real_even_if_the_lexicon_lacks_it():
    assert SMALL.frequency("cheval") > SMALL.frequency("Tabourets") > 0
    assert SMALL.frequency("tabourret") == 0


def best_links(matcher, entry, pos):
    best = [matcher.candidates(word.headword, word.tag)[0] for word in matcher.parse(entry, pos).words]
    return {f"{each.lemma}/{each.tag}" for each in best if each.lemma}, all(each.sure for each in best)


def assert_scores(matcher, cases, least_right, least_sure):
    """Each case is entry, POS, the right links ("?" if a person must decide), and whether a link is risky."""
    wrong, unsafe, sure = [], [], 0
    for entry, pos, expected, risky in cases:
        links, is_sure = best_links(matcher, entry, pos)
        is_right = links == set(expected.split())
        sure += is_sure
        if not is_right and expected != "?":
            wrong.append((entry, links))
        if is_sure and (not is_right or (links and risky)):
            unsafe.append((entry, links))
    assert unsafe == []
    assert len(wrong) <= (1 - least_right) * sum(case[2] != "?" for case in cases), wrong
    assert sure >= least_sure * len(cases)


def test_printed_lines_are_nearly_always_right_and_never_sure_and_wrong(matcher):
    cases = [(r["entry"], r["pos"], r["expected"], r["risky"]) for r in shared_rows("cases/matching.tsv", "\t")]
    assert_scores(matcher, cases, least_right=0.95, least_sure=0.60)


def test_the_conflicts_of_a_whole_book_are_mostly_sure(matcher):
    rows = shared_rows("data/fr-paper-scale-key.csv")
    cases = [(r["entry"], r["pos"], r["lemma"] and f"{r['lemma']}/{r['tag']}", False) for r in rows]
    assert_scores(matcher, cases, least_right=0.98, least_sure=0.80)


@pytest.mark.parametrize("version", ["flelex", "flelex_crf"])
def test_other_words_of_the_same_kinds_fare_as_well(request, version, morphology):
    lexicon = request.getfixturevalue(version)
    cases = [
        (term, tag, f"{lemma}/{new_tag}" if lexicon.get(lemma, new_tag) else "", table is fresh_cases.TYPOS)
        for table in (fresh_cases.LINKS, fresh_cases.TYPOS, fresh_cases.ABSENT)
        for term, tag, lemma, new_tag in fresh_cases.cases(table)
        if not lexicon.get(term, tag)
    ]
    assert_scores(Matcher("fr", lexicon, morphology), cases, least_right=0.95 if morphology else 0.9, least_sure=0.3)


def test_nothing_with_a_second_reading_is_sure(matcher):
    terms = [case[:2] for case in fresh_cases.cases(fresh_cases.DOUBTFUL) if not matcher.lexicon.get(*case[:2])]
    assert [term for term in terms if matcher.candidates(*term)[0].sure] == []


def test_absent_is_always_offered_and_only_the_first_answer_can_be_sure(matcher):
    for table in (fresh_cases.LINKS, fresh_cases.TYPOS, fresh_cases.ABSENT, fresh_cases.DOUBTFUL):
        for term, tag, *_ in fresh_cases.cases(table):
            candidates = matcher.candidates(term, tag)
            assert len({each[:2] for each in candidates}) == len(candidates) <= 6
            assert ("", "") in [each[:2] for each in candidates]
            assert not any(each.sure for each in candidates[1:])


def test_spanish_is_matched_through_simplemma(elelex):
    cases = [
        ("las casas", "", "casa/NOM", False),
        ("luces", "NOM", "luz/NOM", False),
        ("cansada", "ADJ", "cansado/ADJ", False),
        ("rojas", "ADJ", "rojo/ADJ", False),
        ("ducharse", "", "duchar/VER", False),
        ("¡Hola!", "", "hola/INT", False),
        ("cancion", "NOM", "canción/NOM", True),
        ("padres", "NOM", "?", True),
        ("Toledo", "NOM", "", True),
    ]
    assert_scores(Matcher("es", elelex, None), cases, least_right=1, least_sure=0.3)
