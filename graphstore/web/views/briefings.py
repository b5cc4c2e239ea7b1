"""The briefing and its downloads."""

from io import BytesIO

from flask import Blueprint, Response, render_template, request, send_file
from werkzeug.utils import secure_filename

from graphstore.briefing.render import encode, layout
from graphstore.briefing.result import Briefing
from graphstore.errors import NotFoundError, UsageError
from graphstore.model.briefings import Format
from graphstore.text.hashes import digest
from graphstore.web import state
from graphstore.web.context import store, titles

views = Blueprint("briefings", __name__)


def asked_briefing() -> Briefing:
    """The briefing that the address describes."""
    story, reader = state.story_label(), state.reader()
    return store().summarize(
        state.collection(),
        words=state.number("words"),
        about=state.setting("about"),
        story=story,
        reader=reader,
        leftovers=bool(reader and state.setting("leftovers")),
        pin=request.args.getlist("pin"),
        digest=None if story else {"0": False, "1": True}.get(state.setting("digest") or ""),
    )


def signature(briefing: Briefing) -> str:
    return digest(*(line.text for line in briefing.sentences))


def attachment(content: bytes, name: str, ending: str) -> Response:
    name = secure_filename(f"{name} {request.args.get('collection', '')[:80]}")
    return send_file(BytesIO(content), as_attachment=True, download_name=f"{name}.{ending}")


@views.get("/briefing")
def briefing() -> str | tuple[str, int]:
    name, reader = state.collection(), state.reader()
    entries = store().documents(name)
    try:
        written = asked_briefing()
    except (UsageError, NotFoundError) as error:
        return render_template("briefing.html", problem=error), 400
    cited = {source.document for source in written.sources}
    readings = store().reader(reader).read if reader else []
    return render_template(
        "briefing.html",
        briefing=written,
        blocks=layout.blocks(written),
        shown=signature(written),
        openings=titles(name, [entry for entry in entries if entry.id in cited and not entry.title]),
        last_mark=next((reading.mark for reading in readings if reading.collection == name), None),
    )


@views.get("/download/briefing")
def download() -> Response:
    format: Format = "docx" if state.setting("format") == "docx" else "html"
    return attachment(encode(asked_briefing(), format), "briefing", format)
