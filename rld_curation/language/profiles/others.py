"""Languages of which only the basic notation is described."""

from .profile import Profile, Prose, Tagset, WrapWords, words

# DAFlex shortens some tags: V, PI, PD, PP, PPOS.
STTS = Tagset(
    "STTS",
    {
        "ADJ": r"ADJ[AD]",
        "ADV": r"ADV|PAV|PROAV|PWAV|PTK(NEG|VZ|A)",
        "DET": r"ART|PPOS|P(D|I|ID|POS|REL|W)AT",
        "INT": r"ITJ|PTKANT",
        "KON": r"KON|KOU[IS]|KOKOM",
        "NOM": r"NN",
        "PRO": r"PPER|PRF|PP|PPOSS|P(D|I|REL|W)S?",
        "PRP": r"APPR(ART)?|APPO|APZR",
        "VER": r"V|V[VAM](FIN|IMP|INF|IZU|PP)?",
    },
)
# NT2Lex gives an expression one tag for each word, which says nothing of the whole: those stay outside the nine.
CGN = Tagset(
    "CGN",
    {
        "ADJ": r"ADJ\([^)]*\)",
        "ADV": r"BW\(\)|VNW\(\w+,adv-pron[^)]*\)",
        "DET": r"LID\([^)]*\)|VNW\(\w+,(det|grad)[^)]*\)",
        "INT": r"TSW\(\)",
        "KON": r"VG\([^)]*\)",
        "NOM": r"N\(soort[^)]*\)|SPEC\(deeleigen\)",  # Alone, the second is NT2Lex's tag for days and months.
        "PRO": r"VNW\(\w+,pron[^)]*\)",
        "PRP": r"VZ\([^)]*\)",
        "VER": r"WW\([^)]*\)",
    },
)
# In SVALex and SweLLex, a tag may go on with a gender or the mark of an expression: NN_UTR, VBM_MWE.
SUC = Tagset(
    "SUC",
    {
        "ADJ": r"(JJ|PC)M?(_\w+)?",
        "ADV": r"(AB|HA|PL)M?(_\w+)?",
        "DET": r"(DT|HD|HS|PS)M?(_\w+)?",
        "INT": r"INM?(_\w+)?",
        "KON": r"(KN|SN)M?(_\w+)?",
        "NOM": r"NNM?(_\w+)?",
        "PRO": r"(PN|HP)M?(_\w+)?",
        "PRP": r"PPM?(_\w+)?",
        "VER": r"VBM?(_\w+)?",
    },
)

GERMAN = Profile(
    code="de",
    prose=Prose(capitalises_nouns=True),
    articles=words("der die das ein eine"),
    placeholders=words("etw jdn jdm"),
    tagsets=(STTS,),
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
    wrap_words=WrapWords(
        article="il|l[oae]|i|gli|un[ao]?", link="al?|con|da|del(la)?|di|e|in|o|per", opening=r"l'.+|\w+[aei]r(e|si)"
    ),
)
DUTCH = Profile(
    code="nl",
    articles=words("de het een"),
    tagsets=(CGN,),
    wrap_words=WrapWords(article="de|het|een", link="aan|en|in|met|naar|of|op|van|voor", opening=r"zich|\w+en"),
)
PORTUGUESE = Profile(
    code="pt",
    articles=words("o a os as um uma"),
    wrap_words=WrapWords(article="[oa]s?|uma?", link="ao|com|d[aeo]|em?|ou|para|por", opening=r"\w*[aei]r(-se)?"),
)
SWEDISH = Profile(
    code="sv",
    articles=words("en ett"),
    tagsets=(SUC,),
    wrap_words=WrapWords(article="en|ett", link="av|eller|för|i|med|och|på|till", opening="att"),
)
