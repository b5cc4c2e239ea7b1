"""Where a source has a claim's words, but the other way round: in direction, polarity or roles."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from graphstore.agreement.clauses import ancestors
from graphstore.agreement.stance import is_predicate, roles, stance
from graphstore.model.documents import Sentence
from graphstore.text.negation import IMPLY_NEGATION
from graphstore.text.opposites import DIRECTED, are_opposite, is_negated_form, point_alike
from graphstore.text.words import letters

DivergenceKind = Literal["name", "number", "time", "direction", "negation", "role", "certainty", "addition"]

_REACH = 8
"""How many words after it a word such as "refused" may still deny."""
_MUTUAL = frozenset("meet marry join face fight play equal resemble match date".split())
"""Verbs whose two sides can change places."""


class Divergence(NamedTuple):
    kind: DivergenceKind
    tokens: tuple[int, ...]
    """The claim's words that the source does not bear out."""
    instead: tuple[tuple[int, ...], ...] = ()
    """The tokens of each thing that the source has in their place."""


def reversals(claim: Sentence, source: Sentence) -> list[Divergence]:
    """Where the source has the opposite direction or polarity, or the same actors in each other's places."""
    return [
        *_directions(claim, source),
        *_negations(claim, source),
        *_roles(claim, source),
        *_ends(claim, source),
        *_exchanges(claim, source),
    ]


def _directions(claim: Sentence, source: Sentence) -> Iterator[Divergence]:
    def unmatched(one: Sentence, other: Sentence) -> list[int]:
        known = set(other.lemmas)
        words = (at for at, lemma in enumerate(one.lemmas) if lemma not in known and one.stems[at])
        return [at for at in words if one.pos[at] != "PROPN" and one.deps[at] != "prt"]

    theirs = unmatched(source, claim)
    for at in unmatched(claim, source):
        word = claim.lemmas[at]
        if word in DIRECTED and any(point_alike(word, source.lemmas[other]) for other in theirs):
            continue
        opposed = [
            (other,)
            for other in theirs
            if _is_opposite(claim, at, source, other)
            and (at in stance(claim).denied) == (other in stance(source).denied)
        ]
        if opposed:
            yield Divergence("direction", (at,), tuple(opposed))


def _is_opposite(claim: Sentence, ours: int, source: Sentence, theirs: int) -> bool:
    one, other = claim.lemmas[ours], source.lemmas[theirs]
    if are_opposite(one, other):
        return True
    if one[-3:] != other[-3:] and claim.words[ours][-3:] != source.words[theirs][-3:]:
        return False
    is_adjective = {claim.pos[ours], source.pos[theirs]} <= {"ADJ", "ADV"}
    pairs = ((one, other), (claim.words[ours].lower(), source.words[theirs].lower()))
    return any(is_negated_form(a, b, is_adjective) or is_negated_form(b, a, is_adjective) for a, b in pairs)


def _negations(claim: Sentence, source: Sentence) -> Iterator[Divergence]:
    for at, others in shared_predicates(claim, source):
        if at in stance(claim).denied:
            differs = all(_is_plain(source, other) for other in others)
        else:
            differs = _is_plain(claim, at) and all(other in stance(source).denied for other in others)
        if differs:
            yield Divergence("negation", _with_negation(claim, at), (_with_negation(source, others[0]),))


def _with_negation(sentence: Sentence, token: int) -> tuple[int, ...]:
    """A word, from the negation on if one stands shortly before it."""
    denials = (at for at in range(token - 1, max(-1, token - 6), -1) if sentence.lemmas[at] in IMPLY_NEGATION)
    start = next(denials, token) if token in stance(sentence).denied else token
    return tuple(range(start - (sentence.words[start] in ("n't", "n’t") and start > 0), token + 1))


def _is_plain(sentence: Sentence, token: int) -> bool:
    """Whether a word is stated with no hint of denial."""
    near = sentence.lemmas[max(0, token - _REACH) : token + 3]
    return token not in stance(sentence).denied and IMPLY_NEGATION.isdisjoint(near)


