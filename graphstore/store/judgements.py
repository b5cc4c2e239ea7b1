"""Save, load and delete people's judgements of links."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING

import msgspec

from graphstore.batching import chunks
from graphstore.model.judgements import Judgement

if TYPE_CHECKING:
    from graphstore.store.database import Database, Transaction

_AT_ONCE = 5000


def load(database: "Database", collection: str) -> list[Judgement]:
    return msgspec.convert(database.read("judgements/load", collection=collection), list[Judgement])


def save(database: "Database", judgements: Iterable[Judgement]) -> None:
    def write(tx: "Transaction", batch: Sequence[Judgement]) -> None:
        tx.run("judgements/save", judgements=[_properties(judgement) for judgement in batch])
        tx.run("judgements/unsettle", ids=[judgement.id for judgement in batch])

    for batch in chunks(judgements, _AT_ONCE):
        database.transaction(partial(write, batch=batch))


def delete(database: "Database", ids: Sequence[str]) -> None:
    def write(tx: "Transaction", batch: Sequence[str]) -> None:
        tx.run("judgements/unsettle", ids=batch)
        tx.run("judgements/delete", ids=batch)

    for batch in chunks(ids, _AT_ONCE):
        database.transaction(partial(write, batch=batch))


def _properties(judgement: Judgement) -> dict[str, object]:
    return {
        "id": judgement.id,
        "collection": judgement.collection,
        "judge": judgement.judge,
        "type": judgement.type,
        "verdict": judgement.verdict,
        "about": judgement.about,
        "source_document": judgement.source.document,
        "source_sentences": list(judgement.source.sentences),
        "target_document": judgement.target.document,
        "target_sentences": list(judgement.target.sentences),
    }
