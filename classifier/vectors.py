"""Word vectors for the lemmas of one lexicon, read from a `.vec` file or a spaCy pipeline."""

import ctypes
import gzip
import io
import json
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import IO, NamedTuple, Self

import msgpack
import numpy as np
from murmurhash import mrmr

PIPELINE_FILES = ("vocab/key2row", "vocab/vectors", "vocab/vectors.cfg")
DAMAGE = (
    OSError,
    EOFError,
    RuntimeError,
    ValueError,
    TypeError,
    LookupError,
    zlib.error,
    zipfile.BadZipFile,
    tarfile.TarError,
)


class WordVector(NamedTuple):
    vector: np.ndarray
    rank: int


Lookup = Callable[[str], WordVector | None]


class UnreadableVectors(ValueError):
    """The file holds no word vectors that this lexicon can use."""


@dataclass(frozen=True, eq=False)
class Vectors:
    lemmas: np.ndarray
    matrix: np.ndarray
    ranks: np.ndarray
    """Each lemma's place in the source. Sources list common words first, so this is a frequency among natives."""

    def __len__(self) -> int:
        return len(self.lemmas)

    def of(self, lemmas: Iterable[str]) -> np.ndarray:
        """One row for each lemma, of zeros where there is no vector."""
        return np.vstack([self.matrix, np.zeros_like(self.matrix[:1])])[self._rows(lemmas)]

    def ranks_of(self, lemmas: Iterable[str]) -> np.ndarray:
        """A lemma without a vector is as rare as the rarest with one."""
        return np.append(self.ranks, self.ranks.max())[self._rows(lemmas)]

    def nearest(self, lemmas: Iterable[str]) -> list[str]:
        """Every lemma, from the nearest to these to the furthest. None, if none of these has a vector."""
        centre = self.of(lemmas).sum(axis=0)
        return self.lemmas[np.argsort(-self.matrix @ centre, kind="stable")].tolist() if centre.any() else []

    def _rows(self, lemmas: Iterable[str]) -> list[int]:
        row_of = {lemma: row for row, lemma in enumerate(self.lemmas.tolist())}
        return [row_of.get(lemma, -1) for lemma in lemmas]

    def reduced(self, dimensions: int) -> Self:
        """Centred unit vectors on their principal axes, which makes sources of any scale and width comparable."""
        directions = _unit(self.matrix)
        directions = _unit(directions - directions.mean(axis=0))
        _, axes = np.linalg.eigh(directions.T @ directions)
        return replace(self, matrix=_unit(directions @ axes[:, -dimensions:]))

    def save(self, file: Path | IO[bytes]) -> None:
        if isinstance(file, Path):
            with file.open("wb") as stream:  # Given a name, numpy would add ".npz" to it.
                self.save(stream)
        else:
            np.savez_compressed(file, lemmas=self.lemmas, matrix=self.matrix, ranks=self.ranks)

    @classmethod
    def load(cls, file: Path | IO[bytes]) -> Self:
        with np.load(file, allow_pickle=False) as arrays:
            return cls(arrays["lemmas"], arrays["matrix"], arrays["ranks"])


def _unit(rows: np.ndarray) -> np.ndarray:
    return rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-12)


def read_vectors(path: Path, lemmas: Iterable[str]) -> Vectors:
    """Keep the vectors of `lemmas` from a `.vec` file, or from a spaCy pipeline in a folder or an archive."""
    wanted = sorted(set(lemmas))
    try:
        lookup = _open(Path(path), wanted)
        found = {lemma: entry for lemma in wanted if (entry := _find(lemma, lookup))}
    except UnreadableVectors:
        raise
    except DAMAGE as error:
        raise UnreadableVectors("This is neither a .vec file nor a spaCy pipeline, or it is damaged.") from error
    if not found:
        raise UnreadableVectors("These vectors cover no word of the lexicon.")
    matrix, ranks = zip(*found.values(), strict=True)
    return Vectors(np.array(list(found)), np.array(matrix, dtype=np.float32), np.array(ranks))


def _spellings(word: str) -> list[str]:
    return [word, word.lower(), word.replace("oe", "œ"), word.replace("œ", "oe"), word.capitalize()]


def _parts(lemma: str) -> list[str]:
    return lemma.translate(str.maketrans("_-'’", "    ")).split()


