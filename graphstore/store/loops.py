"""Make the loops of an analyst's Cypher heed its time limit.

Neo4j ends a transaction only when it next touches the database, and `reduce`, `any` or a list comprehension may never
do so. Calling a function from Neo4j's catalogue counts as touching it, so each turn of a loop is made to call one.
"""

from msgspec import Struct

from graphstore.store.guard import TOKEN

_CHECK = "date.realtime() IS NOT NULL"
_QUANTIFIERS = ("any", "all", "none", "single")


class _Bracket(Struct):
    kind: str
    """`reduce` or `filter` until the check is placed, then `placed` for the first, and otherwise empty."""


def stoppable(cypher: str) -> str:
    """A statement that gives the same values. Columns that have no alias may get other names."""
    tokens = [found for found in TOKEN.finditer(cypher) if found.lastgroup]
    words = ["", *((found["code"] or "'").lower() for found in tokens), "", ""]
    insertions: list[tuple[int, str]] = []
    opened = [_Bracket("")]
    for i, token in enumerate(tokens, 1):
        word, before, inner = words[i], words[i - 1], opened[-1]
        if word in ("(", "[", "{"):
            is_filter = words[i + 2] == "in" and (word == "[" or (word == "(" and before in _QUANTIFIERS))
            # A search for shortest paths is quick only if it recognises its conditions.
            is_filter = is_filter and words[i + 3 : i + 5] not in (["nodes", "("], ["relationships", "("])
            opened.append(_Bracket("reduce" if (before, word) == ("reduce", "(") else "filter" * is_filter))
        elif word in (")", "]", "}") and len(opened) > 1:
            if opened.pop().kind == "placed":
                insertions.append((token.start(), " END"))
        elif word == "|" and "|" not in (before, words[i + 1]) and inner.kind in ("reduce", "filter"):
            if inner.kind == "reduce":
                insertions.append((token.end(), f" CASE WHEN {_CHECK} THEN "))
            else:
                insertions.append((token.start(), f" WHERE {_CHECK} "))
            inner.kind = "placed" if inner.kind == "reduce" else ""
        elif inner.kind == "filter" and (word == "," or (word == "where" and before not in (".", ":", "in", "[", "("))):
            insertions += [(token.end(), f" {_CHECK} AND ")] * (word == "where")
            inner.kind = ""
    for at, text in reversed(insertions):
        cypher = cypher[:at] + text + cypher[at:]
    return cypher
