"""How much of the reports' opening sentences a summary says, in whatever words.

After SUPERT (Gao, Zhao and Eger, 2020): the openings stand in for a reference summary, and words are matched by their
vectors in context. Here an opening sentence weighs more the more the other reports agree with it.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from graphstore.meaning import encoders
from graphstore.model.documents import Report
from graphstore.text.frequencies import zipf_of
from graphstore.text.rarity import contentful
from graphstore.text.words import letters

OPENING = 10
"""How many sentences of each report are read."""
MOST_REPORTS = 40
UNRELATED = 0.4
"""A word whose best match has no more than this cosine is not said at all."""


def openings_of(reports: Sequence[Report]) -> "Openings | None":
    """None unless there are several texts, all in English, and the model can be had."""
    # Origins are hashes, so the lowest ones are a fair sample.
    texts = [report for _, report in sorted({report.origin: report for report in reports}.items())][:MOST_REPORTS]
    bodies = ([s.text for s in report.sentences if s.kind == "body"] for report in texts)
    openings = [body[:OPENING] for body in bodies if body]
    english = all(report.document.language == "en" for report in texts)
    return Openings(openings) if len(openings) > 1 and english and encoders.available("embed") else None


class Openings:
    def __init__(self, openings: Sequence[Sequence[str]]) -> None:
        embedded = encoders.embed_words([text for opening in openings for text in opening])
        standing = _standing(np.array([one.whole for one in embedded]), [len(opening) for opening in openings])
        words = [_content(one) for one in embedded]
        self._vectors = np.vstack([vectors for vectors, _ in words])
        self._weights = np.concatenate([share * weights for share, (_, weights) in zip(standing, words, strict=True)])

    def held(self, sentences: dict[str, float]) -> float:
        """The share of the weight that some sentences say. Each counts as far as its number, from 0 to 1, allows."""
        best = np.zeros(len(self._weights))
        counted = [text for text, share in sentences.items() if share]
        for text, embedded in zip(counted, encoders.embed_words(counted), strict=True):
            cosines = (self._vectors @ _content(embedded)[0].T).max(axis=1, initial=0)
            best = np.maximum(best, sentences[text] * np.minimum(1, (cosines - UNRELATED) / (1 - UNRELATED)))
        return float(best @ self._weights / (self._weights.sum() or 1))


def _standing(vectors: NDArray[np.float32], sizes: Sequence[int]) -> NDArray[np.float64]:
    """The square of each sentence's mean cosine with its best match in each other report."""
    best = np.maximum.reduceat(vectors @ vectors.T, np.cumsum([0, *sizes[:-1]]), axis=1)
    # Its best match in its own report is itself.
    means = (best.sum(axis=1) - 1) / (len(sizes) - 1)
    return np.asarray(np.maximum(0, means) ** 2, float)


def _content(embedded: encoders.Embedded) -> tuple[NDArray[np.float32], NDArray[np.float64]]:
    """The vectors of a sentence's content words, and how far each is content."""
    weights = np.array([_weight(piece) for piece in embedded.pieces], float)
    return embedded.vectors[weights > 0], weights[weights > 0]


def _weight(piece: str) -> float:
    if not letters(piece):
        return 0
    return 0.5 if piece.startswith("##") else contentful(zipf_of(piece, "en"))
