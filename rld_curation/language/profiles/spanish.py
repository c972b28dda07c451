import re

from .profile import Derivations, Profile, Prose, Tagset, WrapWords, swaps, words

FREELING = Tagset(
    "FreeLing",
    {
        "ADJ": r"A[QOP][0CS]?",
        "ADV": r"R[GN]",
        "DET": r"D[ADEIPT]0?",
        "INT": r"I",
        "KON": r"C[CS]",
        "NOM": r"NC[CFM0]?",
        "PRO": r"P[0DEIPRTX][0ADNO]?",
        "PRP": r"SP",
        "VER": r"V[AMS]",
    },
)

DERIVATIONS = Derivations(
    suffixes={
        "ar": "o a e -", "ear": "o a e", "ecer": "o e", "amente": "o", "mente": "-", "acion": "ar", "icion": "ir",
        "amiento": "ar", "imiento": "er ir", "ador": "ar", "edor": "er", "idor": "ir", "adora": "ar", "able": "ar",
        "ible": "er ir", "ante": "ar", "ancia": "ante", "encia": "ente", "idad": "o e -", "bilidad": "ble",
        "eza": "o e", "oso": "o a e -", "ista": "o a e ismo -", "ismo": "o a e -", "ico": "ia", "izar": "o a -",
        "ero": "o a e -", "eria": "o a e ero", "al": "o a e -", "tivo": "cion", "ado": "ar", "ido": "er ir",
        "arse": "ar", "erse": "er", "irse": "ir",
    },
    prefixes=("mal", "anti", "auto", "super"),
    negations=("in", "im", "ir", "des"),
    adjective_endings=("ble", "ente", "al", "il", "ico", "ivo", "ado", "idad", "iz", "sto", "uro"),
    loose_suffixes=("able", "al", "ero", "eria"),
)  # fmt: skip

PROSE = Prose(
    determiners=words(
        "el la los las un una unos unas mi mis tu tus su sus nuestro nuestra nuestros nuestras vuestro vuestra vuestros"
        " vuestras este esta estos estas ese esa esos esas aquel aquella aquellos aquellas cada algún ningún"
    ),
    subjects=words("yo tú él ella usted nosotros nosotras vosotros vosotras ellos ellas ustedes"),
    objects=words("me te se nos os lo la le los las les"),
    negations=words("no"),
    degrees=words("muy tan más menos bastante demasiado"),
    auxiliaries=words("haber"),
    conjugations=swaps("o>ar o>er o>ir a>ar as>ar an>ar e>er e>ir es>er es>ir e>ar es>ar"),
    verb_forms=dict(
        swaps(
            "vino>venir fue>ir fui>ir fueron>ir fuimos>ir juego>jugar cuento>contar cuenta>contar cuentas>contar"
            " sueño>soñar vuelo>volar almuerzo>almorzar encuentro>encontrar recuerdo>recordar cuesta>costar"
            " muestra>mostrar prueba>probar comienzo>comenzar cierre>cerrar nieva>nevar siento>sentir ve>ver sé>saber"
            " di>decir haz>hacer pon>poner ven>venir sal>salir hecho>hacer dicho>decir puesto>poner visto>ver"
            " vuelto>volver escrito>escribir abierto>abrir muerto>morir roto>romper cubierto>cubrir"
        )
    ),
    irregular_participle=re.compile(r".*(?:[ei]cho|puesto|visto|uelto|scrito|[iu]erto|roto|ído)"),
    enclitics=(
        re.compile(r"(.{2,})(?:[mts]e|n?os|l[aeo]s?)"),
        re.compile(r"(.{2,})(?:[mts]e|n?os)l[aeo]s?"),
    ),
    numerals=words(
        "cero dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince dieciséis diecisiete"
        " dieciocho diecinueve veinte treinta cuarenta cincuenta sesenta setenta ochenta noventa cien mil"
        " veintiún veintiuno veintiuna veintidós veintitrés veinticuatro veinticinco veintiséis veintisiete veintiocho"
        " veintinueve ciento doscientos doscientas trescientos trescientas cuatrocientos cuatrocientas quinientos"
        " quinientas seiscientos seiscientas setecientos setecientas ochocientos ochocientas novecientos novecientas"
    ),
    letter_words=words("a e o u y"),
    abbreviations=words("sr sra srta dr dra d dña"),
)

