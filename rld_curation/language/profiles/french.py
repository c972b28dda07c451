import re

from .profile import Derivations, Profile, Prose, Tagset, WrapWords, swaps, words

TREETAGGER = Tagset(
    "TreeTagger",
    {
        "ADJ": r"ADJ",
        "ADV": r"ADV",
        "DET": r"DET(:\w+)?",
        "INT": r"INT",
        "KON": r"KON",
        "NOM": r"NOM",
        "PRO": r"PRO(:\w+)?",
        "PRP": r"PRP(:\w+)?",
        "VER": r"VER(:\w+)?",
    },
)
CRF = Tagset(
    "CRF",
    {
        "ADJ": r"A|ADJ|ADJWH",
        "ADV": r"ADV|ADVWH",
        "DET": r"DET|DETWH",
        "INT": r"I",
        "KON": r"CONJ[CS]",
        "NOM": r"N|NC",
        "PRO": r"PRO|PREPPRO",
        "PRP": r"PREP|PREPDET",
        "VER": r"V",
    },
)
LEXIQUE = Tagset(
    "Lexique",
    {
        "ADJ": r"ADJ(:num|:ind|:int)?",
        "ADV": r"ADV",
        "DET": r"ART:\w+|ADJ:(pos|dem)",
        "INT": r"ONO",
        "KON": r"CON",
        "NOM": r"NOM",
        "PRO": r"PRO:\w+",
        "PRP": r"PRE",
        "VER": r"VER|AUX",
    },
)

DERIVATIONS = Derivations(
    suffixes={
        "er": "e -", "ir": "e -", "sir": "-", "ement": "er e -", "ment": "-", "issement": "ir", "eusement": "eux",
        "ivement": "if", "ellement": "el", "amment": "ant", "emment": "ent", "ation": "er", "ateur": "er ation",
        "eur": "er e -", "euse": "eur", "trice": "teur", "age": "er", "issage": "ir", "able": "er", "ant": "er",
        "ance": "ant", "ence": "ent", "ite": "e -", "bilite": "ble", "ivite": "if", "esse": "e -", "eux": "e -",
        "iste": "e isme -", "isme": "e -", "ique": "ie e iste", "iser": "e -", "ier": "e -", "iere": "ier",
        "erie": "er ier e", "el": "e", "al": "e -", "nel": "-", "ner": "-", "tif": "tion", "teur": "tion",
    },
    prefixes=("mal", "anti", "auto", "super"),
    negations=("in", "im", "ir", "il", "des", "me"),
    adjective_endings=("ble", "ent", "ant", "el", "al", "ile", "ier", "ique", "ite", "ait", "u", "ete", "ain"),
    loose_suffixes=("able", "al", "ier", "iste", "ite", "ner"),
)  # fmt: skip

PROSE = Prose(
    determiners=words(
        "le la l' les un une des ce cet cette ces mon ton son ma ta sa mes tes ses notre votre leur nos vos leurs"
        " chaque quelques plusieurs quel quelle quels quelles aucun aucune"
    ),
    subjects=words("je j' tu il elle on nous vous ils elles ce c' ça cela qui"),
    objects=words("me m' te t' se s' le la l' les lui leur nous vous y en"),
    reflexive_forms=words("me m' te t' nous vous"),
    negations=words("ne n'"),
    degrees=words("très trop si assez plus moins aussi tellement"),
    auxiliaries=words("avoir"),
    verbs_after_copula=words(
        "aller arriver descendre devenir entrer monter naître partir passer rentrer rester retourner revenir sortir"
        " tomber venir"
    ),
    conjugations=swaps("e>er es>er ent>er ons>er ions>er ant>er t>ir s>ir t>re s>re it>ir is>ir"),
    verb_forms=dict(
        swaps("est>être sommes>être as>avoir avions>avoir bois>boire lit>lire lis>lire vis>vivre suis>suivre")
    ),
    irregular_participle=re.compile(r"été|.*(?:u|û|is|it|ert|int)e?s?"),
    euphonic=words("t"),
    numerals=words(
        "zéro deux trois quatre cinq six sept huit dix onze douze treize quatorze quinze seize vingt vingts trente"
        " quarante cinquante soixante septante huitante nonante cent cents mille"
    ),
    letter_words=words("a à y ô"),
    abbreviations=words("m mm mme mlle dr pr st"),
    roman_numeral=re.compile(r"[IVX]{2,}(?:e|ème)?|[VX](?:e|ème)|I(?:er|re)"),
)

