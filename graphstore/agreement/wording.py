"""Where the words of a source differ from those of a claim: in a name, number, time, direction, polarity or role.

This needs no model, and catches what entailment lets through, such as one name for another or 12.50 for 12.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from graphstore.agreement.additions import additions
from graphstore.agreement.clauses import asserted, written
from graphstore.agreement.details import Details, counts_alike, details, is_among, renders, spellings
from graphstore.agreement.stance import is_predicate, roles, stance
from graphstore.agreement.times import gives, rivals, whole_day
from graphstore.claims.quantities.values import UNITS
from graphstore.model.documents import Report, Sentence
from graphstore.model.figures import Quantity
from graphstore.text.english import word_classes
from graphstore.text.negation import IMPLY_NEGATION
from graphstore.text.opposites import DIRECTED, are_opposite, is_negated_form, point_alike
from graphstore.text.rarity import idf
from graphstore.text.words import letters, stem

DiscrepancyKind = Literal["name", "number", "time", "direction", "negation", "role", "certainty", "addition"]
REVERSALS: frozenset[DiscrepancyKind] = frozenset(["direction", "negation", "role"])
"""The kinds in which the source does not merely lack something, but has it the other way round."""

_REACH = 8
"""How many words after it a word such as "refused" may still deny."""
_AMOUNTS = word_classes(
    few="few handful several", many="many numerous multiple", all="all every each entire whole total"
)
"""Words that count without a number."""
_FEW = 5
_SLIGHT = frozenset(["the", "a", "an"])


class Utterance(NamedTuple):
    """A sentence in its report, which gives it a date and a language."""

    report: Report
    sentence: Sentence

    @property
    def details(self) -> Details:
        return details(self.sentence, self.report.document.day)

    @property
    def outlet(self) -> str:
        return self.report.document.source or ""

    @property
    def is_english(self) -> bool:
        return self.report.document.language in ("en", None)


class Discrepancy(NamedTuple):
    kind: DiscrepancyKind
    tokens: tuple[int, ...]
    """The claim's words that the source does not bear out."""
    instead: tuple[tuple[int, ...], ...] = ()
    """The tokens of each thing that the source has in their place."""


def same_words(claim: Utterance, source: Utterance) -> bool:
    """Whether the two are worded alike but for case, punctuation, articles and "officials said"."""

    def words(said: Utterance) -> list[str]:
        sentence = said.sentence
        tokens = asserted(sentence).tokens if said.is_english else range(len(sentence.words))
        found = (
            sentence.words[at].lower() for at in tokens if sentence.stems[at] or sentence.words[at] in "?%$€£¥+−<>"
        )
        return [word.replace("’", "'") for word in found if not (said.is_english and word in _SLIGHT)]

    return claim.sentence.text == source.sentence.text or words(claim) == words(source)


def discrepancies(claim: Utterance, source: Utterance, loosely: bool = False) -> list[Discrepancy]:
    """All that the words show to be missing from the source, or different there. `loosely` allows rougher rounding."""
    found = [
        *_names(claim, source),
        *_numbers(claim, source, loosely),
        *_times(claim, source),
        *reversals(claim.sentence, source.sentence),
        *_certainty(claim.sentence, source.sentence),
    ]
    added = additions(claim.sentence, source.sentence, claim.details.tokens)
    found += [Discrepancy("addition", tokens) for tokens in added]
    # "Two officials said on Monday" need not be matched, but another day in its place is another statement.
    kept = set(asserted(claim.sentence, source.outlet).tokens)
    day = source.report.document.day
    published = {time.tokens for time in claim.details.times if day and gives(whole_day(day), time)}
    redating = [one for one in found if one.kind == "time" and one.instead and one.tokens not in published]
    return [one for one in found if not kept.isdisjoint(one.tokens) or one in redating]


def reversals(claim: Sentence, source: Sentence) -> list[Discrepancy]:
    """Where the source has the opposite direction or polarity, or the same actors in each other's places."""
    return [*_directions(claim, source), *_negations(claim, source), *_roles(claim, source)]


def are_opposed(one: Sentence, other: Sentence) -> bool:
    """Whether either reverses the other. Quick where it is not so, as it is for most pairs."""
    differing = set(one.lemmas).symmetric_difference(other.lemmas)
    may_be = len(differing & DIRECTED) > 1 or len(differing) < _FEW or not differing.isdisjoint(IMPLY_NEGATION)
    return may_be and one.text != other.text and bool(reversals(one, other))


def redated(claim: Utterance, source: Utterance) -> bool:
    """Whether the source gives its words another day, as it does if both say "today" a day apart."""
    is_reworded = claim.sentence.text != source.sentence.text
    may_be = is_reworded or claim.report.document.day != source.report.document.day
    return may_be and any(found.kind == "time" for found in discrepancies(claim, source))


