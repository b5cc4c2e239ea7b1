"""Keep each stated quantity as a node, for people who query the graph."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from graphstore.model.figures import Quantity

if TYPE_CHECKING:
    from graphstore.store.database import Row, Transaction


def write(tx: "Transaction", stated: Mapping[str, Iterable[Quantity]]) -> None:
    """`stated` has the quantities of each document, by its key. This is safe to repeat."""
    documents = [{"key": key, "sentences": _by_sentence(quantities)} for key, quantities in stated.items()]
    tx.run("figures/write", documents=documents)


def _by_sentence(quantities: Iterable[Quantity]) -> "dict[str, list[Row]]":
    found = defaultdict(list)
    for one in quantities:
        properties: Row = {"what": one.what or None, "place": one.place, "unit": one.unit, "text": one.text}
        properties |= {
            "value": float(one.value),
            "high": float(one.high) if one.bound == "range" else None,
            "bound": one.bound,
        }
        found[str(one.position)].append(properties)
    return found
