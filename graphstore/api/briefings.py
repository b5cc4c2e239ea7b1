"""Cited briefings of a collection, or of inputs that are stored on the way."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Unpack

from msgspec.structs import replace

from graphstore.api.documents import Documents, Source
from graphstore.api.graphs import Graphs
from graphstore.api.judgements import Judgements
from graphstore.api.links import Links
from graphstore.api.readers import Readers
from graphstore.api.stories import Stories
from graphstore.errors import NotFoundError, UnreadableError, UsageError
from graphstore.model.briefings import Briefing, Options
from graphstore.model.catalog import Entry, Ingested
from graphstore.model.documents import Report
from graphstore.model.graphs import Cohesion
from graphstore.model.readers import Interest, Knowledge
from graphstore.model.reports import key_of
from graphstore.store import documents, graphs, search
from graphstore.summarize.request import Request, checked

if TYPE_CHECKING:
    from graphstore.summarize.digest import Group
    from graphstore.summarize.draft import Audience, Material

Deliver = Callable[[Briefing], object]

MOST_SOUGHT = 20
MOST_EARLIER = 30
"""How many other documents that a reader saw last are searched for figures that have since changed."""


class Briefings(Readers, Stories, Links, Judgements, Graphs, Documents):
    def summarize(self, collection: str, *, deliver: Deliver | None = None, **options: Unpack[Options]) -> Briefing:
        """A cited briefing of a stored collection. `graphstore.model.briefings.Options` describes the options.

        `deliver` gets the briefing before `mark_read` takes effect, so that one that fails to arrive stays unread.
        """
        request = checked(options)
        self._refresh(collection)
        return self._briefing({collection: self.documents(collection)}, request, None, deliver)

    def brief(
        self,
        sources: Source | Iterable[Source] | Ingested,
        collection: str | None = None,
        *,
        deliver: Deliver | None = None,
        **options: Unpack[Options],
    ) -> Briefing:
        """Store the inputs as `ingest` does, and brief exactly those: story by story, if they are mixed.

        For the other options of `ingest`, call it first and pass its result. The rest is as in `summarize`.
        """
        request = checked(options)
        ingested = sources if isinstance(sources, Ingested) else self.ingest(sources, collection)
        if not ingested.collections:
            first = next((f" ({skipped.path}: {skipped.reason})" for skipped in ingested.skipped), "")
            raise UnreadableError(f"There is nothing to brief, since no input held a readable report{first}.")
        self._refresh(*ingested.collections)
        wanted = {name: set(ids) for name, ids in ingested.collections.items()}
        held = {name: [entry for entry in self.documents(name) if entry.id in ids] for name, ids in wanted.items()}
        return self._briefing(held, request, ingested, deliver)

    def _briefing(
        self, held: Mapping[str, list[Entry]], request: Request, ingested: Ingested | None, deliver: Deliver | None
    ) -> Briefing:
        from graphstore.summarize import compose, narrowing

        notes = []
        if request.story is not None:
            if len(held) > 1:
                raise UsageError("--story needs the documents to be in one collection. Add --collection NAME.")
            ((name, entries),) = held.items()
            story = self.story(name, request.story)
            ids = set(story.documents)
            held = {name: [entry for entry in entries if entry.id in ids]}
            if not held[name]:
                raise NotFoundError(f"None of the inputs is in the story {story.label!r}; try `summarize`.")
            notes.append(f"Only the story {story.label!r}: {len(held[name]):,} of the {len(entries):,} documents.")
        entries, left_out = narrowing.narrow([entry for found in held.values() for entry in found], request)
        notes += left_out
        groups = self._read(self._groups(held, entries, request, ingested is not None), request, list(held), notes)
        reports = [report for group in groups for report in group.reports]
        audience = self._audience(request, reports, only_unbriefed=ingested is not None)
        if groups[0].label is None:
            briefing = compose.compose(groups[0], request, audience, self._material)
        else:
            briefing = compose.compose_digest(groups, request, audience, self._material)
        briefing = replace(briefing, notes=(*notes, *briefing.notes), ingested=ingested)
        if deliver:
            deliver(briefing)
        if request.reader and request.mark_read and briefing.sentences:
            told = {line.story for line in briefing.sentences}
            briefed = [report for group in groups if group.label in told for report in group.reports]
            self.mark_briefing_read(request.reader, briefing, briefed)
        return briefing

    def _groups(
        self, held: Mapping[str, list[Entry]], entries: list[Entry], request: Request, if_mixed: bool
    ) -> "list[Group]":
        """The stories of a digest, largest first, or else all the entries as one group."""
        from graphstore.summarize.digest import Group

        whole = [Group(None, entries)]
        by_default = if_mixed and request.story is None and len(entries) > 1
        if not (by_default if request.digest is None else request.digest):
            return whole
        keys, groups = {entry.key for entry in entries}, []
        for name, found in held.items():
            by_id = {entry.id: entry for entry in found if entry.key in keys}
            for story in self.stories(name, list(by_id)) if by_id else ():
                label = story.label if len(held) == 1 else f"{story.label} ({name})"
                groups.append(Group(label, [by_id[id] for id in story.documents]))
        groups.sort(key=lambda group: -len({entry.origin for entry in group.entries}))
        return groups if request.digest or len(groups) > 1 else whole

    def _read(self, groups: "list[Group]", request: Request, collections: list[str], notes: list[str]) -> "list[Group]":
        """Load the groups' reports, oldest first. Where they are too many, load a sample and add a note of that."""
        from graphstore.summarize import digest, narrowing

        wanted = everything = [entry for group in groups for entry in group.entries]
        if not narrowing.is_small(everything):
            priority = self._priorities(request, collections)
            wanted = narrowing.sample([group.entries for group in groups[: digest.MOST_STORIES]], priority)
            if len(wanted) < len(everything):
                notes.append(narrowing.on_sample(len(wanted), len(everything), request, len(groups)))
        loaded = {report.key: report for report in documents.load(self.database, [entry.key for entry in wanted])}
        if not loaded:
            raise NotFoundError("The documents were removed while they were being read.")
        for key, report in loaded.items():
            loaded[key] = narrowing.shortened(report)
            if len(loaded[key].sentences) < len(report.sentences):
                notes.append(f"Only the first {narrowing.MOST_WORDS:,} words of {report.document.id} were read.")
        by_date = [sorted(group.entries, key=lambda entry: (entry.date or "~", entry.id)) for group in groups]
        return [
            group._replace(reports=[loaded[entry.key] for entry in entries if entry.key in loaded])
            for group, entries in zip(groups, by_date, strict=True)
        ]

    def _priorities(self, request: Request, collections: list[str]) -> Callable[[Entry], float]:
        """What a sample takes first: documents with a pinned sentence, then unread ones, then those on the topic."""
        from graphstore.summarize.narrowing import MOST_DOCUMENTS

        pinned = {pin.rpartition("#")[0] for pin in request.pin}
        interests, knowledge = self._reader(request, [])
        liked = [interest.concept for interest in interests if interest.weight > 0][:MOST_SOUGHT]
        words, seen = " ".join([request.about or "", *liked]).strip(), set(knowledge.documents)
        relevance = {
            key_of(name, id): 1 / rank
            for name in (collections if words else ())
            for rank, id in enumerate(search.best_documents(self.database, words, name, MOST_DOCUMENTS), 1)
        }

        def priority(entry: Entry) -> float:
            is_unread = entry.key not in seen and entry.hash not in knowledge.briefed
            return 4 * (entry.id in pinned) + 2 * is_unread + relevance.get(entry.key, 0)

        return priority

    def _reader(self, request: Request, reports: Sequence[Report]) -> tuple[Sequence[Interest], Knowledge]:
        # A scheduled briefing's first run makes its reader.
        if not request.reader or (request.mark_read and request.reader not in self.readers()):
            return (), Knowledge()
        return self.reader_model(request.reader, reports)

    def _audience(self, request: Request, reports: Sequence[Report], only_unbriefed: bool) -> "Audience":
        from graphstore.summarize import edits
        from graphstore.summarize.draft import Audience

        pins, drops = edits.resolve(reports, request.pin), edits.resolve(reports, request.drop)
        if pins & drops:
            raise UsageError("The same sentence is both pinned and dropped. Choose one.")
        interests, knowledge = self._reader(request, reports)
        keys = {report.key for report in reports}
        earlier = documents.load(self.database, [key for key in knowledge.documents if key not in keys][:MOST_EARLIER])
        return Audience(
            interests=interests,
            knowledge=knowledge if knowledge.sentences else None,
            earlier=list(earlier),
            only_unbriefed=only_unbriefed,
            pins=pins,
            drops=drops,
        )

    def _material(self, reports: Sequence[Report]) -> "tuple[Material, Callable[[], Cohesion]]":
        """The reports are read here while the server answers its queries."""
        from concurrent.futures import ThreadPoolExecutor

        from graphstore.links.figures import findings
        from graphstore.summarize.draft import Material
        from graphstore.summarize.passages import passages

        by_collection: dict[str, list[Report]] = {}
        for report in reports:
            by_collection.setdefault(report.document.collection or "", []).append(report)
        pool = ThreadPoolExecutor(2)
        vote = pool.submit(graphs.vote, self.database, [report.key for report in reports], least=2)
        links = {name: pool.submit(self.links_among, name, found) for name, found in by_collection.items()}
        cohesion = pool.submit(graphs.cohesion, self.database, reports)
        pool.shutdown(wait=False)
        material = Material(
            reports=reports,
            passages=passages(reports),
            findings=findings(reports),
            vote=vote.result(),
            links={name: found.result() for name, found in links.items()},
        )
        return material, cohesion.result