def respelt(text: str, claim: Utterance, source: Utterance, loosely: bool = False) -> str:
    """Some of a claim's text, with the numbers and names that a source bears out written as the source has them.

    The model does no arithmetic, and does not know that "Quill" is "Edda Quill".
    """
    for ours in claim.details.quantities:
        same = [one for one in source.details.quantities if one.unit == ours.unit and renders(ours, one, loosely)]
        if same and all(one.text.lower() != ours.text.lower() for one in same):
            text = re.sub(
                rf"(?<![\w.,]){re.escape(ours.text)}(?!\w|[.,]\d)", same[0].text.replace("\\", ""), text, count=1
            )
    unmatched = {found.tokens for found in _names(claim, source)}
    for name in claim.details.names:
        kept = [at for at in name if is_among(claim.sentence.words[at], spellings(source.sentence))]
        if kept and name not in unmatched:
            text = text.replace(written(claim.sentence, name), written(claim.sentence, kept))
    return text


def share(claim: Sentence, source: Sentence) -> float:
    """How much of a claim's wording a source has, weighed by rarity."""
    weights = {word: min(idf(zipf), 3.0) for word, zipf in zip(claim.stems, claim.zipf, strict=True) if word}
    return sum(weight for word, weight in weights.items() if word in source.stems) / (sum(weights.values()) or 1)


def _names(claim: Utterance, source: Utterance) -> Iterator[Discrepancy]:
    ours, theirs = claim.sentence, source.sentence
    known, own = spellings(theirs), spellings(ours)
    others = [name for name in source.details.names if not all(is_among(theirs.words[at], own) for at in name)]
    for name in claim.details.names:
        words = [ours.words[at] for at in name]
        found = [is_among(word, known) for word in words]
        if all(found) or (len(words) > 1 and "".join(word[0] for word in words).lower() in known):
            continue
        # "Korrin" stands for "Dana Korrin", but "Piet Korrin" is someone else.
        shared = {stem(word) for word, is_found in zip(words, found, strict=True) if is_found}
        stems = {other: {theirs.stems[at] for at in other} for other in source.details.names}
        namesakes = [other for other, own_stems in stems.items() if own_stems & shared and own_stems - shared]
        if shared and not namesakes and (found[-1] or all(_has_name(source.report, word) for word in words)):
            continue
        yield Discrepancy("name", name, tuple(namesakes or others))


def _has_name(report: Report, word: str) -> bool:
    return word in report.document.text


def _numbers(claim: Utterance, source: Utterance, loosely: bool) -> Iterator[Discrepancy]:
    ours, theirs = claim.details, source.details
    for number in ours.quantities:
        alike = [other for other in theirs.quantities if counts_alike(number, other)]
        # Where nothing counts the same, a number may stand under another word, unless that word has its own here.
        free = [other for other in theirs.quantities if not any(counts_alike(own, other) for own in ours.quantities)]
        if any(renders(number, other, loosely) for other in alike) or (
            not alike and any(renders(number, other, loosely) for other in free)
        ):
            continue
        if (
            not alike
            and number.end - number.start == 1
            and any(source.sentence.words[at] == number.text for at in theirs.codes)
        ):
            continue
        unused = [
            other
            for other in alike
            if not any(renders(own, other) and counts_alike(own, other) for own in ours.quantities)
        ]
        yield Discrepancy(
            "number", _tokens(claim.sentence, number), tuple(_tokens(source.sentence, other) for other in unused)
        )
    for at, lemma in enumerate(claim.sentence.lemmas):
        if (
            lemma in _AMOUNTS
            and claim.sentence.deps[at] in ("amod", "det", "predet", "nsubj")
            and at not in ours.tokens
            and not loosely
            and _AMOUNTS[lemma] not in map(_AMOUNTS.get, source.sentence.lemmas)
        ):
            yield Discrepancy("number", (at,))
    rates, their_rates = _rates(claim.sentence), _rates(source.sentence)
    for at, unit in rates.items():
        others = [(other,) for other, own in their_rates.items() if own[0] == unit[0] and own != unit]
        if others and unit not in their_rates.values():
            yield Discrepancy("number", (at,), tuple(others))
    words = {word.lower() for word in source.sentence.words}
    for at in ours.codes:
        if claim.sentence.words[at].lower() not in words:
            before = claim.sentence.stems[at - 1 : at]
            instead = [(other,) for other in theirs.codes if source.sentence.stems[other - 1 : other] == before]
            yield Discrepancy("number", (at,), tuple(instead))


def _rates(sentence: Sentence) -> dict[int, tuple[bool, str]]:
    """The units that stand with no number, as in "a month" and "per day": whether each is a rate, and its name."""
    words = [word.lower() for word in sentence.words]
    return {
        at: (words[at - 1] == "per" or "NUM" in sentence.pos[max(0, at - 3) : at], UNITS[word])
        for at, word in enumerate(words)
        if at and word in UNITS and words[at - 1] in ("a", "an", "per") and sentence.pos[at] == "NOUN"
    }