def _roles(claim: Sentence, source: Sentence) -> Iterator[Divergence]:
    def stems(sentence: Sentence, tokens: Sequence[int]) -> set[str]:
        return {letters(sentence.lemmas[at]) for at in tokens}

    for at, others in shared_predicates(claim, source):
        verbs = [other for other in others if source.pos[other] == "VERB"]
        if claim.pos[at] != "VERB" or len(verbs) != 1 or claim.lemmas.count(claim.lemmas[at]) > 1:
            continue
        (doers, done), (their_doers, their_done) = roles(claim, at), roles(source, verbs[0])
        a, b, c, d = stems(claim, doers), stems(claim, done), stems(source, their_doers), stems(source, their_done)
        # Words that both sides have, such as "Bank" in two banks' names, tell nothing.
        a, b, c, d = a - b, b - a, c - d, d - c
        crossed = a & d and b & c and not a & c and not b & d
        if crossed and claim.lemmas[at] not in _MUTUAL:
            yield Divergence("role", tuple(doers), (tuple(their_doers),))


def _exchanges(claim: Sentence, source: Sentence) -> Iterator[Divergence]:
    """Where two verbs have exchanged what belongs to them, as in "left on Monday and arrived on Friday"."""

    def verbs(sentence: Sentence) -> dict[str, tuple[int, str]]:
        """Each noun or number that occurs once, with its token and its verb."""
        counts = Counter(sentence.stems)
        nouns = (at for at, part in enumerate(sentence.pos) if part in ("NOUN", "PROPN", "NUM"))
        found = ((at, next((up for up in ancestors(sentence, at) if sentence.pos[up] == "VERB"), None)) for at in nouns)
        return {
            sentence.stems[at]: (at, sentence.lemmas[up])
            for at, up in found
            if up is not None and counts[sentence.stems[at]] == 1
        }

    if claim.pos.count("VERB") < 2:
        return
    ours, theirs = verbs(claim), verbs(source)
    moves = {(verb, theirs[word][1]): word for word, (_, verb) in ours.items() if word in theirs}
    for (here, there), word in moves.items():
        other = moves.get((there, here))
        if here < there and other and claim.deps[ours[word][0]] == claim.deps[ours[other][0]]:
            yield Divergence("role", (ours[word][0],), ((theirs[other][0],),))


def _ends(claim: Sentence, source: Sentence) -> Iterator[Divergence]:
    """Where "from" and "to" have changed places."""

    def objects(sentence: Sentence, preposition: str) -> dict[str, list[int]]:
        found = {}
        for at in (at for at, lemma in enumerate(sentence.lemmas) if lemma == preposition):
            end = at + 1
            while sentence.pos[end : end + 1] in (("DET",), ("ADJ",), ("PROPN",), ("NOUN",), ("NUM",), ("SYM",)):
                end += 1
            found[" ".join(sentence.stems[at + 1 : end])] = [at, end - 1]
        return {words: span for words, span in found.items() if words}

    if "from" in claim.lemmas and "from" in source.lemmas:
        starts, ends, their_starts, their_ends = (
            objects(one, word) for one in (claim, source) for word in ("from", "to")
        )
        if (
            starts.keys() & their_ends.keys()
            and ends.keys() & their_starts.keys()
            and not starts.keys() & their_starts.keys()
        ):
            ours = starts[min(starts.keys() & their_ends.keys())]
            theirs = their_starts[min(ends.keys() & their_starts.keys())]
            yield Divergence("role", tuple(range(ours[0], ours[1] + 1)), (tuple(range(theirs[0], theirs[1] + 1)),))


def shared_predicates(claim: Sentence, source: Sentence) -> Iterator[tuple[int, list[int]]]:
    """Each of the claim's predicates that the source has too, with the source's tokens for it."""
    known = set(source.lemmas)
    for at, lemma in enumerate(claim.lemmas):
        if (
            lemma in known
            and is_predicate(claim, at)
            and (others := [i for i, other in enumerate(source.lemmas) if other == lemma])
        ):
            yield at, others
