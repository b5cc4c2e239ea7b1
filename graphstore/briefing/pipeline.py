"""From stored documents to a briefing: narrow them, group them, read them, and compose it for its reader."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from graphstore.agreement.verdicts import says
from graphstore.audience import history
from graphstore.briefing import compose, digest, edits, narrowing
from graphstore.briefing.digest import Group
from graphstore.briefing.material import Audience, Material
from graphstore.briefing.render.wording import count
from graphstore.briefing.request import Request
from graphstore.briefing.result import Briefing
from graphstore.briefing.topics import bearing_on
from graphstore.claims.stored import findings
from graphstore.entities.stored import named_in
from graphstore.errors import NotFoundError, UsageError
from graphstore.model.briefings import Covered
from graphstore.model.catalog import Entry, Ingested
from graphstore.model.documents import Report
from graphstore.model.graphs import Cohesion
from graphstore.model.judgements import not_agreeing
from graphstore.model.readers import Interest, Knowledge
from graphstore.model.reports import content_hash, key_of
from graphstore.store import documents, graphs, judgements, links, readers, search
from graphstore.stories.grouping import pick
from graphstore.stories.stored import stories_of
from graphstore.summarize.passages import passages
from graphstore.summarize.structure import without_templates

if TYPE_CHECKING:
    from graphstore.store.database import Database

Held = Mapping[str, list[Entry]]
"""The documents to brief, by collection. Their links must be current."""

MOST_SOUGHT = 20
"""How many of a reader's interests guide the sample of a large collection."""
MOST_EARLIER = 30
"""How many other documents that a reader saw last are searched for figures that have since changed."""


def run(
    database: "Database",
    held: Held,
    request: Request,
    ingested: Ingested | None,
    deliver: Callable[[Briefing], object] | None,
) -> Briefing:
    """The briefing. It is delivered before it is marked as read, so that one that fails to arrive stays unread."""
    notes: list[str] = []
    if request.story is not None:
        held = _of_story(database, held, request.story, notes)
    entries, left_out = narrowing.narrow([entry for found in held.values() for entry in found], request)
    notes += left_out
    groups = _read(database, held, entries, request, ingested is not None, notes)
    on_topic = _on_topic(groups, request, notes)
    groups = on_topic or groups
    reports = [report for group in groups for report in group.reports]
    write = compose.compose if groups[0].label is None or (on_topic and not request.digest) else compose.compose_digest
    briefing = write(groups, request, _audience(database, request, reports), partial(_material, database))
    told = {line.story for line in briefing.sentences}
    briefed = [report for group in groups if group.label in told for report in group.reports]
    covered = (Covered(r.document.collection or "", r.document.id, content_hash(r.document)) for r in briefed)
    briefing = replace(briefing, notes=(*notes, *briefing.notes), covered=tuple(covered), ingested=ingested)
    if deliver:
        deliver(briefing)
    if request.reader and request.mark_read and briefing.sentences:
        history.mark_briefing(database, request.reader, briefing, reports)
    return briefing


def _on_topic(groups: list[Group], request: Request, notes: list[str]) -> list[Group]:
    """The stories that bear on the topic, where there is one and the documents are mixed."""
    if not (
        request.about and groups[0].label and (kept := bearing_on(request.about, [g for g in groups if g.reports]))
    ):
        return []
    if others := sum(len(group.entries) for group in groups) - sum(len(group.entries) for group in kept):
        notes.append(f"Left out as off the topic: {count(others, 'document')}.")
    return kept if len(kept) > 1 or request.digest else [kept[0]._replace(label=None)]


def _of_story(database: "Database", held: Held, name: str, notes: list[str]) -> Held:
    if len(held) > 1:
        raise UsageError("--story needs the documents to be in one collection. Add --collection NAME.")
    ((collection, entries),) = held.items()
    story = pick(stories_of(database, collection), name)
    ids = set(story.documents)
    if not (kept := [entry for entry in entries if entry.id in ids]):
        raise NotFoundError(f"None of the inputs is in the story {story.label!r}; try `summarize`.")
    notes.append(f"Only the story {story.label!r}: {len(kept):,} of the {len(entries):,} documents.")
    return {collection: kept}


def _groups(
    database: "Database", held: Held, entries: list[Entry], request: Request, loaded: Mapping[str, Report]
) -> list[Group]:
    """The stories of a digest, largest first, or else all the entries as one group."""
    whole = [Group(None, entries)]
    if not (request.story is None and len(entries) > 1 if request.digest is None else request.digest):
        return whole
    keys, groups = {entry.key for entry in entries}, []
    for name, found in held.items():
        by_id = {entry.id: entry for entry in found if entry.key in keys}
        for story in stories_of(database, name, list(by_id), loaded) if by_id else ():
            label = story.label if len(held) == 1 else f"{story.label} ({name})"
            groups.append(Group(label, [by_id[id] for id in story.documents]))
    groups.sort(key=lambda group: -len({entry.origin for entry in group.entries}))
    return groups if request.digest or len(groups) > 1 else whole


