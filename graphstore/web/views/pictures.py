"""The graph and the heat map."""

from collections import Counter
from functools import cache, partial
from heapq import nlargest
from urllib.parse import quote

from flask import Blueprint, render_template

from graphstore.errors import NotFoundError
from graphstore.web import charts, network, state
from graphstore.web.context import captions, store

CANDIDATES = 120
CLOSEST_PAIRS = 20
views = Blueprint("pictures", __name__)


@views.get("/graph")
def graph() -> str:
    name, story = state.collection(), state.story_label()
    vote, focus = store().expand(name, state.setting("about"), state.reader(), story)
    things = [found.name for found in store().suggest(name, CANDIDATES, story=story)]
    leading = network.leading(vote, things, [entity.name for entity in store().entities(name, limit=CANDIDATES)])
    chosen = state.setting("concept")
    return render_template(
        "graph.html",
        drawings=[network.draw(vote, focus, chosen, leading, canvas) for canvas in (network.WIDE, network.UPRIGHT)],
        unmatched=focus and focus.unmatched,
        sampled=state.sampled(story),
    )


@views.get("/concept")
def concept() -> str:
    name, reader, story = state.required("concept"), state.reader(), state.story_label()
    reports = sorted(store().sample(state.collection(), story=story), key=lambda report: report.document.date or "~")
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
    names = captions(state.collection(), (document.id for document, _ in mentions))
    return render_template(
        "concept.html",
        name=name,
        mentions=mentions,
        names=names,
        texts=len(names),
        sampled=state.sampled(story),
        neighbours=[(heading, [n for n, _ in Counter(found).most_common()]) for heading, found in neighbours.items()],
        weight=next((i.weight for i in interests if i.name == name and i.basis == "stated"), 0),
    )


@views.get("/similarity")
def similarity() -> str:
    cohesion = store().cohesion(state.collection(), story=state.story_label())
    names = captions(state.collection(), (id for pair in cohesion.pairs for id in (pair.a, pair.b)))
    bands = [(story.label, [id for id in names if id in story.documents]) for story in state.stories()]
    return render_template(
        "similarity.html",
        cohesion=cohesion,
        bands=[(label, ids) for label, ids in bands if ids],
        heat=charts.heat_map([id for _, ids in bands for id in ids], cohesion.pairs),
        closest=nlargest(CLOSEST_PAIRS, cohesion.pairs, key=lambda pair: pair.f),
        names=names,
        quoted=cache(partial(quote, safe="")),
    )