FRENCH = Profile(
    code="fr",
    articles=words("le la l' les un une"),
    partitives=words("du des de_la de_l'"),
    fixed_phrases=words(
        "un_peu du_tout du_coup du_moins du_reste des_fois le_plus le_moins le_mieux l'un l'une l'autre les_uns l'on"
        " une_fois_que un_peu_de"
    ),
    prepositions=words("à au aux de d' en sur dans par pour avec contre chez vers sans sous entre après comme"),
    conjunctions=words("et ou ni que qu' si"),
    clitics=words(
        "me te m' t' nous vous lui y ne n' c' j' ce mon ton son ma ta sa mes tes ses notre votre leur nos vos leurs"
    ),
    reflexives=words("se s'"),
    placeholders=words("qn qqn qq qqun qq'un qqu'un qch qqch qqc qc qqchose sb sth inf ind subj quelqu'un"),
    pro_verbs=words("faire"),
    copulas=words("être devenir rester sembler paraître sentir rendre tomber"),
    light_verbs=words("être avoir faire prendre mettre donner"),
    plural_articles=words("les des"),
    contractions={"à le": "au", "à les": "aux", "de le": "du", "de les": "des"},
    couples=swaps("homme>femme père>mère garçon>fille fils>fille frère>soeur oncle>tante mari>femme roi>reine"),
    opposites=swaps(
        "allumer>éteindre ouvrir>fermer monter>descendre monter>baisser lever>baisser augmenter>baisser mettre>enlever"
        " mettre>retirer mettre>débarrasser acheter>vendre envoyer>recevoir gagner>perdre perdre>trouver lire>écrire"
        " prêter>emprunter accepter>refuser commencer>finir commencer>terminer pousser>tirer remplir>vider"
        " réussir>rater brancher>débrancher charger>décharger faire>défaire décrocher>raccrocher aimer>détester"
        " droite>gauche"
    ),
    leading_adjectives=words(
        "bon bonne bons bonnes mauvais mauvaise mauvaises petit petite petits petites grand grande grands grandes gros"
        " grosse grosses beau bel belle beaux belles jeune jeunes vieux vieil vieille vieilles nouveau nouvel nouvelle"
        " ancien ancienne premier première deuxième dernier dernière haut haute bas basse meilleur meilleure pire"
    ),
    articled_names=words("le_mans le_havre le_caire le_cap la_rochelle la_haye la_havane la_réunion la_défense"),
    titles=words("monsieur madame mademoiselle docteur professeur maman papa"),
    plural_words=words(
        "affaires assises ciseaux combles commissions courses dames devoirs douceurs"
        " eaux échecs environs façons gages humanités jumelles lentilles lettres manières menottes moyens"
        " ouïes papiers pâtes provisions règles restes selles soldes urgences vivres"
    ),
    infinitive=re.compile(r".+(?:er|[iï]r|re)"),
    descriptor=re.compile(
        r"(?:les |des |quelques |autres )?(?:noms|adjectifs|verbes|adverbes|termes|expressions|locutions)"
        r" (?:d[eu'] ?|des |en |pour |qui |\w+ant |(?:propres|numéraux|cardinaux|ordinaux|relatifs|liés)\b).*"
        r"|(?:les )?(?:nombres|numéraux) (?:cardinaux|ordinaux|de \d).*"
    ),
    bare_ending=re.compile(
        r".*(?:\w,(?:e|s|es)|[ua],x|n,ne|[eiu]l,le|t,te|f,i?ve|(?:x|eur),(?:eu)?se|x,(?:ce|sse)|[se],e?sse|s,se"
        r"|eur,(?:[td]?rice|e?resse)|er,i?ère|et,(?:ète|ette)|eau,(?:elle|eaux)|ai?l,aux|g,g?ue|[cs],c?[hq]u?e"
        r"|(?P<rhyme>[aeéiou]\w{0,3}),(?P=rhyme)[nlt]?e)"
    ),
    thing_ending=re.compile(r".*(?:euse|ière|trice|ine|ette|elle|ante|enne)"),
    plurals=swaps("s> aux>al aux>ail eaux>eau eux>eu oux>ou aux>au"),
    feminines=swaps(
        "e> euse>eur euse>eux trice>teur drice>deur ère>er ète>et ève>ef ve>f nne>n lle>l tte>t sse>s sse>x esse>e"
        " ffe>f elle>eau olle>ou ouse>oux ouce>oux che>c èche>ec que>c gue>g guë>gu igne>in gne>gnon"
    ),
    participles=swaps(
        "é>er i>ir i>ire i>re u>re u>ir u>oir u>ire u>oire u>aire u>aître çu>cevoir vécu>vivre solu>soudre cousu>coudre"
        " moulu>moudre it>ire is>ire is>ir pris>prendre mis>mettre quis>quérir ssis>sseoir ert>rir int>indre"
        " clos>clore clus>clure sous>soudre né>naître mort>mourir"
    ),
    irregular=dict(
        swaps(
            "suis>être vieil>vieux bel>beau nouvel>nouveau fol>fou mol>mou"
            " la>le les>le l'>le une>un des>du aux>au ma>mon mes>mon"
            " ta>ton tes>ton sa>son ses>son nos>notre vos>votre leurs>leur cet>ce cette>ce ces>ce c'>ce ça>cela ils>il"
            " elles>elle j'>je m'>me t'>te s'>se n'>ne d'>de qu'>que jusqu'>jusque lorsqu'>lorsque puisqu'>puisque"
        )
    ),
    respellings=tuple(
        (re.compile(pattern), replacement)
        for pattern, replacement in (
            # The reform of 1990, which keeps the circumflex where it tells two words apart.
            (r"î(?!te$)|(?<!fa)î", "i"),
            (r"^(?!dû$|[ms]ûre?$|jeûne$)(.*)û", r"\1u"),
            (r"é(?=[^aeéèiouy]{1,2}e[^aeéèiouy]+[aeéèiouy])", "è"),
            (r"guë|güe", "gue"),
            (r"guï|güi", "gui"),
            (r"sseoir$", "ssoir"),
            (r"^oignon", "ognon"),
            (r"^nénuphar", "nénufar"),
            (r"illier$", "iller"),
            # Older pairs.
            (r"clef$", "clé"),
            (r"^cuiller$", "cuillère"),
            (r"aye(?=ment$)", "aie"),
        )
    ),
    numeral_articles=words("un une"),
    detached_pronouns=words("se s'"),
    long_placeholders=(("quelque", "chose"), ("quelqu'", "un"), ("qq'", "un")),
    suppletive_plurals=words("yeux"),
    participle_endings=("é",),
    reformed_accents="éîû",
    derivations=DERIVATIONS,
    prose=PROSE,
    tagsets=(TREETAGGER, CRF, LEXIQUE),
    truth=("vrai", "faux"),
    untied_oe=re.compile("oe(?=u|il)"),
    wrap_words=WrapWords(
        article=r"l[ea]|les|une?|un\(e\)|des",
        link="à|aux?|avec|chez|dans|de|d'.+|du|en|et|ou|par|pendant|pour|que|sans|sur",
        opening=r"[lscj]'.+|se|il|je|\w*(er|ir|[dt]re|oire|uire|ivre)|dire|faire|lire|écrire",
    ),
    marks=words("n m f pl v t i tr pr masc fém fem sing plur inv intr adj adv prép prep conj pron interj loc dét"),
    bare_marks=words(
        "n m f mf fm mpl fpl mfpl nm nf nmf nfm nmpl nfpl nmfpl npl pl v vt vi vtr vpr inv"
        " adj adv prép prep conj pron interj"
    ),
    closing_marks=words("t i tr pr intr"),
    form_marks=words("pl plur f fém fem"),
    not_marks=words("article articles nombre nombres le la les"),
    registers=words("fam pop arg litt vulg sout fig péj vx abr abrév angl"),
    bare_registers=words("fam"),
    inclusive_endings=(r"e|ne|le(?<=l.le)|te(?<=t.te)|euse|t?rice|ive|ère",),
    pos_names={
        "ADJ": "adj adjectif adjectival adjectivale",
        "ADV": "adv adverbe adverbial adverbiale",
        "DET": "det determinant art article",
        "INT": "int interj interjection interjective excl exclamation onomatopee ono",
        "KON": "kon conj conjonction conjonctive",
        "NOM": "nom n nc nm nf nmf npl nmpl nfpl subst substantif nominal nominale",
        "PRO": "pro pron pronom",
        "PRP": "prp prep preposition prepositive prepositionnelle",
        "VER": "ver v vt vi vtr vpr vintr verbe verbal verbale aux auxiliaire",
    },
    genders=words("m f mf masc fem masculin feminin mpl fpl"),
    pos_qualifiers=(
        r"l[ea]s?|de|et|ou|loc(ution)?(e?s)?|(groupe|expression|syntagme)s?|s|t|i|r|pr|tr|pl",
        r"(masc|fem|plur|sing|inv|prop|commun|(in)?tr|(in)?dir|pron|ref|(ir)?reg|(im)?pers|coord|sub|qual|pos|dem)\w*",
        r"((in)?def|inter|excl|rel|num|card|ord|part|modal|ind)\w*",
    ),
    determining=words("poss dem"),
    untagged=words("loc expr autre sigle abr num"),
    level_names={
        "A1": "introductif, decouverte, introductif ou decouverte",
        "A2": "intermediaire, survie, de survie, intermediaire ou de survie",
        "B1": "seuil",
        "B2": "avance, independant, avance ou independant",
        "C1": "autonome",
        "C2": "maitrise",
    },
    level_words=words("niveau niv livre cecr cecrl delf dalf"),
    heading_words=words("chapitre chap. section"),
    months=words("jan fév fev mar avr mai jui aoû aou sep oct nov déc dec"),
    headers={
        "entry": "entrée, mot; mot vedette, vedette, terme; entrée lexicale, forme; vocabulaire; lexique, item, "
        "expression, mot ou expression",
        "level": "niveau, niveau cecr, niveau cecrl; cecr, cecrl, livre",
        "chapter": "chapitre, chap, ch, numéro de chapitre, n° chapitre",
        "section": "code section, code de section, n° section, numéro de section; sous-section",
        "section_title": "titre de section, titre de la section; thème, catégorie sémantique; champ sémantique, "
        "notion, rubrique, sujet, titre; catégorie",
        "page": "p, pp, n° page, numéro de page",
        "pos": "nature, catégorie grammaticale, cat gram, classe grammaticale, nature grammaticale, nature du mot, "
        "classe de mots, partie du discours; cgram",
        "context": "contexte, exemple; contexte d'emploi, usage, emploi",
        "kind": "type de liste",
        "lemma": "lemme",
        "tag": "étiquette",
        "extra": "glose, traduction, définition, sens",
    },
    vague_headers=words("categorie"),
    word_headers=words("lemme mot"),
    cell_words={
        "open": "ouvert",
        "closed": "ferme",
        "descriptor": "descript",
        "absent": "absent, sigle, nom propre",
        "no": "non, faux",
        "yes": "oui, vrai, o, lien",
        "total": "totaux, sous-total, somme, nombre",
    },
)
