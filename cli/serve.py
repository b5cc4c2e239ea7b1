"""`graphstore serve`: the local page."""

import logging
import sys
from pathlib import Path
from typing import Annotated

import typer

from graphstore.notices import log

from .common import open_store

app = typer.Typer()


@app.command()
def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 0,
    browser: Annotated[bool, typer.Option(help="Open the page, when run in a terminal.")] = True,
) -> None:
    """Open the local page: briefings, sources, the graph, mark-up and Cypher."""
    import html
    import tempfile
    import webbrowser

    from graphstore.web.app import serve

    def ready(link: str) -> None:
        log.info("The page is ready at this link, which is new at each start. Press Ctrl+C to stop.")
        print(link, flush=True)
        if browser and sys.stdout.isatty():
            # Other users can read a browser's command line, so the token goes by a private file.
            door = Path(folder, "open.html")
            door.write_text(f'<meta http-equiv="refresh" content="0;url={html.escape(link)}">', encoding="utf-8")
            webbrowser.open(door.as_uri())

    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    with open_store() as store, tempfile.TemporaryDirectory(prefix="graphstore-") as folder:
        serve(store, port, ready)
