"""Full-text search of sentences."""

import re
from typing import TYPE_CHECKING

import msgspec

from graphstore.errors import UsageError
from graphstore.model.queries import Found
from graphstore.notices import log
from graphstore.text.words import is_chinese

if TYPE_CHECKING:
    from graphstore.store.database import Database

LONGEST_TEXT = 1000
MOST_HITS = 100_000
# Lucene's syntax, and the punctuation between Chinese words. A hyphen is harmless between quotation marks.
_SEPARATORS = re.compile(r"""[\s\\"“”+!(){}\[\]^~*?|&/;，。、；：！？\x00-\x1f\ud800-\udfff]+|:(?!\d)""")


def search(database: "Database", text: str, collection: str | None, limit: int) -> Found:
    """The sentences that have every word of `text`, in any of its English forms."""
    if len(text) > LONGEST_TEXT or not 1 <= limit <= MOST_HITS:
        raise UsageError(f"A search takes up to {LONGEST_TEXT:,} characters, and gives 1 to {MOST_HITS:,} hits.")
    if not (words := _words(text)):
        raise UsageError("Give a word or a number to search for.")
    _prepare(database)
    lucene, phrase = " ".join(map(_term, words)), " ".join(words).lower()
    (row,) = database.read("search/sentences", lucene=lucene, phrase=phrase, collection=collection, limit=limit)
    return msgspec.convert(row, Found)


def best_documents(database: "Database", text: str, collection: str, limit: int) -> list[str]:
    """The ids of the documents that have any word of `text`, best first. Chinese is matched by pairs of characters."""
    words = _words(text[:LONGEST_TEXT].lower())
    parts = [word[i : i + 2] for word in filter(is_chinese, words) for i in range(len(word) - 1)]
    _prepare(database)
    terms = sorted(map(_term, {*words, *parts}))
    return list(database.read("search/documents", terms=terms, collection=collection, limit=limit)[0]["ids"])


def _words(text: str) -> list[str]:
    return [word for word in _SEPARATORS.split(text) if any(map(str.isalnum, word))]


def _term(word: str) -> str:
    """In quotation marks, AND, OR and NOT are words too, and a run of Chinese characters must occur as it is."""
    return f'+"{word}"'


def _prepare(database: "Database") -> None:
    if not database.read("search/ready"):
        log.info("Indexing the sentences for search. This happens once.")
        database.define("search/index")
        database.read("schema/await_indexes")
