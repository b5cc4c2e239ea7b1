"""Make the loops of an analyst's Cypher heed its time limit.

Neo4j ends a transaction only when it next touches the database, and `reduce`, `any` or a list comprehension may never
do so. Calling a function from Neo4j's catalogue counts as touching it, so each turn of a loop is made to call one.
"""

from typing import Literal

from msgspec import Struct

from graphstore.store.guard import TOKEN

_CHECK = "date.realtime() IS NOT NULL"
_QUANTIFIERS = ("any", "all", "none", "single")


class _Bracket(Struct):
    kind: Literal["reduce", "filter", "other"]
    body: int = 0
    """The offset at which the loop's expression or condition starts, once that is reached."""


def stoppable(cypher: str) -> str:
    """A statement that gives the same values. Columns that have no alias may get other names."""
    tokens = [found for found in TOKEN.finditer(cypher) if found.lastgroup]
    words = ["", *((found["code"] or "'").lower() for found in tokens), "", ""]
    insertions: list[tuple[int, str]] = []
    opened = [_Bracket("other")]

    def wrap(loop: _Bracket, end: int) -> None:
        # A plain AND will not do: it passes over an error on one side if the other is false.
        before, after = (" true AND (", ")") if loop.kind == "filter" else ("", "")
        insertions.extend([(loop.body, f" CASE WHEN {_CHECK} THEN {before}"), (end, f"{after} END ")])
        loop.kind = "other"

    for i, token in enumerate(tokens, 1):
        word, before, inner = words[i], words[i - 1], opened[-1]
        is_bar = word == "|" and "|" not in (before, words[i + 1])
        if word in ("(", "[", "{"):
            is_filter = words[i + 2] == "in" and (word == "[" or (word == "(" and before in _QUANTIFIERS))
            # A search for shortest paths is quick only if it recognises its conditions.
            is_filter = is_filter and words[i + 3 : i + 5] not in (["nodes", "("], ["relationships", "("])
            opened.append(
                _Bracket("reduce" if (before, word) == ("reduce", "(") else "filter" if is_filter else "other")
            )
        elif word in (")", "]", "}") and len(opened) > 1:
            if opened.pop().kind != "other" and inner.body:
                wrap(inner, token.start())
        elif inner.kind == "reduce" and is_bar and not inner.body:
            inner.body = token.end()
        elif inner.kind != "filter":
            continue
        elif word in (",", ":"):
            # This is a plain list, or else a bar may part two labels.
            inner.kind = "other"
        elif is_bar and inner.body:
            wrap(inner, token.start())
        elif is_bar:
            insertions.append((token.start(), f" WHERE {_CHECK} "))
            inner.kind = "other"
        elif word == "where" and before not in (".", "in") and not inner.body:
            inner.body = token.end()
    for at, text in sorted(insertions, reverse=True):
        cypher = cypher[:at] + text + cypher[at:]
    return cypher
