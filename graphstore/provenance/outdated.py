"""Words that a source does have, but that a later report replaced or another disputes."""

from collections.abc import Iterable, Iterator, Sequence
from math import fsum

from graphstore.agreement.clauses import clauses
from graphstore.agreement.wording import Utterance
from graphstore.model.figures import Statement, Step
from graphstore.model.provenance import Problem, Stated
from graphstore.model.selection import Place
from graphstore.provenance.matching import Sources, terms
from graphstore.text.english import word_set
from graphstore.text.words import stems

History = Sequence[Step]
"""The versions of one figure or fact. `Statement.report` is an index into the reports that are traced to."""

_SAME_SUBJECT = 0.4
_LOOKING_BACK = word_set("initially initial originally early earlier previously preliminary")
_STANDING = word_set("rise climb reach stand put")
"""With a day, these tell what a figure was then, and not what it is."""


def overtaken(claim: Utterance, histories: Iterable[History], sources: Sources) -> Iterator[Problem]:
    """A problem for each version that the sentence gives as the only one, where it is superseded or has a rival."""
    lemmas = claim.sentence.lemmas
    is_dated = any(time.kind == "day" for time in claim.details.times) and not _STANDING.isdisjoint(lemmas)
    is_past = is_dated or not _LOOKING_BACK.isdisjoint(lemmas) or "at first" in claim.sentence.text.lower()
    for history in histories:
        given = [(step, text) for step in history if (text := _given(claim, step, sources))]
        standing = [step for step in history if step.status != "superseded"]
        if not given or any(
            _has(claim, one) for step in standing if step is not given[0][0] for one in step.statements
        ):
            continue
        step, text = given[0]
        others = [other.statements[-1] for other in standing if other is not step]
        stated = tuple(Stated(one.text, one.document, one.position) for one in others)
        if stated and step.status == "superseded" and not is_past:
            yield Problem("outdated", text, True, stated)
        elif stated and step.status == "rival":
            yield Problem("disputed", text, False, stated)


def _given(claim: Utterance, step: Step, sources: Sources) -> str | None:
    """The sentence's words for a version, if the clause that has them speaks of the same thing."""
    for statement in step.statements:
        if text := _has(claim, statement):
            theirs = dict(terms(sources.at(Place(statement.report, statement.position)).sentence))
            for part in clauses(claim.sentence):
                weights = sources.weigh(claim.sentence, part.tokens)
                if (
                    text.lower() in part.text.lower()
                    and fsum(weights[term] for term in weights if term in theirs) >= _SAME_SUBJECT
                ):
                    return text
    return None


def _has(claim: Utterance, statement: Statement) -> str | None:
    if statement.value is not None:
        return next((one.text for one in claim.details.quantities if one.value == statement.value), None)
    is_quoted = f" {' '.join(stems(statement.text))} " in f" {' '.join(stems(claim.sentence.text))} "
    return statement.text if is_quoted and stems(statement.text) else None
