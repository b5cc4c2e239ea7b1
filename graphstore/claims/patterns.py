"""The table of ways in which a sentence gives a cause or a name."""

from collections.abc import Iterator
from typing import NamedTuple

from graphstore.claims.quantities.places import is_name
from graphstore.claims.syntax import Tree
from graphstore.model.figures import ClaimKind, Quantity
from graphstore.text.english import EVENTS, INCIDENTS, word_set


class BareValue(NamedTuple):
    """A value, before anything is known of its circumstances."""

    kind: ClaimKind
    attribute: str
    start: int
    end: int
    anchor: int
    """The token from which the rest of the sentence is seen."""
    thing: int | None = None
    """What it is a value of."""
    quantity: Quantity | None = None
    words: frozenset[str] = frozenset()


# The kind, the attribute, the lemmas that set a pattern off, and from there the paths to the value and to its thing.
# `Tree.follow` reads a path. Paths that `|` separates are tried in turn, and the first pattern that fits is taken.
_CAUSES = "cause trigger spark prompt provoke ignite"
_TABLE: tuple[tuple[ClaimKind, str, str, str, str], ...] = (
    ("cause", "cause", f"{_CAUSES} drive fuel start", "BY", "subject"),
    ("cause", "cause", _CAUSES, "nsubj", "dobj"),
    ("cause", "cause", "stem result arise come", "FROM", "subject"),
    ("cause", "cause", "lead result", "nsubj", "TO|IN"),
    ("cause", "cause", "blame", "ON", "dobj|nsubjpass"),
    ("cause", "cause", "blame", "dobj|nsubjpass", "FOR"),
    ("cause", "cause", "attribute trace ascribe", "TO", "dobj|nsubjpass"),
    ("cause", "cause", "cause reason culprit", "head attr|head ccomp", "OF|FOR|"),
    ("cause", "cause", "result", "OF", "head subject"),
    ("cause", "cause", "due owing thanks", "TO|pobj|pcomp pobj", "head subject"),
    ("cause", "reason", "because", "pobj|OF", "head subject"),
    ("cause", "reason", "because", "head", "head head subject"),
    ("cause", "origin", "begin start originate arise break", "IN|ON", "subject"),
    ("name", "responsibility", "responsibility", "head subject", "FOR|"),
    ("name", "responsibility", "blame", "dobj|nsubjpass", "FOR"),
    ("name", "responsibility", "responsible", "head dobj|head subject", "FOR"),
    ("name", "responsibility", "carry", "BY|nsubj", "nsubjpass|dobj"),
    ("name", "departure", "depart take fly travel sail", "FROM", "subject"),
    ("name", "destination", "head bind bound destine fly travel sail", "FOR|TO", "subject"),
    ("name", "identity", "identify name", "AS", "dobj|nsubjpass"),
    ("name", "leader", "lead head run chair own manage", "BY|nsubj", "nsubjpass|dobj|head"),
    ("name", "winner", "win", "BY|nsubj", "nsubjpass|dobj"),
)
_BY_LEMMA: dict[str, list[tuple[ClaimKind, str, str, str]]] = {}
for _kind, _attribute, _lemmas, _value, _thing in _TABLE:
    for _lemma in _lemmas.split():
        _BY_LEMMA.setdefault(_lemma, []).append((_kind, _attribute, _value, _thing))
_LONGEST = 9
_DEEDS = INCIDENTS.union(EVENTS, ["killing", "murder"])
WITHDRAWN = "withdrawn"
"""The value that a claim of responsibility has once it is taken back."""
_RETRACTS = word_set("withdraw retract hoax")


def worded(tree: Tree) -> Iterator[BareValue]:
    """The causes and the names that a sentence gives."""
    taken_back = next((at for at, lemma in enumerate(tree.lemmas) if lemma in _RETRACTS), None)
    if taken_back is not None and "claim" in tree.words and not tree.is_negated(taken_back):
        yield BareValue("name", "responsibility", taken_back, taken_back + 1, taken_back, words=frozenset([WITHDRAWN]))
        return
    for token, lemma in enumerate(tree.lemmas):
        for kind, attribute, to_value, to_thing in _BY_LEMMA.get(lemma, ()):
            value, thing = _reach(tree, token, to_value), _reach(tree, token, to_thing)
            if value is None or thing is None or value == thing or tree.pos[value] in ("PRON", "NUM", "DET"):
                continue
            if attribute == "responsibility" and lemma != "responsibility" and tree.lemmas[thing] not in _DEEDS:
                continue
            if tree.deps[token] == "amod":
                continue
            if kind == "cause" and lemma == "blame" and is_name(tree.sentence, value):
                continue
            if kind == "cause" or any(is_name(tree.sentence, at) for at in range(*tree.phrase(value))):
                start, end = tree.extent(value, _LONGEST) if kind == "cause" else tree.phrase(value)
                yield BareValue(kind, attribute, start + (tree.words[start] == "because"), end, token, thing)
                break


def _reach(tree: Tree, token: int, paths: str) -> int | None:
    return next((at for path in paths.split("|") if (at := tree.follow(token, path)) is not None), None)
