"""What a reader knows once they have read some sentences."""

from collections.abc import Iterable

from graphstore.model.documents import Relation, Sentence
from graphstore.model.readers import Knowledge, fact_hashes
from graphstore.terms import fingerprint


def learn(sentences: Iterable[Sentence]) -> Knowledge:
    """The knowledge of someone who has read these sentences and nothing else."""
    read = [sentence for sentence in sentences if sentence.kind != "debris"]
    return Knowledge(
        frozenset(fingerprint(sentence.text) for sentence in read),
        frozenset(fact for sentence in read for fact in fact_hashes(sentence)),
    )


def new_facts(knowledge: Knowledge, sentence: Sentence) -> list[Relation]:
    """The relations in a sentence that the reader has not met."""
    return [relation for relation in sentence.relations if not knowledge.knows(relation)]
