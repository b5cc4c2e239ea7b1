"""`graphstore train`, and the file that it writes."""

import random

import numpy as np
import pytest

from graphstore.errors import UsageError
from graphstore.model.documents import Document
from graphstore.summarize.vote import descent, weights

NOUNS = "farmer pilot judge baker sailor nurse miner clerk tailor driver painter hunter singer guard priest cook"
THINGS = (
    "bridge tower garden engine market castle tunnel library factory stadium orchard temple harbour school mill dam"
)
VERBS = "sold painted opened bought closed repaired visited designed measured inspected cleaned rented guarded burned"


def story(seed):
    """Five sentences that share few words."""
    columns = [random.Random(f"{seed}{words}").sample(words.split(), 5) for words in (NOUNS, VERBS, THINGS)]
    return [f"The {noun} {verb} a large {thing}." for noun, verb, thing in zip(*columns, strict=True)]


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def test_training_on_last_sentences_makes_the_method_choose_the_last(cli, store, tmp_path, monkeypatch):
    store.ingest([Document(id="a", text=" ".join(story(i)), collection=f"c{i}", language="en") for i in range(13)])
    for i in range(12):
        for author in "wxyz":
            write(tmp_path / "people" / author / f"c{i}.txt", story(i)[-1])

    def chosen():
        return [line.text for line in store.summarize("c12", words=12).sentences]

    assert story(12)[-1] not in chosen()
    done = cli("train", tmp_path / "people", "-o", tmp_path / "own.txt", "--format", "json")
    assert (done.json["collections"], done.json["summaries"], done.json["models"]) == (12, 48, ["one"])
    assert "fewer than 30" in done.stderr
    monkeypatch.setenv("GRAPHSTORE_WEIGHTS", done.json["path"])
    assert story(12)[-1] in chosen()
    assert weights.load().models["several.pairs"] is weights.shipped().models["several.pairs"]

    before = (tmp_path / "own.txt").read_bytes()
    assert cli("train", tmp_path / "people", "-o", tmp_path / "own.txt").code == 2
    store.train(tmp_path / "people", tmp_path / "own.txt", overwrite=True)
    assert (tmp_path / "own.txt").read_bytes() == before


def test_every_model_is_fitted_and_what_cannot_be_used_is_named(cli, store, tmp_path):
    texts = [" ".join(story(0)[:1] + story(i)[1:]) for i in range(3)]
    store.ingest([Document(id=str(i), text=text, language="en") for i, text in enumerate(texts)], "three")
    store.ingest([Document(id="a", text=texts[0], language="en")], "blank")
    for name, text in (("three", story(0)[0]), ("absent", story(0)[0]), ("blank", " ")):
        write(tmp_path / "people" / "w" / f"{name}.txt", text)
    write(tmp_path / "topics" / "three.txt", story(0)[0])
    done = cli("train", tmp_path / "people", "--topics", tmp_path / "topics", "-o", tmp_path / "own.txt")
    assert done.code == 3
    assert "Skipped absent" in done.stderr
    assert "blank.txt is empty" in done.stderr
    fitted = weights.loads((tmp_path / "own.txt").read_text(encoding="utf-8"))
    assert sum(fitted.mead.values()) == pytest.approx(6, abs=0.02)
    assert {name: set(found.names) for name, found in fitted.models.items()} == {
        name: set(found.names) for name, found in weights.shipped().models.items() if not name.startswith("one.")
    }


def test_with_no_usable_collection_nothing_is_written(store, tmp_path):
    write(tmp_path / "people" / "w" / "absent.txt", "The port closed.")
    with pytest.raises(UsageError, match=r"nothing to train on\. absent"):
        store.train(tmp_path / "people", tmp_path / "own.txt")
    assert not (tmp_path / "own.txt").exists()


def test_the_hidden_layer_learns_what_no_line_can():
    rows = np.random.default_rng(0).normal(5, 2, (2000, 2)).astype(np.float32)
    targets = (rows[:, 0] > 5) ^ (rows[:, 1] > 5)
    examples = descent.Examples(rows, targets.astype(float), np.ones(2000), np.zeros(2000))
    fitted = descent.fit(["a", "b"], examples, hidden=6, decay=1e-5, steps=800, runs=2)
    assert np.mean((fitted.logits(rows) > 0) == targets) > 0.9


def test_the_shipped_file_is_as_train_writes_it():
    assert weights.dumps(weights.shipped()) == weights.SHIPPED.read_text(encoding="utf-8")


def test_a_file_edited_in_notepad_is_read(tmp_path, monkeypatch):
    (tmp_path / "own.txt").write_bytes(b"\xef\xbb\xbf[mead]  # mine\r\n  centroid\t5 # more\r\n")
    monkeypatch.setenv("GRAPHSTORE_WEIGHTS", str(tmp_path / "own.txt"))
    assert weights.load().mead == {"centroid": 5}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (None, "No such file"),
        ("", r"no \[section\]"),
        ("[mead]\ncentroid 1,5", "line 2"),
        ("[mead]\ncentroid nan", "line 2"),
        ("[mead]\ncentroid 1 5", "one number"),
        ("[mead]\ncentre 1", "no feature named centre"),
        ("[one.pairs]\nshare 1 2\n(bias) 0\n(output) 1", "as many numbers"),
        ("[one.pairs]\nshares 1\n(bias) 0\n(output) 1", "no feature named shares"),
        ("[two.pairs]\nshare 1\n(bias) 0\n(output) 1", r"no model named \[two.pairs\]"),
    ],
)
def test_a_bad_file_is_refused_with_its_fault(tmp_path, monkeypatch, text, cause):
    if text is not None:
        write(tmp_path / "own.txt", text)
    monkeypatch.setenv("GRAPHSTORE_WEIGHTS", str(tmp_path / "own.txt"))
    with pytest.raises(UsageError, match=cause):
        weights.load()
