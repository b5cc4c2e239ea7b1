"""How a sentence stands to each of its words: whether it denies or only supposes it, and who does it to whom."""

from functools import lru_cache
from typing import NamedTuple

from graphstore.agreement.clauses import ancestors, children
from graphstore.model.documents import Sentence
from graphstore.text.english import word_set
from graphstore.text.negation import NEGATIONS

_NOBODY = word_set("none nobody nothing neither")
_DENYING = word_set("deny refuse fail decline unable unwilling false untrue dispute")
"""Words that negate the clause that they govern."""
_SUPPOSING = word_set(
    """allege claim accuse suspect believe think fear expect plan hope intend want seem appear likely unlikely
    propose consider try attempt threaten ask urge predict speculate suggest possible rumor rumour doubt seek"""
)
_MODALS = word_set("may might could should")
_DOUBTS = word_set(
    "allegedly reportedly apparently supposedly possibly perhaps probably if whether unless almost nearly"
)
_COMPLEMENTS = ("ccomp", "xcomp", "pcomp", "acomp", "attr")
_PREDICATES = word_set("VERB ADJ NOUN")


class Commitment(NamedTuple):
    denied: frozenset[int]
    """The tokens that a negation governs. For "was not safe", these are "was" and "safe"."""
    supposed: frozenset[int]
    """The verbs that are hedged, alleged or conditional."""


@lru_cache(maxsize=4096)
def stance(sentence: Sentence) -> Commitment:
    lemmas, deps, heads = sentence.lemmas, sentence.deps, sentence.heads
    denied: set[int] = set()
    for at, (lemma, head) in enumerate(zip(lemmas, heads, strict=True)):
        if lemmas[at + 1 : at + 2] in (("only",), ("just",), ("more",), ("less",), ("few",), ("fewer",), (".",)):
            continue
        if lemma in NEGATIONS and deps[at] in ("neg", "det", "advmod", "preconj"):
            denied.add(head)
            # "No one died" and "no longer works" negate their verbs.
            if deps[head] in ("nsubj", "nsubjpass", "dobj", "advmod"):
                denied.add(heads[head])
        elif lemma in _NOBODY and deps[at] in ("nsubj", "nsubjpass", "dobj"):
            denied.add(head)
        elif lemma == "without":
            denied.update(children(sentence, at))
    for at, lemma in enumerate(lemmas):
        if at in denied and lemma in ("be", "have") and sentence.pos[at] != "VERB":
            denied.update(children(sentence, at, "acomp", "attr"))
    for at, lemma in enumerate(lemmas):
        if lemma in _DENYING and at not in denied:
            denied.symmetric_difference_update(children(sentence, at, "ccomp", "xcomp"))
    supposed = {
        heads[at] for at, lemma in enumerate(lemmas) if (lemma in _MODALS and deps[at] == "aux") or lemma in _DOUBTS
    }
    for at, dep in enumerate(deps):
        governor = heads[heads[at]] if dep == "pcomp" else heads[at]
        if dep in _COMPLEMENTS and (lemmas[governor] in _SUPPOSING or (dep, lemmas[governor]) == ("xcomp", "be")):
            supposed.add(at)
    supposed |= {
        at
        for at, dep in enumerate(deps)
        if dep == "conj" and heads[at] in supposed and not children(sentence, at, "nsubj", "nsubjpass")
    }
    return Commitment(frozenset(denied), frozenset(at for at in supposed if sentence.pos[at] in ("VERB", "AUX")))


def is_predicate(sentence: Sentence, token: int) -> bool:
    """Whether a token is a word that a sentence could deny, other than "be" and "have"."""
    return sentence.pos[token] in _PREDICATES and sentence.lemmas[token] not in ("be", "have", "do")


def roles(sentence: Sentence, verb: int) -> tuple[list[int], list[int]]:
    """The tokens that name who does what a verb says, and to whom. A passive gives the same as its active."""
    subjects = children(sentence, verb, "nsubj", "nsubjpass")
    passive = bool(children(sentence, verb, "auxpass", "agent"))
    if sentence.deps[verb] in ("relcl", "acl") and all(sentence.pos[at] == "PRON" for at in subjects):
        relative = all(sentence.lemmas[at] in ("who", "which", "that") for at in subjects)
        subjects = [sentence.heads[verb]] if relative else subjects
        passive |= sentence.deps[verb] == "acl" and sentence.tags[verb] == "VBN"
    elif not subjects and sentence.deps[verb] == "conj":
        subjects = next(
            (found for up in ancestors(sentence, verb) if (found := children(sentence, up, "nsubj", "nsubjpass"))), []
        )
    agents = [noun for by in children(sentence, verb, "agent") for noun in children(sentence, by, "pobj")]
    doers, done = (agents, subjects) if passive else (subjects, children(sentence, verb, "dobj"))
    return _naming(sentence, doers), _naming(sentence, done)


def _naming(sentence: Sentence, nouns: list[int]) -> list[int]:
    """The nouns, with the rest of their names and what stands in apposition or is joined to them."""
    found = list(nouns)
    for noun in found:
        found += children(sentence, noun, "compound", "appos", "conj", "nmod")
    return sorted({at for at in found if sentence.pos[at] in ("NOUN", "PROPN")})
