"""Terms with their right lemma, model-labelled without looking at any lexicon.

Each is "term", which should be absent, or "term>lemma", with "/TAG" where the tag changes.
A link whose row a lexicon lacks should be absent too. Underscores stand for spaces.
"""

LINKS = {
    "ADJ": """
        ridé>rider/VER enrhumé>enrhumer/VER rôti>rôtir/VER bouilli>bouillir/VER farci>farcir/VER haché>hacher/VER
        éteint>éteindre/VER peint>peindre/VER divorcé>divorcer/VER repassé>repasser/VER plié>plier/VER
        rangé>ranger/VER loué>louer/VER vendu>vendre/VER construit>construire/VER détruit>détruire/VER
        guéri>guérir/VER vacciné>vacciner/VER maquillé>maquiller/VER coiffé>coiffer/VER annulé>annuler/VER
        retardé>retarder/VER branché>brancher/VER débranché>débrancher/VER traduit>traduire/VER offert>offrir/VER
        reçu>recevoir/VER déçu>décevoir/VER élu>élire/VER inscrit>inscrire/VER licencié>licencier/VER
        douce>doux rousse>roux gentille>gentil fausse>faux folle>fou vieille>vieux nouvel>nouveau bel>beau
        nouvelle>nouveau heureuse>heureux sportive>sportif chère>cher légère>léger complète>complet grosse>gros
        italienne>italien naturelle>naturel beaux>beau normaux>normal bleus>bleu vertes>vert jalouse>jaloux
        neuve>neuf basse>bas épaisse>épais franche>franc mignonne>mignon ouverte>ouvert Grand>grand Joli>joli
    """,
    "NOM": """
        yeux>oeil genoux>genou choux>chou journaux>journal gâteaux>gâteau pneus>pneu parents>parent oiseaux>oiseau
        chaussures>chaussure gants>gant fruits>fruit dents>dent doigts>doigt jeux>jeu feux>feu hôpitaux>hôpital
        chevaux>cheval cailloux>caillou impôts>impôt épinards>épinard nuages>nuage meubles>meuble outils>outil
        actrice>acteur chanteuse>chanteur infirmière>infirmier chienne>chien étudiante>étudiant avocate>avocat
        directrice>directeur cousine>cousin cliente>client musicienne>musicien patronne>patron amie>ami
        ognon>oignon ile>île diner>dîner gout>goût aout>août chaine>chaîne maitre>maître portemonnaie>porte-monnaie
        teeshirt>tee-shirt après_midi>après-midi rendez_vous>rendez-vous grand_père>grand-père weekends>week-end
        Madame>madame Mademoiselle>mademoiselle VOITURE>voiture Ecole>école Etage>étage HOPITAL>hôpital Gare>gare
    """,
    "VER": """
        pris>prendre mis>mettre ouvert>ouvrir eu>avoir vu>voir fait>faire venu>venir écrit>écrire allons>aller
        paraitre>paraître entrainer>entraîner gouter>goûter assoir>asseoir bruler>brûler disparaitre>disparaître
        Manger>manger
    """,
    "INT": """
        merci>merci/NOM salut>salut/NOM debout>debout/ADV santé>santé/NOM doucement>doucement/ADV enfin>enfin/ADV
        Zut>zut Bravo>bravo Merci>merci/NOM Silence>silence/NOM Vite>vite/ADV Félicitations>félicitation/NOM
    """,
}
TYPOS = {
    "NOM": """
        voitrue>voiture maisson>maison ordinatuer>ordinateur bibliotèque>bibliothèque chocola>chocolat fromge>fromage
        exercise>exercice language>langage dévelopement>développement frére>frère peche>pêche francais>français
        proffesseur>professeur aniversaire>anniversaire téléfone>téléphone hopital>hôpital lecon>leçon
    """,
    "ADJ": "agé>âgé fatiqué>fatigué sympatique>sympathique génereux>généreux dificile>difficile mur>mûr",
    "VER": "appeller>appeler manjer>manger aquérir>acquérir ecrire>écrire dévelloper>développer courrir>courir",
    "ADV": "deja>déjà tres>très apparament>apparemment bientot>bientôt la-bas>là-bas",
}
ABSENT = {
    "NOM": """
        perceuse agrafeuse cafetière portière cannelle calculatrice trottinette brocoli rotule moufle tofu quinoa
        honoraires foret péché cours pois puits remords velours tapis radis smartphone wifi selfie covoiturage
        Lyon Cannes Angers Lille Nantes Rennes Reims Troyes Grèce Italie Espagne Allemagne Bretagne Normandie Alpes
        Loire Seine Rhône Australie Portugal Bordeaux Toulouse Canada PARIS TOURS TGV DVD RER SMS CAF ONU S.N.C.F. MP3
        salle_de_bains brosse_à_dents machine_à_laver carte_bleue jus_d'orange tire-bouchon ouvre-boîte
    """,
    "VER": "faire_beau avoir_faim prendre_une_douche pécher éternuer repriser",
}
# A person has to decide these, whatever comes first.
DOUBTFUL = {
    "NOM": """
        chauffeuse veilleuse coiffeuse chevalière jardinière batteuse balayeuse meurtrière ciseaux échecs courses
        jumelles menottes assises frais Orange Manche Pierre Rose Réunion Mars Somme BAC ORANGE petite_fille
    """,
    "ADJ": "cru crue sur chaque premier",
    "INT": "flûte mince chouette",
    "ADV": "ou bien_tôt peut_être",
    "": "ferme porte rouge été est droite fils",
}


def cases(table):
    """(term, tag, right lemma or "", right tag)"""
    for tag, items in table.items():
        for item in items.split():
            term, _, answer = item.replace("_", " ").partition(">")
            lemma, _, new_tag = answer.partition("/")
            yield term, tag, lemma, new_tag or tag
