"""Compare pending documents in batches: plan by reading, compute outside the write lock, then check and write."""

import pickle
from collections import OrderedDict, deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from graphstore.batching import chunks
from graphstore.claims.quantities import stated
from graphstore.ingest.pool import Pool
from graphstore.links import detect, filing
from graphstore.links.profiles import profile
from graphstore.model.claims import StoredClaims
from graphstore.model.links import Relationship
from graphstore.model.reports import assemble, key_of
from graphstore.notices import progress
from graphstore.store import claims, documents, links
from graphstore.store.links import Neighbours, Pair, Read, Revision
from graphstore.store.rows import analysis_of
from graphstore.store.splitting import in_parts

if TYPE_CHECKING:
    from graphstore.store.database import Database, Transaction

_BATCH = 80
"""Documents that are compared in one go."""
_MOST_LINKS = 30_000
"""In one transaction. Long documents can have more."""
_WORTH_WORKERS = 500
_REMEMBERED_BYTES = 200_000_000
"""In a large collection a profile is needed several times. Pickled, it takes a quarter of the room."""

Survey = Callable[[Read], list[Neighbours]]


class ComparisonJob(NamedTuple):
    """Work that needs no database, so that any process can do it."""

    unread: dict[Revision, documents.Stored]
    profiles: dict[Revision, bytes]
    pairs: list[Pair]
    new: set[Revision]
    """Documents whose claims are not stored yet."""
    is_large: bool


class Done(NamedTuple):
    profiles: dict[Revision, bytes]
    places: dict[Revision, list[str]]
    comparisons: dict[Pair, Relationship]
    stated: dict[Revision, StoredClaims]


def _do(job: ComparisonJob) -> Done:
    read, places, said = {}, {}, {}
    for version, stored in job.unread.items():
        report = assemble(stored.document, analysis_of(stored.analysis), stored.aliases, stored.origin)
        read[version] = profile(report)
        if version in job.new:
            said[version] = StoredClaims(read[version].claims, stated(report))
            if job.is_large:
                places[version] = filing.places(stored.document.collection or "", version.key, read[version])
    known = {version: pickle.loads(data) for version, data in job.profiles.items()} | read
    pairs = [(a, b) for a, b in job.pairs if a in known and b in known]
    comparisons = detect.compare([(known[a], known[b]) for a, b in pairs])
    kept = {version: pickle.dumps(own) for version, own in read.items() if job.is_large}
    return Done(kept, places, dict(zip(pairs, comparisons, strict=True)), said)


