"""Puts the page together, and serves it."""

import secrets
import socket
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module

from flask import Flask, g, render_template, request
from waitress.server import create_server
from werkzeug.exceptions import HTTPException

from graphstore.api.store import GraphStore
from graphstore.briefing.render import layout, wording
from graphstore.errors import GraphStoreError, NotFoundError, SetupError, UnreadableError, UsageError
from graphstore.web import context, uploads
from graphstore.web.guard import HOST, Guard
from graphstore.web.views import briefings, library, markup, pictures, readers, workbench

_SLOW_TO_IMPORT = ("graphstore.briefing.compose", "scipy.optimize")
"""Loaded at the start, so that the first briefing and the first graph do not wait for them."""


def create_app(store: GraphStore, guard: Guard) -> Flask:
    app = Flask(__name__, static_url_path=f"{guard.prefix}/static")
    app.extensions["graphstore"] = store
    app.config.update(
        SECRET_KEY=secrets.token_bytes(),
        SESSION_COOKIE_PATH=guard.prefix,
        SESSION_COOKIE_SAMESITE="Lax",
        MAX_CONTENT_LENGTH=uploads.MOST_BYTES,
        MAX_FORM_PARTS=uploads.MOST_FILES + 1,
    )
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.globals.update(
        link=context.link,
        byline=context.byline,
        caption=context.caption,
        headings=layout.HEADINGS,
        margin=layout.margin,
        upload_limits=uploads.LIMITS,
        upload_bytes=uploads.MOST_BYTES,
        wording=wording,
        sentence_spans=layout.sentence_spans,
    )
    guard.protect(app)
    for module in (library, uploads, briefings, readers, pictures, markup, workbench):
        app.register_blueprint(module.views, url_prefix=guard.prefix)
    app.context_processor(_settings)
    app.register_error_handler(GraphStoreError, _failed)
    app.register_error_handler(HTTPException, _refused)
    return app


def _settings() -> dict[str, str | None]:
    return {name: request.args.get(name) or None for name in ("collection", "reader")}


def _failed(error: GraphStoreError) -> tuple[str, int]:
    if isinstance(error, NotFoundError):
        return render_template("error.html", heading="Not in the store", message=str(error)), 404
    if isinstance(error, UsageError | UnreadableError):
        return render_template("error.html", heading="That did not work", message=str(error)), 400
    return render_template("error.html", heading="The store does not answer", message=str(error)), 503


def _refused(error: HTTPException) -> tuple[str, int]:
    messages = {
        413: f"That is too much at once: the limit is {uploads.LIMITS}, and 500 kB for pasted text.",
        500: "Something went wrong in graphstore. The terminal that runs it has the details.",
    }
    code = error.code or 500
    template = "error.html" if g.get("admitted") else "refused.html"
    return render_template(template, heading=error.name, message=messages.get(code, error.description)), code


def serve(store: GraphStore, port: int = 0, ready: Callable[[str], object] = lambda link: None) -> None:
    """Serve the page on loopback until interrupted. Port 0 is any free one. `ready` gets the link that opens it."""
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        raise SetupError(f"Port {port} cannot be used ({error.strerror}); choose another with --port.") from error
    with listener, suppress(KeyboardInterrupt):
        guard = Guard(listener.getsockname()[1])
        app = create_app(store, guard)
        server = create_server(app, sockets=[listener], threads=6, max_request_body_size=uploads.MOST_BYTES)
        store.collections()
        for name in _SLOW_TO_IMPORT:
            import_module(name)
        ready(guard.link)
        server.run()
