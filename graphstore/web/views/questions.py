"""One box that answers questions and finds words."""

from flask import Blueprint, render_template, request

from graphstore.answers.questions import is_question
from graphstore.errors import UsageError
from graphstore.web import state
from graphstore.web.context import captions, store

HITS_A_PAGE = 25
ANSWERS = 3
views = Blueprint("questions", __name__)


@views.get("/search")
def search() -> str:
    text, within = state.setting("text"), request.args.get("collection") or None
    first = state.first_on_page(HITS_A_PAGE)
    found = answers = problem = None
    asks = bool(text and not text.startswith('"') and (is_question(text) or state.setting("ask") == text))
    try:
        found = store().search(text, within, limit=HITS_A_PAGE, skip=first) if text else None
        if within and text and asks and not first:
            answers = store().ask(within, text, limit=ANSWERS, story=state.story_label())
    except UsageError as error:
        problem = error
    places = {(hit.collection, hit.document) for hit in (found.hits if found else ())}
    if within and answers:
        places |= {(within, answer.document) for answer in (*answers.answers, answers.nearest) if answer}
        places |= {(within, id) for one in answers.differences for version in one.versions for id in version.documents}
    return render_template(
        "search.html",
        text=text,
        asks=asks,
        found=found,
        answers=answers,
        problem=problem,
        names={name: captions(name, (id for _, id in places)) for name in {name for name, _ in places}},
        pages=(first, HITS_A_PAGE, found.total if found else 0),
    )
