"""Save, load and delete people's judgements of links."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import msgspec

from graphstore.batching import chunks
from graphstore.model.judgements import Judgement

if TYPE_CHECKING:
    from graphstore.store.database import Database

_AT_ONCE = 5000


def load(database: "Database", collection: str) -> list[Judgement]:
    return msgspec.convert(database.read("judgements/load", collection=collection), list[Judgement])


def save(database: "Database", judgements: Iterable[Judgement]) -> None:
    for batch in chunks(judgements, _AT_ONCE):
        database.write("judgements/save", judgements=[_properties(judgement) for judgement in batch])


def delete(database: "Database", ids: Sequence[str]) -> None:
    for batch in chunks(ids, _AT_ONCE):
        database.write("judgements/delete", ids=batch)


def _properties(judgement: Judgement) -> dict[str, object]:
    return {
        "id": judgement.id,
        "collection": judgement.collection,
        "judge": judgement.judge,
        "type": judgement.type,
        "verdict": judgement.verdict,
        "source_document": judgement.source.document,
        "source_sentences": list(judgement.source.sentences),
        "target_document": judgement.target.document,
        "target_sentences": list(judgement.target.sentences),
    }
