"""Questions of a collection."""

from functools import partial

from graphstore.api import stories
from graphstore.api.session import Session
from graphstore.errors import UsageError
from graphstore.model.answers import Answers
from graphstore.text.words import letters

LONGEST_QUESTION = 1000
MOST_ANSWERS = 20


def ask(session: Session, collection: str, question: str, *, limit: int = 3, story: str | None = None) -> Answers:
    """The few sentences that answer a question, best first, or none. Of changed answers, the current one leads."""
    from graphstore.answers.answering import answer
    from graphstore.answers.stored import likely_reports
    from graphstore.briefing.brackets import Brackets
    from graphstore.briefing.narrowing import scope_of
    from graphstore.claims.stored import findings
    from graphstore.entities.stored import named_in

    if len(question) > LONGEST_QUESTION or not 1 <= limit <= MOST_ANSWERS:
        raise UsageError(f"A question has up to {LONGEST_QUESTION:,} characters, and gets 1 to {MOST_ANSWERS} answers.")
    question = " ".join(question.encode(errors="replace").decode().split())
    if not letters(question):
        raise UsageError("The question has no words. Ask one such as 'What was the cause?'")
    session._refresh(collection)
    among = list(stories.story(session, collection, story).documents) if story else None
    reports = likely_reports(session.database, collection, question, among)
    brackets = Brackets(scope_of([], 0), named_in(session.database, reports))
    return answer(question, reports, limit, brackets.display, partial(findings, session.database))
