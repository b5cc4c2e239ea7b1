"""The briefing, its downloads, and a sentence in its source."""

from collections import defaultdict
from io import BytesIO
from typing import NamedTuple

from flask import Blueprint, Response, render_template, send_file
from werkzeug.utils import secure_filename

from graphstore.briefing.render import encode
from graphstore.briefing.result import Briefing
from graphstore.errors import NotFoundError
from graphstore.model.briefings import Format
from graphstore.model.links import End, LinkType, ShownLink
from graphstore.text.hashes import digest
from graphstore.web.context import captions, collection, number, optional, required, store

views = Blueprint("briefings", __name__)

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


def asked_briefing() -> Briefing:
    """The briefing that the request's settings describe."""
    return store().summarize(
        collection(),
        words=number("words"),
        about=optional("about"),
        story=optional("story"),
        reader=optional("reader"),
        digest=None if optional("story") else {"0": False, "1": True}.get(optional("digest") or ""),
    )


def signature(briefing: Briefing) -> str:
    return digest(*(line.text for line in briefing.sentences))


@views.get("/briefing")
def briefing() -> str:
    written, reader = asked_briefing(), optional("reader")
    return render_template(
        "briefing.html",
        briefing=written,
        shown=signature(written),
        asked={name: optional(name) for name in ("words", "about", "story", "digest")},
        readers=store().readers(),
        has_read=bool(reader and store().reader(reader).read),
    )


@views.get("/briefing.<any(html, docx):format>")
def download(format: Format) -> Response:
    name = secure_filename(f"briefing {collection()[:80]}")
    return send_file(BytesIO(encode(asked_briefing(), format)), as_attachment=True, download_name=f"{name}.{format}")


@views.get("/source")
def source() -> str:
    (report,) = store().reports(collection(), [required("document")])
    document, position = report.document, number("position")
    if position is not None and position >= len(report.sentences):
        raise NotFoundError(f"'{document.id}' no longer has that sentence. Open the briefing again.")
    links = [] if position is None else store().links(collection(), document=document.id)
    agreeing = [] if position is None else store().agreeing(collection(), document.id, position)
    return render_template(
        "source.html",
        report=report,
        document=document,
        position=position,
        page=position is not None and document.page_at(report.sentences[position].start),
        groups=_groups(links, (document.id, position), agreeing),
        names=captions(store().documents(collection())),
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
