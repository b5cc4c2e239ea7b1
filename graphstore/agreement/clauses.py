"""What a sentence asserts, without "officials said", and the clauses of that as sentences of their own."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from graphstore.model.documents import Sentence
from graphstore.text.dates import WEEKDAYS
from graphstore.text.english import word_set
from graphstore.text.negation import NEGATIONS

_REPORTING = word_set("say report confirm announce add state note tell")
"""Verbs that pass a statement on without doubting it."""
_NAMELESS = word_set(
    """official authority police source spokesman spokeswoman spokesperson report statement witness people person
    rescuer investigator medium government ministry agency newspaper radio television officer release he she they
    article passage document text summary"""
)
_SUBJECTS = ("nsubj", "nsubjpass", "expl", "csubj")
_FACTUAL = word_set("after before because as while although though when since whereas but")
"""Conjunctions whose clause is asserted. That of "if" or "until" is not."""
_JOINING = word_set("cc mark punct preconj")
_SHORTEST = 3


class Assertion(NamedTuple):
    """Some tokens of a sentence, and a text in which they can be read alone."""

    text: str
    tokens: tuple[int, ...]


def children(sentence: Sentence, head: int, *deps: str) -> list[int]:
    """The tokens that hang on one, with any of these relations if some are given."""
    return [
        at for at, own in enumerate(sentence.heads) if own == head != at and (not deps or sentence.deps[at] in deps)
    ]


def ancestors(sentence: Sentence, token: int) -> Iterator[int]:
    while sentence.heads[token] != token:
        token = sentence.heads[token]
        yield token


def subtree(sentence: Sentence, head: int) -> list[int]:
    return [at for at in range(len(sentence.heads)) if at == head or head in ancestors(sentence, at)]


def written(sentence: Sentence, tokens: Iterable[int]) -> str:
    """Tokens as the sentence spells and spaces them."""
    offsets, text, last = sentence.offsets(), "", -2
    for at in tokens:
        joined = at == last + 1 and sentence.text[offsets[at] - 1] != " "
        text += ("" if joined or sentence.words[at] in (",", ".", ";") else " ") + sentence.words[at]
        last = at
    return text.strip()


@lru_cache(maxsize=4096)
def asserted(sentence: Sentence, outlet: str = "") -> Assertion:
    """The sentence without the words that credit it to someone who has no name, or to `outlet`."""
    credit = _credit(sentence, outlet.lower().split())
    if not credit:
        return Assertion(sentence.text, tuple(range(len(sentence.words))))
    return _clause(sentence, [at for at in range(len(sentence.words)) if at not in credit])


def clauses(sentence: Sentence, outlet: str = "") -> list[Assertion]:
    """The statements that a sentence joins, each with its subject. A simple sentence has one: what it asserts."""
    whole = asserted(sentence, outlet)
    kept = set(whole.tokens)
    leads = {at: lead for at in whole.tokens if (lead := _lead(sentence, at, kept)) is not None}
    owned: dict[int | None, list[int]] = {}
    for at in whole.tokens:
        owned.setdefault(next((up for up in (at, *ancestors(sentence, at)) if up in leads), None), []).append(at)
    found = []
    for head, tokens in owned.items():
        if head is not None:
            dropped = [at for at in tokens if sentence.heads[at] == head and _only_joins(sentence, at, head)]
            tokens = [*leads[head], *(at for at in tokens if at not in dropped)]
        if sum(bool(sentence.stems[at]) for at in tokens) < _SHORTEST:
            continue
        needs_verb = head is not None and sentence.tags[head] == "VBG" and not children(sentence, head, "aux")
        needs_verb = needs_verb and not any(sentence.pos[at] == "AUX" for at in leads.get(head or 0, ()))
        found.append(_clause(sentence, tokens, head if needs_verb else None))
    return found if len(found) > 1 else [whole]


def _credit(sentence: Sentence, outlet: list[str]) -> set[int]:
    """The tokens of "police said" and "according to a statement"."""
    found: set[int] = set()
    for at, (lemma, dep) in enumerate(zip(sentence.lemmas, sentence.deps, strict=True)):
        if lemma == "accord" and dep == "prep":
            words = set(subtree(sentence, at))
        elif lemma in _REPORTING and dep in ("ROOT", "parataxis"):
            said = children(sentence, at, "ccomp")
            speakers = children(sentence, at, "nsubj")
            if (
                not speakers
                or sentence.lemmas[speakers[0]] not in {*_NAMELESS, *outlet}
                or not (said or dep == "parataxis")
            ):
                continue
            if children(sentence, at, "conj", "advcl", "neg") or sentence.tags[at] == "VB":
                continue
            words = set(subtree(sentence, at)).difference(*(subtree(sentence, clause) for clause in said))
            words |= {
                mark
                for clause in said
                for mark in children(sentence, clause, "mark")
                if sentence.lemmas[mark] == "that"
            }
        else:
            continue
        # "According to the page, which has raised $900" says something of its own.
        if any(sentence.deps[token] == "relcl" or sentence.words[token].isdigit() for token in words):
            continue
        names = {sentence.words[token].lower() for token in words if sentence.pos[token] == "PROPN"}
        if names <= {*outlet, *WEEKDAYS} and NEGATIONS.isdisjoint(sentence.lemmas[token] for token in words):
            found |= words
    return found if len(sentence.words) - len(found) >= _SHORTEST else set()


def _lead(sentence: Sentence, verb: int, kept: set[int]) -> list[int] | None:
    """The tokens to put before a clause so that it can stand alone, or None where it cannot be split off."""
    dep, head = sentence.deps[verb], sentence.heads[verb]
    if sentence.pos[verb] not in ("VERB", "AUX") or dep not in ("conj", "advcl", "relcl", "parataxis"):
        return None
    if any(sentence.tags[at] == "TO" for at in children(sentence, verb, "aux")):
        return None
    subjects = children(sentence, verb, *_SUBJECTS)
    if dep == "relcl":
        if not subjects or sentence.lemmas[subjects[0]] not in ("who", "which"):
            return None
        return [at for at in _noun_phrase(sentence, head) if at < subjects[0]]
    # Under "denied that" or "plans to", a clause is not asserted.
    above = [at for at in ancestors(sentence, verb) if at in kept]
    if any(sentence.deps[at] not in ("conj", "advcl") for at in above[:-1]):
        return None
    if dep == "advcl":
        marks = [at for at in children(sentence, verb, "mark", "advmod") if sentence.pos[at] == "SCONJ"]
        if not (all(sentence.lemmas[at] in _FACTUAL for at in marks) if marks else sentence.tags[verb] == "VBG"):
            return None
    if dep == "conj" and any(sentence.lemmas[at] in ("or", "nor") for at in children(sentence, head, "cc")):
        return None
    if subjects:
        return []
    for up in above:
        if subjects := children(sentence, up, *_SUBJECTS):
            shares = (
                dep == "conj"
                and sentence.tags[verb] == sentence.tags[up]
                and not children(sentence, verb, "aux", "auxpass")
            )
            helpers = children(sentence, up, "aux", "auxpass", "neg") if shares else []
            return sorted([*_noun_phrase(sentence, subjects[0]), *helpers])
    return None


def _noun_phrase(sentence: Sentence, noun: int) -> list[int]:
    asides = (subtree(sentence, at) for at in children(sentence, noun, "relcl", "appos", "acl", "punct"))
    left_out = {at for aside in asides for at in aside if at > noun}
    return [at for at in subtree(sentence, noun) if at not in left_out]


def _only_joins(sentence: Sentence, token: int, verb: int) -> bool:
    dep = sentence.deps[token]
    if sentence.deps[verb] == "relcl" and dep in _SUBJECTS:
        return True
    return dep in _JOINING or (dep == "advmod" and sentence.pos[token] == "SCONJ")


def _clause(sentence: Sentence, tokens: list[int], participle: int | None = None) -> Assertion:
    """`participle` is a verb such as "killing", which needs "is" before it to make a sentence."""
    while tokens and (not sentence.stems[tokens[-1]] or sentence.deps[tokens[-1]] == "cc") and len(tokens) > 1:
        if sentence.words[tokens[-1]] in ("%", ")"):
            break
        tokens = tokens[:-1]
    at = len(tokens) if participle is None else tokens.index(participle)
    text = " is ".join(filter(None, (written(sentence, tokens[:at]), written(sentence, tokens[at:]))))
    text = re.sub(r"^[,;:\s]+|,(?=,)", "", text)
    return Assertion(f"{text[:1].upper()}{text[1:]}.", tuple(tokens))
