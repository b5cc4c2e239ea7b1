"""Put a whole briefing or digest together, with the notes that say what it could not do."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from msgspec.structs import replace

from graphstore.audience.expansion import expand
from graphstore.briefing import digest, edits
from graphstore.briefing.citations import Bibliography
from graphstore.briefing.differences import MOST_LIKELY
from graphstore.briefing.digest import Group
from graphstore.briefing.draft import Draft
from graphstore.briefing.material import Audience, Material
from graphstore.briefing.narrowing import scope_of
from graphstore.briefing.render.wording import count, listed
from graphstore.briefing.request import DIGEST_WORDS, Request
from graphstore.briefing.result import Briefing
from graphstore.model.briefings import Difference, Line, Section
from graphstore.model.documents import Report
from graphstore.model.graphs import Cohesion, Vote
from graphstore.model.readers import Focus
from graphstore.model.selection import Budget
from graphstore.text.words import length

Gather = Callable[[Sequence[Report]], tuple[Material, Callable[[], Cohesion]]]
"""Fetches what the store knows of some reports. Their cohesion is worked out while sentences are chosen."""


def compose(groups: Sequence[Group], request: Request, audience: Audience, gather: Gather) -> Briefing:
    """One choice of sentences from all the groups, which are a single story or the stories that bear on a topic."""
    reports = [report for group in groups for report in group.reports]
    material, cohesion = gather(reports)
    budget, indexes = request.budget(reports), iter(range(len(reports)))
    draft = Draft(material, request, budget, audience, {g.label: list(islice(indexes, len(g.reports))) for g in groups})
    briefing, bibliography = _blank(groups, request, budget), Bibliography()
    lines = draft.lines(briefing.scope, bibliography)
    briefing = _blank(groups, request, budget, cohesion())
    told = {line.story for line in lines}
    sections = (Section(g.label, scope_of(g.entries, len(g.reports))) for g in groups if g.label and g.label in told)
    briefing = replace(briefing, stories=tuple(sections))
    changing, disputes = draft.differences(bibliography)
    notes = list(_on_focus(draft.selection.focus, request))
    if briefing.scope.verdict == "diverse" and request.digest is False:
        notes.insert(0, "These documents are diverse, so one briefing will miss things.")
    if not lines and draft.selection.has_news():
        notes.append(_nothing_fits(briefing.budget))
    elif not lines and not audience.knowledge:
        notes.append("No sentence is left to choose from.")
    elif not lines and not any(version.known for figure in changing for version in figure.versions):
        return replace(briefing, notes=(*notes, _nothing_new(request)))
    briefing = replace(briefing, worth_checking=draft.worth_checking(lines, bibliography, MOST_LIKELY))
    return replace(_extended(briefing, lines, changing, disputes), sources=bibliography.sources(), notes=tuple(notes))


def compose_digest(groups: Sequence[Group], request: Request, audience: Audience, gather: Gather) -> Briefing:
    """The stories in the order of their claim on the reader, for as long as the budget lasts."""
    read = [group for group in groups if group.reports]
    reports = [report for group in read for report in group.reports]
    budget, bibliography = request.budget(reports, DIGEST_WORDS), Bibliography()
    briefing = _blank(groups, request, budget)
    focus = expand(reports, Vote(1, [], []), request.about, audience.interests)
    weights = [digest.weight(group, focus, audience.knowledge, not request.leftovers) for group in read]
    stale = [group for group, weight in zip(read, weights, strict=True) if not weight]
    pinned = [edits.cost(g.reports, edits.pinned(g.reports, audience.pins, audience.drops), budget) for g in read]
    edits.check_fit(sum(pinned), budget)
    queue = sorted((i for i in range(len(read)) if weights[i] or pinned[i]), key=lambda i: -weights[i])
    least, room = digest.least(budget, reports), budget.amount - sum(pinned)
    sections: list[Section] = []
    for rank, index in enumerate(queue):
        if (2 * room < least if sections else not room) and not pinned[index]:
            continue
        group, label = read[index], read[index].label or ""
        share = pinned[index] + digest.share(room, least, [weights[i] or 1e-6 for i in queue[rank:]])
        material, cohesion = gather(group.reports)
        draft = Draft(material, request, replace(budget, amount=share), audience, {label: range(len(group.reports))})
        section = Section(label, scope_of(group.entries, len(group.reports), cohesion()))
        if lines := draft.lines(section.scope, bibliography):
            briefing = _extended(briefing, lines, *draft.differences(bibliography))
            likely = draft.worth_checking(lines, bibliography, MOST_LIKELY - len(briefing.worth_checking))
            briefing = replace(briefing, worth_checking=(*briefing.worth_checking, *likely))
            room -= _cost(lines, budget) - pinned[index]
            sections.append(section)
        elif audience.knowledge and not draft.selection.has_news():
            stale.append(group)
        elif share < least:
            room = 0
    notes = list(_on_focus(focus, request))
    if not sections:
        notes.append(_nothing_new(request) if len(stale) == len(read) else _nothing_fits(budget))
    left_out = _left_out([*(read[i] for i in queue), *(g for g in groups if not g.reports)], sections, stale)
    return replace(
        briefing, sources=bibliography.sources(), notes=tuple(notes), stories=tuple(sections), left_out=left_out
    )


def _blank(groups: Sequence[Group], request: Request, budget: Budget, cohesion: Cohesion | None = None) -> Briefing:
    reports = [report for group in groups for report in group.reports]
    return Briefing(
        collections=tuple(sorted({report.document.collection or "" for report in reports})),
        method=request.method,
        budget=budget,
        scope=scope_of([entry for group in groups for entry in group.entries], len(reports), cohesion),
        about=request.about,
        reader=request.reader,
    )


def _extended(
    briefing: Briefing, lines: list[Line], changing: list[Difference], disputes: list[Difference]
) -> Briefing:
    return replace(
        briefing,
        sentences=(*briefing.sentences, *lines),
        changing=(*briefing.changing, *changing),
        disputes=(*briefing.disputes, *disputes),
    )


def _cost(lines: Sequence[Line], budget: Budget) -> int:
    return sum(length(line.text) for line in lines) if budget.unit == "words" else len(lines)


def _nothing_fits(budget: Budget) -> str:
    return f"Nothing fits in {count(budget.amount, budget.unit[:-1])}."


def _nothing_new(request: Request) -> str:
    return f"Nothing new for {request.reader}."


def _on_focus(focus: Focus | None, request: Request) -> Iterator[str]:
    if focus is None:
        return
    if not focus.topic_matched:
        yield f"The topic {request.about!r} matches nothing in these documents, so it played no part."
    elif focus.unmatched:
        yield f"Not found in these documents: {listed(focus.unmatched)}."
    if request.method in ("lead", "random"):
        yield f"The {request.method} method chooses sentences with no regard to a topic or interests."


def _left_out(groups: Sequence[Group], told: Sequence[Section], stale: Sequence[Group]) -> str:
    def size(stories: Sequence[Group]) -> str:
        documents = count(sum(len(story.entries) for story in stories), "document")
        return f"{count(len(stories), 'story', 'stories')} ({documents})"

    done = {section.label for section in told} | {group.label for group in stale}
    unsaid = [group for group in groups if group.label not in done]
    parts = [f"{size(stale)} with nothing new"] if stale else []
    if unsaid:
        parts.append(f"{size(unsaid)} for lack of room: {listed([repr(group.label) for group in unsaid], 3)}")
    return f"Left out: {'; '.join(parts)}." if parts else "No story was left out."