SPANISH = Profile(
    code="es",
    articles=words("el la los las un una"),
    partitives=words("unos unas"),
    fixed_phrases=words("un_poco una_vez el_cual la_cual el_que la_que un_poco_de"),
    prepositions=words("a al de del en con por para sobre sin contra entre hacia desde hasta tras ante según como"),
    conjunctions=words("y o ni que"),
    clitics=words("me te le lo nos su mi tu sus mis tus"),
    placeholders=words("algo alguien algn alg inf ind subj"),
    pro_verbs=words("hacer"),
    copulas=words("ser estar parecer resultar permanecer quedar quedarse ponerse sentirse volverse mantenerse"),
    light_verbs=words("ser estar tener hacer dar poner tomar"),
    plural_articles=words("los las unos unas"),
    contractions={"a el": "al", "de el": "del"},
    couples=swaps("hombre>mujer padre>madre marido>mujer rey>reina"),
    opposites=swaps(
        "encender>apagar abrir>cerrar subir>bajar poner>quitar comprar>vender enviar>recibir ganar>perder leer>escribir"
        " aceptar>rechazar empezar>terminar llenar>vaciar aprobar>suspender hacer>deshacer colgar>descolgar"
    ),
    leading_adjectives=words(
        "buen buena buenos buenas mal mala malos malas gran grandes pequeño pequeña mucho mucha muchos muchas poco poca"
        " pocos pocas primer primera segundo segunda tercer tercera último última alto alta bajo baja mejor peor"
    ),
    articled_names=words("el_salvador el_cairo la_habana la_paz la_rioja la_haya las_palmas los_ángeles"),
    titles=words("señor señora señorita don doña doctor doctora"),
    plural_words=words("bienes celos deberes esposas gemelos letras medias padres reyes"),
    infinitive=re.compile(r".*[aeií]r(?:se)?"),
    reflexive_infinitive=re.compile(r"(.*[aeií]r)se"),
    descriptor=re.compile(r"(?:los )?(?:nombres|adjetivos|verbos|adverbios|términos|expresiones) (?:de|del|para) .*"),
    bare_ending=re.compile(r".*(?:\w,(?:a|s|as|es)|(?P<last>\w)[oe]?,(?P=last)a|or,(?:ora|triz)|[áóé][ns],[aoe][ns]a)"),
    thing_ending=re.compile(r".*a"),
    plurals=swaps("s> es> ces>z ones>ón anes>án eses>és ines>ín"),
    feminines=swaps("a>o a>e ora>or ola>ol ona>ón ana>án esa>és ina>ín triz>tor"),
    participles=swaps("ado>ar ido>er ido>ir"),
    irregular=dict(swaps("la>el los>el las>el una>uno un>uno buen>bueno gran>grande primer>primero")),
    numeral_articles=words("un una"),
    detached_pronouns=words("se"),
    derivations=DERIVATIONS,
    prose=PROSE,
    tagsets=(FREELING,),
    truth=("verdadero", "falso"),
    prints_tildes=True,
    wrap_words=WrapWords(
        article="el|las?|los|un(a|os|as)?", link="al?|con|del?|en|o|para|por|que|y", opening=r"\w*[aei]r(se)?"
    ),
    registers=words("coloq form"),
    pos_names={
        "ADJ": "adjetivo adjetival",
        "ADV": "adverbio",
        "DET": "determinante articulo",
        "INT": "interjeccion",
        "KON": "conjuncion",
        "NOM": "nombre sust sustantivo",
        "PRO": "pronombre",
        "PRP": "preposicion",
        "VER": "verbo",
    },
    pos_qualifiers=(r"los|y|o|locucion(e?s)?|(comun|calif)\w*",),
    determining=words("pose"),
    level_words=words("nivel mcer"),
    heading_words=words("capítulo capitulo"),
    headers={
        "entry": "palabra, entrada",
        "level": "nivel",
        "chapter": "capítulo",
        "section": "sección",
        "section_title": "tema",
        "page": "página",
        "pos": "categoría gramatical",
        "context": "contexto, ejemplo",
        "lemma": "lema",
        "extra": "glosa, traducción, definición, fuente",
    },
)
