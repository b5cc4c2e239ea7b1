"""Expands the core graph toward a topic and a reader's interests ("What Makes a Good Summary?", section 5)."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from heapq import nsmallest
from itertools import chain, pairwise
from math import sqrt
from typing import NamedTuple

from graphstore.audience.topics import Wording
from graphstore.model.documents import Relation, Report, Sentence
from graphstore.model.graphs import Vote
from graphstore.model.readers import Focus, Interest, Route

HOPS = 3
"""The longest way between the core and an interest."""
WIDTH = 40
"""How many concepts each hop adds at most."""
KIND_OF = 0.8
"""What is left of a weight after a step from a concept to one of its kinds."""
RELATED = 0.7
"""The same for any other step, between two concepts that never occur apart."""
DEAD_END = 0.5
"""The same for a step to a concept that only one sentence has, and so leads to no other."""
BRIDGE = 0.4
"""The least share of an interest's weight that its way to the core gets."""
FAINT = 0.05


class _Reached(NamedTuple):
    weight: float
    route: Route


def expand(
    reports: Sequence[Report],
    vote: Vote,
    about: str | None = None,
    interests: Sequence[Interest] = (),
    threshold: float = 0.5,
) -> Focus | None:
    """Lay a topic and some interests over the reports. With neither, there is no focus."""
    if not (about and about.strip()) and not interests:
        return None
    texts = {report.origin: report for report in reversed(reports)}
    wording = Wording([s for report in reversed(texts.values()) for s in report.sentences if s.kind != "debris"])
    shares = {concept.name: concept.votes / vote.origins for concept in vote.concepts}
    matches = _Matches(wording, shares)
    topic_matched = matches.add_topic(about) if about and about.strip() else True
    # Later ones override earlier ones, and what a reader has stated counts for more than what was inferred.
    for interest in sorted(interests, key=lambda i: (i.basis == "stated", abs(i.weight), i.name)):
        matches.add_interest(interest)

    core = {name for name, share in shares.items() if share > threshold}
    reached = _walk(wording.sentences, matches.counts, matches.concepts, core)
    relations: dict[Relation, float] = {}
    for weight, route in sorted(reached.values(), key=lambda found: abs(found.weight)):
        relations.update(dict.fromkeys(route.steps[:1], weight))
    return Focus(
        stems=matches.stems,
        pairs=matches.pairs,
        near={s: w for s, w in wording.near(matches.typed).items() if s not in matches.stems},
        concepts={name: found.weight for name, found in reached.items()},
        relations=relations | matches.relations,
        shunned=matches.shunned,
        routes={name: found.route for name, found in reached.items()},
        unmatched=tuple(dict.fromkeys(matches.unmatched)),
        topic_matched=topic_matched,
        personal=bool(interests),
    )


