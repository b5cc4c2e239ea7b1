"""A sentence in its source, beside the reports that agree or differ."""

from collections import defaultdict
from typing import NamedTuple

from flask import Blueprint, render_template

from graphstore.errors import NotFoundError
from graphstore.model.links import End, LinkType, ShownLink
from graphstore.web import state
from graphstore.web.context import captions, store
from graphstore.web.views import library

views = Blueprint("sources", __name__)

_DIFFER, _AGREE, _LATER = ("Differ", "differ"), ("Agree", "agree"), ("Before and after", "warm")
_PARTLY, _RELATED = ("Share part of it", ""), ("Related", "")
_REMARKS: dict[LinkType, tuple[tuple[str, str], str, str]] = {
    "contradiction": (_DIFFER, "contradicts", "contradicts"),
    "follow_up": (_LATER, "later news", "earlier news"),
    "identity": (_RELATED, "worded alike", "worded alike"),
    "equivalence": (_RELATED, "worded alike", "worded alike"),
    "subsumption": (_PARTLY, "overlaps", "says less"),
    "overlap": (_PARTLY, "overlaps", "overlaps"),
}
"""A link's group, and what to say of the other sentence where it is the link's source and where it is its target."""


class Echo(NamedTuple):
    """Another report's sentence, and how it stands to the one being read."""

    document: str
    position: int
    text: str
    remark: str


@views.get("/source")
def source() -> str:
    """Once the document is removed or replaced, the list of documents takes its place."""
    if not state.setting("document"):
        return library.documents()
    name = state.collection()
    (report,) = store().reports(name, [state.required("document")])
    document, position, offset = report.document, state.number("position"), state.number("offset")
    if offset is not None:
        position = sum(sentence.end <= offset for sentence in report.sentences)
    if position is not None and position >= len(report.sentences):
        raise NotFoundError(f"'{document.id}' has another text now, without that sentence.")
    links = [] if position is None else store().links(name, document=document.id)
    agreeing = [] if position is None else store().agreeing(name, document.id, position)
    groups = _groups(links, (document.id, position), agreeing)
    return render_template(
        "source.html",
        report=report,
        document=document,
        title=document.title or store().openings(name, [document.id]).get(document.id),
        position=position,
        page=position is not None and document.page_at(report.sentences[position].start),
        groups=groups,
        names=captions(name, (echo.document for *_, echoes in groups for echo in echoes)),
    )


def _groups(
    links: list[ShownLink], place: tuple[str, int | None], agreeing: list[End]
) -> list[tuple[str, str, list[Echo]]]:
    """Each sentence that is linked to `place` once: in the first group that one of its links belongs to."""
    remarks: dict[End, list[tuple[tuple[str, str], str]]] = defaultdict(list)
    remarks.update({end: [(_AGREE, "says it too")] for end in agreeing})
    for link in sorted(links, key=lambda link: -link.confidence):
        name = link.type.replace("_", " ")
        group, of_source, of_target = _REMARKS.get(link.type, (_RELATED, name, name))
        if (link.target.document, link.target.position) == place:
            remarks[link.source].append((group, of_source))
        elif (link.source.document, link.source.position) == place:
            remarks[link.target].append((group, of_target))
    groups: dict[tuple[str, str], list[Echo]] = {group: [] for group in (_DIFFER, _AGREE, _LATER, _PARTLY, _RELATED)}
    for end, said in remarks.items():
        group = next(group for group in groups if group in dict(said))
        groups[group].append(Echo(end.document, end.position, end.text, next(text for g, text in said if g == group)))
    return [(*group, echoes) for group, echoes in groups.items()]
