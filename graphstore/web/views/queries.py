"""Named queries and Cypher."""

from typing import NamedTuple

import msgspec
from flask import Blueprint, Response, render_template, request

from graphstore.errors import GraphStoreError, NotFoundError, UsageError
from graphstore.exports.tables import cell_text, csv_text
from graphstore.web import state
from graphstore.web.actions import Reply, done, field
from graphstore.web.context import Shelf, store
from graphstore.web.views.briefings import attachment

SHOWN_ROWS, SECONDS = 200, 15
DOWNLOADED_ROWS, DOWNLOAD_SECONDS = 500_000, 120
MOST_IDS = 500
views = Blueprint("queries", __name__)


class Asked(NamedTuple):
    """A query's name or its Cypher, with its parameters."""

    query: str
    values: dict[str, str]


_asked = Shelf[Asked]("queries", 200)
"""The address has only a key to these, so no link from elsewhere can start a query."""


def _known() -> dict[str, str]:
    return {name: value for name in ("collection", "reader") if (value := request.args.get(name))}


@views.post("/cypher")
def run() -> Reply:
    if name := state.setting("query"):
        asked = Asked(name, {key[1:]: value for key, value in request.form.items() if key[:1] == "$" and value})
    else:
        asked = Asked(field("cypher"), _known())
    return done(go="queries.query", run=_asked.put(asked))


@views.get("/cypher")
def query() -> str:
    named = store().named_query(name) if (name := state.setting("query")) else None
    entries = store().documents(state.collection()) if "collection" in _known() else []
    asked = _asked.get(state.setting("run"))
    rows = problem = None
    try:
        rows = asked and store().query(asked.query, asked.values, limit=SHOWN_ROWS, timeout=SECONDS)
    except GraphStoreError as error:
        problem = error
    return render_template(
        "query.html",
        queries=store().named_queries(),
        named=named,
        values=asked.values if asked else _known(),
        cypher=asked and asked.query,
        rows=rows,
        problem=problem,
        shown=_shown,
        ids=[entry.id for entry in entries[:MOST_IDS]],
    )


def _shown(value: object) -> str:
    """A fraction is cut to four decimals, but a small one keeps four digits of its own."""
    if isinstance(value, float):
        value = round(value, 4) if abs(value) >= 0.1 else float(f"{value:.4g}")
        return f"{value:.12f}".rstrip("0") if 1e-8 <= abs(value) < 1e-4 else str(value)
    return cell_text(value)


@views.get("/download/rows")
def download() -> Response:
    if not (asked := _asked.get(state.setting("run"))):
        raise NotFoundError("Run the query again, and then download its rows.")
    rows = store().query(asked.query, asked.values, limit=DOWNLOADED_ROWS, timeout=DOWNLOAD_SECONDS)
    if rows.cut:
        raise UsageError(f"The query has over {DOWNLOADED_ROWS:,} rows, the most that can be downloaded. Narrow it.")
    if state.setting("format") == "json":
        return attachment(msgspec.json.encode({"rows": rows.rows}), "rows", "json")
    table = csv_text(rows.columns, ([row[column] for column in rows.columns] for row in rows))
    # Excel takes a file for UTF-8 only if it starts with a mark.
    return attachment(table.encode("utf-8-sig"), "rows", "csv")
