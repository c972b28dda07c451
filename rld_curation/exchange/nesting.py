"""Which headings still apply at a row."""

from dataclasses import dataclass, field

from rld_curation.language.typography import tidy

_USUALLY_HOLDS = {"level": ("section", "pos"), "section": ("pos",), "pos": ()}


@dataclass
class Outline:
    """A heading ends those that came under the last of its kind. Only another level ends a level."""

    values: dict[str, str] = field(default_factory=dict)
    """Empty for a kind of heading that has ended."""
    path: list[str] = field(default_factory=list)
    """The kinds in force, from the outermost."""
    unused: set[str] = field(default_factory=set)
    """The kinds whose heading has no entry under it yet."""
    found: list[str] = field(default_factory=list)

    def continued(self) -> Outline:
        """For the next table, which names only its own headings."""
        return Outline(dict(self.values), list(self.path), set(self.unused))

    def follow(self, cell: str, heading: dict[str, str]) -> None:
        self.found.append(tidy(cell))
        for kind, value in heading.items():
            if not (kind == "level" and kind in self.path and self.values[kind] == value):  # As on each page.
                self._open(kind, value)

    def _open(self, kind: str, value: str) -> None:
        if kind in self.path:
            ended = self.path[self.path.index(kind) :]
        else:
            ended = [each for each in self.path if each in _USUALLY_HOLDS[kind] and each not in self.unused]
        self.path = [*(each for each in self.path if each not in ended), kind]
        self.values |= {each: "" for each in ended if each != "level"} | {kind: value}
        self.unused.add(kind)
