"""A story's label: the phrases of one typical report that say most about the whole story."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import count

from graphstore.stories.sketches import LabelPhrase, Sketch

_PHRASES = 3
_MOST_PHRASES = 5


def label(typical: Sketch, texts: Sequence[Sketch], centroid: dict[int, float], taken: Collection[str]) -> str:
    """A label that, in lower case, is not among those taken."""
    uses = Counter(phrase.terms for text in texts for phrase in text.phrases)

    def worth(phrase: LabelPhrase) -> float:
        return float(
            sum(centroid[term] for term in phrase.terms) / len(phrase.terms) ** 0.3 * uses[phrase.terms] ** 0.5
        )

    chosen: list[LabelPhrase] = []
    for phrase in sorted(typical.phrases, key=worth, reverse=True):
        if all(set(phrase.terms).isdisjoint(other.terms) for other in chosen):
            chosen.append(phrase)
    # Names alone say who and where, but not what.
    if all(phrase.is_name for phrase in chosen[:_PHRASES]) and (what := [p for p in chosen if not p.is_name]):
        chosen.remove(what[0])
        chosen.insert(_PHRASES - 1, what[0])
    tries = [_join(chosen[:length]) or "Miscellaneous" for length in range(_PHRASES, _MOST_PHRASES + 1)]
    free = next((text for text in tries if text.casefold() not in taken), None)
    return free or next(text for n in count(2) if (text := f"{tries[0]} ({n})").casefold() not in taken)


def _join(phrases: list[LabelPhrase]) -> str:
    text = ", ".join(phrase.text for phrase in phrases)
    return text[:1].upper() + text[1:] if text.partition(" ")[0].islower() else text
