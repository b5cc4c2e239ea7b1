"""Time graphstore beside its peers, and each command through each interface, in a temporary home.

    python benchmarks/speed.py ARTICLES.jsonl LARGE.jsonl

ARTICLES has 2,000 full-length articles, in collections of 10 to 25. LARGE has the documents for the table of commands.
The results are printed as Markdown.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from itertools import groupby
from pathlib import Path
from statistics import mean, median

import commands
import meter

from graphstore import GraphStore
from graphstore.runtime.models import locate

PEERS = ["graphrag==3.3.0", "sumy==0.13.0", "pytextrank==3.3.0"]
Rows = list[dict[str, object]]


class Race:
    """graphstore and its peers on the same articles."""

    def __init__(self, articles: Rows, folder: Path, peers: Path) -> None:
        self.articles, self.folder = articles, folder
        self.python = peers / ("Scripts" if os.name == "nt" else "bin") / "python"
        if not peers.exists():
            subprocess.run([sys.executable, "-m", "venv", peers], check=True)
            subprocess.run([self.python, "-m", "pip", "install", "-q", *PEERS], check=True)
        groups = [list(rows) for _, rows in groupby(articles, lambda row: row["collection"])]
        self.tens = [rows[:10] for rows in groups if len(rows) >= 10][::30]

    def file(self, name: str, rows: Rows) -> Path:
        path = self.folder / f"{name}.jsonl"
        path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
        return path

    def peer(self, name: str, rows: Rows) -> meter.Reading:
        script = Path(__file__).with_name("peers.py")
        return meter.process([self.python, script, name, self.file("peer", rows), locate("en_core_web_sm")])

    def ingest(self) -> None:
        words = sum(len(str(row["text"]).split()) for row in self.articles)
        print(f"{len(self.articles):,} articles, {words:,} words\n", file=sys.stderr)
        theirs = float(self.peer("graphrag", self.articles).output)
        for label, options in (("`ingest --no-links`", ["--no-links"]), ("`ingest`, with links", [])):
            with commands.fresh_store(self.folder):
                ours = commands.cli("ingest", self.file("articles", self.articles), *options).seconds
            report(f"{label}, {len(self.articles):,} articles", "GraphRAG", theirs, ours)

    def briefings(self) -> None:
        with commands.fresh_store(self.folder) as store:
            files = [
                self.file(f"ten-{i}", [row | {"collection": None} for row in rows]) for i, rows in enumerate(self.tens)
            ]
            commands.cli("brief", self.file("first", self.articles[-10:]))
            pairs = [
                (self.peer("pytextrank", rows).seconds, commands.cli("brief", file).seconds)
                for rows, file in zip(self.tens, files, strict=True)
            ]
            whole, ours = map(mean, zip(*pairs, strict=True))
            report("`brief`, 10 new articles, whole process", "pytextrank", whole, ours)
            ours = mean(commands.cli("summarize", file.stem).seconds for file in files)
            report("`summarize`, 10 stored, whole process", "pytextrank", whole, ours)
            theirs = mean(float(self.peer("lexrank", rows).output) for rows in self.tens)
            report(
                "briefing of 10 stored, in Python",
                "sumy LexRank",
                theirs,
                mean(briefing(store, file.stem) for file in files),
            )
            store.ingest(self.file("hundred", self.articles[-100:]), "hundred")
            theirs = float(self.peer("lexrank", self.articles[-100:]).output)
            report("briefing of 100 stored, in Python", "sumy LexRank", theirs, briefing(store, "hundred"))
        print(f"| `--help` | | | {median(commands.cli('--help').seconds for _ in range(9)):.2f} s | |\n", flush=True)


def briefing(store: GraphStore, collection: str) -> float:
    return meter.typical(lambda: str(store.summarize(collection)))


def report(work: str, peer: str, theirs: float, ours: float) -> None:
    print(f"| {work} | {peer} | {theirs:.3g} s | {ours:.3g} s | {theirs / ours:.1f} |", flush=True)


def read(path: Path) -> Rows:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("articles", type=Path)
    parser.add_argument("large", type=Path)
    parser.add_argument("--peers", type=Path, default=Path("build/peers"), help="their environment, made if missing")
    parser.add_argument("--count", type=int, default=2000, help="how many of the articles to ingest")
    parser.add_argument("--sizes", type=int, nargs="+", default=[10, 100, 2000, 19000])
    parser.add_argument("--parts", nargs="+", default=["ingest", "briefings", "commands"])
    arguments = parser.parse_args()
    for name in [name for name in os.environ if name.startswith(("NEO4J_", "PYTHONDONTWRITEBYTECODE"))]:
        del os.environ[name]
    # One of GraphRAG's dependencies otherwise fetches a price list when it is imported.
    os.environ["LITELLM_LOCAL_MODEL_COST_MAP"] = "True"
    with tempfile.TemporaryDirectory() as folder:
        race = Race(read(arguments.articles)[: arguments.count], Path(folder), arguments.peers)
        parts: dict[str, Callable[[], None]] = {
            "ingest": race.ingest,
            "briefings": race.briefings,
            "commands": lambda: commands.table(read(arguments.large), arguments.sizes, race.file, Path(folder)),
        }
        print("| Work | Peer | Its time | graphstore | Times faster |\n|---|---|---|---|---|")
        for part in arguments.parts:
            parts[part]()


if __name__ == "__main__":
    main()
