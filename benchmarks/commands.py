"""Time each command on collections of several sizes: on the command line, in Python and on the page."""

import os
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from urllib.parse import urlencode

import meter

from graphstore import Document, GraphStore
from graphstore.web.app import create_app
from graphstore.web.guard import Guard

Rows = list[dict[str, object]]
_SPARE = 8
"""So many documents are kept back, to be added one at a time."""


def cli(*arguments: object, watch_memory: bool = False) -> meter.Reading:
    return meter.process([Path(sys.executable).with_name("graphstore"), *arguments], watch_memory)


@contextmanager
def fresh_store(folder: Path) -> Iterator[GraphStore]:
    """A running, empty private server, which the command line finds too."""
    with tempfile.TemporaryDirectory(dir=folder) as home:
        os.environ["GRAPHSTORE_HOME"] = home
        with GraphStore() as store:
            try:
                store.init()
                yield store
            finally:
                store.stop_server()


def _page(store: GraphStore) -> Callable[[str], None]:
    guard = Guard(80)
    client = create_app(store, guard).test_client()
    client.get(f"/?token={guard.token}")

    def get(address: str) -> None:
        if (status := client.get(f"{guard.prefix}/{address}").status_code) != 200:
            raise SystemExit(f"{address} answered {status}")

    return get


def _reading(
    store: GraphStore, name: str, rows: Rows, folder: Path
) -> list[tuple[str, list[object], Callable[[], object], str]]:
    """Each command that changes nothing: its name, its arguments, the same in Python, and its view of the page."""
    first, second = (str(row["id"]) for row in rows[:2])
    a, b, summary = f"{name}:{first}", f"{name}:{second}", folder / "summary.txt"
    summary.write_text(" ".join(str(rows[0]["text"]).split()[:100]), encoding="utf-8")
    similar = {"collection": name, "document": first}
    parameters = [word for key, value in similar.items() for word in ("--param", f"{key}={value}")]
    backup = folder / "backup.jsonl"
    return [
        ("summarize", [name], lambda: store.summarize(name), "briefing?"),
        ("stories", [name], lambda: store.stories(name), "stories?"),
        (
            "links",
            [name],
            lambda: sum(1 for _ in store.iter_links(name)),
            f"compare?{urlencode({'a': first, 'b': second})}&",
        ),
        ("figures", [name], lambda: store.figures(name), "figures?"),
        ("cohesion", [name], lambda: store.cohesion(name), "similarity?"),
        ("core", [name], lambda: store.core(name), "graph?"),
        ("compare", [a, b], lambda: store.compare(a, b), ""),
        ("graph", [a], lambda: store.graph(a), ""),
        ("show", [a], lambda: store.report(a), f"source?{urlencode({'document': first})}&"),
        ("list", [name], lambda: store.documents(name), "?"),
        ("search", ["price", "--collection", name], lambda: store.search("price", name), "search?text=price&"),
        ("query", ["similar", *parameters], lambda: store.query("similar", similar), ""),
        ("trace", [name, summary], lambda: store.trace(name, summary), ""),
        ("evaluate score", [name, summary], lambda: store.score(name, [summary]), ""),
        ("reader suggest", [name], lambda: store.suggest(name), ""),
        (
            "export",
            [backup, "--collection", name, "--overwrite"],
            lambda: store.export(backup, name, overwrite=True),
            "",
        ),
    ]


def table(rows: Rows, sizes: list[int], file: Callable[[str, Rows], Path], folder: Path) -> None:
    cells: dict[str, dict[int, str]] = defaultdict(dict)
    peaks: dict[int, tuple[float, str]] = {}

    def timed(size: int, command: str, *arguments: object) -> float:
        reading = cli(*command.split(), *arguments, watch_memory=True)
        peaks[size] = max(peaks.get(size, (0, "")), (reading.megabytes, command))
        return reading.seconds

    def note(command: str, size: int, *times: float | None) -> None:
        cells[command][size] = " / ".join(
            "-" if time is None else f"{time:.3g}" if time > 1 else f"{time:.2f}" for time in times
        )
        print(command, size, cells[command][size], peaks.get(size), file=sys.stderr, flush=True)

    spare = [Document(id=f"spare-{i}", text=str(row["text"])) for i, row in enumerate(rows[-_SPARE:])]
    with fresh_store(folder) as store:
        page = _page(store)
        for size in sizes:
            name, own = f"first-{size}", rows[:size]
            note("ingest", size, timed(size, "ingest", file(name, own), "--collection", name))
            alone = timed(size, "ingest", file("one", [{"id": "one", "text": spare[0].text}]), "--collection", name)
            warm = median(meter.seconds(lambda: store.ingest(document, name)) for document in spare[1:])  # noqa: B023
            note("ingest, one more", size, alone, warm)
            store.remove(name, ["one", *(document.id for document in spare[1:])])
            for command, arguments, call, view in _reading(store, name, own, folder):
                address = f"{view}collection={name}"
                times = [timed(size, command, *arguments), meter.typical(call, runs=3, patience=1)]
                note(command, size, *times, meter.typical(lambda: page(address), 3, 1) if view else None)  # noqa: B023
            smallest = f"first-{sizes[0]}"
            note(f"summarize {sizes[0]} beside it", size, None, meter.typical(lambda: store.summarize(smallest)))  # noqa: B023
            if size != sizes[0]:
                note("remove", size, timed(size, "remove", name, "--yes"))
    print("| Seconds: command line / Python / page | " + " | ".join(f"{size:,}" for size in sizes) + " |")
    print("|---" * (len(sizes) + 1) + "|")
    for command, row in cells.items():
        print(f"| {command} | " + " | ".join(row.get(size, "") for size in sizes) + " |")
    print(
        "| peak MB of a Python process | "
        + " | ".join(f"{peaks[size][0]:.0f} ({peaks[size][1]})" for size in sizes)
        + " |"
    )
