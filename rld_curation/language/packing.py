"""Loaded lexicons as versioned JSON: quick to read, and safe to read from a backup."""

import json
from typing import Any

from rld_curation.refusal import Refusal


def pack(kind: str, **content: object) -> bytes:
    return json.dumps({"format": kind, **content}, ensure_ascii=False, separators=(",", ":")).encode()


def unpack(kind: str, data: bytes) -> dict[str, Any]:
    try:
        content = json.loads(data)
    except ValueError:
        content = None
    if not isinstance(content, dict) or content.get("format") != kind:
        raise Refusal("The stored lexicon is damaged or comes from another version. Load its file again.")
    return content
