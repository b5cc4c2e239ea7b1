"""The words of a claim that a source lacks, and has no other words in place of.

Entailment can tell whether one word does for another, but it often misses that a long sentence adds a little.
"""

from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher

from graphstore.agreement.clauses import asserted
from graphstore.agreement.stance import roles
from graphstore.model.documents import Sentence
from graphstore.text.english import word_set
from graphstore.text.quotations import quoted_tokens
from graphstore.text.words import stem

_CONTENT = word_set("NOUN PROPN VERB ADJ ADV NUM X")
_LIGHT = word_set(
    """be have do get also however meanwhile instead then so as such very just too well there where when how why
    other own more about say tell add people"""
)
_LONGEST = 6
"""The most words that can be replaced at one place."""
_ALIGNED, _LONGER = 0.5, 1.4
"""A word can be replaced only in a source that has this share of the claim, and is at most so much longer."""


def content(sentence: Sentence, tokens: Iterable[int]) -> list[int]:
    """Those of some tokens that carry meaning."""
    return [
        at for at in tokens if sentence.pos[at] in _CONTENT and sentence.stems[at] and sentence.lemmas[at] not in _LIGHT
    ]


def lacking(sentence: Sentence, tokens: Iterable[int], *others: Sentence) -> list[int]:
    """Those of some tokens that carry meaning, and that other sentences have in no inflection."""
    known = {form for other in others for form in (*other.stems, *map(stem, other.lemmas))}
    return [at for at in content(sentence, tokens) if not {sentence.stems[at], stem(sentence.lemmas[at])} & known]


def additions(claim: Sentence, source: Sentence, excused: frozenset[int]) -> Iterator[tuple[int, ...]]:
    """Each run of added words. `excused` tokens, such as those of dates, are compared in another way."""
    ours, theirs = ([at for at in asserted(one).tokens if one.stems[at]] for one in (claim, source))
    new = set(lacking(claim, ours, source)) - excused
    if not new:
        return
    matcher = SequenceMatcher(None, [claim.stems[at] for at in ours], [source.stems[at] for at in theirs], False)
    is_aligned = sum(block.size for block in matcher.get_matching_blocks()) >= _ALIGNED * len(ours)
    is_aligned = is_aligned and len(theirs) <= _LONGER * len(ours)
    quoted = quoted_tokens(claim)
    for _, start, end, first, last in matcher.get_opcodes():
        words = tuple(at for at in ours[start:end] if at in new)
        is_replaced = 0 < last - first <= _LONGEST and end - start <= _LONGEST and len(words) <= last - first + 1
        is_replaced = is_replaced and not any(source.words[at][0].isdigit() for at in theirs[first:last])
        # Someone's own words have no synonyms.
        if words and not (is_aligned and is_replaced and quoted.isdisjoint(words)):
            yield words


def counterpart(claim: Sentence, tokens: Sequence[int], source: Sentence) -> tuple[int, ...]:
    """The source's tokens that stand where some of a claim's do: in the same role, or between the same words."""
    own = set(claim.stems)
    for verb in (at for at, part in enumerate(claim.pos) if part == "VERB"):
        for side, nouns in enumerate(roles(claim, verb)):
            if set(nouns) & set(tokens):
                same = (
                    at
                    for at, lemma in enumerate(source.lemmas)
                    if lemma == claim.lemmas[verb] and source.pos[at] == "VERB"
                )
                for theirs in (roles(source, other)[side] for other in same):
                    if theirs and not {source.stems[at] for at in theirs} <= own:
                        return tuple(range(theirs[0], theirs[-1] + 1))
    ours, others = ([at for at, word in enumerate(one.stems) if word] for one in (claim, source))
    matcher = SequenceMatcher(None, [claim.stems[at] for at in ours], [source.stems[at] for at in others], False)
    for change, start, end, first, last in matcher.get_opcodes():
        is_small = max(end - start, last - first) <= len(tokens) + 2
        if (
            change == "replace"
            and is_small
            and set(ours[start:end]) & set(tokens)
            and content(source, others[first:last])
        ):
            return tuple(range(others[first], others[last - 1] + 1))
    return ()
