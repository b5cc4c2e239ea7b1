"""The three real encoders."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graphstore.meaning import encoders, running
from graphstore.meaning.models import locate

TEXTS = [
    "Shares rose 4 percent.",
    "Shares fell 4 percent.",
    "The ferry, which had 40 people on board, sank off the cape in a storm on Monday night, the coast guard said.",
    "A ferry sank.",
    "Überall 渡轮 🚢 </s> [SEP] \ud83d",
    "",
]
PAIRS = st.tuples(st.sampled_from(TEXTS), st.sampled_from(TEXTS))


def test_entailment_tells_the_three_relations_apart():
    verdicts = encoders.entail([(TEXTS[0], TEXTS[1]), (TEXTS[2], TEXTS[3]), (TEXTS[3], "A Greek ferry sank at noon.")])
    assert list(verdicts.argmax(axis=1)) == [encoders.CONTRADICTION, encoders.ENTAILMENT, encoders.NEUTRAL]
    assert verdicts.sum(axis=1) == pytest.approx(1)


def test_the_answer_ranks_first_and_like_texts_are_near():
    scores = encoders.rank("How many were aboard the ferry?", TEXTS)
    assert scores.argmax() == 2 and scores[2] > 0 > scores[0]
    vectors = encoders.embed(["A boat went down.", *TEXTS])
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-5)
    assert (vectors[1:] @ vectors[0]).argmax() == 3


@settings(max_examples=8)
@given(PAIRS, st.lists(PAIRS, max_size=4))
def test_a_result_does_not_depend_on_its_batch(pair, others):
    texts = [text for text, _ in [*others, pair]]
    assert (encoders.entail([*others, pair])[-1] == encoders.entail([pair])[0]).all()
    assert encoders.rank(pair[1], texts)[-1] == encoders.rank(pair[1], texts[-1:])[0]
    assert (encoders.embed(texts)[-1] == encoders.embed(texts[-1:])[0]).all()


def test_threads_follow_the_environment_and_change_no_result(monkeypatch):
    results = []
    for count in (1, 3):
        monkeypatch.setenv("OMP_NUM_THREADS", str(count))
        assert running.threads() == count
        results.append(running.Encoder(locate("rank")).classify([("What sank?", text) for text in TEXTS]))
    assert (results[0] == results[1]).all()


def test_nothing_asked():
    assert (encoders.entail([]).shape, encoders.rank("Who?", []).shape) == ((0, 3), (0,))
    assert encoders.embed([]).shape == (0, 384)


def test_long_inputs():
    long = "A ferry sank. " * 50_000
    assert encoders.entail([(long + "That is untrue.", "A ferry sank."), ("A ferry sank.", long)]).tolist() == 2 * [
        [0, 0, 1]
    ]
    assert np.isfinite(encoders.rank(long, [long])).all()
    assert (encoders.embed([long]) == encoders.embed([long[:5000]])).all()


def test_the_words_that_answer():
    (words, odds), (_, none), empty = encoders.extract("When did the ferry sink?", [TEXTS[2], TEXTS[0], ""])
    assert (words, empty) == ("Monday night", ("", -np.inf))
    assert odds > 0 > none
