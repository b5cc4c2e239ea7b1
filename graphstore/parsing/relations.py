"""The three heuristics that make a document graph (Zhao et al., "What Makes a Good Summary?", section 3.1)."""

from collections.abc import Iterator
from itertools import pairwise

from graphstore.model.documents import Relation
from graphstore.parsing.parse import Parse
from graphstore.parsing.phrases import Part, Phrase

_ATTACHED = frozenset("poss appos nmod nmod:assmod nmod:poss ag".split())
_MOST_FOLDED_WORDS = 3


def relations(parse: Parse, phrases: list[Phrase], joiner: str) -> Iterator[Relation]:
    """A sentence's relations, perhaps with repeats."""
    owner = {i: phrase for phrase in phrases for i in range(phrase.start, phrase.end)}
    top_level: dict[int, str] = {}
    folded: dict[int, str] = {}
    for phrase in phrases:
        yield from _within(phrase.parts, joiner)
        if phrase.role:
            yield Relation(phrase.name, "isa", joiner.join([part.text for part in phrase.role]))
            yield from _within(phrase.role, joiner)
        host, link = _host(parse, phrase, owner)
        if host is None:
            top_level[phrase.start] = phrase.name
        elif link == "appos" and host.is_name != phrase.is_name and not _is_acronym(parse, phrase):
            name, kind = (host, phrase) if host.is_name else (phrase, host)
            yield Relation(name.name, "isa", kind.name)
        else:
            yield Relation(host.name, "related_to", phrase.name)
            if link == "of" and not host.is_name and phrase.name.count(" ") < _MOST_FOLDED_WORDS:
                # "The cause of heart attacks" names the same concept as "the heart attack cause".
                head = host.parts[-1].text
                compound = folded.setdefault(host.start, f"{phrase.name} {head}")
                yield Relation(compound, "isa", head)
                yield Relation(compound, "related_to", phrase.name)
    # The sentence heuristic relates each top-level phrase to the next, which keeps the graph linear in the text.
    for source, target in pairwise([folded.get(start, name) for start, name in top_level.items()]):
        yield Relation(source, "related_to", target)


def _within(parts: list[Part], joiner: str) -> Iterator[Relation]:
    """The NP heuristic: a phrase is a kind of its head, and is related to the nouns that modify the head."""
    while len(parts) > 1 and parts[-1].kind == "noun":
        name = joiner.join([part.text for part in parts])
        yield Relation(name, "isa", parts[-1].text)
        parts = parts[:-1]
        while parts and parts[-1].kind == "adjective":
            parts = parts[:-1]
        if parts and parts[-1].kind == "name":
            parts = parts[-1:]
        elif len(parts) > 1 and parts[0].kind == "adjective":
            # An adjective in front most often describes the head: a "large coal mine" has no "large coal".
            parts = [part for part in parts if part.kind != "adjective"]
        if parts:
            yield Relation(name, "related_to", joiner.join([part.text for part in parts]))


def _host(parse: Parse, phrase: Phrase, owner: dict[int, Phrase]) -> tuple[Phrase | None, str]:
    """The NP-PP heuristic: the phrase that this one is attached to, and the preposition or label that attaches it."""
    heads, deps = parse.heads, parse.deps
    i = phrase.end - 1
    while phrase.start <= heads[i] < phrase.end and heads[i] != i:
        i = heads[i]
    is_conjunct = deps[i] == "conj"
    while deps[i] == "conj" and heads[i] != i:
        i = heads[i]
    if deps[i] == "pobj":
        link, host = parse.lemmas[heads[i]], owner.get(heads[heads[i]])
    elif deps[i] in _ATTACHED:
        link, host = deps[i], owner.get(heads[i])
    else:
        return None, ""
    return (None if host is phrase else host), ("conj" if is_conjunct else link)


def _is_acronym(parse: Parse, phrase: Phrase) -> bool:
    return phrase.end - phrase.start == 1 and parse.words[phrase.start].isupper()
