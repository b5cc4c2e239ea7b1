"""Interests as a reader types them, and as they are inferred from feedback."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from heapq import nsmallest

from msgspec.structs import replace

from graphstore.errors import UsageError
from graphstore.model.documents import Report, Sentence
from graphstore.model.graphs import ConceptVote
from graphstore.model.readers import Interest
from graphstore.text.rarity import idf
from graphstore.text.words import letters

FADE = 0.9
"""What is left of every inferred weight after each later piece of feedback."""
FORGOTTEN = 0.05
KEY_CONCEPTS = 10
"""How many concepts one piece of feedback touches at most."""
LONGEST = 200

_RELATION = re.compile(r"(.+?) ?-(isa|related[_ ]to)-> ?(.+)")


def stated(text: str, weight: float) -> Interest:
    """Read `fuel store`, `crane -related_to-> motor` or `chlorine -isa-> gas`."""
    name = " ".join(text.lower().split()).encode(errors="replace").decode()
    if not letters(name) or len(name) > LONGEST:
        raise UsageError(f"An interest needs a word, and at most {LONGEST} characters. Name a concept or a relation.")
    if not 0 < abs(weight) <= 1:
        raise UsageError(f"The weight {weight} is out of range. Give one from -1 to 1, other than 0.")
    if match := _RELATION.fullmatch(name):
        return Interest(match[1], weight, "isa" if match[2] == "isa" else "related_to", match[3])
    if "->" in name:
        raise UsageError(f"{text!r} is not a relation. Write 'A -isa-> B' or 'A -related_to-> B'.")
    return Interest(name, weight)


def merged(interests: Iterable[Interest], newer: Iterable[Interest]) -> list[Interest]:
    """One interest for each name, strongest first. A newer one wins, but feedback never replaces a stated one."""
    by_name = {interest.name: interest for interest in interests}
    for interest in newer:
        if interest.basis == "stated" or by_name.get(interest.name, interest).basis == "feedback":
            by_name[interest.name] = interest
    return sorted(by_name.values(), key=lambda i: (i.basis != "stated", -abs(i.weight), i.name))


def after_feedback(interests: Sequence[Interest], sentences: Sequence[Sentence], more: bool) -> list[Interest]:
    """Fade the earlier feedback, and move the sentences' key concepts and relations halfway to 1 or -1.

    So the latest feedback on a concept always decides its sign, however much came before.
    """
    faded = [replace(i, weight=round(FADE * i.weight, 4)) if i.basis == "feedback" else i for i in interests]
    before = {interest.name: interest.weight for interest in faded}
    names = key_concepts(sentences)
    relations = sorted({r for s in sentences for r in s.relations if r.source in names and r.target in names})
    touched = [Interest(name, 0, basis="feedback") for name in names]
    touched += [Interest(source, 0, kind, target, "feedback") for source, kind, target in relations]
    moved = [replace(i, weight=round((before.get(i.name, 0) + (1 if more else -1)) / 2, 4)) for i in touched]
    return merged([i for i in faded if i.basis == "stated" or abs(i.weight) >= FORGOTTEN], moved)


def key_concepts(sentences: Iterable[Sentence]) -> list[str]:
    """The noun phrases that say most about some sentences: those that are frequent there and rare elsewhere."""
    scores: dict[str, float] = defaultdict(float)
    for name, rarity in _rarities(sentences):
        scores[name] += rarity
    return nsmallest(KEY_CONCEPTS, scores, key=lambda name: (-scores[name], name))


def suggestions(votes: Iterable[ConceptVote], reports: Iterable[Report], limit: int) -> list[ConceptVote]:
    """The concepts that many texts have, passing over everyday ones such as "year" and "people"."""
    rarity = dict(_rarities(sentence for report in reports for sentence in report.sentences))
    known = (vote for vote in votes if vote.name in rarity)
    return nsmallest(limit, known, key=lambda vote: (-vote.votes * min(rarity[vote.name], 3.0), vote.name))


def _rarities(sentences: Iterable[Sentence]) -> Iterator[tuple[str, float]]:
    """Each noun phrase's concept, with the IDF of its rarest word."""
    for sentence in sentences:
        for start, end, name in sentence.phrases:
            yield name, max(idf(sentence.zipf[i]) if sentence.stems[i] else 0 for i in range(start, end))
