"""What changed and where sources disagree, to confirm or dismiss."""

from flask import Blueprint, render_template

from graphstore.model.figures import Discrepancy, Statement, Step
from graphstore.web import charts, state
from graphstore.web.actions import Reply, done, field, judging
from graphstore.web.context import captions, store

A_PAGE = 20
KINDS = {"update": "What changed", "dispute": "Sources disagree", "unsure": "Worth checking"}
views = Blueprint("differences", __name__)


def _kind(difference: Discrepancy) -> str:
    return difference.kind if difference.sure else "unsure"


def _latest(version: Step) -> Statement:
    """An undated report is never taken for the newest."""
    return max(reversed(version.statements), key=lambda statement: statement.date or "")


@views.get("/differences")
def listing() -> str:
    name, show, chosen = state.collection(), state.setting("show"), state.story()
    story_of = {id: story.label for story in ([chosen] if chosen else state.stories()) for id in story.documents}
    if show == "steady":
        return _steady(name, story_of)
    found = store().dismissed_differences(name) if show == "dismissed" else store().differences(name)
    found = [one for one in found if any(statement.document in story_of for statement in one.statements)]
    found = [one for kind in KINDS for one in found if _kind(one) == kind and (show not in KINDS or show == kind)]
    first = state.first_on_page(A_PAGE, len(found))
    shown = found[first : first + A_PAGE]
    return render_template(
        "differences.html",
        kinds=KINDS,
        differences=[(KINDS[_kind(one)], one) for one in shown],
        story_of=story_of if len(state.stories()) > 1 else {},
        names=captions(name, (statement.document for one in shown for statement in one.statements)),
        pages=(first, A_PAGE, len(found)),
        latest=_latest,
        timeline=charts.timeline,
        speaker=charts.speaker,
    )


def _steady(name: str, story_of: dict[str, str]) -> str:
    found = [
        figure
        for figure in store().figures(name)
        if not (figure.changed or figure.disputed)
        and len({statement.origin for statement in figure.statements if statement.document in story_of}) > 1
    ]
    first = state.first_on_page(A_PAGE, len(found))
    shown = found[first : first + A_PAGE]
    return render_template(
        "differences.html",
        kinds=KINDS,
        steady=shown,
        story_of=story_of if len(state.stories()) > 1 else {},
        names=captions(name, (statement.document for figure in shown for statement in figure.statements)),
        pages=(first, A_PAGE, len(found)),
        latest=_latest,
    )


@views.post("/differences/judge")
def judge() -> Reply:
    name, who, verdict = state.collection(), state.judge(), field("verdict")
    with judging(name, who):
        if verdict == "withdrawn":
            if not store().reopen_difference(name, field("id"), judge=who):
                return done(f"{who} gave no verdict on that. Name the judge who did, or clear it in Compare.")
            return done(f"The verdict of {who} is withdrawn.")
        is_confirmed = verdict == "confirmed"
        one = store().judge_difference(
            name, field("id"), judge=who, verdict="confirmed" if is_confirmed else "rejected"
        )
    return done(f"{'Confirmed' if is_confirmed else 'Dismissed'} by {who}: {one.label}.")
