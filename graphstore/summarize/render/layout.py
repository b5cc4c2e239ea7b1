"""A briefing as a list of blocks, so that every format says the same things in the same order."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from graphstore.model.briefings import Briefing, Citation, Difference, Line, Scope, Source
from graphstore.summarize.render import wording

MOST_COPIES = 3
_UNPRINTABLE = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufffe\uffff]+")
_BRACKETS = re.compile(r"(\[[^\[\]]*\])")
_WEB = re.compile(r"https?://[^\s<>]+$", re.IGNORECASE)
_REASONS = {
    "chosen": "score {:.3g}",
    "pinned": "pinned",
    "toll": "the current toll",
    "context": "the next sentence needs it",
}


class Span(NamedTuple):
    text: str
    style: Literal["plain", "label", "added", "citation", "link"] = "plain"
    number: int = 0
    """The source that a citation stands for."""


class Block(NamedTuple):
    kind: Literal["overview", "note", "story", "line", "why", "heading", "entry", "source"]
    spans: Sequence[Span]

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)


def title(briefing: Briefing) -> str:
    return _printable(f"{'Digest' if briefing.stories else 'Briefing'}: {', '.join(briefing.collections)}")


def blocks(briefing: Briefing) -> list[Block]:
    """The blocks, with no control characters or line breaks in them, whatever the documents held."""
    return [
        Block(kind, [span._replace(text=_printable(span.text)) for span in spans]) for kind, spans in _blocks(briefing)
    ]


def sentence_spans(line: Line) -> Iterator[Span]:
    """A line's `display`, cut into the source's words and what graphstore added, with a wire's marks typeset."""
    for part in filter(None, _BRACKETS.split(line.display)):
        typeset = part.replace("``", "“").replace("''", "”").replace(" _ ", " — ")
        yield Span(typeset, "added" if _BRACKETS.fullmatch(part) and part not in line.text else "plain")


def _printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text)


def _blocks(briefing: Briefing) -> Iterator[Block]:
    yield Block("overview", [Span(wording.overview(briefing.scope))])
    yield from (Block("note", [Span(note)]) for note in briefing.notes)
    for story in briefing.stories:
        yield Block("story", [Span(story.label)])
        yield Block("overview", [Span(wording.overview(story.scope))])
        yield from _body(briefing, story.label, story.scope)
    if not briefing.stories:
        yield from _body(briefing, None, briefing.scope)
    if briefing.sources:
        yield Block("story" if briefing.stories else "heading", [Span("Sources")])
    for _, copies in groupby(briefing.sources, key=lambda source: source.number):
        yield Block("source", list(_source(list(copies), briefing.scope)))
    if briefing.left_out:
        yield Block("overview", [Span(briefing.left_out)])


def _body(briefing: Briefing, story: str | None, scope: Scope) -> Iterator[Block]:
    paragraphs: list[list[Line]] = []
    for line in briefing.sentences:
        if line.story == story:
            if not (line.continues and paragraphs):
                paragraphs.append([])
            paragraphs[-1].append(line)
    for lines in paragraphs:
        yield Block("line", list(_sentences(lines)))
        for line in lines:
            if line.why:
                remarks = [(line.id, _REASONS[line.why.reason].format(line.why.score))]
                remarks += wording.reasons(line.why, scope.texts)
                yield from (Block("why", [Span(f"{label}: ", "label"), Span(text)]) for label, text in remarks)
    changing = [difference for difference in briefing.changing if difference.story == story]
    for heading, differences, separator in (
        ("Changed since you read", [difference for difference in changing if _was_known(difference)], ", "),
        ("Changing figures", [difference for difference in changing if not _was_known(difference)], ", "),
        ("Sources disagree", [difference for difference in briefing.disputes if difference.story == story], " / "),
    ):
        if differences:
            yield Block("heading", [Span(heading)])
        yield from (Block("entry", list(_versions(entry, separator, scope))) for entry in differences)


def _was_known(difference: Difference) -> bool:
    return any(version.known for version in difference.versions)


def _sentences(lines: Sequence[Line]) -> Iterator[Span]:
    """Neighbours are printed as one paragraph, and share their citations where those are the same."""
    for index, (citations, alike) in enumerate(groupby(lines, key=lambda line: _citations(line.citations))):
        if index:
            yield Span(" ")
        for line in alike:
            yield from sentence_spans(line)
            yield Span(" ")
        yield from citations


def _citations(citations: Sequence[Citation]) -> list[Span]:
    ordered = sorted(citations, key=lambda citation: citation.number)
    return [Span(wording.cite(citation), "citation", citation.number) for citation in ordered]


def _versions(difference: Difference, separator: str, scope: Scope) -> Iterator[Span]:
    yield Span(f"{difference.label}: ", "label")
    for index, version in enumerate(difference.versions):
        remarks = [wording.day(version.date, scope)] if version.date else []
        is_contested = version.status == "rival" and any(v.status == "superseded" for v in difference.versions)
        remarks += ["contested"] * is_contested + ["withdrawn"] * (version.status == "withdrawn")
        remarks += ["as you read"] * version.known
        yield Span(f"{separator if index else ''}{version.text} " + (f"({', '.join(remarks)}) " if remarks else ""))
        yield from _citations(version.citations)


def _source(copies: Sequence[Source], scope: Scope) -> Iterator[Span]:
    first, *others = copies
    yield Span(f"[{first.number}] ", "label", first.number)
    if description := wording.describe(first, scope):
        yield Span(f"{description}, ")
    yield Span(first.url, "link") if first.url and _WEB.match(first.url) else Span(first.document)
    if others:
        names = [copy.source if copy.source not in (None, first.source) else copy.document for copy in others]
        more = f" and {len(names) - MOST_COPIES:,} more" if len(names) > MOST_COPIES else ""
        yield Span(f" (same text: {', '.join(map(str, names[:MOST_COPIES]))}{more})")
