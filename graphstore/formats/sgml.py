"""Newswire SGML, as TREC, DUC, AQUAINT, Gigaword and Reuters-21578 distribute it. It is seldom well-formed XML."""

import html
import re
from collections.abc import Iterator

from w3lib.encoding import html_body_declared_encoding

from graphstore.errors import UnreadableError
from graphstore.formats import characters
from graphstore.formats.characters import join_blocks, tidy
from graphstore.formats.dates import is_date
from graphstore.formats.files import File, RawArticle, Result

_RECORD = re.compile(r"<(DOC|REUTERS)(\s[^<>]*)?>", re.IGNORECASE)
_TAG = re.compile(r"</?[A-Za-z][^<>]*>|<!--[^<>]*-->")
_PARAGRAPH = re.compile(r"</?P(?:\s[^<>]*)?>|\n(?=\t| {2})|;(?= {4})|\n *\n", re.IGNORECASE)
_WRITTEN_DATE = re.compile(r"[A-Z][a-z]{2,8}\.? \d\d?, \d{4}|\d\d? [A-Z][a-z]{2,8} \d{4}")
_DATE_IN_ID = re.compile(r"(?:AP|WSJ)(\d\d)(\d\d)(\d\d)-|[A-Z_]+(\d{4})(\d\d)(\d\d)\.")
_OUTLETS = {
    "AP": "Associated Press",
    "APW": "Associated Press",
    "AFP": "Agence France-Presse",
    "FBIS": "Foreign Broadcast Information Service",
    "FT": "Financial Times",
    "LA": "Los Angeles Times",
    "NYT": "New York Times",
    "SJMN": "San Jose Mercury News",
    "WSJ": "Wall Street Journal",
    "XIE": "Xinhua",
    "XIN": "Xinhua",
}


def read(file: File) -> Iterator[Result]:
    number = 0
    for number, record in enumerate(_records(file), 1):
        id = _field(record, "DOCNO") or _attribute(record, "NEWID") or _attribute(record, "id")
        is_reuters = record[:8].upper() == "<REUTERS"
        prefix = re.match("[A-Z]*", id)
        article = RawArticle(
            text=_text(record, is_reuters),
            title=_field(record, "HEADLINE", "HEAD", "HL", "TITLE", "TI"),
            date=_date(record, id),
            source="Reuters" if is_reuters else _OUTLETS.get(prefix[0] if prefix else "") or _field(record, "SOURCE"),
            url=_field(record, "URL"),
        )
        yield from file.part(article, id, f"record {id or number}")
        if not re.search("</(DOC|REUTERS)>", record, re.IGNORECASE):
            yield file.note("it has no closing tag, and may be cut off", f"record {id or number}")
    if not number:
        raise UnreadableError("no <DOC> or <REUTERS> records")


def _records(file: File) -> Iterator[str]:
    record: list[str] = []
    for line in characters.lines(file.data, file.charset or html_body_declared_encoding(file.data)):
        at = 0
        for opening in _RECORD.finditer(line):
            if record:
                yield "".join(record) + line[at : opening.start()]
            record, at = [""], opening.start()
        if record:
            record.append(line[at:])
    if record:
        yield "".join(record)


def _elements(record: str, tag: str) -> list[str]:
    """The content of each element with this name. One that is never closed runs to the next, or to the end."""
    pieces = re.split(rf"<{tag}(?:\s[^<>]*)?>", record, flags=re.IGNORECASE)[1:]
    return [re.split(f"</{tag}>", piece, maxsplit=1, flags=re.IGNORECASE)[0] for piece in pieces]


def _field(record: str, *tags: str) -> str:
    """The words of the first of these elements that has any."""
    found = (" ".join(_words(content).split()) for tag in tags for content in _elements(record, tag))
    return next(filter(None, found), "")


def _attribute(record: str, name: str) -> str:
    found = re.search(rf"\s{name}=[\"']?([^\"'\s>]+)", record.partition(">")[0], re.IGNORECASE)
    return found[1] if found else ""


def _words(markup: str) -> str:
    return tidy(html.unescape(_TAG.sub(" ", markup)))


def _text(record: str, is_reuters: bool) -> str:
    if is_reuters and (body := _elements(record, "BODY")):
        parts = [re.sub(r"(?i)\n *reuter\s*(&#3;)?\s*$", "", body[0])]
    else:
        parts = [part for tag in ("LEADPARA", "LP", "TEXT") for part in _elements(record, tag)] or _elements(
            record, "BODY"
        )
    return join_blocks([_words(paragraph) for part in parts for paragraph in _PARAGRAPH.split(part)])


def _date(record: str, id: str) -> str | None:
    stated = _field(record, "DATE_TIME", "DATE", "DATE1", "DD")
    if short := re.fullmatch(r"([89]\d)(\d\d)(\d\d)", stated):
        return "19{}-{}-{}".format(*short.groups())
    if re.match(r"\d{4}-|\d\d?-[A-Za-z]{3}-\d{4}", stated) and is_date(timed := " ".join(stated.split()[:2])):
        return timed
    if coded := _DATE_IN_ID.match(id):
        year, month, day = filter(None, coded.groups())
        return f"{year if len(year) == 4 else '19' + year}-{month}-{day}"
    written = _WRITTEN_DATE.search(stated or _field(record, "DATELINE"))
    return written[0] if written else stated
