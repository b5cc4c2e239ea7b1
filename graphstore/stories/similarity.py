"""How alike texts are: the cosine of their TF-IDF vectors, one row at a time and never as a matrix."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from graphstore.stories.sketches import Sketch

if TYPE_CHECKING:
    from scipy.sparse import csc_array

Row = NDArray[np.float64]

_UNSEEN_TEXTS = 100
"""IDF imagines this many other texts, so that in a small pile the words of its one event do not count as common."""
_IDF_POWER = 0.7
_TIME_SHARE = 0.3
"""How much of their likeness two texts lose by being far apart in time."""
_TIME_DAYS = 60


class Space:
    """Distinct texts as unit vectors, with an inverted index."""

    def __init__(self, texts: Sequence[Sketch]) -> None:
        self.texts = texts
        terms = np.concatenate([text.terms for text in texts])
        idf = np.log((len(texts) + _UNSEEN_TEXTS) / np.maximum(np.bincount(terms), 1)) ** _IDF_POWER
        scaled = (text.weights * idf[text.terms] for text in texts)
        self.vectors = [vector / (np.linalg.norm(vector) or 1) for vector in scaled]
        self._days, self._day_of = np.unique([text.day for text in texts], return_inverse=True)

    @cached_property
    def _by_term(self) -> "csc_array[np.float64]":
        from scipy.sparse import csr_array

        terms = np.concatenate([text.terms for text in self.texts])
        starts = np.cumsum([0, *map(len, self.vectors)])
        return csr_array((np.concatenate(self.vectors), terms, starts), (len(self), terms.max(initial=0) + 1)).tocsc()

    def __len__(self) -> int:
        return len(self.texts)

    def cosines(self, text: int) -> Row:
        """One text against all."""
        return np.asarray(self._by_term[:, self.texts[text].terms] @ self.vectors[text], np.float64)

    def likeness(self, text: int) -> Row:
        """The cosines, lowered by distance in time. An unknown distance counts as half way."""
        day = self.texts[text].day
        nearness = np.where((self._days > 0) & (day > 0), np.exp(-np.abs(self._days - day) / _TIME_DAYS), 0.5)
        kept: Row = 1 - _TIME_SHARE * (1 - nearness)
        return self.cosines(text) * kept[self._day_of]

    def centroid(self, members: Sequence[int]) -> dict[int, float]:
        """The mean of some texts' vectors, by term."""
        terms, places = np.unique(np.concatenate([self.texts[text].terms for text in members]), return_inverse=True)
        sums = np.bincount(places, np.concatenate([self.vectors[text] for text in members]))
        return dict(zip(terms.tolist(), (sums / len(members)).tolist(), strict=True))
