"""The passages of the sources against which a statement is read."""

from collections.abc import Iterable, Mapping
from math import fsum

from graphstore.model.selection import Place
from graphstore.provenance.matching import Sources
from graphstore.text.words import length

WORDS = 80
"""A passage of several sentences is filled up to this length. The model reads longer ones slowly, and less well."""
_MOST_SENTENCES = 5
_REPEATED = 0.15
"""What a word still counts for once the passage has it."""


def passages(sources: Sources, weights: Mapping[str, float]) -> list[tuple[Place, ...]]:
    """The sentence that holds most of some weighted terms, and then the few that together hold most."""
    shared = sources.sharing(weights)
    left, chosen, room = dict(weights), list[Place](), WORDS
    while shared and room > 0 and len(chosen) < _MOST_SENTENCES:
        best = max(
            shared, key=lambda place: (fsum(left[term] for term in shared[place]), -place.position, -place.report)
        )
        room -= length(sources.sentence(best).text)
        if chosen and room < -WORDS / 4:
            break
        chosen.append(best)
        left |= {term: _REPEATED * left[term] for term in shared.pop(best)}
    return list(dict.fromkeys([tuple(chosen[:1]), tuple(sorted(chosen))])) if chosen else []


def text_of(sources: Sources, passage: Iterable[Place]) -> str:
    return " ".join(sources.sentence(place).text for place in passage)
