"""Where a source says something weaker than a claim, or not quite the same. That is no conflict, but no support."""

from collections.abc import Iterator

from graphstore.agreement.clauses import children
from graphstore.agreement.reversals import Divergence, shared_predicates
from graphstore.agreement.stance import roles, stance
from graphstore.model.documents import Sentence
from graphstore.text.english import word_set
from graphstore.text.negation import is_negative

_SO_FAR = word_set("immediate immediately sign evidence indication word confirmation necessarily")
"""After a negation, these leave open whether the thing is so."""
_UNDOING = word_set("alleged apparent fake former possible potential proposed purported supposed suspected virtual")
_LIMITING = word_set("only first last no all every")
_PLACING = word_set("near outside off around beyond since until toward towards")
"""Prepositions that no other stands for."""


def shades(claim: Sentence, source: Sentence) -> list[Divergence]:
    rules = (_hedges, _tenses, _open_denials, _prepositions, _qualifiers, _other_doers)
    return [found for rule in rules for found in rule(claim, source)]


def _hedges(claim: Sentence, source: Sentence) -> Iterator[Divergence]:
    """The verbs that the claim states, and the source only supposes."""
    for at, others in shared_predicates(claim, source):
        is_stated = (
            claim.pos[at] == "VERB"
            and at not in stance(claim).supposed
            and claim.deps[at] not in ("xcomp", "amod", "pcomp")
        )
        if is_stated and stance(source).supposed.issuperset(others):
            yield Divergence("certainty", (at,))


def _tenses(claim: Sentence, source: Sentence) -> Iterator[Divergence]:
    """The verbs that one of the two tells as done, and the other as still to come."""

    def tense(sentence: Sentence, verb: int) -> int:
        helpers = children(sentence, verb, "aux", "auxpass")
        if any(sentence.lemmas[at] in ("will", "shall", "would", "'ll") for at in helpers):
            return 1
        return -any(sentence.tags[at] == "VBD" or sentence.lemmas[at] == "have" for at in helpers or [verb])

    for at, others in shared_predicates(claim, source):
        if claim.pos[at] == "VERB" and all(tense(claim, at) * tense(source, other) < 0 for other in others):
            yield Divergence("certainty", (at,))


def _open_denials(claim: Sentence, source: Sentence) -> Iterator[Divergence]:
    """A report of "no immediate signs of survivors" does not say that there were none."""
    if is_negative(claim.lemmas) and _SO_FAR.intersection(source.lemmas).difference(claim.lemmas):
        yield Divergence("certainty", tuple(at for at, lemma in enumerate(claim.lemmas) if is_negative([lemma])))


def _prepositions(claim: Sentence, source: Sentence) -> Iterator[Divergence]:
    """A place "near Brell" is not in it."""

    def objects(sentence: Sentence) -> list[tuple[int, str, str]]:
        nouns = (at for at, dep in enumerate(sentence.deps) if dep == "pobj")
        return [(at, sentence.stems[at], sentence.lemmas[sentence.heads[at]]) for at in nouns]

    theirs = objects(source)
    for at, noun, preposition in objects(claim):
        others = {own for _, other, own in theirs if other == noun}
        if others and preposition not in others and not _PLACING.isdisjoint({preposition, *others}):
            yield Divergence("certainty", (claim.heads[at], at))


def _qualifiers(claim: Sentence, source: Sentence) -> Iterator[Divergence]:
    """An "alleged thief" is no thief, and "the only deep port" need not be the only port."""
    first = next((at for at, lemma in enumerate(claim.lemmas) if lemma in _LIMITING or claim.tags[at] == "JJS"), None)
    for at in (at for at, part in enumerate(claim.pos) if part == "NOUN"):
        # A qualifier that replaces the claim's own is for the model to judge.
        if any(claim.stems[word] not in source.stems for word in children(claim, at, "amod")):
            continue
        nouns = [other for other, word in enumerate(source.stems) if word == claim.stems[at]]
        added = [
            {
                source.words[word].lower()
                for word in children(source, noun, "amod")
                if source.stems[word] not in claim.stems
            }
            for noun in nouns
        ]
        is_limited = first is not None and first < at
        if nouns and all(words if is_limited else words & _UNDOING for words in added):
            yield Divergence("certainty", (at,))


def _other_doers(claim: Sentence, source: Sentence) -> Iterator[Divergence]:
    """Where the source has the name that is the claim's subject, but gives its verb to someone else."""
    for at, others in shared_predicates(claim, source):
        doers = roles(claim, at)[0] if claim.pos[at] == "VERB" else []
        ours = {claim.stems[token] for token in doers if claim.pos[token] == "PROPN"}
        theirs = [{source.stems[token] for token in roles(source, other)[0]} for other in others]
        if ours.intersection(source.stems) and all(own and own.isdisjoint(ours) for own in theirs):
            yield Divergence("role", tuple(doers))
