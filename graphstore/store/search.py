"""Full-text search of sentences."""

import re
from typing import TYPE_CHECKING

import msgspec

from graphstore.errors import UsageError
from graphstore.model.queries import Found
from graphstore.notices import log

if TYPE_CHECKING:
    from graphstore.store.database import Database

LONGEST_TEXT = 1000
MOST_HITS = 100_000
# Lucene's syntax, and the punctuation between Chinese words. A hyphen is harmless between quotation marks.
_SEPARATORS = re.compile(r"""[\s\\"“”+!(){}\[\]^~*?|&/;，。、；：！？\x00-\x1f\ud800-\udfff]+""")


def search(database: "Database", text: str, collection: str | None, limit: int) -> Found:
    """The sentences that have every word of `text`, in any of its English forms."""
    if len(text) > LONGEST_TEXT or not 1 <= limit <= MOST_HITS:
        raise UsageError(f"A search takes up to {LONGEST_TEXT:,} characters, and gives 1 to {MOST_HITS:,} hits.")
    words = [word for word in _SEPARATORS.split(text) if any(map(str.isalnum, word))]
    if not words:
        raise UsageError("Give a word or a number to search for.")
    if not database.read("search/ready"):
        log.info("Indexing the sentences for search. This happens once.")
        database.define("search/index")
        database.read("schema/await_indexes")
    # Each word is quoted, so AND, OR and NOT are words too, and a run of Chinese characters must occur as it is.
    lucene = " ".join(f'+"{word}"' for word in words)
    phrase = " ".join(words).lower()
    (row,) = database.read("search/sentences", lucene=lucene, phrase=phrase, collection=collection, limit=limit)
    return msgspec.convert(row, Found)
