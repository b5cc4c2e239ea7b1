"""What the encoders are asked. They know English only.

Call `available` first: the other functions raise `SetupError` where their model cannot be had.
A result depends on its own input alone, whatever else is asked with it.
"""

from collections.abc import Sequence
from functools import cache
from threading import Lock
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphstore.errors import SetupError
from graphstore.meaning.models import EncoderJob, identifier, locate
from graphstore.meaning.running import Encoder
from graphstore.notices import log

__all__ = [
    "CONTRADICTION",
    "ENTAILMENT",
    "NEUTRAL",
    "Embedded",
    "available",
    "embed",
    "embed_words",
    "entail",
    "extract",
    "identifier",
    "rank",
]

CONTRADICTION, ENTAILMENT, NEUTRAL = range(3)
"""The columns of what `entail` returns."""

EMBEDDED_TOKENS = 256
"""The embedding model was made for texts of up to this length."""

_loading = Lock()


class Embedded(NamedTuple):
    """A text's unit vector, its word pieces ("##" marks one that continues a word), and their unit vectors."""

    whole: NDArray[np.float32]
    pieces: list[str]
    vectors: NDArray[np.float32]


def available(job: EncoderJob) -> bool:
    """Whether a job's model can be used. It is fetched if need be; if that fails, one notice says why."""
    with _loading:
        return isinstance(_load(job), Encoder)


def entail(pairs: Sequence[tuple[str, str]]) -> NDArray[np.float64]:
    """For each premise and hypothesis, a row of the probabilities of contradiction, entailment and neither.

    A pair that is longer than the model reads, about 380 words, is neutral: its unread end could reverse the verdict.
    """
    result = np.tile(np.eye(3)[NEUTRAL], (len(pairs), 1))
    if fitting := [number for number, pair in enumerate(pairs) if _encoder("entail").fits(pair)]:
        logits = _encoder("entail").classify([pairs[number] for number in fitting])
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        result[fitting] = odds / odds.sum(axis=1, keepdims=True)
    return result


def rank(question: str, texts: Sequence[str]) -> NDArray[np.float64]:
    """How well each text answers the question, as a logit from about -11 to 11. A long text is judged by its start."""
    return _encoder("rank").classify([(question, text) for text in texts])[:, 0] if texts else np.zeros(0)


def extract(question: str, texts: Sequence[str]) -> list[tuple[str, float]]:
    """The few words of each text that best answer the question, with their log-odds against its having no answer."""
    return _encoder("extract").spans([(question, text) for text in texts]) if texts else []


def embed(texts: Sequence[str]) -> NDArray[np.float32]:
    """A unit vector for each text, so that a product is a cosine. A long text is judged by its start."""
    return _unit(_encoder("embed").means(texts, EMBEDDED_TOKENS))


def embed_words(texts: Sequence[str]) -> list[Embedded]:
    """For each text, what `embed` gives, and a vector for each of its words as it is used there."""
    found = _encoder("embed").states(texts, EMBEDDED_TOKENS)
    return [Embedded(_unit(states.mean(axis=0)), pieces[1:-1], _unit(states[1:-1])) for pieces, states in found]


def _unit(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))


def _encoder(job: EncoderJob) -> Encoder:
    with _loading:
        loaded = _load(job)
    if isinstance(loaded, str):
        raise SetupError(loaded)
    return loaded


@cache
def _load(job: EncoderJob) -> Encoder | str:
    """The job's encoder, or why there is none."""
    try:
        return Encoder(locate(job))
    except SetupError as error:
        log.warning("%s Without it, only words are compared.", error)
        return str(error)
