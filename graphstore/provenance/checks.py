"""What shared words do not show: a changed number, or a statement turned into its opposite."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from graphstore.claims.quantities import agree, quantities, same
from graphstore.claims.quantities.extraction import is_year
from graphstore.claims.quantities.values import UNITS, dimension
from graphstore.model.documents import Sentence
from graphstore.model.figures import Quantity
from graphstore.model.provenance import Mismatch, Stated
from graphstore.text.negation import IMPLY_NEGATION

Source = tuple[str, Sentence]
"""A sentence, with its document's id."""

_REACH = 8
"""How many words after it such a word may still deny."""


class Grounds(NamedTuple):
    """What a sentence is checked against."""

    sources: Sequence[Source]
    nearby: Sequence[Source]
    """Other sentences on its subject."""
    documents: Sequence[Source]
    """All the sentences of its sources' documents."""


def mismatches(sentence: Sentence, grounds: Grounds) -> list[Mismatch]:
    """The sentence's numbers that the sources do not bear out."""
    found = [_mismatch(sentence, quantity, grounds) for quantity in quantities(sentence)]
    return [*filter(None, found), *_years(sentence, grounds)]


def _comparable(ours: Quantity, theirs: Quantity) -> bool:
    if ours.unit or theirs.unit:
        return dimension(ours.unit) == dimension(theirs.unit) and (ours.what == "age") == (theirs.what == "age")
    return bool(ours.what) and ours.what == theirs.what


def _mismatch(sentence: Sentence, ours: Quantity, grounds: Grounds) -> Mismatch | None:
    def comparable(sources: Sequence[Source]) -> list[tuple[Source, Quantity]]:
        return [(source, other) for source in sources for other in quantities(source[1]) if _comparable(ours, other)]

    cited, around = comparable(grounds.sources), comparable(grounds.nearby)
    if any(agree(ours, other) for _, other in cited + around):
        return None
    # With no rival in the sources' own sentences, the number under another description is enough.
    if not cited:
        close = [source for _, source in [*grounds.sources, *grounds.nearby]]
        if any(agree(ours, other) for source in close for other in quantities(source)):
            return None
        if any(sentence.words[ours.end - 1] in source.words for source in close):
            return None
        if not around and any(same(ours, other) for _, source in grounds.documents for other in quantities(source)):
            return None
        # A writer may count what the sources only list, as in "the two companies".
        if not around and not ours.unit and ours.value <= 3:
            return None
    stated = [Stated(_written(source, other), name, source.position) for (name, source), other in cited or around]
    return Mismatch(_written(sentence, ours), ours.what, list(dict.fromkeys(stated)))


def _written(sentence: Sentence, quantity: Quantity) -> str:
    following = "".join(sentence.words[quantity.end : quantity.end + 1])
    return f"{quantity.text}{' ' * following.isalpha()}{following}" if following.lower() in UNITS else quantity.text


def _years(sentence: Sentence, grounds: Grounds) -> Iterator[Mismatch]:
    counted = {quantity.end - 1 for quantity in quantities(sentence)}
    ours = [word for at, word in enumerate(sentence.words) if is_year(word) and at not in counted]
    stated = [
        Stated(word, name, source.position)
        for name, source in grounds.sources
        for word in source.words
        if is_year(word) and word not in ours
    ]
    for year in dict.fromkeys(ours):
        if stated and all(year not in source.text for _, source in [*grounds.sources, *grounds.nearby]):
            yield Mismatch(year, "year", stated)


def is_negated(sentence: Sentence, source: Sentence) -> bool:
    """Does one of the two deny something that the other states with no hint of denial?"""
    return any(
        _asserts(plain, word)
        for negative, plain in ((sentence, source), (source, sentence))
        for word in _denied(negative)
    )


def _asserts(sentence: Sentence, word: str) -> bool:
    lemmas = sentence.lemmas
    return word not in _denied(sentence) and any(
        lemma == word and IMPLY_NEGATION.isdisjoint(lemmas[max(0, at - _REACH) : at + 3])
        for at, lemma in enumerate(lemmas)
    )


def _denied(sentence: Sentence) -> set[str]:
    """The words that "not", "never" or "no" governs. For "was not safe", that is "safe"."""
    lemmas, deps, heads = sentence.lemmas, sentence.deps, sentence.heads
    governed = {heads[at] for at, dep in enumerate(deps) if dep == "neg" or (dep == "det" and lemmas[at] == "no")}
    copulas = {at for at in governed if lemmas[at] == "be"}
    governed |= {at for at, dep in enumerate(deps) if dep in ("acomp", "attr") and heads[at] in copulas}
    return {lemmas[at] for at in governed - copulas}
