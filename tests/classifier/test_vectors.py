import gzip
import shutil

import msgpack
import numpy as np
import pytest

from classifier.vectors import UnreadableVectors, Vectors, read_vectors, spacy_key

TABLE = {"chat": [1, 0], "porte": [0, 2], "clé": [2, 2], "cœur": [3, 1], "inutile": [5, 5]}
TEXT = "5 2\n" + "".join(f"{word} {x} {y} \n" for word, (x, y) in TABLE.items())


def write_pipeline(folder, table=TABLE, mode="default"):
    vocab = folder / "fr_test" / "fr_test-1.0" / "vocab"
    vocab.mkdir(parents=True)
    (vocab / "key2row").write_bytes(msgpack.packb({spacy_key(word): row for row, word in enumerate(table)}))
    (vocab / "vectors.cfg").write_text(f'{{"mode": "{mode}"}}')
    with (vocab / "vectors").open("wb") as file:
        np.save(file, np.array(list(table.values()), dtype=np.float32))
    return vocab.parent


@pytest.fixture(params=["vec", "vec.gz", "vec.zip", "pipeline", "parent", "zip", "gztar"])
def source(request, tmp_path):
    kind, upload, folder = request.param, tmp_path / "upload", tmp_path / "site"
    pipeline = write_pipeline(folder)
    if kind in ("pipeline", "parent"):
        return pipeline if kind == "pipeline" else folder
    if kind in ("vec", "vec.gz"):
        upload.write_bytes(TEXT.encode() if kind == "vec" else gzip.compress(TEXT.encode()))
        return upload
    if kind == "vec.zip":
        shutil.rmtree(folder / "fr_test")
        (folder / "fr.vec").write_bytes(TEXT.encode())
    return shutil.move(shutil.make_archive(upload, kind.removeprefix("vec."), folder), upload)


def test_any_kind_of_source_gives_the_lemmas_their_vectors_whatever_its_name(source):
    lemmas = ["Chat", "coeur", "porte-clé", "zzz"]
    vectors = read_vectors(source, lemmas)
    assert len(vectors) == 3
    assert vectors.of(lemmas).tolist() == [[1, 0], [3, 1], [1, 2], [0, 0]]
    assert np.argsort(vectors.ranks_of(lemmas[:3])).tolist() == [0, 2, 1]


def test_keys_are_those_of_spacy():
    assert (spacy_key("coffee"), spacy_key("apple")) == (3197928453018144401, 8566208034543834098)


def test_vectors_survive_saving(tmp_path):
    read_vectors(write_pipeline(tmp_path), ["clé"]).save(tmp_path / "saved")
    assert Vectors.load(tmp_path / "saved").of(["clé"]).tolist() == [[2, 2]]


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"chien 1 2\n",
        b"chat noir\n",
        b"chat 1 2\nporte 1",
        b"chat nan 1\n",
        b"PK\x03",
        gzip.compress(b"chat 1", mtime=0)[:-9],
    ],
)
def test_a_damaged_or_unrelated_file_is_refused(tmp_path, content):
    (tmp_path / "upload").write_bytes(content)
    with pytest.raises(UnreadableVectors):
        read_vectors(tmp_path / "upload", ["chat", "porte"])


@pytest.mark.parametrize(("options", "advice"), [({"table": {}}, "md or lg"), ({"mode": "floret"}, "floret")])
def test_a_pipeline_without_a_table_of_words_is_refused_with_advice(tmp_path, options, advice):
    with pytest.raises(UnreadableVectors, match=advice):
        read_vectors(write_pipeline(tmp_path, **options), ["chat"])


@pytest.mark.parametrize("name", [".", "missing"])
def test_a_path_that_holds_nothing_is_refused(tmp_path, name):
    with pytest.raises(UnreadableVectors):
        read_vectors(tmp_path / name, ["chat"])
