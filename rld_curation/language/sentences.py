"""Telling an example sentence from an expression."""

import re

from rld_curation.language.typography import canonical


def is_sentence(headword: str, line: str) -> bool:
    """Whether it starts with a capital and is no name, or its line prints it between a capital and a full stop."""
    first, *others = canonical(headword).lstrip("¿¡").split() or [""]
    if not others:
        return False
    if first[:1].isupper() and not first[1:].isupper() and not any(word[0].isupper() for word in others):
        return True
    # Reading a line takes off a leading article, and the capital with it.
    printed = re.search(
        rf"(\w+['\s])?{re.escape(canonical(headword))}(?= ?[.?!](?!\.))", canonical(line), re.IGNORECASE
    )
    return bool(printed and printed[0][0].isupper() and not others[-1][0].isupper())
