"""A few words with invented frequencies."""

WORDS = {
    "NOM": "serveur:20 cuisinier:7 lunette:0.05 été:120 attention:200 maison:400 jardin:90 boulangerie:12 pêche:15 "
    "ami:600 cœur:150 école:300 zèbre:2 chat:60 chien:80 lait:50 enfant:700 bébé:30 table:100 chaise:40 vacance:220",
    "VER": "asseoir:250 être:9000 manger:400 laver:30 épicer:1",
    "ADJ": "assis:0.14 vrai:400 faux:50 nul:20 grand:900 voisin:40",
}


def lexicon_file(folder, name="lexicon.tsv", without=(), extra=()):
    rows = [(*word.split(":"), tag) for tag, words in WORDS.items() for word in words.split()] + list(extra)
    lines = ["word\ttag\tfreq_A1\tfreq_A2\tfreq_B1\tfreq_B2\tfreq_C1\tfreq_C2\tfreq_total"]
    lines += ["\t".join([word, tag, *[total] * 7]) for word, total, tag in rows if word not in without]
    path = folder / name
    path.write_text("\n".join(lines), encoding="utf-8")
    return path
