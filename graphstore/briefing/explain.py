"""Say why each sentence of a briefing is there."""

from collections.abc import Mapping, Sequence

from graphstore.model.briefings import Path, Reason, Why
from graphstore.model.documents import Relation, Sentence
from graphstore.model.graphs import Edge
from graphstore.model.selection import Choice, Passage, Place, Task, Unit

SHOWN = 5
SHOWN_PATHS = 3


def explain(
    task: Task,
    choices: Sequence[Choice],
    places: Sequence[Place],
    features: Mapping[Place, dict[str, float]],
    toll: Sequence[Passage],
) -> dict[Place, Why]:
    """`places` are the chosen sentences, in the order in which they are read."""
    votes: dict[str | Relation, int] = {concept.name: concept.votes for concept in task.vote.concepts}
    votes |= {edge.relation: edge.votes for edge in task.vote.relations}
    owners = {place: choice for choice in choices for place in choice.passage.places}
    owners |= {choice.passage.places[-1]: choice for choice in choices}
    reasons: dict[Passage, Reason] = {passage: "toll" if passage in toll else "pinned" for passage in task.pinned}
    said: set[Relation] = set()
    found = {}
    for place in places:
        sentence, choice = task.reports[place.report].sentences[place.position], owners[place]
        is_context = place != choice.passage.places[-1]
        new = [r for r in sentence.relations if r not in said and not (task.knowledge and task.knowledge.knows(r))]
        new.sort(key=lambda relation: (not _is_telling(relation), -votes.get(relation, 1)))
        said.update(sentence.relations)
        found[place] = Why(
            reason="context" if is_context else reasons.get(choice.passage, "chosen"),
            score=round(choice.score, 3),
            votes=_voted(sentence, votes, max(1, task.vote.origins)),
            units=() if is_context else choice.units,
            features=features.get(place, {}),
            paths=_paths(task, sentence),
            new=tuple(map(_name, new[:SHOWN_PATHS])),
        )
    return found


def _name(unit: str | Relation) -> str:
    return unit if isinstance(unit, str) else f"{unit.source} -{unit.kind}-> {unit.target}"


def _is_telling(relation: Relation) -> bool:
    """Unlike "fuel store -isa-> store", which only takes a phrase apart."""
    return relation.target not in relation.source and relation.source not in relation.target


def _voted(sentence: Sentence, votes: Mapping[str | Relation, int], texts: int) -> tuple[Unit, ...]:
    """The sentence's most voted concepts and relations, without those that are only a part of one of its names."""
    names = dict.fromkeys(name for _, _, name in sentence.phrases)
    units: list[str | Relation] = [*names, *filter(_is_telling, sentence.relations)]
    best = sorted(((votes.get(unit, 1), unit) for unit in units), key=lambda pair: -pair[0])[:SHOWN]
    return tuple(
        Unit("concept" if isinstance(unit, str) else "relation", _name(unit), count, round(count / texts, 3))
        for count, unit in best
    )


def _paths(task: Task, sentence: Sentence) -> tuple[Path, ...]:
    """The sentence's strongest way to each interest that it meets."""
    if not (focus := task.focus):
        return ()
    met = [name for name in sentence.concepts if focus.concepts.get(name, 0) > 0 and name in focus.routes]
    paths: dict[str, Path] = {}
    for name in sorted(met, key=lambda name: -focus.concepts[name]):
        route = focus.routes[name]
        if not any(set(route.interest.split()) <= set(interest.split()) for interest in paths):
            paths[route.interest] = Path(name, route.interest, tuple(Edge(*step) for step in route.steps))
    return tuple(paths.values())[:SHOWN_PATHS]
