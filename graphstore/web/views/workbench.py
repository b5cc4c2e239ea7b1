"""Tracing a summary, Cypher, and search."""

from flask import Blueprint, render_template, request

from graphstore.errors import GraphStoreError, UnreadableError, UsageError
from graphstore.exports.tables import cell_text
from graphstore.web.context import captions, collection, optional, required, store

MOST_ROWS = 200
SECONDS = 15
views = Blueprint("workbench", __name__)


@views.route("/trace", methods=["GET", "POST"])
def trace() -> str:
    names, summary = captions(store().documents(collection())), request.form.get("summary", "")
    found = problem = None
    try:
        found = store().trace(collection(), summary) if request.method == "POST" else None
    except (UsageError, UnreadableError) as error:
        problem = str(error)
    return render_template("trace.html", summary=summary, trace=found, problem=problem, names=names)


@views.route("/cypher", methods=["GET", "POST"])
def query() -> str:
    """A query runs only from a form, so that no link from elsewhere can start one."""
    name, cypher = optional("name"), request.form.get("cypher", "")
    named = store().named_query(name) if name else None
    entries = store().documents(collection()) if optional("collection") else []
    known = {key: optional(key) for key in ("collection", "reader")}
    values = {p.name: request.form.get(f"${p.name}", known.get(p.name)) for p in named.parameters} if named else known
    rows = problem = None
    if request.method == "POST":
        given = {key: value for key, value in values.items() if value}
        try:
            rows = store().query(name or cypher, given, limit=MOST_ROWS, timeout=SECONDS)
        except GraphStoreError as error:
            problem = str(error)
    return render_template(
        "query.html",
        queries=store().named_queries(),
        named=named,
        values=values,
        cypher=cypher,
        rows=rows,
        problem=problem,
        cell_text=cell_text,
        ids=[entry.id for entry in entries[:500]],
    )


@views.get("/search")
def search() -> str:
    found = store().search(required("text"), optional("collection"), limit=50)
    return render_template("search.html", searched=required("text"), found=found)