class Round:
    """One pass over what is pending."""

    def __init__(self, database: "Database", pool: Pool) -> None:
        self._database, self._pool = database, pool
        self._profiles: OrderedDict[Revision, bytes] = OrderedDict()
        self._bytes = 0

    def small(self, sizes: Mapping[str, int], most: int) -> None:
        """Compare all pairs in each of some collections."""
        batches: list[list[str]] = []
        room = 0
        for name, size in sizes.items():
            if size > room:
                batches.append([])
                room = _BATCH
            batches[-1].append(name)
            room -= size
        surveys = (partial(links.members, names=names, most=most) for names in batches)
        self._settle(surveys, sum(sizes.values()), is_large=False)

    def large(self, name: str, window: int) -> None:
        """File a collection's new documents, and then compare each pending one with its neighbours."""
        rows = self._database.read("links/pending", name=name)
        unfiled = [Revision(row["key"], row["version"]) for row in rows if not row["filed"]]
        jobs = (self._job([], set(batch), is_large=True) for batch in chunks(unfiled, _BATCH))
        with progress("Indexing", len(unfiled), " documents") as advance:
            for done in self._pool.map(_do, jobs, len(unfiled) >= _WORTH_WORKERS):
                self._remember(done.profiles)
                self._database.transaction(partial(_file, window=window, done=done))
                advance(len(done.profiles))
        keys = [row["key"] for row in self._database.read("links/pending", name=name)]
        surveys = (partial(links.neighbours, keys=batch, window=window) for batch in chunks(keys, _BATCH))
        self._settle(surveys, len(keys), is_large=True)

    def _settle(self, surveys: Iterable[Survey], total: int, is_large: bool) -> None:
        waiting: deque[tuple[Survey, set[Revision]]] = deque()

        def jobs() -> Iterator[ComparisonJob]:
            for survey in surveys:
                standings = survey(self._database.read)
                # Workers run ahead of the writer, so a pair can look missing that an earlier batch is about to save.
                ahead = {version for _, planned in waiting for version in planned}
                pairs = {pair for standing in standings for pair in standing.missing() if ahead.isdisjoint(pair)}
                new = {standing.document for standing in standings if not (is_large or standing.compared)}
                waiting.append((survey, {standing.document for standing in standings}))
                yield self._job(sorted(pairs), new, is_large=is_large)

        with progress("Linking", total, " documents") as advance:
            for done in self._pool.map(_do, jobs(), total >= _WORTH_WORKERS):
                survey, planned = waiting.popleft()
                self._remember(done.profiles)
                for part in _parts(done):
                    in_parts(sorted(planned), partial(self._write, survey, part))
                advance(len(planned))

    def _write(self, survey: Survey, done: Done, planned: Sequence[Revision]) -> None:
        self._database.transaction(partial(_save, survey=survey, planned=set(planned), done=done))

    def _job(self, pairs: list[Pair], new: set[Revision], is_large: bool) -> ComparisonJob:
        needed = {version for pair in pairs for version in pair} | new
        known = {version: self._profiles[version] for version in needed - new if version in self._profiles}
        for version in known:
            self._profiles.move_to_end(version)
        wanted = {version.key: version for version in needed - known.keys()}
        stored = documents.stored(self._database, sorted(wanted))
        unread = {wanted[key_of(found.document.collection or "", found.document.id)]: found for found in stored}
        return ComparisonJob(unread, known, pairs, new, is_large)

    def _remember(self, profiles: Mapping[Revision, bytes]) -> None:
        self._bytes += sum(len(new) for version, new in profiles.items() if version not in self._profiles)
        self._profiles.update(profiles)
        while self._bytes > _REMEMBERED_BYTES:
            self._bytes -= len(self._profiles.popitem(last=False)[1])


def _parts(done: Done) -> Iterator[Done]:
    """The claims go in the first part, because a document that was compared is taken to have them."""
    part, size = done._replace(comparisons={}), 0
    for pair, comparison in done.comparisons.items():
        if size >= _MOST_LINKS:
            yield part
            part, size = done._replace(comparisons={}, stated={}), 0
        part.comparisons[pair] = comparison
        size += len(comparison.links)
    yield part


def _file(tx: "Transaction", window: int, done: Done) -> None:
    filed = links.file(tx, done.places, window)
    claims.write(tx, {version.key: own for version, own in done.stated.items() if version.key in filed})


def _save(tx: "Transaction", survey: Survey, planned: set[Revision], done: Done) -> None:
    """Write what is still wanted of a batch's work, now that no other writer can come between."""
    standings = [standing for standing in survey(tx.run) if standing.document in planned]
    missing = {standing.document: standing.missing() for standing in standings}
    found = done.comparisons
    if surplus := {pair for standing in standings for pair in standing.surplus()}:
        tx.run("links/drop", pairs=sorted(surplus))
    saved = {pair: found[pair] for pairs in missing.values() for pair in pairs if pair in found}
    if new := {version.key: own for version, own in done.stated.items() if version in missing}:
        claims.write(tx, new)
    links.save(tx, saved)
    merged = [standing.document.key for standing in standings if standing.is_merged]
    links.merge_copies(tx, merged + [a.key for (a, _), comparison in saved.items() if comparison.is_copy])
    tx.run("links/clear", keys=[document.key for document, pairs in missing.items() if found.keys() >= {*pairs}])
