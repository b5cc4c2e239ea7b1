"""Load the queries of the `cypher` folder."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path


@cache
def folder() -> Path:
    # Python started inside a clone imports the checkout, where the folder stands beside the package.
    spec = find_spec("graphstore.cypher")
    return Path(spec.origin).parent if spec and spec.origin else Path(__file__).parents[2] / "cypher"


@cache
def statement(name: str) -> str:
    """The text of `cypher/NAME.cypher`."""
    return (folder() / f"{name}.cypher").read_text(encoding="utf-8")
