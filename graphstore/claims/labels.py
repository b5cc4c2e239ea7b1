"""Words that tell a person what a claim is about. They are the sentence's own, with a gap for the value."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from graphstore.claims.patterns import BareValue
from graphstore.claims.quantities.numbers import NUMBER_WORDS
from graphstore.claims.quantities.places import is_name, name_at, place_after
from graphstore.claims.syntax import Tree
from graphstore.model.claims import Account, Claim
from graphstore.model.documents import Sentence
from graphstore.text.english import EVENTS, INCIDENTS, SPEECH, VEHICLES, word_set
from graphstore.text.negation import NEGATIONS
from graphstore.text.words import stems

GAP = "…"
_OPENERS = NUMBER_WORDS | word_set("a an the at more over up about around some nearly almost as")
_QUESTIONS = {
    "cause": "cause of the {}",
    "reason": "reason given for {}",
    "origin": "where the {} began",
    "responsibility": "responsibility for the {}",
    "departure": "where the {} came from",
    "destination": "where the {} was going",
    "identity": "name of the {}",
    "leader": "who leads {}",
    "winner": "winner of the {}",
}
_NOT_NOUNS = {"derail": "derailment", "explode": "explosion", "collide": "collision", "erupt": "eruption"}
_NOT_NOUNS |= {"bomb": "bombing", "bomber": "bombing", "gunman": "shooting", "volcano": "eruption"}
_TWO_SENSES = word_set("fire battle clash storm flood attack leak sink")
"""As verbs, these seldom tell of an incident."""


def matter(tree: Tree, found: BareValue) -> str:
    """Such as "cause of the outage", or "Norda will cut … jobs"."""
    if found.kind in ("cause", "name"):
        thing = found.thing
        is_named = thing is not None and thing != found.anchor and tree.pos[thing] in ("NOUN", "PROPN")
        return _QUESTIONS[found.attribute].format(tree.written(*tree.phrase(thing or 0)) if is_named else "incident")
    if found.attribute == "age" and found.kind == "quantity":
        aged = next((at for at in tree.above(found.anchor) if tree.pos[at] in ("NOUN", "PROPN")), found.anchor)
        start, end = tree.phrase(aged)
        return f"age of {tree.written(start if is_name(tree.sentence, start) else aged, end)}"
    if found.attribute == "intent" and found.kind == "state":
        return "accident or deliberate"
    kept = {*range(found.start, found.end)}
    value = range(0) if found.kind == "state" else range(found.start, found.end)
    chain = [found.anchor, *tree.above(found.anchor)]
    for below, at in zip([found.anchor, *chain], chain, strict=False):
        if tree.lemmas[at] in SPEECH and tree.deps[below] == "ccomp":
            break
        kept.update(range(*tree.phrase(at)))
        if tree.pos[at] in ("VERB", "AUX"):
            kept.update(child for child in tree.children[at] if tree.deps[child] in ("aux", "auxpass", "neg", "prt"))
            for part in (tree.subject(at), tree.child(at, ("dobj", "attr", "acomp"))):
                if part is not None and (
                    part in chain or "NUM" not in [tree.pos[c] for c in (part, *tree.children[part])]
                ):
                    kept.update(_with_complement(tree, part))
            if tree.deps[at] != "xcomp":
                break
    kept.update(_with_complement(tree, found.anchor))
    if found.kind == "date" and found.start and tree.pos[found.start - 1] == "ADP":
        kept.add(found.start - 1)
    kept.update([at - 1 for at in kept if at and tree.deps[at - 1] == "det" and tree.heads[at - 1] in kept])
    # A short gap reads as a slip, and one that hides a "not" reverses the sense.
    for left, right in pairwise(sorted(kept)):
        if right - left <= 4 and {"NUM", "PUNCT"}.isdisjoint(tree.pos[left + 1 : right]):
            kept.update(range(left, right))
    pieces: list[str] = []
    run: int | None = None
    for at in range(min(kept), max(kept) + 2):
        is_shown = at in kept and at not in value
        if is_shown and run is None:
            run = at
        elif not is_shown and run is not None:
            pieces.append(tree.written(run, at))
            run = None
        if at in value[:1]:
            pieces.append(GAP)
    if pieces[0].split()[0] in ("The", "A", "An"):
        pieces[0] = pieces[0][0].lower() + pieces[0][1:]
    return " ".join(pieces if value else ["whether", *pieces])


def _with_complement(tree: Tree, noun: int) -> list[int]:
    """A noun's phrase, and that after its "of"."""
    tokens = [*range(*tree.phrase(noun))]
    if tree.word(noun + 1) in ("of", "for") and (complement := tree.child(noun + 1, ("pobj",))) is not None:
        is_short = complement - noun < 6 and "NUM" not in tree.pos[noun + 1 : complement + 1]
        tokens += range(noun + 1, complement + 1) if is_short else []
    return tokens