def _read(
    database: "Database", held: Held, entries: list[Entry], request: Request, is_new: bool, notes: list[str]
) -> list[Group]:
    """Load and group the reports, oldest first. Where they are too many, load a sample and add a note of that."""

    def load(wanted: Sequence[Entry]) -> dict[str, Report]:
        return {report.key: report for report in documents.load(database, [entry.key for entry in wanted])}

    if narrowing.is_small(entries):
        groups = _groups(database, held, entries, request, loaded := load(entries))
    else:
        # Grouping reads every document. That is worth it where it was asked for, or they have only just been stored.
        is_whole = is_new or request.digest
        groups = _groups(database, held, entries, request, {}) if is_whole else [Group(None, entries)]
        priority = _priorities(database, request, list(held))
        wanted = narrowing.sample([group.entries for group in groups[: digest.MOST_STORIES]], priority)
        if len(wanted) < len(entries):
            notes.append(narrowing.on_sample(len(wanted), len(entries), request, len(groups)))
        loaded = load(wanted)
        if not is_whole and (stories := _groups(database, held, wanted, request, loaded))[0].label:
            groups = stories
    if not loaded:
        raise NotFoundError("The documents were removed while they were being read.")
    for key, report in loaded.items():
        loaded[key] = narrowing.shortened(report)
        if len(loaded[key].sentences) < len(report.sentences):
            notes.append(f"Only the first {narrowing.MOST_WORDS:,} words of {report.document.id} were read.")
    loaded = {report.key: report for report in without_templates(list(loaded.values()))}
    by_date = [sorted(group.entries, key=lambda entry: (entry.date or "~", entry.id)) for group in groups]
    return [
        group._replace(reports=[loaded[entry.key] for entry in entries if entry.key in loaded])
        for group, entries in zip(groups, by_date, strict=True)
    ]


def _priorities(database: "Database", request: Request, collections: list[str]) -> Callable[[Entry], float]:
    """What a sample takes first: documents with a pinned sentence, then unread ones, then those on the topic."""
    pinned = {pin.rpartition("#")[0] for pin in request.pin}
    interests, knowledge = _reader(database, request, [])
    liked = [interest.concept for interest in interests if interest.weight > 0][:MOST_SOUGHT]
    words, seen = " ".join([request.about or "", *liked]).strip(), set(knowledge.documents)
    relevance = {
        key_of(name, id): 1 / rank
        for name in (collections if words else ())
        for rank, id in enumerate(search.best_documents(database, words, name, narrowing.MOST_DOCUMENTS), 1)
    }

    def priority(entry: Entry) -> float:
        is_unread = entry.key not in seen and entry.hash not in knowledge.briefed
        return 4 * (entry.id in pinned) + 2 * is_unread + relevance.get(entry.key, 0)

    return priority


def _reader(database: "Database", request: Request, reports: Sequence[Report]) -> tuple[Sequence[Interest], Knowledge]:
    # A scheduled briefing's first run makes its reader.
    if not request.reader or (request.mark_read and request.reader not in readers.names(database)):
        return (), Knowledge()
    return history.model_of(database, request.reader, reports)


def _audience(database: "Database", request: Request, reports: Sequence[Report]) -> Audience:
    pins, drops = edits.resolve(reports, request.pin), edits.resolve(reports, request.drop)
    if pins & drops:
        raise UsageError("The same sentence is both pinned and dropped. Choose one.")
    interests, knowledge = _reader(database, request, reports)
    keys = {report.key for report in reports}
    earlier = documents.load(database, [key for key in knowledge.documents if key not in keys][:MOST_EARLIER])
    return Audience(
        interests=interests,
        knowledge=knowledge if knowledge.sentences else None,
        earlier=list(earlier),
        pins=pins,
        drops=drops | (edits.vetoed(reports, knowledge.vetoed) - pins),
    )


def _material(database: "Database", reports: Sequence[Report]) -> tuple[Material, Callable[[], Cohesion]]:
    """The reports are read here while the server answers its queries."""
    by_collection: dict[str, list[Report]] = {}
    for report in reports:
        by_collection.setdefault(report.document.collection or "", []).append(report)
    pool = ThreadPoolExecutor(2)
    vote = pool.submit(graphs.vote, database, [report.key for report in reports], least=2)
    linked = {name: pool.submit(links.judged_among, database, name, found) for name, found in by_collection.items()}
    named = pool.submit(named_in, database, reports)
    cohesion = pool.submit(graphs.cohesion, database, reports)
    pool.shutdown(wait=False)
    material = Material(
        reports=reports,
        passages=passages(reports),
        findings=findings(database, reports),
        not_agreeing={
            pair for name, own in by_collection.items() for pair in not_agreeing(judgements.load(database, name), own)
        },
        compare=partial(findings, database),
        vote=vote.result(),
        named=named.result(),
        says=partial(says, database=database),
        links={name: found.result() for name, found in linked.items()},
    )
    return material, cohesion.result
