"""Puts the page together, and serves it."""

import mimetypes
import socket
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module

from flask import Flask, g, render_template, request
from flask.typing import ResponseReturnValue
from waitress.server import create_server
from werkzeug.exceptions import HTTPException

from graphstore.api.store import GraphStore
from graphstore.briefing.render import layout, wording
from graphstore.errors import GraphStoreError, NotFoundError, SetupError, UnreadableError, UsageError
from graphstore.web import actions, context, drops, state
from graphstore.web.guard import HOST, Guard
from graphstore.web.messages import spoken
from graphstore.web.views import (
    briefings,
    checking,
    differences,
    entities,
    events,
    library,
    markup,
    pictures,
    queries,
    questions,
    readers,
    sources,
    uploads,
)

_SLOW_TO_IMPORT = ("graphstore.briefing.compose", "scipy.optimize")
"""Loaded at the start, so that the first briefing and the first graph do not wait for them."""
_VIEWS = (library, uploads, briefings, sources, questions, differences, entities, events, checking, readers)
_RESEARCH_VIEWS = (pictures, markup, queries)


def create_app(store: GraphStore, guard: Guard) -> Flask:
    # Windows' registry may call scripts plain text, which browsers refuse to run.
    mimetypes.add_type("text/javascript", ".js")
    app = Flask(__name__, static_url_path=f"{guard.prefix}/static")
    app.extensions["graphstore"] = store
    app.config.update(MAX_CONTENT_LENGTH=drops.MOST_BYTES, MAX_FORM_PARTS=drops.MOST_FILES + 20)
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.filters["spoken"] = spoken
    app.jinja_env.globals.update(
        state=state,
        link=state.link,
        to=state.to,
        to_source=state.to_source,
        store=store,
        slug=context.slug,
        marked=context.marked,
        byline=context.byline,
        drops=drops,
        wording=wording,
        sentence_spans=layout.sentence_spans,
    )
    guard.protect(app)
    for module in (actions, *_VIEWS, *_RESEARCH_VIEWS):
        app.register_blueprint(module.views, url_prefix=guard.prefix)
    app.context_processor(lambda: {"collection": request.args.get("collection") or None})
    app.register_error_handler(GraphStoreError, _failed)
    app.register_error_handler(HTTPException, _refused)
    return app


def _failed(error: GraphStoreError) -> ResponseReturnValue:
    if isinstance(error, NotFoundError):
        return _complaint("Not in the store", spoken(error), 404)
    if isinstance(error, UsageError | UnreadableError):
        return _complaint("That did not work", spoken(error), 400)
    return _complaint("The store does not answer", spoken(error), 503)


def _refused(error: HTTPException) -> ResponseReturnValue:
    messages = {
        413: f"That is too much at once: the limit is {drops.LIMITS}, and 500 kB for pasted text.",
        500: "Something went wrong in graphstore. The terminal that runs it has the details.",
    }
    code = error.code or 500
    return _complaint(error.name, messages.get(code, error.description or error.name), code)


def _complaint(heading: str, message: str, code: int) -> ResponseReturnValue:
    if request.method == "POST":
        return {"message": message}, code
    template = "error.html" if g.get("admitted") else "refused.html"
    return render_template(template, heading=heading, message=message), code


def serve(store: GraphStore, port: int = 0, ready: Callable[[str], object] = lambda link: None) -> None:
    """Serve the page on loopback until interrupted. Port 0 is any free one. `ready` gets the link that opens it."""
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        raise SetupError(f"Port {port} cannot be used ({error.strerror}); choose another with --port.") from error
    with listener, suppress(KeyboardInterrupt):
        guard = Guard(listener.getsockname()[1])
        app = create_app(store, guard)
        server = create_server(app, sockets=[listener], threads=6, max_request_body_size=drops.MOST_BYTES)
        store.collections()
        for name in _SLOW_TO_IMPORT:
            import_module(name)
        ready(guard.link)
        server.run()
