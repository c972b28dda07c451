"""Languages of which only the basic notation is described."""

from .profile import Profile, WrapWords, words

GERMAN = Profile(
    code="de",
    articles=words("der die das ein eine"),
    placeholders=words("etw jdn jdm"),
    scan_model="deu",
    wrap_words=WrapWords(
        article="d(er|ie|as|en|em|es)|ein(e[nmr]?)?",
        link="an|auf|aus|bei|für|in|mit|nach|oder|und|von|zu",
        opening=r"sich|\w+en",
    ),
)
ITALIAN = Profile(
    code="it",
    articles=words("il lo la l' i gli le un uno una un'"),
    numeral_articles=words("un uno una un'"),
    scan_model="ita",
    wrap_words=WrapWords(
        article="il|l[oae]|i|gli|un[ao]?", link="al?|con|da|del(la)?|di|e|in|o|per", opening=r"l'.+|\w+[aei]r(e|si)"
    ),
)
DUTCH = Profile(
    code="nl",
    articles=words("de het een"),
    scan_model="nld",
    wrap_words=WrapWords(article="de|het|een", link="aan|en|in|met|naar|of|op|van|voor", opening=r"zich|\w+en"),
)
PORTUGUESE = Profile(
    code="pt",
    articles=words("o a os as um uma"),
    scan_model="por",
    wrap_words=WrapWords(article="[oa]s?|uma?", link="ao|com|d[aeo]|em?|ou|para|por", opening=r"\w*[aei]r(-se)?"),
)
SWEDISH = Profile(
    code="sv",
    articles=words("en ett"),
    scan_model="swe",
    wrap_words=WrapWords(article="en|ett", link="av|eller|för|i|med|och|på|till", opening="att"),
)
