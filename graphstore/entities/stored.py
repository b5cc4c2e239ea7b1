"""The entities that the sentences of some stored reports name."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from graphstore.model.documents import Report
from graphstore.model.entities import Named, NamedEntity, ResolvedEntity
from graphstore.store import aliases, entities

if TYPE_CHECKING:
    from graphstore.store.database import Database


def named_in(database: "Database", reports: Sequence[Report]) -> Named:
    """Where a collection waits to be resolved, which takes long if it is large, just these reports are resolved."""
    keys: dict[str, list[str]] = defaultdict(list)
    for report in reports:
        keys[report.document.collection or ""].append(report.key)
    due = [row["name"] for row in database.read("entities/due", names=list(keys))]
    found: dict[tuple[str, int], Sequence[NamedEntity]] = {}
    for name in due:
        from graphstore.entities.resolution import resolve

        found |= by_sentence(resolve(entities.findings(database, name, keys.pop(name)), aliases.load(database, name)))
    return found | entities.named_in(database, [key for own in keys.values() for key in own])


def by_sentence(resolved: Iterable[ResolvedEntity]) -> dict[tuple[str, int], list[NamedEntity]]:
    found: dict[tuple[str, int], list[NamedEntity]] = defaultdict(list)
    for entity in resolved:
        own: dict[tuple[str, int], NamedEntity] = {}
        for document, _, use, is_sure in entity.namings:
            named = own.setdefault((document, use.position), NamedEntity(entity.name, entity.kind, entity.aliases, []))
            named.sure.extend([(use.start, use.end)] * is_sure)
        for place, named in own.items():
            found[place].append(named)
    return dict(found)
