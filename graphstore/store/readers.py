"""Save and load readers. They name concepts and sentences, and never point at them, so they outlive any ingest."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

import msgspec

from graphstore.batching import chunks
from graphstore.errors import NotFoundError, UsageError
from graphstore.model.readers import Interest, Reader, ReaderProfile, Seen
from graphstore.text.spelling import known_as

if TYPE_CHECKING:
    from graphstore.store.database import Database, Transaction

_SEEN_AT_ONCE = 200


def names(database: "Database") -> list[str]:
    return [row["name"] for row in database.read("readers/names")]


def profile(database: "Database", name: str) -> ReaderProfile:
    return msgspec.convert(_only(database.read("readers/profile", name=_stored(database, name)), name), ReaderProfile)


def load(database: "Database", name: str) -> Reader:
    return msgspec.convert(_only(database.read("readers/load", name=_stored(database, name)), name), Reader)


def change_interests(database: "Database", name: str, change: Callable[[list[Interest]], list[Interest]]) -> None:
    """Replace the interests with what `change` makes of them, with no other writer in between."""
    name = _stored(database, name)

    def work(tx: "Transaction") -> None:
        tx.run("readers/set_interests", name=name, interests=_rows(change(_profile(tx, name).interests)))

    database.transaction(work)


def add_seen(database: "Database", name: str, history: Iterable[Seen]) -> None:
    """Store these as one marking, a batch at a time. What the reader has already is left in its earlier marking."""
    name, mark = _stored(database, name), 0

    def work(tx: "Transaction") -> int:
        so_far = _profile(tx, name)
        number = mark or 1 + max([0, *(r.mark for r in so_far.read), *(veto.mark for veto in so_far.vetoes)])
        earlier = tx.run("readers/seen", name=name, documents=[seen.document for seen in batch])
        held = {_content(seen) for seen in msgspec.convert([row["seen"] for row in earlier], list[Seen])}
        new = [msgspec.structs.replace(seen, mark=number) for seen in batch if _content(seen) not in held]
        tx.run("readers/add_seen", name=name, seen=_rows(new))
        return number

    for batch in chunks(history, _SEEN_AT_ONCE):  # noqa: B007 - `work` reads it
        mark = database.transaction(work)


def remove_seen(
    database: "Database", name: str, mark: int | None, collection: str | None, documents: list[str] | None
) -> int:
    name = _stored(database, name)
    (row,) = database.write("readers/remove_seen", name=name, mark=mark, collection=collection, documents=documents)
    return int(row["documents"])


def save(database: "Database", reader: Reader) -> None:
    """Write a whole reader over any of that name."""

    def work(tx: "Transaction") -> None:
        tx.run("readers/delete", name=known_as(reader.name, _names(tx)))
        tx.run("readers/set_interests", name=reader.name, interests=_rows(reader.interests))
        for batch in chunks(reader.seen, _SEEN_AT_ONCE):
            tx.run("readers/add_seen", name=reader.name, seen=_rows(batch))

    database.transaction(work)


def delete(database: "Database", name: str) -> None:
    _only([row for row in database.write("readers/delete", name=_stored(database, name)) if row["readers"]], name)


def rename(database: "Database", name: str, new: str) -> None:
    def work(tx: "Transaction") -> None:
        old = known_as(name, everyone := _names(tx))
        if (taken := known_as(new, others := set(everyone) - {old})) in others:
            raise UsageError(f"There is a reader '{taken}' already; choose another name.")
        _only(tx.run("readers/rename", name=old, new=new), name)

    database.transaction(work)


def _stored(database: "Database", name: str) -> str:
    return known_as(name, names(database))


def _names(tx: "Transaction") -> list[str]:
    return [row["name"] for row in tx.run("readers/names")]


def _profile(tx: "Transaction", name: str) -> ReaderProfile:
    rows = tx.run("readers/profile", name=name)
    return msgspec.convert(rows[0], ReaderProfile) if rows else ReaderProfile(name, [], [])


def _content(seen: Seen) -> Seen:
    return msgspec.structs.replace(seen, mark=0)


def _rows(records: Sequence[Interest] | Sequence[Seen]) -> list[dict[str, Any]]:
    return [msgspec.structs.asdict(record) for record in records]


def _only(rows: list[dict[str, Any]], name: str) -> dict[str, Any]:
    if not rows:
        raise NotFoundError(f"There is no reader '{name}'; `graphstore reader list` shows those that there are.")
    return rows[0]
