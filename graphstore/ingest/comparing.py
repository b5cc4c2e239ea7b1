"""Compare pending documents in batches: plan by reading, compute outside the write lock, then check and write."""

from collections import OrderedDict, deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from graphstore.ingest.pool import Pool
from graphstore.links import detect, filing
from graphstore.links.profiles import Profile, profile
from graphstore.links.quantities import stated
from graphstore.model.figures import Quantity
from graphstore.model.links import Comparison
from graphstore.model.reports import assemble, key_of
from graphstore.notices import progress
from graphstore.store import documents, figures, links
from graphstore.store.links import Pair, Read, Standing, Version
from graphstore.store.rows import analysis_of
from graphstore.terms import chunks

if TYPE_CHECKING:
    from graphstore.store.database import Database, Transaction

_BATCH = 80
"""Documents in one transaction."""
_WORTH_WORKERS = 500
_REMEMBERED_TERMS = 8_000_000
"""Profiles are kept from filing until comparing, up to about 250 MB."""

Survey = Callable[[Read], list[Standing]]


class Job(NamedTuple):
    """Work that needs no database, so that any process can do it."""

    unread: dict[Version, documents.Stored]
    profiles: dict[Version, Profile]
    pairs: list[Pair]
    new: set[Version]
    """Documents whose figures are not stored yet."""
    keeps_profiles: bool


class Done(NamedTuple):
    profiles: dict[Version, Profile]
    comparisons: dict[Pair, Comparison]
    quantities: dict[Version, list[Quantity]]


def _do(job: Job) -> Done:
    read, quantities = {}, {}
    for version, stored in job.unread.items():
        report = assemble(stored.document, analysis_of(stored.analysis), stored.aliases, stored.origin)
        read[version] = profile(report)
        if version in job.new:
            quantities[version] = stated(report)
    known = job.profiles | read
    pairs = [(a, b) for a, b in job.pairs if a in known and b in known]
    comparisons = detect.compare([(known[a], known[b]) for a, b in pairs])
    return Done(read if job.keeps_profiles else {}, dict(zip(pairs, comparisons, strict=True)), quantities)


class Round:
    """One pass over what is pending."""

    def __init__(self, database: "Database", pool: Pool) -> None:
        self._database, self._pool = database, pool
        self._profiles: OrderedDict[Version, Profile] = OrderedDict()
        self._terms = 0

    def small(self, sizes: Mapping[str, int], most: int) -> None:
        """Compare all pairs in each of some collections. A collection is never split between transactions."""
        batches: list[list[str]] = []
        room = 0
        for name, size in sizes.items():
            if size > room:
                batches.append([])
                room = _BATCH
            batches[-1].append(name)
            room -= size
        surveys = (partial(links.members, names=names, most=most) for names in batches)
        self._settle(surveys, sum(sizes.values()), are_filed=False)

    def large(self, name: str, window: int) -> None:
        """File a collection's new documents, and then compare each pending one with its neighbours."""
        rows = self._database.read("links/pending", name=name)
        unfiled = [Version(row["key"], row["version"]) for row in rows if not row["filed"]]
        jobs = (self._job([], set(batch), keeps_profiles=True) for batch in chunks(unfiled, _BATCH))
        with progress("Indexing", len(unfiled), " documents") as advance:
            for done in self._pool.map(_do, jobs, len(unfiled) >= _WORTH_WORKERS):
                self._remember(done.profiles)
                self._database.transaction(partial(_file, collection=name, window=window, done=done))
                advance(len(done.profiles))
        keys = [row["key"] for row in self._database.read("links/pending", name=name)]
        surveys = (partial(links.neighbours, keys=batch, window=window) for batch in chunks(keys, _BATCH))
        self._settle(surveys, len(keys), are_filed=True)

    def _settle(self, surveys: Iterable[Survey], total: int, are_filed: bool) -> None:
        waiting: deque[tuple[Survey, set[Version]]] = deque()

        def jobs() -> Iterator[Job]:
            for survey in surveys:
                standings = survey(self._database.read)
                # Workers run ahead of the writer, so a pair can look missing that an earlier batch is about to save.
                ahead = {version for _, planned in waiting for version in planned}
                pairs = {pair for standing in standings for pair in standing.missing() if ahead.isdisjoint(pair)}
                new = {standing.document for standing in standings if not (are_filed or standing.compared)}
                waiting.append((survey, {standing.document for standing in standings}))
                yield self._job(sorted(pairs), new, keeps_profiles=are_filed)

        with progress("Linking", total, " documents") as advance:
            for done in self._pool.map(_do, jobs(), total >= _WORTH_WORKERS):
                survey, planned = waiting.popleft()
                self._remember(done.profiles)
                self._database.transaction(partial(_save, survey=survey, planned=planned, done=done))
                advance(len(planned))

    def _job(self, pairs: list[Pair], new: set[Version], keeps_profiles: bool) -> Job:
        needed = {version for pair in pairs for version in pair} | new
        known = {version: self._profiles[version] for version in needed - new if version in self._profiles}
        for version in known:
            self._profiles.move_to_end(version)
        wanted = {version.key: version for version in needed - known.keys()}
        stored = documents.stored(self._database, sorted(wanted))
        unread = {wanted[key_of(found.document.collection or "", found.document.id)]: found for found in stored}
        return Job(unread, known, pairs, new, keeps_profiles)

    def _remember(self, profiles: Mapping[Version, Profile]) -> None:
        self._terms += sum(len(new.terms) for version, new in profiles.items() if version not in self._profiles)
        self._profiles.update(profiles)
        while self._terms > _REMEMBERED_TERMS:
            self._terms -= len(self._profiles.popitem(last=False)[1].terms)


def _file(tx: "Transaction", collection: str, window: int, done: Done) -> None:
    places = {version: filing.places(collection, version.key, own) for version, own in done.profiles.items()}
    filed = links.file(tx, places, window)
    figures.write(tx, {version.key: own for version, own in done.quantities.items() if version.key in filed})


def _save(tx: "Transaction", survey: Survey, planned: set[Version], done: Done) -> None:
    """Write what is still wanted of a batch's work, now that no other writer can come between."""
    standings = [standing for standing in survey(tx.run) if standing.document in planned]
    missing = {standing.document: standing.missing() for standing in standings}
    found = done.comparisons
    if surplus := {pair for standing in standings for pair in standing.surplus()}:
        tx.run("links/drop", pairs=sorted(surplus))
    saved = {pair: found[pair] for pairs in missing.values() for pair in pairs if pair in found}
    if new := {version.key: own for version, own in done.quantities.items() if version in missing}:
        figures.write(tx, new)
    links.save(tx, saved)
    merged = [standing.document.key for standing in standings if standing.is_merged]
    links.merge_copies(tx, merged + [a.key for (a, _), comparison in saved.items() if comparison.is_copy])
    tx.run("links/clear", keys=[document.key for document, pairs in missing.items() if found.keys() >= {*pairs}])
