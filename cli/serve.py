"""`graphstore serve`: the local page."""

import logging
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Annotated

import typer

from graphstore.notices import log

from .common import open_store

app = typer.Typer()
_OPENING_SECONDS = 60


@contextmanager
def opened_in_browser(link: str) -> Iterator[None]:
    """Other users can read a browser's command line, so the link and its token go by a private, short-lived file."""
    import html
    import tempfile
    import threading
    import webbrowser

    # A browser that is a snap, as on Ubuntu, has a /tmp of its own, and sees nothing hidden in the home folder.
    place = Path.home() if Path.home().joinpath("snap").is_dir() or Path("/snap/bin").is_dir() else None
    folder = tempfile.TemporaryDirectory(
        prefix="graphstore-", dir=place if place and os.access(place, os.W_OK) else None
    )
    timer = threading.Timer(_OPENING_SECONDS, folder.cleanup)
    with folder:
        page = Path(folder.name, "open.html")
        page.write_text(f'<meta http-equiv="refresh" content="0;url={html.escape(link)}">', encoding="utf-8")
        timer.start()
        try:
            webbrowser.open(page.as_uri())
            yield
        finally:
            timer.cancel()


@app.command()
def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 0,
    browser: Annotated[bool, typer.Option(help="Open the page, when run in a terminal.")] = True,
) -> None:
    """Open the local page: briefings, sources, the graph, mark-up and Cypher."""
    from graphstore.web.app import serve

    def ready(link: str) -> None:
        log.info("The page is ready at this link, which is new at each start. Press Ctrl+C to stop.")
        print(link, flush=True)
        if browser and sys.stdout.isatty():
            stack.enter_context(opened_in_browser(link))

    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    with open_store() as store, ExitStack() as stack:
        serve(store, port, ready)
