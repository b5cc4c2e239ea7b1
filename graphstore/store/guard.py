"""Decides whether an analyst's Cypher may run.

A READ transaction is not enough: it still runs `LOAD CSV`, administration commands, and procedures and plug-in
functions that reach files or the network. So the text and the plan are both checked. The plan alone would miss
subqueries that are nested in expressions.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from graphstore.errors import UsageError

_PROCEDURES = re.compile(
    r"db\.(labels|relationshiptypes|propertykeys|info|ping|awaitindex|awaitindexes|schema\.\w+"
    r"|index\.(fulltext|vector)\.query(nodes|relationships))"
)
_FUNCTIONS = re.compile(
    r"(date|datetime|localdatetime|localtime|time)\.(realtime|statement|transaction|truncate|fromepoch(millis)?)"
    r"|duration\.(between|indays|inmonths|inseconds)|point\.(distance|withinbbox)|vector\.similarity\.(cosine|euclidean)"
)
_OPERATORS = re.compile(
    r"LoadCSV|AdministrationCommand|Terminate\w+|Show(?!Indexes|Constraints|Functions|Procedures)\w+"
)
TOKEN = re.compile(
    r"""//[^\r\n]*|/\*.*?\*/|(?P<text>'(?:\\.|[^\\'])*'|"(?:\\.|[^\\"])*")|`(?P<name>(?:[^`]|``)*)`|(?P<code>\w+|[!-~])""",
    re.DOTALL,
)
_PARAMETER = re.compile(r"\$ (\w+)")
_OUTSIDE = "A query may use only the store's own data: {} is not allowed."


def _skeleton(cypher: str) -> str:
    """The tokens with one space between them, without comments, and with each string as an empty one."""
    tokens = []
    for found in TOKEN.finditer(cypher):
        if found["name"] is not None:
            tokens.append(re.sub(r"[^\w.]", "_", found["name"]).replace(".", " . "))
        elif found["text"] or found["code"]:
            tokens.append(found["code"] or "''")
    return " ".join(tokens)


def parameters(cypher: str) -> list[str]:
    """The names of the parameters that a query uses, in the order of their first use."""
    return list(dict.fromkeys(_PARAMETER.findall(_skeleton(cypher))))


def check_text(cypher: str) -> None:
    """Refuse `LOAD CSV`, and any procedure or namespaced function that is not known to be harmless."""
    skeleton = _skeleton(cypher).lower()
    # Neo4j decodes these escapes before all else, so they can spell a keyword or close a string.
    if re.search(r"\\u+00[0-7]", cypher, re.IGNORECASE) or "\\" in skeleton:
        raise UsageError(
            "The query has a backslash outside a string, or an ASCII character as a \\u escape. Remove it."
        )
    if "load csv" in skeleton:
        raise UsageError(_OUTSIDE.format("LOAD CSV"))
    for call, name, bracket in re.findall(r"\b(call )?(\w+(?: \. \w+)+)( \()?", skeleton):
        name = name.replace(" ", "")
        if (call or bracket) and not (_PROCEDURES if call else _FUNCTIONS).fullmatch(name):
            raise UsageError(_OUTSIDE.format(name))


def check_plan(kind: str | None, plan: Mapping[str, Any] | None, *, write: bool) -> None:
    """Refuse by what `EXPLAIN` gave: the query's type (`r`, `w`, `rw` or `s`) and its plan."""
    for operator, details in _steps(plan) if plan else [("AdministrationCommand", "")]:
        if _OPERATORS.fullmatch(operator):
            raise UsageError(_OUTSIDE.format("LOAD CSV" if operator == "LoadCSV" else "administering the server"))
        if operator == "ProcedureCall" and not _PROCEDURES.fullmatch(name := details.partition("(")[0].lower()):
            raise UsageError(_OUTSIDE.format(name))
    if kind != "r" and not write:
        raise UsageError("This query would change the store, and queries are read-only unless --write is given.")


def _steps(plan: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    yield plan["operatorType"].partition("@")[0], plan.get("args", {}).get("Details", "")
    for child in plan.get("children", ()):
        yield from _steps(child)
