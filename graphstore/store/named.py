"""The named queries in `cypher/named`. A file's leading comment describes it, and then each of its parameters:

// $collection: a parameter that must be given
// $top = 10: one with a default, in JSON
"""

import difflib
import re
from collections.abc import Mapping

import msgspec

from graphstore.errors import NotFoundError, UsageError
from graphstore.model.queries import NamedQuery, Parameter
from graphstore.store.statements import folder, statement

_PARAMETER = re.compile(r"^// \$(\w+)(?: = (\S+))?: (.+)$", re.MULTILINE)


def names() -> list[str]:
    return sorted(path.stem for path in (folder() / "named").glob("*.cypher"))


def load(name: str) -> NamedQuery:
    if name not in names():
        hint = "".join(f" Did you mean {near}?" for near in difflib.get_close_matches(name, names(), 1))
        raise NotFoundError(f"There is no named query or file '{name}'; `graphstore query` lists the queries.{hint}")
    cypher = statement(f"named/{name}")
    parameters = [
        Parameter(key, description, msgspec.json.decode(default) if default else None)
        for key, default, description in _PARAMETER.findall(cypher)
    ]
    return NamedQuery(name, cypher.splitlines()[0].removeprefix("// "), parameters, cypher)


def bound(query: NamedQuery, given: Mapping[str, object]) -> dict[str, object]:
    """The query's parameters, with defaults filled in. Each is text, or else of its default's type."""
    expected = ", ".join(parameter.name for parameter in query.parameters) or "no parameters"
    if unknown := given.keys() - {parameter.name for parameter in query.parameters}:
        raise UsageError(f"{query.name} has no parameter '{min(unknown)}'; it takes {expected}.")
    values: dict[str, object] = {}
    for parameter in query.parameters:
        value = given.get(parameter.name, parameter.default)
        if value is None:
            raise UsageError(f"{query.name} needs --param {parameter.name}=...: {parameter.description}.")
        if parameter.default is None or isinstance(parameter.default, str):
            values[parameter.name] = str(value)
            continue
        try:
            values[parameter.name] = msgspec.convert(value, type(parameter.default), strict=False)
        except msgspec.ValidationError as error:
            raise UsageError(
                f"{parameter.name} must be a number such as {parameter.default}, not {value!r}."
            ) from error
    return values
