"""What a person tells the import about a file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from rld_curation.language.typography import fold

LEAVE_OUT = "∅"
"""What a value is mapped to, for its rows to be left out."""
MAPPABLE = ("level", "pos", "kind")
"""The columns whose values come from a short list. A project remembers how it has mapped them."""


@dataclass(frozen=True, kw_only=True)
class Options:
    mapping: Mapping[str, str] = field(default_factory=dict)
    """Header to meaning, or to "" for a column to ignore."""
    defaults: Mapping[str, str] = field(default_factory=dict)
    """Field to its value where the file gives none."""
    values: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """For a field or a header, what each value is to be read as."""
    sheets: Mapping[str, bool] = field(default_factory=dict)
    """Whether to read a sheet, where that was chosen."""
    no_header: bool = False
    no_headings: bool = False
    skip_problems: bool = False
    extra_columns: Sequence[str] = ()
    """Those that the project has already."""
    remembered: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """The project's `values`."""

    def values_of(self, name: str, header: str = "") -> dict[str, str]:
        """By folded value."""
        own = (values for column, values in self.values.items() if fold(column) in (name, fold(header)))
        return {fold(old): new for values in (self.remembered.get(name, {}), *own) for old, new in values.items()}
