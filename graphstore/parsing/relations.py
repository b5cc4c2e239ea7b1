"""The three heuristics that make a document graph (Zhao et al., "What Makes a Good Summary?", section 3.1)."""

from collections.abc import Iterator, Set
from itertools import combinations, pairwise

from graphstore.model.documents import Relation
from graphstore.parsing.parse import Parse
from graphstore.parsing.phrases import Part, Phrase

_ATTACHED = frozenset("poss appos nmod nmod:assmod nmod:poss ag".split())
_MOST_FOLDED_WORDS = 3
_KIND_BEFORE = frozenset("hurricane typhoon cyclone storm operation mount lake river port fort camp cape".split())
_KIND_AFTER = frozenset(
    """academy administration agency airlines airport airways area army assembly association authority avenue award bank
    base bay beach board bowl bridge bureau canal cathedral center centre channel church city club coast college
    commission committee community company conference congress corporation council county court cup dam department
    district exchange federation festival force forest foundation front fund games government group guard hall harbor
    harbour highway hospital hotel institute island islands lake league library ministry mountains movement museum
    network ocean office organisation organization palace park party plant police prize province region republic river
    road school sea service society square stadium state station street survey theater theatre tower treaty tunnel
    union university valley viaduct wall""".split()
)


def relations(parse: Parse, phrases: list[Phrase], joiner: str, named: Set[str]) -> Iterator[Relation]:
    """A sentence's relations, perhaps with repeats. `named` has the names of all the phrases of its document."""
    owner = {i: phrase for phrase in phrases for i in range(phrase.start, phrase.end)}
    top_level: dict[int, str] = {}
    folded: dict[int, str] = {}
    for phrase in phrases:
        yield from _within(phrase.parts, joiner)
        for part in phrase.parts:
            if part.kind == "name" and " " in part.text:
                yield from _within_name(part.text, named)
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


def _within_name(name: str, named: Set[str]) -> Iterator[Relation]:
    """A name is never a kind of one of its words, but it is related to those that stand on their own.

    They are a word for its sort, with the rest ("Hurricane Ada"), and any part that the document also uses alone.
    """
    words = name.split()
    parts = [part for i, j in combinations(range(len(words) + 1), 2) if (part := " ".join(words[i:j])) in named]
    if "of" not in words:
        if words[0] in _KIND_BEFORE:
            parts += name.split(" ", 1)
        if words[-1] in _KIND_AFTER:
            parts += name.rsplit(" ", 1)
    return (Relation(name, "related_to", part) for part in parts)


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