def _tokens(sentence: Sentence, quantity: Quantity) -> tuple[int, ...]:
    """A number's tokens, with its unit."""
    has_unit = "".join(sentence.words[quantity.end : quantity.end + 1]).lower() in UNITS
    return tuple(range(quantity.start, quantity.end + has_unit))


def _times(claim: Utterance, source: Utterance) -> Iterator[Discrepancy]:
    ours, theirs = claim.details.times, source.details.times
    unused = [other for other in theirs if not any(gives(other, time) for time in ours)]
    for time in ours:
        if not any(gives(other, time) for other in theirs):
            yield Discrepancy("time", time.tokens, tuple(other.tokens for other in unused if rivals(other, time)))


def _directions(claim: Sentence, source: Sentence) -> Iterator[Discrepancy]:
    def unmatched(one: Sentence, other: Sentence) -> list[int]:
        words = (at for at, part in enumerate(one.pos) if part != "PROPN" and one.deps[at] != "prt" and one.stems[at])
        return [
            at
            for at in words
            if not any(
                point_alike(one.lemmas[at], lemma) and stem(lemma) == stem(one.lemmas[at]) for lemma in other.lemmas
            )
        ]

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
            yield Discrepancy("direction", (at,), tuple(opposed))


def _is_opposite(claim: Sentence, ours: int, source: Sentence, theirs: int) -> bool:
    one, other = claim.lemmas[ours], source.lemmas[theirs]
    if are_opposite(one, other):
        return True
    is_adjective = {claim.pos[ours], source.pos[theirs]} <= {"ADJ", "ADV"}
    pairs = ((one, other), (claim.words[ours].lower(), source.words[theirs].lower()))
    return any(is_negated_form(a, b, is_adjective) or is_negated_form(b, a, is_adjective) for a, b in pairs)


def _negations(claim: Sentence, source: Sentence) -> Iterator[Discrepancy]:
    for at, others in _shared(claim, source):
        if at in stance(claim).denied:
            differs = all(_is_plain(source, other) for other in others)
        else:
            differs = _is_plain(claim, at) and all(other in stance(source).denied for other in others)
        if differs:
            yield Discrepancy("negation", _with_negation(claim, at), (_with_negation(source, others[0]),))


def _with_negation(sentence: Sentence, token: int) -> tuple[int, ...]:
    """A word, from the negation on if one stands shortly before it."""
    denials = (at for at in range(token - 1, max(-1, token - 6), -1) if sentence.lemmas[at] in IMPLY_NEGATION)
    start = next(denials, token) if token in stance(sentence).denied else token
    return tuple(range(start - (sentence.words[start] in ("n't", "n’t") and start > 0), token + 1))


def _is_plain(sentence: Sentence, token: int) -> bool:
    """Whether a word is stated with no hint of denial."""
    near = sentence.lemmas[max(0, token - _REACH) : token + 3]
    return token not in stance(sentence).denied and IMPLY_NEGATION.isdisjoint(near)


def _certainty(claim: Sentence, source: Sentence) -> Iterator[Discrepancy]:
    for at, others in _shared(claim, source):
        is_stated = (
            claim.pos[at] == "VERB"
            and at not in stance(claim).supposed
            and claim.deps[at] not in ("xcomp", "amod", "pcomp")
        )
        if is_stated and stance(source).supposed.issuperset(others):
            yield Discrepancy("certainty", (at,))


def _roles(claim: Sentence, source: Sentence) -> Iterator[Discrepancy]:
    def stems(sentence: Sentence, tokens: Sequence[int]) -> set[str]:
        return {letters(sentence.lemmas[at]) for at in tokens}

    for at, others in _shared(claim, source):
        verbs = [other for other in others if source.pos[other] == "VERB"]
        if claim.pos[at] != "VERB" or len(verbs) != 1 or claim.lemmas.count(claim.lemmas[at]) > 1:
            continue
        (doers, done), (their_doers, their_done) = roles(claim, at), roles(source, verbs[0])
        a, b, c, d = stems(claim, doers), stems(claim, done), stems(source, their_doers), stems(source, their_done)
        # Words that both sides have, such as "Bank" in two banks' names, tell nothing.
        a, b, c, d = a - b, b - a, c - d, d - c
        crossed = a & d and b & c and not a & c and not b & d
        if crossed and claim.lemmas[at] not in _MUTUAL:
            yield Discrepancy("role", tuple(doers), (tuple(their_doers),))


_MUTUAL = frozenset("meet marry join face fight play equal resemble match date".split())


def _shared(claim: Sentence, source: Sentence) -> Iterator[tuple[int, list[int]]]:
    """Each of the claim's predicates that the source has too, with the source's tokens for it."""
    for at, lemma in enumerate(claim.lemmas):
        if is_predicate(claim, at) and (others := [i for i, other in enumerate(source.lemmas) if other == lemma]):
            yield at, others
