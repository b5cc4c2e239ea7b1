import csv
import io

import docx
from snapshot import snapshot

from graphstore import Document

TEXTS = {
    "2026-03-05": "An express train crashed near Denver on Tuesday. Staff found a <b>crack</b> last November.",
    "2026-03-06": "Mayor Tomas Rehn resigned on Friday. The train crashed on Tuesday. An inquiry will open on 9 April.",
}
REPORTS = [Document(id=date, date=date, text=text) for date, text in TEXTS.items()]


def test_events_are_listed_narrowed_and_removed(cli, store, wipe):
    store.ingest(REPORTS, "rail")

    def dates(*options):
        return [event["date"] for event in cli("chronology", "rail", "--format", "json", *options).json["events"]]

    assert dates() == ["2025-11", "2026-03-03", "2026-03-06", "2026-04-09"]
    assert dates("--about", "REHN") == ["2026-03-06"]
    assert dates("--about", "inquiries") == ["2026-04-09"]
    assert dates("--about", "(zebra") == []
    assert dates("--since", "20 November 2025", "--until", "2026-03-03") == ["2025-11", "2026-03-03"]
    assert dates("--limit", 1) == dates("--words", 9) == ["2026-03-03"]
    assert cli("chronology", "rail", "--since", "3/4/2026").code == 2
    assert cli("chronology", "nothing").code == 1
    assert " 9 Apr 2026  [planned] An inquiry will open on 9 April. [2]" in cli("chronology", "rail").stdout
    crash = store.chronology("rail", limit=1).events[0]
    assert (crash.documents, crash.entities) == (list(TEXTS), ["Denver"])
    assert TEXTS[crash.document][crash.start : crash.end] == crash.text
    store.remove("rail", ["2026-03-05"])
    left = snapshot(store)
    wipe()
    store.ingest(REPORTS[1], "rail")
    assert snapshot(store) == left


def test_files_are_written_and_never_taken_for_sources(cli, store, tmp_path):
    for date, text in TEXTS.items():
        (tmp_path / f"{date}.txt").write_text(f"Date: {date}\n\n{text}")
    store.ingest(tmp_path, "rail")
    for ending in ("txt", "csv", "json", "html", "docx"):
        assert cli("chronology", "rail", "-o", tmp_path / f"out.{ending}").code == 0
    assert len(list(csv.DictReader(io.StringIO((tmp_path / "out.csv").read_text("utf-8-sig"))))) == 4
    assert "<b>" not in (tmp_path / "out.html").read_text()
    assert "6 Mar 2026\tMayor Tomas Rehn resigned on Friday. [2]" in [
        p.text for p in docx.Document(tmp_path / "out.docx").paragraphs
    ]
    again = store.ingest(tmp_path, "rail")
    assert (again.added, again.skipped) == (0, [])
    assert cli("chronology", "rail", "-o", tmp_path / "2026-03-05.txt").code == 2