def event(body: Sequence[Sentence]) -> str:
    """The incident that a report opens with, and its place: "the Varda flood"."""
    for sentence in body[:2]:
        for token, lemma in enumerate(sentence.lemmas):
            is_figurative = (
                lemma in _TWO_SENSES and sentence.pos[token] == "VERB" and VEHICLES.isdisjoint(sentence.lemmas)
            )
            if (lemma in EVENTS or lemma in INCIDENTS) and not is_figurative:
                noun = _NOT_NOUNS.get(lemma) or (lemma if sentence.pos[token] == "NOUN" else EVENTS.get(lemma, lemma))
                place = place_after(sentence, [word.lower() for word in sentence.words], token)
                return f"the {place} {noun}" if place else f"the {noun}"
    return ""


def chief_names(body: Sequence[Sentence], title: str | None) -> tuple[str, ...]:
    """The names that a report uses most, of those that stand in its title or its opening, or that it repeats."""
    names = Counter(
        name_at(sentence, at)
        for sentence in body
        for at in range(len(sentence.words))
        if is_name(sentence, at) and not (at and (is_name(sentence, at - 1) or sentence.words[at - 1] in "(<"))
    )
    opening = f"{title or ''} {body[0].text}".lower()
    names.update(2 * [name for name in names if name.lower() in opening])
    return tuple(name for name, uses in names.most_common(3) if uses > 1)


def story(accounts: Sequence[Account]) -> tuple[str, str]:
    """The incident that most of some reports tell of, and a name that they all use. Either may be empty."""
    common = frozenset.intersection(*(account.names for account in accounts))

    def is_shared(name: str) -> bool:
        return not common.isdisjoint(stems(name))

    names = Counter(name for account in accounts for name in account.chief_names if is_shared(name))
    leading = frozenset().union(*(account.lead_names for account in accounts))
    names = Counter(
        {name: uses for name, uses in names.items() if 2 * uses >= len(accounts) and leading & {*stems(name)}}
    )
    name = names.most_common(1)[0][0] if names else ""
    events = [account.event for account in accounts if account.event]
    if not events:
        return "", name
    noun = Counter(one.split()[-1] for one in events).most_common(1)[0][0]
    placed = Counter(one for one in events if one.endswith(noun) and is_shared(" ".join(one.split()[1:-1])))
    return (placed.most_common(1)[0][0], "") if placed else (f"the {noun}", name)


def value(claim: Claim) -> str:
    """A claim's value as it reads in the middle of a sentence."""
    text, first = claim.text, re.split("[ -]", claim.text)[0]
    if claim.kind in ("quantity", "cause") and first.istitle() and first.lower() in _OPENERS:
        text = text[0].lower() + text[1:]
    return (
        f"not {text}" if "denied" in claim.cues and NEGATIONS.isdisjoint(text.replace("n't", " not").split()) else text
    )


def label(chief: Claim, claims: Sequence[Claim], incident: str, name: str) -> str:
    """The label of a history, from the claim that speaks for it, all its claims, and their `story`."""
    text = chief.label
    bare = f"the {incident.rpartition(' ')[2]}"
    if "toll" in chief.cues:
        text = _of_toll(chief, claims, incident) if incident or name else text
    elif incident and text.removesuffix("s").endswith(bare):
        text = text[: text.rindex(bare)] + incident
    if "toll" in chief.cues and past_year(claims):
        return text
    is_named = any(word in text for word in f"{name} {incident}".split() if word[0].isupper())
    is_told = bare[4:] in text or (is_named and "toll" not in chief.cues)
    words = (name * (not is_named), (bare if is_named else incident).removeprefix("the ") * (not is_told))
    aside = " ".join(filter(None, words))
    return f"{text} ({aside})" if aside else text


def _of_toll(chief: Claim, claims: Sequence[Claim], incident: str) -> str:
    group, place = (_commonest([getattr(claim, field) for claim in claims]) for field in ("group", "place"))
    if any("part" in claim.cues for claim in claims):
        place = place or max(claim.place for claim in claims)
    is_feared = all(not claim.cues.isdisjoint(("forecast", "hedged")) for claim in claims)
    toll = " ".join(
        filter(None, ("total" * ("cumulative" in chief.cues), group, "feared" * is_feared, chief.attribute))
    )
    where = [place] if place and place not in incident else []
    scope = [*where, year] if (year := past_year(claims)) else where or [incident]
    return f"{toll} in {' in '.join(scope)}" if all(scope) else toll


def _commonest(values: Sequence[str]) -> str:
    """The value that more than half have, or half if the rest have none."""
    found = Counter(filter(None, values)).most_common(1)
    return found[0][0] if found and 2 * found[0][1] >= len(values) + (len({*values} - {""}) > 1) else ""


def past_year(claims: Sequence[Claim]) -> str | None:
    """The earlier year that any of some claims of one thing give it."""
    years = (time[5:] for claim in claims if "past" in claim.cues for time in claim.period if time.startswith("year"))
    found = Counter(years).most_common(1)
    return found[0][0] if found and 3 * found[0][1] >= len(claims) else None
