"""What a team meant by its acts, in plain lists. It imports nothing of the application."""

from dataclasses import dataclass, field

LEXICONS = {
    "a": {"chat", "chien", "lait", "serveur", "vacance", "table"},
    "b": {"chat", "chien", "serveur", "serveuse", "vacance", "virgule"},
}
CORRECTIONS = [("chien", ""), ("vacance", "vacances"), ("lait", "table"), ("table", "virgule"), ("serveuse", "serveur")]
PAIR = "serveur, serveuse"
"""Two words in a lexicon that lists the feminine, and one otherwise."""
TEXTS = ["chat", "chien", "lait", "serveur", "serveuse", "vacances", "virgule", "chat, lait", PAIR]
LEMMA_OF = {"serveuse": "serveur", "vacances": "vacance"}


@dataclass(eq=False)
class Line:
    id: int
    text: str
    page: int | None
    state: str = "counted"
    is_deleted: bool = False
    batch: Batch | None = None
    as_imported: tuple = ()
    past: set = field(default_factory=set)
    """Each place and text that it has had."""

    @property
    def is_present(self):
        return not self.is_deleted and self.state in ("counted", "first", "second")


@dataclass(eq=False)
class Batch:
    id: int
    shared: list = field(default_factory=list)
    moves: dict = field(default_factory=dict)
    is_in_force: bool = True


@dataclass(eq=False)
class Decision:
    id: int
    word: str
    line: Line | None
    lemma: str
    for_training: bool
    lexicon: str
    corrections: list
    status: str = "proposed"
    replaced: Decision | None = None


@dataclass
class Typing:
    """A section's second typing."""

    typist: int
    is_finished: bool = False
    pairs: dict | None = None
    """Once compared: each pair's two lines."""


class Model:
    def __init__(self, levels, codes):
        self.levels, self.codes, self.merged = levels, codes, {}
        self.places = {(level, section): [] for level in levels for section in codes}
        self.typings, self.finished = {}, set()
        self.batches, self.decisions = [], []
        self.lexicon, self.corrections, self.held = "a", [], {}

    # Lines

    @property
    def lines(self):
        return [line for lines in self.places.values() for line in lines]

    def place_of(self, line):
        return next(place for place, lines in self.places.items() if line in lines)

    def current(self, place):
        level, section = place
        while section in self.merged:
            section = self.merged[section]
        return level, section

    def blind_typist(self, place):
        typing = self.typings.get(place)
        return typing.typist if typing and typing.pairs is None else None

    def state_for(self, place, person):
        typist = self.blind_typist(place)
        return "counted" if typist is None else "second" if typist == person else "first"

    def desk(self, place, person):
        states = ("second",) if self.blind_typist(place) == person else ("counted", "first")
        return [line for line in self.places[place] if line.is_present and line.state in states]

    def counted(self):
        return {
            place: [(line.id, line.text, line.page) for line in lines if line.is_present and line.state == "counted"]
            for place, lines in self.places.items()
        }

    def add(self, place, line, above=None):
        lines = self.places[place]
        lines.insert(lines.index(above) if above else len(lines), line)
        line.past.add((place, line.text))

    def move(self, line, place):
        self.places[self.place_of(line)].remove(line)
        self.add(place, line)

    def merge(self, section, target):
        for level in self.levels:
            moved = self.places.pop((level, section))
            self.places[level, target] += moved
            if any(line.is_present for line in moved) and (level, section) not in self.finished:
                self.finished.discard((level, target))
        self.merged[section] = target
        del self.codes[section]

    # Lexicons and readings

    def rows(self, lexicon=None, corrections=None):
        rows = set(LEXICONS[lexicon or self.lexicon])
        for old, new in self.corrections if corrections is None else corrections:
            if old in rows:
                rows = (rows - {old} | {new}) - {""}
        return rows

    def parse(self, text):
        return ["serveur"] if text == PAIR and "serveuse" not in self.rows() else text.split(", ")

    def words(self, text):
        return self.held.get(text) or self.parse(text)

    def change_lexicon(self, lexicon, corrections):
        """No line is read differently for that."""
        readings = {line.text: self.words(line.text) for line in self.lines}
        self.lexicon, self.corrections = lexicon, corrections
        self.held = {text: words for text, words in readings.items() if words != self.parse(text)}

    # Decisions and gold

    def row_of(self, decision):
        lemma = decision.lemma
        if lemma not in self.rows():
            for old, new in self.corrections:
                lemma = new if lemma == old else lemma
        return lemma if lemma in self.rows() else None

    def holds(self, decision):
        if decision.lemma:
            return bool(self.row_of(decision))
        likely = next((each for each in (decision.word, LEMMA_OF.get(decision.word)) if each in self.rows()), None)
        return likely is None or likely in self.rows(decision.lexicon, decision.corrections)

    def approved(self, word, line):
        return [each for each in self.decisions if (each.word, each.line, each.status) == (word, line, "approved")]

    def approve(self, decision):
        if self.holds(decision):
            decision.lexicon = self.lexicon
        for earlier in self.approved(decision.word, decision.line):
            if earlier.lexicon == decision.lexicon:
                earlier.status, decision.replaced = "replaced", earlier
        decision.status = "approved"

    def revert(self, decision):
        decision.status = "reverted"
        if decision.replaced:
            decision.replaced.status = "approved"

    def entries(self):
        """The level, the line and the word of each entry that counts."""
        for (level, _section), lines in self.places.items():
            for line in lines:
                if line.is_present and line.state == "counted":
                    yield from ((level, line, word) for word in self.words(line.text))

    def outcome(self, line, word):
        """An entry's state, its lemma, and whether it is for training."""
        approved = self.approved(word, line) or self.approved(word, None)
        if not approved:
            return ("exact", word, True) if word in self.rows() else ("open", "", True)
        decision = next((each for each in approved if each.lexicon == self.lexicon), approved[0])
        if not self.holds(decision):
            return "open", "", True
        return ("linked", self.row_of(decision), decision.for_training) if decision.lemma else ("absent", "", True)

    def gold(self):
        """Each lemma's level, and whether it is trained on."""
        reaching = {}
        for level, line, word in self.entries():
            _state, lemma, for_training = self.outcome(line, word)
            if lemma:
                reaching.setdefault(lemma, []).append((level, not for_training))
        return {lemma: (min(each)[0], not min(each)[1]) for lemma, each in reaching.items()}
