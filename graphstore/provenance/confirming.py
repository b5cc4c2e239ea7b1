"""Whether the sources confirm a sentence in which the words show nothing wrong."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean

import numpy as np

from graphstore.agreement.additions import content
from graphstore.agreement.stance import stance
from graphstore.logistic import Array, Model, logistic
from graphstore.meaning.encoders import CONTRADICTION
from graphstore.model.documents import Sentence
from graphstore.provenance.evidence import PartReading, places_of
from graphstore.provenance.matching import Features, Sources, terms

_BORROWED = 0.7
"""The share of its pairs of words from which a sentence counts as borrowed."""
_LIKELY, _HARDLY, _NOT_AT_ALL = 0.5, 0.1, 0.003
_CONFIRMED = 0.44
"""The chance from which a sentence passes, where true and false ones are equally common."""
_SURE = 1e-4


def features(sentence: Sentence, readings: Sequence[PartReading], sources: Sources) -> Features:
    """What the model in `weights.txt` weighs. No feature names a word."""
    parts = readings[1:]
    evidence = [sources.at(place).sentence for place in places_of(readings)]
    denied = {other.lemmas[at] for other in evidence for at in stance(other).denied}
    return {
        "entailed": fmean(reading.entailment for reading in readings),
        "contradicted_clause": max(float(_logits(part, CONTRADICTION).mean()) for part in parts),
        "new_denial": float(any(sentence.lemmas[at] not in denied for at in stance(sentence).denied)),
    }


def _logits(reading: PartReading, column: int) -> Array:
    chances = np.clip(reading.verdicts[:, column] if len(reading.verdicts) else np.zeros(1), _SURE, 1 - _SURE)
    return np.asarray(np.log(chances / (1 - chances)))


def _is_spliced(sentence: Sentence, readings: Sequence[PartReading], sources: Sources) -> bool:
    """Whether a sentence is put together from the sources' own phrases, and yet no one sentence says a clause of it.

    Shared phrases make a passage look like support, whichever way they are joined.
    """
    pairs = list(pairwise(filter(None, sentence.stems)))
    evidence = (sources.at(place).sentence for place in places_of(readings))
    known = {pair for other in evidence for pair in pairwise(filter(None, other.stems))}
    is_borrowed = sum(pair in known for pair in pairs) >= _BORROWED * len(pairs)
    return is_borrowed and any(part.alone < _LIKELY for part in readings[1:])


def _is_invented(sentence: Sentence, part: PartReading, sources: Sources) -> bool:
    """Whether a clause is hardly entailed, and no document has any of its words but the subject's."""
    tokens = part.part.tokens
    verbs = [at for at in tokens if sentence.pos[at] in ("VERB", "AUX")]
    predicate = content(sentence, [at for at in tokens if verbs and at >= verbs[0]])
    return (
        part.entailment < _HARDLY
        and bool(predicate)
        and not any(term in sources for term, _ in terms(sentence, predicate))
    )


def is_ruled_out(sentence: Sentence, readings: Sequence[PartReading], sources: Sources) -> bool:
    """Whether the model was not asked, or one clause fails so plainly that the others cannot make up for it."""
    parts = readings[1:]
    is_baseless = any(part.entailment < _NOT_AT_ALL or _is_invented(sentence, part, sources) for part in parts)
    return is_baseless or _is_spliced(sentence, readings, sources)


def passes(model: Model, found: Features) -> bool:
    return bool(logistic(model.rate_each([found]))[0] >= _CONFIRMED)
