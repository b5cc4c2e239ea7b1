"""Where the words of a source differ from those of a claim: in a name, number, time, direction, polarity or role.

This needs no model, and catches what entailment lets through, such as one name for another or 12.50 for 12.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from graphstore.agreement.additions import additions
from graphstore.agreement.clauses import asserted, written
from graphstore.agreement.details import Details, counts_alike, details, is_among, renders, spellings
from graphstore.agreement.reversals import Divergence, reversals
from graphstore.agreement.shades import shades
from graphstore.agreement.times import gives, rivals, whole_day
from graphstore.claims.quantities.values import UNITS, dimension
from graphstore.model.documents import Report, Sentence
from graphstore.model.figures import Quantity
from graphstore.text.english import word_classes
from graphstore.text.negation import IMPLY_NEGATION
from graphstore.text.opposites import DIRECTED, are_opposite
from graphstore.text.rarity import idf
from graphstore.text.words import stem

_AMOUNTS = word_classes(
    few="few handful several", many="many numerous multiple", all="all every each entire whole total"
)
"""Words that count without a number."""
_SPANS = {dimension("day"), dimension("year")}
_SHORT, _SAME_EVENT = 15, 14
"""In tokens, and in days."""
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


def divergences(claim: Utterance, source: Utterance) -> list[Divergence]:
    """All that the words show to be missing from the source, or different there."""
    found = [
        *missing_details(claim, source),
        *reversals(claim.sentence, source.sentence),
        *shades(claim.sentence, source.sentence),
    ]
    added = additions(claim.sentence, source.sentence, claim.details.tokens)
    found += [Divergence("addition", tokens) for tokens in added]
    # "Two officials said on Monday" need not be matched, but another day in its place is another statement.
    kept = set(asserted(claim.sentence, source.outlet).tokens)
    day = source.report.document.day
    published = {time.tokens for time in claim.details.times if day and gives(whole_day(day), time)}
    redating = [one for one in found if one.kind == "time" and one.instead and one.tokens not in published]
    return [one for one in found if not kept.isdisjoint(one.tokens) or one in redating]


def missing_details(claim: Utterance, source: Utterance, loosely: bool = False) -> list[Divergence]:
    """The claim's names, numbers and times that the source does not give. `loosely` allows rougher rounding."""
    return [*_names(claim, source), *_numbers(claim, source, loosely), *_times(claim, source)]


def are_opposed(one: Sentence, other: Sentence) -> bool:
    """Whether either reverses the other. Quick where it is not so, as it is for most pairs."""
    differing = set(one.lemmas).symmetric_difference(other.lemmas)
    directed = differing & DIRECTED
    has_opposites = any(are_opposite(word, another) for word in directed for another in directed)
    may_be = has_opposites or len(differing) < _FEW or not differing.isdisjoint(IMPLY_NEGATION)
    return may_be and one.text != other.text and bool(reversals(one, other))


def redated(claim: Utterance, source: Utterance) -> bool:
    """Whether the source gives its words another day, as it does if both say "today" a day apart."""
    is_reworded = claim.sentence.text != source.sentence.text
    may_be = is_reworded or claim.report.document.day != source.report.document.day
    return may_be and any(found.kind == "time" for found in divergences(claim, source))


def respelt(text: str, claim: Utterance, source: Utterance, loosely: bool = False) -> str:
    """Some of a claim's text, with the numbers and names that a source bears out written as the source has them.

    The model does no arithmetic, and does not know that "Quill" is "Edda Quill".
    """
    for ours in claim.details.quantities:
        same = [
            one
            for one in source.details.quantities
            if bool(one.unit) == bool(ours.unit) and renders(ours, one, loosely)
        ]
        if same and all(one.text.lower() != ours.text.lower() for one in same):
            old, new = (
                written(said.sentence, _tokens(said.sentence, one)) for said, one in ((claim, ours), (source, same[0]))
            )
            text = re.sub(rf"(?<![\w.,]){re.escape(old)}(?!\w|[.,]\d)", new.replace("\\", ""), text, count=1)
    unmatched = {found.tokens for found in _names(claim, source)}
    for name in claim.details.names:
        kept = [at for at in name if is_among(claim.sentence.words[at], spellings(source.sentence))]
        if kept and name not in unmatched:
            text = text.replace(written(claim.sentence, name), written(claim.sentence, kept))
    return text


def is_of_another_time(claim: Utterance, source: Utterance) -> bool:
    """Whether a claim as bare as "No one was hurt" is weeks from the source, and so may be of another event."""
    ours, theirs = claim.report.document.day, source.report.document.day
    is_bare = len(claim.sentence.words) <= _SHORT and not claim.details.tokens
    return bool(ours and theirs and is_bare and abs((ours - theirs).days) > _SAME_EVENT)


def share(claim: Sentence, source: Sentence) -> float:
    """How much of a claim's wording a source has, weighed by rarity."""
    weights = {word: min(idf(zipf), 3.0) for word, zipf in zip(claim.stems, claim.zipf, strict=True) if word}
    return sum(weight for word, weight in weights.items() if word in source.stems) / (sum(weights.values()) or 1)


def _names(claim: Utterance, source: Utterance) -> Iterator[Divergence]:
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
        yield Divergence("name", name, tuple(namesakes or others))


def _has_name(report: Report, word: str) -> bool:
    return word in report.document.text


def _numbers(claim: Utterance, source: Utterance, loosely: bool) -> Iterator[Divergence]:
    ours, theirs = claim.details, source.details
    for number in ours.quantities:
        alike = [other for other in theirs.quantities if counts_alike(number, other)]
        # "Rose to 4" and "rose by 4" are different figures.
        move, equal = _move(claim.sentence, number), [other for other in alike if other.value == number.value]
        if move and equal and all(_move(source.sentence, other) not in (move, None) for other in equal):
            instead = (equal[0].start - 1, *_tokens(source.sentence, equal[0]))
            yield Divergence("number", _tokens(claim.sentence, number), (instead,))
            continue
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
            if not any(renders(own, other) and (counts_alike(own, other) or not own.what) for own in ours.quantities)
        ]
        yield Divergence(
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
            yield Divergence("number", (at,))
    rates, their_rates = _rates(claim.sentence), _rates(source.sentence)
    for at, unit in rates.items():
        others = [(other,) for other, own in their_rates.items() if own != unit and own[0] == unit[0]]
        others = [other for other in others if not {dimension(unit[1]), dimension(their_rates[other[0]][1])} - _SPANS]
        if others and unit not in their_rates.values():
            yield Divergence("number", (at,), tuple(others))
    words = {word.lower() for word in source.sentence.words}
    for at in ours.codes:
        if claim.sentence.words[at].lower() not in words:
            before = claim.sentence.stems[at - 1 : at]
            others = [(other,) for other in theirs.codes if source.sentence.stems[other - 1 : other] == before]
            yield Divergence("number", (at,), tuple(others))


def _move(sentence: Sentence, quantity: Quantity) -> str | None:
    before = sentence.lemmas[quantity.start - 1] if quantity.start else None
    return before if before in ("to", "by", "from") and (quantity.unit or before != "by") else None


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


def _times(claim: Utterance, source: Utterance) -> Iterator[Divergence]:
    ours, theirs = claim.details.times, source.details.times
    unused = [other for other in theirs if not any(gives(other, time) for time in ours)]
    for time in ours:
        if not any(gives(other, time) for other in theirs):
            yield Divergence("time", time.tokens, tuple(other.tokens for other in unused if rivals(other, time)))
