"""Which documents a briefing reads: those that were asked for and, of very many, a sample of bounded size."""

from collections.abc import Callable, Sequence
from itertools import accumulate, chain, takewhile, zip_longest

from msgspec.structs import replace

from graphstore.briefing.digest import MOST_STORIES
from graphstore.briefing.render.wording import count, listed
from graphstore.briefing.request import Request
from graphstore.errors import NotFoundError
from graphstore.model.briefings import Scope
from graphstore.model.catalog import Entry
from graphstore.model.documents import Report
from graphstore.model.graphs import Cohesion

MOST_DOCUMENTS = 400
MOST_WORDS = 200_000


def narrow(entries: Sequence[Entry], request: Request) -> tuple[list[Entry], list[str]]:
    """The documents within the days and from the sources that were asked for, and notes on what that left out."""
    kept, notes = list(entries), []
    if request.source:
        outlets = sorted({entry.source for entry in entries if entry.source})
        matches = {name: _outlets(name, outlets) for name in request.source}
        if unknown := [name for name, found in matches.items() if not found]:
            known = f"the sources are {listed(outlets)}" if outlets else "none of them names its source"
            raise NotFoundError(f"No document is from {unknown[0]!r}; {known}.")
        wanted = set(chain.from_iterable(matches.values()))
        kept = [entry for entry in entries if entry.source in wanted]
        unnamed = sum(not entry.source for entry in entries)
        notes.append(
            f"Only {listed(sorted(wanted))}: {count(len(entries) - len(kept), 'document')} left out"
            + (f", {unnamed:,} of them with no source named." if unnamed else ".")
        )
    if request.since or request.until:
        days = [entry.day for entry in kept if entry.day]
        undated = len(kept) - len(days)
        kept = [e for e in kept if e.day and (request.since or e.day) <= e.day <= (request.until or e.day)]
        if not kept:
            span = f"they run from {min(days)} to {max(days)}, with {undated:,} undated" if days else "all are undated"
            raise NotFoundError(f"No document is dated within those days; {span}.")
        notes.append(f"Left out by date: {len(days) - len(kept):,} from other days and {undated:,} undated.")
    return kept, notes


def _outlets(name: str, outlets: Sequence[str]) -> list[str]:
    """The outlet of that name, or else those that have it in theirs."""
    name = name.strip().casefold()
    return [o for o in outlets if o.casefold() == name] or [o for o in outlets if name and name in o.casefold()]


def is_small(entries: Sequence[Entry]) -> bool:
    return len(entries) <= MOST_DOCUMENTS and sum(entry.words for entry in entries) <= MOST_WORDS


def sample(groups: Sequence[Sequence[Entry]], priority: Callable[[Entry], float]) -> list[Entry]:
    """As many documents as can be read, from each group in turn, and at least one.

    Within a group distinct texts come before copies, and then those of the highest priority. The rest is left to the
    origins, which are hashes and so give a fair and repeatable draw.
    """
    queues = []
    for group in groups:
        ranked = sorted(group, key=lambda entry: (-priority(entry), entry.origin, entry.date or "~", entry.id))
        firsts = {entry.origin: entry for entry in reversed(ranked)}
        queues.append(sorted(ranked, key=lambda entry: firsts[entry.origin] is not entry))
    taken: list[Entry] = []
    room = MOST_WORDS
    for entry in filter(None, chain.from_iterable(zip_longest(*queues))):
        if len(taken) < MOST_DOCUMENTS and (entry.words <= room or not taken):
            taken.append(entry)
            room -= entry.words
    return taken


def shortened(report: Report) -> Report:
    """A report with no more than its first `MOST_WORDS` words."""
    if len(report.document.text) <= MOST_WORDS:
        return report
    totals = accumulate(sum(map(bool, sentence.stems)) for sentence in report.sentences)
    kept = len(list(takewhile(lambda total: total <= MOST_WORDS, totals)))
    return replace(report, sentences=report.sentences[:kept])


def scope_of(entries: Sequence[Entry], read: int, cohesion: Cohesion | None = None) -> Scope:
    days = [entry.day for entry in entries if entry.day]
    return Scope(
        documents=len(entries),
        texts=len({entry.origin for entry in entries}),
        first_day=min(days, default=None),
        last_day=max(days, default=None),
        cohesion=cohesion.mean_f if cohesion else None,
        verdict=cohesion.verdict if cohesion else None,
        sampled=read if read < len(entries) else None,
    )


def on_sample(read: int, documents: int, request: Request, stories: int) -> str:
    drawn = f"from the {min(stories, MOST_STORIES)} largest stories" if stories > 1 else "evenly"
    first = ", with those of most interest first" if request.about or request.reader else ""
    return f"This rests on a sample of {read:,} of the {documents:,} documents, drawn {drawn}{first}."
