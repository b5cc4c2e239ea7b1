"""RSS and Atom. An item's link is kept, and never followed."""

import io
import re
from collections.abc import Iterator
from typing import Any

import feedparser

from graphstore.errors import UnreadableError
from graphstore.formats import limits
from graphstore.formats.characters import tidy
from graphstore.formats.files import File, RawArticle, Result
from graphstore.formats.markup import plain_text

_ENTITY = re.compile(rb"<!ENTITY[^>]*>?")
_TEASER_WORDS = 60
_CUT_SHORT = re.compile(r"(?:\.\.\.|…|read more|continue reading)\W*$", re.IGNORECASE)


def read(file: File) -> Iterator[Result]:
    limits.check_size(len(file.data), limits.TREE_BYTES)
    data = _ENTITY.sub(b"", file.data.lstrip())  # Entities can multiply a file's size, and no feed needs its own.
    narrow = data.replace(b"\0", b"")
    if b"<!ENTITY" in narrow:
        raise UnreadableError("a feed that defines entities; save it as UTF-8")
    headers = {"content-type": "application/xml" + (f"; charset={file.charset}" if file.charset else "")}
    # A stream, because feedparser takes a string, or even bytes, for an address or a file to open.
    feed = feedparser.parse(
        io.BytesIO(data), response_headers=headers, resolve_relative_uris=False, sanitize_html=False
    )
    if not feed.entries:
        raise UnreadableError("a feed with no items" if feed.get("version") else "not an RSS or Atom feed")
    teasers = 0
    for number, item in enumerate(feed.entries, 1):
        content = max(map(_words, item.get("content", [])), key=len, default="")
        body = content or _words(item.get("summary_detail"))
        teasers += bool(_CUT_SHORT.search(body[-40:])) or (
            not content and len(body.split()) < _TEASER_WORDS and len(body) < 400
        )
        article = RawArticle(
            text=body or _words(item.get("title_detail")),
            title=_words(item.get("title_detail")),
            date=item.get("published") or dict(item).get("updated"),
            source=item.get("source", {}).get("title") or _words(feed.feed.get("title_detail")),
            url=item.get("link") if "://" in item.get("link", "") else None,
        )
        yield from file.part(article, _identity(file, feed.feed, item.get("id")), f"item {number}", "feed")
    if teasers:
        yield file.note(
            f"{teasers} of {len(feed.entries)} items give only a teaser; for the full text, ingest their links"
        )
    if feed.bozo and not re.search(rb"</(rss|feed|rdf:RDF)>", narrow):
        yield file.note("the feed is cut off, so items may be missing")


def _identity(file: File, feed: Any, id: str | None) -> str | None:
    """A bare serial number is an identity only within its own feed."""
    return f"{feed.get('link') or file.id}#{id}" if id and id.isdigit() else id


def _words(detail: Any) -> str:
    if not detail:
        return ""
    return plain_text(detail["value"]) if "html" in detail["type"] else tidy(detail["value"])
