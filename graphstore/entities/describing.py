"""Choose an entity's name and role, and weigh its importance."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence, Set

from graphstore.entities import words as known
from graphstore.entities.grouping import short_forms
from graphstore.entities.spelling import given_names, is_acronym, key_of_name
from graphstore.model.entities import EntityKind, FoundIn, NameUse, Naming, ResolvedEntity
from graphstore.text.english import word_set

_PRONOUNS = word_set("his her their its my our your whose another this that")
_PAST = word_set("former ex ousted deposed retired late outgoing")
_FULL_ROLE = 6
"""A role of this many words says enough."""


def describe(
    kind: EntityKind, namings: list[Naming], reports: Mapping[str, FoundIn], chosen: Set[str]
) -> ResolvedEntity:
    """`namings` are in the order of their reports' dates. `chosen` has the keys of names that an analyst prefers."""
    spellings = Counter([naming.text for naming in namings])

    acronyms = set(filter(is_acronym, spellings)) if kind != "person" else set()

    def merit(text: str) -> tuple[object, ...]:
        key = key_of_name(text)
        is_full = (
            not is_acronym(text)
            and text.split()[-1] not in acronyms
            and text not in known.STATES
            and text.lower() not in ("america", "fed")
        )
        is_whole = " " in text and bool(given_names(key)) if kind == "person" else kind == "place" or " " in text
        return key in chosen, is_full, is_whole, spellings[text], not text.isascii(), len(text), text

    name = max(spellings, key=merit)
    counts: dict[str, float] = defaultdict(float)
    for naming in namings:
        counts[naming.document] += (0.5 if naming.use.is_modifier else 1) * (2 if naming.use.position < 2 else 1)
    texts: dict[str, float] = {}
    for document, count in counts.items():
        texts[reports[document].origin] = max(count, texts.get(reports[document].origin, 0))
    # A report names places in passing more than it does people.
    weight = math.fsum(map(math.sqrt, texts.values())) * (0.6 if kind == "place" else 1)
    aliases = sorted(spellings.keys() - {name}, key=lambda text: (-spellings[text], text))
    forms = set(map(key_of_name, spellings))
    forms |= {short for text in spellings for short in short_forms(key_of_name(text), kind, [text]) if len(short) > 2}
    return ResolvedEntity(
        name, kind, aliases, sorted(forms), _role(kind, namings, reports), round(weight, 3), len(texts), namings
    )


def _role(kind: EntityKind, namings: Sequence[Naming], reports: Mapping[str, FoundIn]) -> Naming | None:
    """Of the roles with the noun that most texts use, the one that says most and needs no context."""
    given = [
        naming
        for naming in namings
        if naming.use.role
        and not _is_vague(naming.use)
        and not (" " in naming.text and naming.text.split()[0] in naming.use.role.split() and kind == "person")
        and known.KIND_OF_NOUN.get(naming.use.role_noun, "person") == kind
    ]
    given = [naming for naming in given if naming.is_sure] or given
    if len(given) < 2:
        return given[0] if given else None
    words = {naming.use.role: naming.use.role.lower().replace("-", " ").split() for naming in given}
    nouns = Counter([noun for noun, _ in {(n.use.role_noun, reports[n.document].origin) for n in given}])
    support = Counter([word for word, _ in {(w, reports[n.document].origin) for n in given for w in words[n.use.role]}])
    last = {naming.use.role_noun: naming.document for naming in given}
    current = {
        n.use.role_noun for n in given if n.document == last[n.use.role_noun] and _PAST.isdisjoint(words[n.use.role])
    }

    def merit(naming: Naming) -> tuple[object, ...]:
        own, noun = words[naming.use.role], naming.use.role_noun
        is_stale = noun not in current and _PAST.isdisjoint(own)
        shared = sorted((support[word] for word in set(own) if len(word) > 3), reverse=True)[:_FULL_ROLE]
        standing = nouns[noun] + 0.5 * (noun in known.KIND_OF_NOUN) if noun else 0.5
        return (
            standing * (0.2 if len(own) == 1 else 0.4 if own[0] in _PRONOUNS else 1),
            not is_stale,
            sum(shared),
            -len(own),
        )

    return max(reversed(given), key=merit)


def _is_vague(use: NameUse) -> bool:
    """Out of its sentence, "his brother" or "the company" says nothing."""
    if use.role.lower() in (f"the {noun}" for noun in ("company", "group", "firm", "city", "country", "man", "woman")):
        return True
    return use.role_noun in known.KIN and use.role.split()[0].lower() in _PRONOUNS
