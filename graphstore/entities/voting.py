"""Give the forms of an entity's name one vote."""

from collections import Counter
from collections.abc import Sequence

from graphstore.model.entities import EntityVote
from graphstore.model.graphs import ConceptVote, RelationVote, Vote


def with_entities(vote: Vote, entities: Sequence[EntityVote]) -> Vote:
    """Each concept that stands for one entity takes its name and its votes. A relation keeps its best form's votes."""
    bearers = Counter([concept for entity in entities for concept in entity.concepts])
    names = {concept: e.name.lower() for e in entities for concept in e.concepts if bearers[concept] == 1}
    counted = [(names.get(concept.name, concept.name), concept.votes) for concept in vote.concepts]
    concepts = dict(sorted([*counted, *((e.name.lower(), e.votes) for e in entities)], key=lambda pair: pair[1]))
    relations = {
        (names.get(edge.source, edge.source), edge.kind, names.get(edge.target, edge.target)): edge.votes
        for edge in reversed(vote.relations)
    }
    return Vote(
        vote.origins,
        [ConceptVote(*pair) for pair in sorted(concepts.items(), key=lambda pair: (-pair[1], pair[0]))],
        [
            RelationVote(*edge, votes)
            for edge, votes in sorted(relations.items(), key=lambda pair: (-pair[1], pair[0]))
            if edge[0] != edge[2]
        ],
    )
