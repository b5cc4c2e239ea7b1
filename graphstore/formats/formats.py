"""Which reader a file goes to."""

import re
from collections.abc import Iterator
from importlib import import_module
from pathlib import PurePosixPath

from graphstore.errors import UnreadableError
from graphstore.formats import characters, limits, own, signatures
from graphstore.formats.files import File, Result
from graphstore.model.inputs import OwnOutput

# Each module has a `read(file)`, and is imported only when a file needs it.
_SUFFIXES = {
    "text": ".txt .text",
    "json_rows": ".json .jsonl .ndjson",
    "tables": ".csv .tsv .tab",
    "markdown": ".md .markdown",
    "html": ".html .htm .xhtml",
    "pdf": ".pdf",
    "office": ".docx .docm .dotx .doc .dot .pptx .pptm .ppsx .ppt .pps",
    "opendocument": ".odt .ott .fodt .odp .fodp",
    "rtf": ".rtf",
    "epub": ".epub",
    "sheets": ".xlsx .xlsm .xls .ods",
    "outlook": ".msg",
    "pictures": ".png .jpg .jpeg .tif .tiff .bmp .webp .gif",
    "mail": ".eml .mbox .mbx",
    "feeds": ".rss .atom .rdf",
    "sgml": ".sgml .sgm .trec",
    "mead": ".docsent .cluster",
    "archives": ".gz .zip",
    "": ".xml",
}
READERS = {suffix: module for module, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}
SLOW = {"html", "pdf", "office", "opendocument", "rtf", "epub", "pictures"}
_WRITTEN = {"text", "markdown", "html", "json_rows", "tables"}
"""The readers of the formats, other than DOCX, in which graphstore writes."""
_MEAD_RESULTS = {".extract", ".query", ".sentfeature", ".sentjudge", ".sentrel"}
_BARE_MAIL = re.compile(r"(?=(?:.+\n)*?From: .*@)(?:[\w-]+:.*\n(?:[ \t].*\n)*){2,}\r?\n")
"""Headers with a sender's address. In a file that is named as text, they are read as its head."""
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x1a]")
_PROLOGUE = r"(?:\s|<\?[^>]*>|<!--(?:(?!-->).)*+-->|<!DOCTYPE (?!html)[^>\[]*(?:\[[^\]]*\]\s*)?>)*+"
_OPENINGS = {
    "feeds": _PROLOGUE + r"<(rss|feed|rdf:RDF)[\s>]",
    "mead": _PROLOGUE + r"<(DOCSENT|CLUSTER)[\s>]",
    "sgml": _PROLOGUE + r"(<\w+>\s*)?<(DOC|REUTERS)[\s>]",
    "html": _PROLOGUE + r"<(!DOCTYPE html|html|head|body|article|div|p|h1)[\s>]",
    "opendocument": _PROLOGUE + r"<office:document\s",
    "json_rows": r'\s*(\[\s*)?\{\s*"',
    "mail": r"From(?: [^\n]*\d\d:\d\d[^\n]*| -?|)\r?\n[\w-]+:"
    r"|([\w-]+:[^\n]*\n([ \t][^\n]*\n)*)*?(Message-ID|MIME-Version|Received):",
    "markdown": r"---\r?\n\w+:|# \w",
    "tables": r'("?[\w ]{0,30}"?[,;\t])*"?(text|body|content)"?([,;\t]"?\w{0,30}"?)*\r?\n',
}


def unknown(suffix: str, is_named: bool = False) -> str | None:
    """Why a file with this extension is not read, if it is not. `is_named` is for one that the user gave by itself."""
    if READERS.get(suffix) == "pictures" and not is_named:
        return "a picture, which OCR reads only if it is named as an input"
    if not suffix or suffix in READERS:
        return None
    if suffix in _MEAD_RESULTS:
        return "a MEAD file that holds no article"
    return f"{suffix} is not a format that graphstore reads; save it as text, HTML, PDF, DOCX, CSV or JSON"


def read_file(file: File) -> Iterator[Result]:
    """A file's documents. Whatever is wrong with it ends as a `Skipped`."""
    try:
        limits.check_nesting(file.depth)
        if not file.data or file.data.isspace():
            raise UnreadableError("empty file")
        reader = _reader(file)
        if reader in _WRITTEN and not file.options.briefings:
            _refuse_own(file)
        yield from import_module(f"graphstore.formats.{reader}").read(file)
    except own.OwnOutputError as error:
        yield OwnOutput(file.place, str(error))
    except UnreadableError as error:
        yield file.skipped(str(error))
    except (KeyboardInterrupt, SystemExit, GeneratorExit):
        raise
    # Parsers raise all kinds of errors on damaged files, and one file must not stop the rest. The panic of one that is
    # written in Rust is not even an `Exception`.
    except BaseException as error:
        cause = " ".join(str(error).split())[:200] or type(error).__name__
        yield file.skipped(f"damaged, or not what its name says ({cause}); save it again")


def covered_clusters(names: list[str]) -> set[str]:
    """Of the POSIX paths in a folder or archive, the MEAD clusters whose documents are there to be read anyway."""
    folders = {PurePosixPath(name).parent for name in names if name.endswith(".docsent")}
    clusters = [PurePosixPath(name) for name in names if name.endswith(".cluster")]
    return {str(path) for path in clusters if folders & {path.parent, path.parent / "docsent"}}


def _refuse_own(file: File) -> None:
    if b"graphstore" in (file.data[:200] + file.data[-400:]).replace(b"\0", b""):
        own.refuse(characters.decode(file.data[: limits.TREE_BYTES]))


def _reader(file: File) -> str:
    """The extension decides, unless the content is unmistakable or the extension says little."""
    if shown := signatures.suffix_shown(file):
        if reason := unknown(shown, file.is_named):
            raise UnreadableError(reason)
        return READERS[shown]
    # Programs often save HTML or text under the extensions of the older Microsoft formats.
    named = None if file.suffix in (".doc", ".xls", ".msg") else READERS.get(file.suffix)
    if named and named != "text":
        return named
    opening = characters.decode(file.data[:4096])
    found = next((name for name, sign in _OPENINGS.items() if re.match(sign, opening, re.I | re.S)), "text")
    if found == "text" and not named and _BARE_MAIL.match(opening):
        return "mail"
    if found == "text" and len(_CONTROL.findall(opening)) > max(8, len(opening) / 25):
        raise UnreadableError("not text, nor any other format that graphstore reads")
    if file.suffix == ".xls" and found == "text":
        return "tables"
    if file.suffix == ".xml" and found == "text":
        raise UnreadableError("XML that is not a feed, TREC or MEAD; convert it to JSON Lines or CSV")
    return "text" if named and found in ("tables", "markdown") else found
