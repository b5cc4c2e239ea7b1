"""Words that tell a person what a claim is about. They are the sentence's own, with a gap for the value."""

from collections import Counter
from collections.abc import Sequence

from graphstore.claims.patterns import Found
from graphstore.claims.quantities.numbers import NUMBER_WORDS
from graphstore.claims.quantities.places import is_name, name_at, place_after
from graphstore.claims.syntax import Tree
from graphstore.model.claims import Account, Claim
from graphstore.model.documents import Sentence
from graphstore.text.english import EVENTS, INCIDENTS, SPEECH, word_set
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
_TWO_SENSES = word_set("fire battle clash storm flood attack leak")
"""As verbs, these seldom tell of an incident."""


def matter(tree: Tree, found: Found) -> str:
    """Such as "cause of the outage", or "Norda will cut … jobs"."""
    if found.kind in ("cause", "name"):
        thing = found.thing
        is_named = thing is not None and thing != found.anchor and tree.pos[thing] in ("NOUN", "PROPN")
        return _QUESTIONS[found.attribute].format(tree.written(*tree.phrase(thing or 0)) if is_named else "incident")
    if found.attribute == "intent" and found.kind == "state":
        return "accident or deliberate"
    kept = {*range(found.start, found.end)}
    value = range(0) if found.kind == "state" else range(found.start, found.end)
    chain = [found.anchor, *tree.above(found.anchor)]
    for at in chain:
        if tree.lemmas[at] in SPEECH and at != chain[0] and len(kept - {*value}) > 1:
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
    pieces: list[str] = []
    start = None
    for at in range(min(kept), max(kept) + 2):
        is_shown = at in kept and at not in value
        if is_shown and start is None:
            start = at
        elif not is_shown and start is not None:
            pieces.append(tree.written(start, at))
            start = None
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


def event(body: Sequence[Sentence], title: str | None) -> str:
    """The incident that a report opens with and its place, or else the name that the report uses most."""
    for sentence in body[:2]:
        for token, lemma in enumerate(sentence.lemmas):
            if (lemma in EVENTS or lemma in INCIDENTS) and not (sentence.pos[token] == "VERB" and lemma in _TWO_SENSES):
                noun = _NOT_NOUNS.get(lemma) or (lemma if sentence.pos[token] == "NOUN" else EVENTS.get(lemma, lemma))
                if sentence.pos[token] == "PROPN" and is_name(sentence, min(token + 1, len(sentence.words) - 1)):
                    return name_at(sentence, token)
                place = place_after(sentence, [word.lower() for word in sentence.words], token)
                return f"the {place} {noun}" if place else f"the {noun}"
    names = Counter(
        name_at(sentence, at)
        for sentence in body
        for at in range(len(sentence.words))
        if is_name(sentence, at) and not (at and (is_name(sentence, at - 1) or sentence.words[at - 1] in "(<"))
    )
    return max(names, key=lambda name: names[name] + 2 * (name in (title or "")), default="")


def shared_event(accounts: Sequence[Account]) -> str:
    """The event that most of some reports name. A name in it must be one that they all have."""
    events = Counter(account.event for account in accounts if account.event)
    common = frozenset.intersection(*(account.names for account in accounts))

    def general(event: str) -> str:
        names = [word for word in event.split() if word[0].isupper()]
        is_shared = not names or not common.isdisjoint(stems(" ".join(names)))
        return event if is_shared else f"the {event.split()[-1]}" if event.startswith("the ") else ""

    kinds = Counter(event.split()[-1] for event in events.elements())
    best = max(
        sorted(events),
        key=lambda e: (kinds[e.split()[-1]], len(general(e)) > len(e.split()[-1]) + 4, events[e]),
        default="",
    )
    return general(best)


def value(claim: Claim) -> str:
    """A claim's value as it reads in the middle of a sentence."""
    text = claim.text
    if claim.kind in ("quantity", "cause") and text.split()[0].istitle() and text.split()[0].lower() in _OPENERS:
        text = text[0].lower() + text[1:]
    return (
        f"not {text}" if "denied" in claim.cues and NEGATIONS.isdisjoint(text.replace("n't", " not").split()) else text
    )


def label(chief: Claim, claims: Sequence[Claim], event: str) -> str:
    """The label of a history, from the claim that speaks for it, all its claims, and their event."""
    if "toll" not in chief.cues:
        noun = event.split()[-1] if event.startswith("the ") else ""
        if noun and chief.label.endswith(f"the {noun}"):
            return chief.label.removesuffix(f"the {noun}") + event
        names = [word for word in event.split() if word[0].isupper()]
        is_named = any(word in chief.label for word in names or event.split()[-1:] or [""])
        return chief.label if is_named else f"{chief.label} ({event.removeprefix('the ')})"
    group, place = (_commonest([getattr(claim, field) for claim in claims]) for field in ("group", "place"))
    toll = f"{group} {chief.attribute}".strip() + (f" in {place}" if place and place not in event else "")
    if year := past_year(claims):
        return f"{toll} in {year}"
    if "cumulative" in chief.cues:
        toll = f"total {toll}"
    if not event:
        return chief.label
    return (
        f"{toll} in {event}"
        if event.startswith("the ") and " in " not in toll
        else f"{toll} ({event.removeprefix('the ')})"
    )


def _commonest(values: Sequence[str]) -> str:
    """The value that more than half have, if there is one."""
    return next((value for value in values if 2 * values.count(value) > len(values)), "")


def past_year(claims: Sequence[Claim]) -> str | None:
    """The earlier year that any of some claims of one thing give it."""
    years = (time[5:] for claim in claims if "past" in claim.cues for time in claim.period if time.startswith("year"))
    found = Counter(years).most_common(1)
    return found[0][0] if found and 3 * found[0][1] >= len(claims) else None
