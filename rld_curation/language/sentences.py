"""Telling an example sentence from an expression."""

import re

from rld_curation.language.typography import canonical

LONG = 5


def is_sentence(headword: str, line: str) -> bool:
    """Whether it starts with a capital and is no name, or ends in a full stop and is long or had a capital."""
    words = canonical(headword).lstrip("¿¡").split()
    if len(words) < 2:
        return False
    is_name = any(word[0].isupper() for word in words[1:]) or words[0][1:].isupper()
    if words[0][0].isupper() and not is_name:
        return True
    # Reading a line takes off a leading article, and the capital with it.
    ending = rf"(\w+['\s])?{re.escape(canonical(headword))}(?= ?[.?!](?!\.))"
    printed = re.search(ending, canonical(line), re.IGNORECASE)
    return bool(printed and (len(words) >= LONG or (printed[0][0].isupper() and not is_name)))
