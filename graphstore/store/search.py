"""Full-text search. An index finds what may match, and a regular expression decides."""

from typing import TYPE_CHECKING

import msgspec

from graphstore.errors import UsageError
from graphstore.model.queries import Found
from graphstore.notices import log
from graphstore.text import patterns
from graphstore.text.english import FUNCTION_WORDS
from graphstore.text.words import ALPHANUMERIC, is_chinese

if TYPE_CHECKING:
    from graphstore.store.database import Database

LONGEST_TEXT = 1000
MOST_HITS = 100_000
_CLAUSES = 4
"""The index is asked for only this many of the words, the longest."""
_ANALYZER = "standard-no-stop-words"


def search(database: "Database", text: str, collection: str | None, limit: int, skip: int = 0) -> Found:
    """The sentences that have every word and phrase of `text`, and the other documents whose title or id does."""
    if len(text) > LONGEST_TEXT or not 1 <= limit <= MOST_HITS:
        raise UsageError(f"A search takes up to {LONGEST_TEXT:,} characters, and gives 1 to {MOST_HITS:,} hits.")
    if not 0 <= skip < 2**31:
        raise UsageError("The number of hits to skip must be 0 or more, and under two billion.")
    if not (terms := patterns.terms(text)):
        raise UsageError("Give a word or a number to search for.")
    clauses = sorted({clause for term in terms for clause in term.clauses}, reverse=True)[:_CLAUSES]
    _prepare(database)
    (row,) = database.read(
        "search/sentences",
        lucene=" ".join(f"+{clause}" for _, clause in clauses) or "/.+/",
        pattern="(?isU)" + "".join(f"(?=.*?{term.pattern})" for term in terms) + ".*",
        phrase=f"(?isU).*?{patterns.as_typed(text)}.*",
        collection=collection,
        limit=limit,
        skip=skip,
    )
    row["hits"] = [hit | {"marks": patterns.marks(terms, hit["text"])} for hit in row["hits"]]
    return msgspec.convert(row, Found)


def best_documents(database: "Database", text: str, collection: str, limit: int) -> list[str]:
    """The ids of the documents that have any word of `text`, best first. Chinese is matched by pairs of characters."""
    words = [word for word in ALPHANUMERIC.findall(text[:LONGEST_TEXT]) if len(word) > 1]
    parts = [word[i : i + 2] for word in filter(is_chinese, words) for i in range(len(word) - 1)]
    telling = [word for word in words if word.lower() not in FUNCTION_WORDS or (word.isupper() and not text.isupper())]
    clauses = {clause for word in (*telling, *parts) for term in patterns.terms(word) for _, clause in term.clauses}
    _prepare(database)
    return list(database.read("search/documents", terms=sorted(clauses), collection=collection, limit=limit)[0]["ids"])


def _prepare(database: "Database") -> None:
    indexes = database.read("search/ready")
    if [(index["state"], index["analyzer"]) for index in indexes] != 2 * [("ONLINE", _ANALYZER)]:
        log.info("Indexing the sentences for search. This happens once.")
        if any(index["analyzer"] != _ANALYZER or index["state"] == "FAILED" for index in indexes):
            database.define("search/index_drop")
        database.define("search/index")
        database.read("schema/await_indexes")
