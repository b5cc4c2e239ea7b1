"""Folders, standard input, addresses, archives and limits."""

import gzip
import io
import pickle
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphstore.errors import UsageError
from graphstore.formats import formats, inputs, limits


def zipped(members):
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return saved.getvalue()


def test_a_folder(read_given, tmp_path):
    files = {
        "south/report.txt": "South.",
        "north/report.TXT": "North.",
        "empty.txt": "",
        "map.png": "x",
        "bad.docx": "x",
    }
    litter = dict.fromkeys([".git/config", ".DS_Store", "Thumbs.db", "~$report.docx", "report.txt~"], "Litter.")
    for name, content in (files | litter).items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(content)
    outcome = read_given(tmp_path)
    assert [(d.id, d.named_by, Path(d.path).read_text()) for d in outcome.documents] == [
        ("north/report.TXT", "path", "North."),
        ("south/report.txt", "path", "South."),
    ]
    assert [reason.split()[0] for reason in outcome.skipped] == ["damaged,", "empty", "a"]


def test_inputs_can_go_to_a_worker(tmp_path):
    for name in ("a.pdf", "b.txt", "c.html.gz"):
        (tmp_path / name).touch()
    found = list(inputs.find(str(tmp_path)))
    assert pickle.loads(pickle.dumps(found)) == found
    assert [inputs.is_slow(one) for one in found] == [True, False, True]


@pytest.mark.parametrize("given", ["no/such/file.txt", "", "x" * 5000])
def test_a_missing_path(given):
    with pytest.raises(UsageError, match="No such file or folder"):
        inputs.find(given)


def test_the_examples(read_given):
    outcome = read_given(Path(__file__).parents[2] / "examples")
    assert (len(outcome.documents), outcome.skipped, outcome.notes) == (8, [], [])
    assert all(document.title and document.source and document.date for document in outcome.documents)


def test_standard_input(read_given, monkeypatch):
    def piped(data):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))
        return read_given("-").only

    assert piped(b"It flooded.").id == piped(b"It flooded.").id != piped(b"It burned.").id
    for data in (
        b'{"text": "It flooded."}',
        b"id,text\n1,It flooded.",
        gzip.compress(b"It flooded."),
        b"<p>It flooded.</p>",
    ):
        assert piped(data).text == "It flooded."


@pytest.fixture
def site(monkeypatch):
    """A local web server: its address, and the paths that it was asked for."""
    asked = []

    class Pages(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            link = f"{address}/linked"
            status, headers, body = {
                "/old": (302, {"Location": "/story.php"}, ""),
                "/loop": (302, {"Location": "/loop"}, ""),
                "/story.php": (200, {"Content-Type": "text/html"}, f"<p>It flooded.</p><img src='{link}'>"),
                "/polish": (200, {"Content-Type": "text/plain; charset=iso-8859-2"}, "Most się zawalił."),
                "/feed": (
                    200,
                    {},
                    f"<rss><channel><item><link>{link}</link><title>Mill</title></item></channel></rss>",
                ),
            }.get(self.path, (404, {}, ""))
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(body.encode("iso-8859-2"))

        def log_message(self, *_):
            pass

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Pages) as server:
        address = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield address, asked
        server.shutdown()


def test_only_the_given_address_is_fetched(read, read_given, site):
    address, asked = site
    page = read_given(f"{address}/old").only
    assert (page.text, page.id, page.url) == ("It flooded.", f"{address}/old", f"{address}/old")
    assert read_given(f"{address}/feed").documents[0].url == f"{address}/linked"
    assert read("a.rss", f"{address}/feed").documents == []
    assert asked == ["/old", "/story.php", "/feed"]


def test_a_servers_encoding_is_binding(read_given, site):
    assert read_given(f"{site[0]}/polish").only.text == "Most się zawalił."


def test_an_address_that_fails(read_given, site, monkeypatch):
    address, _ = site
    assert "404" in read_given(f"{address}/gone").skipped[0]
    assert "redirects" in read_given(f"{address}/loop").skipped[0]
    assert "cannot be fetched" in read_given("http://").skipped[0]
    monkeypatch.setattr(limits, "FILE_BYTES", 10)
    assert "limit" in read_given(f"{address}/feed").skipped[0]


def test_archives(read):
    members = {
        "b/one.txt": "One.",
        "a.csv.gz": gzip.compress(b"id,text\n7,Two."),
        "__MACOSX/._one.txt": "x",
        "c.png": "x",
    }
    outcome = read("all.zip", zipped(members | {"in.zip": zipped({"three.md": "Three."})}))
    assert [(d.id, d.text) for d in outcome.documents] == [
        ("7", "Two."),
        ("all.zip/b/one.txt", "One."),
        ("all.zip/in.zip/three.md", "Three."),
    ]
    assert {(Path(d.path).name, d.named_by) for d in outcome.documents} == {("all.zip", "row")}
    assert len(outcome.skipped) == 1
    assert read("a.txt.gz", gzip.compress(b"One.")).only.named_by == "path"


def test_limits(read, monkeypatch):
    nested = b"One."
    for _ in range(limits.NESTING + 1):
        nested = gzip.compress(nested)
    assert "levels deep" in read("a.gz", nested).skipped[0]
    monkeypatch.setattr(limits, "FILE_BYTES", 2000)
    monkeypatch.setattr(limits, "EXPANDED_BYTES", 5000)
    assert read("a.txt", "x" * 1500).documents
    assert "larger than the limit" in read("a.txt", "x" * 2001).skipped[0]
    assert "larger than the limit" in read("a.txt.gz", gzip.compress(b"x" * 100_000)).skipped[0]
    outcome = read("a.zip", zipped({f"{n}.txt": "x" * 1000 for n in range(6)}))
    assert outcome.documents == [] and "unpacks to more" in outcome.skipped[0]


@pytest.mark.parametrize("name", ["a.txt", "program"])
def test_a_binary_file_is_not_text(read, name):
    assert "not text" in read(name, b"\x7fELF\x02\x01" + bytes(range(32)) * 40).skipped[0]


PIECES = [
    b"<DOC>",
    b"<TEXT>",
    b"<rss>",
    b"<item>",
    b"<p>",
    b"text",
    b",",
    b'"',
    b"{",
    b"\n",
    b"From: ",
    b"\xff",
    b"\0",
    b"---",
]


@pytest.mark.parametrize("suffix", sorted({module: suffix for suffix, module in formats.READERS.items()}.values()))
@given(data=st.lists(st.sampled_from(PIECES) | st.binary(max_size=6), max_size=12).map(b"".join))
def test_any_bytes_are_read_or_reported(read, suffix, data):
    outcome = read(f"a{suffix}", data)
    assert outcome.documents or outcome.skipped
    assert all(text.strip() and b"\0" not in text.encode() for text in outcome.texts)