class _Matches:
    """Gathers the stems, concepts and relations that a topic and interests name outright."""

    def __init__(self, wording: Wording, shares: Mapping[str, float]) -> None:
        self.wording, self.shares = wording, shares
        self.counts = Counter(chain.from_iterable(sentence.concepts for sentence in wording.sentences))
        self.stems: dict[str, float] = {}
        self.typed: dict[str, float] = {}
        """The stems that someone asked for in so many words. Only these are widened."""
        self.pairs: dict[tuple[str, str], float] = {}
        self.concepts: dict[str, _Reached] = {}
        self.relations: dict[Relation, float] = {}
        self.shunned: dict[str, float] = {}
        self.unmatched: list[str] = []

    def add_topic(self, about: str) -> bool:
        content = self.wording.content(about)
        self.unmatched += [word for found, word in content.items() if not self.wording.has(found)]
        typed = {form: word for found, word in content.items() for form in sorted(self.wording.forms(found))}
        self._add_words(about, content, 1.0, 1.0, widen=True)
        for name, spellings in self._names(typed.keys()).items():
            share, words = max((sum(s in typed for s in words) / len(words), words) for words in spellings)
            if share >= 0.5:
                asked = " ".join(dict.fromkeys(typed[s].lower() for s in words if s in typed))
                self.concepts[name] = _Reached(share * share, Route(asked))
        return any(map(self.wording.has, content))

    def add_interest(self, interest: Interest) -> None:
        stated = interest.basis == "stated"
        ends = [interest.concept, *filter(None, [interest.target])]
        named = [self._holding(end) if stated else [end] * (end in self.counts) for end in ends]
        if not stated and interest.weight < 0:
            self.shunned.update(dict.fromkeys([] if interest.kind else named[0], interest.weight))
            return
        if interest.kind:
            found = self._add_relations(interest, set(named[0]), set(named[1]))
        else:
            found = self._add_concepts(interest, named[0])
        if stated and not found:
            self.unmatched.append(interest.name)

    def _add_concepts(self, interest: Interest, names: list[str]) -> bool:
        stated, weight = interest.basis == "stated", interest.weight
        if not stated:
            # Feedback on a sentence is about what sets it apart, and not about the story that all reports share.
            weight *= 1 - 0.8 * self.shares.get(interest.concept, 0)
        self.concepts.update(dict.fromkeys(names, _Reached(weight, Route(interest.name))))
        content = self.wording.content(interest.concept)
        forms = [self.wording.forms(found) for found in content]
        said = any(all(not f.isdisjoint(s.stems) for f in forms) for s in self.wording.sentences if stated and forms)
        if content and (names or said):
            self._add_words(interest.concept, content, weight / len(content), weight, widen=stated and weight > 0)
        return bool(names or said)

    def _add_relations(self, interest: Interest, sources: set[str], targets: set[str]) -> bool:
        found = [
            relation
            for sentence in self.wording.sentences
            if not sources.isdisjoint(sentence.concepts)
            for relation in sentence.relations
            if relation.kind == interest.kind
            and (
                (relation.source in sources and relation.target in targets)
                or (relation.kind == "related_to" and relation.target in sources and relation.source in targets)
            )
        ]
        for relation in found:
            self.relations[relation] = interest.weight
            if interest.basis == "stated" and interest.weight > 0:
                for end in (relation.source, relation.target):
                    self.concepts.setdefault(end, _Reached(interest.weight / 2, Route(interest.name)))
        return bool(found)

    def _add_words(self, text: str, content: Iterable[str], each: float, pair: float, widen: bool) -> None:
        weights = {f: each for s in content for f in sorted(self.wording.forms(s)) if f in self.wording.counts}
        self.stems |= weights
        if widen:
            self.typed |= weights
        adjacent = pairwise(found for _, found in self.wording.split(text))
        self.pairs |= {(a, b): pair for a, b in adjacent if a in weights or b in weights}

    def _holding(self, text: str) -> list[str]:
        """The concepts that have all of a text's words."""
        forms = [self.wording.forms(found) for found in self.wording.content(text)]
        names = self._names(min(forms, key=lambda f: sum(self.wording.counts[s] for s in f), default=set()))
        found = [n for n, ways in names.items() if any(all(not f.isdisjoint(way) for f in forms) for way in ways)]
        return found + [text] * (text in self.counts and text not in found)

    def _names(self, wanted: Iterable[str]) -> dict[str, set[tuple[str, ...]]]:
        """The concepts of the sentences that have a wanted stem, each with the stems of the ways it is written."""
        wanted = set(wanted)
        names: dict[str, set[tuple[str, ...]]] = defaultdict(set)
        for sentence in self.wording.sentences:
            if wanted.isdisjoint(sentence.stems):
                continue
            for name in sentence.concepts:
                if name not in names:
                    names[name].add(self.wording.name_stems(name))
            # A short form or an alias shares no word with its concept's name.
            for _, end, name in sentence.phrases:
                if (last := sentence.stems[end - 1]) in wanted and last not in self.wording.name_stems(name):
                    names[name].add((last,))
        return names


def _walk(
    sentences: Sequence[Sentence], counts: Mapping[str, int], seeds: Mapping[str, _Reached], core: set[str]
) -> dict[str, _Reached]:
    """Spread the seeds' weights along the edges, then strengthen each interest's best way to the core."""
    reached, frontier = dict(seeds), dict(seeds)
    bridges: dict[str, str] = {}
    for hop in range(1, HOPS + 1):
        offers = _step(sentences, counts, frontier, reached)
        ranked = ((-abs(found.weight), name) for name, found in offers.items() if hop < HOPS or name in core)
        frontier = {name: offers[name] for _, name in nsmallest(WIDTH, ranked)}
        reached |= frontier
        for name, (weight, route) in frontier.items():
            if name in core and weight > 0:
                bridges.setdefault(route.interest, name)
    for name in bridges.values():
        way = [name]
        for step in reached[name].route.steps:
            way.append(step.target if step.source == way[-1] else step.source)
        floor = BRIDGE * seeds[way[-1]].weight
        reached |= {on: reached[on]._replace(weight=max(reached[on].weight, floor)) for on in way}
    return {name: found for name, found in sorted(reached.items()) if name in seeds or abs(found.weight) >= FAINT}


def _step(
    sentences: Sequence[Sentence],
    counts: Mapping[str, int],
    frontier: Mapping[str, _Reached],
    reached: Mapping[str, _Reached],
) -> dict[str, _Reached]:
    """The best offer for each new neighbour. A hub passes on and takes little; a dislike spreads only to its kinds."""
    edges = Counter(
        relation
        for sentence in sentences
        if not frontier.keys().isdisjoint(sentence.concepts)
        for relation in sentence.relations
        if relation.source in frontier or relation.target in frontier
    )
    offers: dict[str, _Reached] = {}
    for edge, times in edges.items():
        here, there = (edge.source, edge.target) if edge.source in frontier else (edge.target, edge.source)
        if there in reached:
            continue
        weight, route = frontier[here]
        if edge.kind == "isa" and here == edge.target:
            weight *= KIND_OF
        elif weight > 0:
            weight *= RELATED * sqrt(times / sqrt(max(times, counts[here]) * max(times, counts[there])))
        else:
            continue
        if counts[there] == 1 and weight > 0:
            weight *= DEAD_END
        if there not in offers or abs(weight) > abs(offers[there].weight):
            offers[there] = _Reached(weight, Route(route.interest, (edge, *route.steps)))
    return offers
