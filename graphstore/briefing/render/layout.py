"""A briefing as a list of blocks, so that every format says the same things in the same order."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from graphstore.briefing.render import wording
from graphstore.model.briefings import BriefingRecord, Citation, Difference, Line, Scope, Source
from graphstore.text.words import printable

MOST_COPIES = 3
_BRACKETS = re.compile(r"(\[[^\[\]]*\])")
_WEB = re.compile(r"https?://[^\s<>]+$", re.IGNORECASE)
_REASONS = {
    "chosen": "score {:.3g}",
    "pinned": "pinned",
    "toll": "the current value",
    "context": "the next sentence needs it",
}


HEADINGS = {
    "latest": "Latest",
    "earlier": "How it got here",
    "new": "New to you",
    "leftover": "Left over from reports that you were briefed on",
}


class Inline(NamedTuple):
    text: str
    style: Literal["plain", "label", "day", "added", "citation", "link"] = "plain"
    number: int = 0
    """The source that a citation stands for."""
    citation: Citation | None = None


class Block(NamedTuple):
    kind: Literal["overview", "note", "story", "line", "why", "heading", "entry", "source"]
    spans: Sequence[Inline]
    lines: Sequence[Line] = ()
    """The sentences that a `line` quotes."""

    @property
    def text(self) -> str:
        """Without any day in the margin."""
        return "".join(span.text for span in self.spans if span.style != "day")

    @property
    def day(self) -> str:
        return "".join(span.text for span in self.spans if span.style == "day")


def title(briefing: BriefingRecord) -> str:
    return printable(f"{'Digest' if briefing.stories else 'Briefing'}: {', '.join(briefing.collections)}")


def blocks(briefing: BriefingRecord) -> list[Block]:
    """The blocks, with no control characters or line breaks in them, whatever the documents held."""
    return [
        block._replace(spans=[span._replace(text=printable(span.text)) for span in block.spans])
        for block in _blocks(briefing)
    ]


def sentence_spans(line: Line) -> Iterator[Inline]:
    """A line's `display`, cut into the source's words and what graphstore added, with a wire's marks typeset."""
    for part in filter(None, _BRACKETS.split(line.display)):
        typeset = part.replace("``", "“").replace("''", "”").replace(" _ ", " — ")
        yield Inline(typeset, "added" if _BRACKETS.fullmatch(part) and part not in line.text else "plain")


def _blocks(briefing: BriefingRecord) -> Iterator[Block]:
    asked = (
        [f"Topic: {briefing.about.strip().rstrip('.')}{'' if briefing.about.strip().endswith('?') else '.'}"]
        if briefing.about
        else []
    )
    asked += [f"For {briefing.reader}."] if briefing.reader else []
    yield Block("overview", [Inline(" ".join([wording.overview(briefing.scope), *asked]))])
    yield from (Block("note", [Inline(note)]) for note in briefing.notes)
    for story in briefing.stories:
        yield Block("story", [Inline(story.label)])
        yield Block("overview", [Inline(wording.overview(story.scope))])
        yield from _body(briefing, story.label, story.scope)
    yield from _body(briefing, None, briefing.scope)
    if briefing.sources:
        yield Block("story" if briefing.stories else "heading", [Inline("Sources")])
    for _, copies in groupby(briefing.sources, key=lambda source: source.number):
        yield Block("source", list(_source(list(copies), briefing.scope)))
    if briefing.left_out:
        yield Block("overview", [Inline(briefing.left_out)])


def _body(briefing: BriefingRecord, story: str | None, scope: Scope) -> Iterator[Block]:
    paragraphs: list[list[Line]] = []
    for line in briefing.sentences:
        if line.story == story:
            if not (line.continues and paragraphs):
                paragraphs.append([])
            paragraphs[-1].append(line)
    changing = [difference for difference in briefing.changing if difference.story == story]
    yield from _entries("Changed since you read", [one for one in changing if _was_known(one)], ", ", scope)
    section = None
    for lines in paragraphs:
        if section != (section := lines[0].section) and section:
            yield Block("heading", [Inline(HEADINGS[section])])
        yield Block(
            "line", [*(Inline(day, "day") for day in [margin(lines[0], scope)] if day), *_sentences(lines)], lines
        )
        for line in lines:
            if line.why:
                remarks = [(line.id, _REASONS[line.why.reason].format(line.why.score))]
                remarks += wording.reasons(line.why, scope.texts)
                yield from (Block("why", [Inline(f"{label}: ", "label"), Inline(text)]) for label, text in remarks)
    yield from _entries("What changed", [one for one in changing if not _was_known(one)], ", ", scope)
    yield from _entries("Sources disagree", [one for one in briefing.disputes if one.story == story], " / ", scope)
    yield from _entries("Worth checking", [one for one in briefing.worth_checking if one.story == story], " / ", scope)


def margin(line: Line, scope: Scope) -> str:
    """The day that stands before a line, where the reports are of more than one."""
    if scope.first_day == scope.last_day:
        return ""
    return wording.day(line.date, scope) if line.date else "undated"


def _entries(heading: str, differences: Sequence[Difference], separator: str, scope: Scope) -> Iterator[Block]:
    if differences:
        yield Block("heading", [Inline(heading)])
    yield from (Block("entry", list(_versions(entry, separator, scope))) for entry in differences)


def _was_known(difference: Difference) -> bool:
    return any(version.known for version in difference.versions)


def _sentences(lines: Sequence[Line]) -> Iterator[Inline]:
    """Neighbours are printed as one paragraph, and share their citations where those are the same."""
    for index, (citations, alike) in enumerate(groupby(lines, key=lambda line: _citations(line.citations))):
        if index:
            yield Inline(" ")
        for line in alike:
            yield from sentence_spans(line)
            yield Inline(" ")
        yield from citations


def _citations(citations: Sequence[Citation]) -> list[Inline]:
    ordered = sorted(citations, key=lambda citation: citation.number)
    return [Inline(wording.cite(citation), "citation", citation.number, citation) for citation in ordered]


def _versions(difference: Difference, separator: str, scope: Scope) -> Iterator[Inline]:
    yield Inline(f"{difference.label}: ", "label")
    for index, version in enumerate(difference.versions):
        remarks = [wording.day(version.date, scope)] if version.date else []
        is_contested = version.status == "rival" and any(v.status == "superseded" for v in difference.versions)
        remarks += ["contested"] * is_contested + ["withdrawn"] * (version.status == "withdrawn")
        remarks += ["as you read"] * version.known
        yield Inline(f"{separator if index else ''}{version.text} " + (f"({', '.join(remarks)}) " if remarks else ""))
        yield from _citations(version.citations)


def _source(copies: Sequence[Source], scope: Scope) -> Iterator[Inline]:
    first, *others = copies
    yield Inline(f"[{first.number}] ", "label", first.number)
    if description := wording.describe(first, scope):
        yield Inline(f"{description}, ")
    yield Inline(first.url, "link") if first.url and _WEB.match(first.url) else Inline(first.document)
    if others:
        names = [copy.source if copy.source not in (None, first.source) else copy.document for copy in others]
        more = f" and {len(names) - MOST_COPIES:,} more" if len(names) > MOST_COPIES else ""
        yield Inline(f" (same text: {', '.join(map(str, names[:MOST_COPIES]))}{more})")
