"""What the lines and the sections that print a term suggest that it is."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache

from rld_curation.entries.models import Entry, Term
from rld_curation.entries.readings import Reader, TermKey, Wording
from rld_curation.language.hints import hint_for, majority_tag
from rld_curation.language.notation import Word, is_expression
from rld_curation.language.tags import parse_pos
from rld_curation.projects.models import Project

NEIGHBOURS = 300


def hints_of(project: Project, terms: Sequence[Term]) -> dict[int, str]:
    """For each term, what most of its lines suggest. A line that suggests nothing leaves it to its section."""
    reader, words = Reader(project), {term.pk: term for term in terms if not is_expression(term.key)}
    of_section = cache(lambda section: _hint_of_section(project, section, reader))
    votes: dict[int, Counter[str]] = defaultdict(Counter)
    entries = Entry.objects.filter(term__in=list(words), line__is_deleted=False).order_by("line")
    for each in entries.values_list("term", "line__text", "line__pos", "line__section", named=True):
        term, line = words[each.term], reader.parse(Wording.typed(each.line__text, each.line__pos)).words
        word = next((word for word in line if TermKey.of(word) == (term.key, term.tag)), None)
        hint = hint_for(word, line, reader.matcher.classes) if word else ""
        is_ambiguous = not term.tag and len(reader.matcher.classes.shares(term.key)) > 1
        if hint := hint or (of_section(each.line__section) if is_ambiguous else ""):
            votes[term.pk][hint] += 1
    return {pk: hints.most_common(1)[0][0] for pk, hints in votes.items()}


def _hint_of_section(project: Project, pk: int, reader: Reader) -> str:
    section = project.sections.get(pk=pk)
    listed = Entry.objects.counted().filter(line__section=section, in_combination=False)
    words = (Word(headword, tag) for headword, tag in listed.values_list("term__key", "term__tag")[:NEIGHBOURS])
    return parse_pos(section.title or section.code) or majority_tag(words, reader.matcher.classes)