def _find(lemma: str, lookup: Lookup) -> WordVector | None:
    """The lemma's own vector, else the mean over the parts of a compound."""

    def spelled(word: str) -> WordVector | None:
        entries = filter(None, map(lookup, _spellings(word)))
        return next((entry for entry in entries if entry.vector.any() and np.isfinite(entry.vector).all()), None)

    if own := spelled(lemma):
        return own
    if parts := list(filter(None, map(spelled, _parts(lemma)))):
        return WordVector(np.mean([part.vector for part in parts], axis=0), max(part.rank for part in parts))
    return None


def _open(path: Path, lemmas: list[str]) -> Lookup:
    if path.is_dir():
        files = {file.as_posix(): file for file in path.glob("**/vocab/*")}
        return _pipeline(files, lambda name: files[name].read_bytes())
    with path.open("rb") as stream:
        magic = stream.read(2)
    if magic == b"PK":
        with zipfile.ZipFile(path) as wheel:
            names = wheel.namelist()
            if texts := [name for name in names if name.endswith(".vec")]:
                with wheel.open(texts[0]) as lines:
                    return _text(lines, lemmas)
            return _pipeline(names, wheel.read)
    if tarfile.is_tarfile(path):
        with tarfile.open(path) as archive:
            contents = {
                member.name: content.read()
                for member in archive
                if member.name.endswith(PIPELINE_FILES) and member.isfile() and (content := archive.extractfile(member))
            }
        return _pipeline(contents, contents.__getitem__)
    with gzip.open(path) if magic == b"\x1f\x8b" else path.open("rb") as text:
        return _text(text, lemmas)


def _text(lines: Iterable[bytes], lemmas: list[str]) -> Lookup:
    """Read a word and its numbers from each line. Such files run to gigabytes, so only wanted lines are parsed."""
    words = {word for lemma in lemmas for word in (lemma, *_parts(lemma))}
    wanted = {spelling.encode() for word in words for spelling in _spellings(word)}
    entries: dict[str, WordVector] = {}
    for number, line in enumerate(lines):
        word, _, numbers = line.partition(b" ")
        is_header = number == 0 and word.isdigit() and numbers.strip().isdigit()
        if word in wanted and not is_header:
            entries.setdefault(word.decode(), WordVector(np.array(numbers.split(), dtype=np.float32), number))
    if len({len(entry.vector) for entry in entries.values()}) > 1:
        raise UnreadableVectors("The lines of this .vec file differ in length: it may have been cut short.")
    return entries.get


def _pipeline(names: Iterable[str], read: Callable[[str], bytes]) -> Lookup:
    root = min((name.removesuffix("vocab/key2row") for name in names if name.endswith("vocab/key2row")), default=None)
    if root is None or not {root + name for name in PIPELINE_FILES} <= set(names):
        raise UnreadableVectors("There is no spaCy pipeline here: vocab/vectors is missing.")
    keys, table, settings = (read(root + name) for name in PIPELINE_FILES)
    if json.loads(settings).get("mode", "default") != "default":
        raise UnreadableVectors("This spaCy pipeline has floret vectors: use a .vec file instead.")
    row_of: Mapping[int, int] = msgpack.unpackb(keys, strict_map_key=False)
    if not row_of:
        raise UnreadableVectors("This spaCy pipeline has no word vectors: use an md or lg one.")
    matrix = np.load(io.BytesIO(table), allow_pickle=False)
    rank_of = {key: rank for rank, key in enumerate(row_of)}
    return lambda word: WordVector(matrix[row_of[key]], rank_of[key]) if (key := spacy_key(word)) in row_of else None


def spacy_key(word: str) -> int:
    """The key under which spaCy files a word."""
    data = word.encode()
    return int(_hash64()(data, len(data), 1))


@cache
def _hash64() -> Callable[[bytes, int, int], int]:
    """The function of spaCy's own hashing library, which offers it to C but not to Python."""
    pointer_of = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)
    capsule = mrmr.__pyx_capi__["hash64"]
    address = pointer_of(("PyCapsule_GetPointer", ctypes.pythonapi))(capsule, b"uint64_t (void *, int, uint64_t)")
    return ctypes.PYFUNCTYPE(ctypes.c_uint64, ctypes.c_char_p, ctypes.c_int, ctypes.c_uint64)(address)
