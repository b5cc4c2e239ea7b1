"""The graph, the timelines and the heat map."""

from collections import Counter
from heapq import nlargest
from urllib.parse import quote

from flask import Blueprint, render_template

from graphstore.errors import NotFoundError
from graphstore.web import charts, network
from graphstore.web.context import captions, collection, optional, required, store

MOST_TIMELINES = 24
MOST_NEIGHBOURS = 14
views = Blueprint("pictures", __name__)


@views.get("/graph")
def graph() -> str:
    vote, focus = store().expand(collection(), optional("about"), optional("reader"))
    drawn = network.draw(vote, focus, optional("concept"))
    return render_template(
        "graph.html",
        network=drawn,
        chosen=optional("concept") or next((node.name for node in drawn.nodes), None),
        about=optional("about") or "",
        unmatched=focus and focus.unmatched,
        readers=store().readers(),
    )


@views.get("/concept")
def concept() -> str:
    name, reader = required("name"), optional("reader")
    reports = sorted(store().sample(collection()), key=lambda report: report.document.date or "~")
    mentions = [(report.document, s) for report in reports for s in report.sentences if name in s.concepts]
    if not mentions:
        raise NotFoundError(f"No report here mentions '{name}'.")
    edges = [edge for _, sentence in mentions for edge in sentence.relations if name in (edge.source, edge.target)]
    neighbours = {
        "Is a": [edge.target for edge in edges if edge.kind == "isa" and edge.source == name],
        "Kinds": [edge.source for edge in edges if edge.kind == "isa" and edge.target == name],
        "Related to": [edge.target if edge.source == name else edge.source for edge in edges if edge.kind != "isa"],
    }
    interests = store().reader(reader).interests if reader else []
    return render_template(
        "concept.html",
        name=name,
        mentions=mentions,
        texts=len({document.id for document, _ in mentions}),
        neighbours=[
            (h, [n for n, _ in Counter(found).most_common(MOST_NEIGHBOURS)]) for h, found in neighbours.items()
        ],
        weight=next((i.weight for i in interests if i.name == name and i.basis == "stated"), None),
    )


@views.get("/figures")
def figures() -> str:
    tracked = store().figures(collection())
    moving = [figure for figure in tracked if figure.changed or figure.disputed]
    steady = [f for f in tracked if not (f.changed or f.disputed) and len({s.origin for s in f.statements}) > 1]
    timelines = [charts.timeline(figure) for figure in moving[:MOST_TIMELINES]]
    return render_template(
        "figures.html", timelines=timelines, left_out=len(moving) - len(timelines), steady=steady[:MOST_TIMELINES]
    )


@views.get("/similarity")
def similarity() -> str:
    cohesion = store().cohesion(collection())
    compared = {id for pair in cohesion.pairs for id in (pair.a, pair.b)}
    names = captions(entry for entry in store().documents(collection()) if entry.id in compared)
    return render_template(
        "similarity.html",
        cohesion=cohesion,
        heat=charts.heat_map(list(names), cohesion.pairs),
        closest=nlargest(8, cohesion.pairs, key=lambda pair: pair.f),
        names=names,
        quoted={id: quote(id, safe="") for id in names},
    )
