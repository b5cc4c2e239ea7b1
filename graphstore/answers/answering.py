"""From rated sentences to the few that are shown: the current answer first, and nothing twice."""

from collections.abc import Callable, Sequence

from graphstore.answers.context import Surroundings
from graphstore.answers.currency import standing
from graphstore.answers.questions import Question
from graphstore.answers.ranking import EXAMINED, Rated, rate
from graphstore.model.answers import Answer, Answers
from graphstore.model.documents import Report, Sentence
from graphstore.model.figures import Caution, Findings
from graphstore.model.selection import Place
from graphstore.text.vectors import set_cosine
from graphstore.text.words import stems

Display = Callable[[Report, Sentence], str]

BEHIND = 9.0
"""A sentence that scores this much less than the best one is not shown beside it."""
REPEAT = 0.7
"""Two sentences whose stems have this cosine, and whose answering words are the same, say the same."""


def answer(
    question: str,
    reports: Sequence[Report],
    limit: int,
    display: Display,
    findings: Callable[[Sequence[Report]], Findings],
) -> Answers:
    """`reports` are in order of date. `display` adds to a sentence what it needs out of its report."""
    setting = Surroundings(reports)
    ratings = rate(question, setting, max(EXAMINED, 2 * limit))
    good = [one for one in ratings.rated if one.answers]
    if not good:
        near = [one for one in ratings.rated if one.comes_close]
        nearest = _answer(near[0].candidate.place, None, setting, (), display) if near else None
        return Answers(question=question, answers=[], nearest=nearest, by_meaning=ratings.by_meaning)

    found = findings(reports) if len(reports) > 1 else Findings()
    good = _distinct([one for one in good if one.score >= good[0].score - BEHIND])
    words = {one.candidate.place: one.words for one in ratings.rated}
    places: list[Place] = []
    overtaken: set[Place] = set()
    differences = []
    for one in good:
        if len(set(places) - overtaken) >= limit:
            break
        place = one.candidate.place
        state = None if ratings.question.is_open else standing(one, reports, found)
        if state and state.history not in differences:
            if places and not _names(ratings.question, state.history.label):
                continue
            differences.append(state.history)
            overtaken |= state.overtaken
            # Each version that stands is told once, by its best rated sentence or else by its newest.
            told = [next((at for at in words if at in version), version[0]) for version in state.current]
            places += sorted(told, key=lambda at: at != place)
        if not state or place in overtaken:
            places.append(place)
    places = sorted(dict.fromkeys(places), key=overtaken.__contains__)[:limit]
    answers = [_answer(place, words.get(place), setting, found.cautions, display) for place in places]
    return Answers(question=question, answers=answers, differences=differences, by_meaning=ratings.by_meaning)


def _names(question: Question, label: str) -> bool:
    """Whether a question asks for what a label says. A lesser answer's value may be that of another matter."""
    asked = set().union(*question.terms, stems(" ".join(question.aspect.strong) if question.aspect else ""))
    return not asked.isdisjoint(stems(label))


def _distinct(rated: Sequence[Rated]) -> list[Rated]:
    kept: list[Rated] = []
    for one in rated:
        if not any(_repeats(one, other) for other in kept):
            kept.append(one)
    return kept


def _repeats(one: Rated, other: Rated) -> bool:
    a, b = one.candidate.sentence, other.candidate.sentence
    if a in other.candidate.context:
        return True
    return bool(one.words) and one.words == other.words and set_cosine(set(a.stems), set(b.stems)) >= REPEAT


def _answer(
    place: Place, words: str | None, setting: Surroundings, cautions: Sequence[Caution], display: Display
) -> Answer:
    report = setting.reports[place.report]
    document, sentence = report.document, report.sentences[place.position]
    context, speaker = setting.context(place), setting.speaker(place)
    parts = []
    for part in (*context, sentence):
        notes = dict.fromkeys(c.note for c in cautions if c.place == Place(place.report, part.position))
        parts.append(display(report, part) + (f" [{'; '.join(notes)}]" if notes else ""))
    if speaker and not (*context, sentence)[0].text.startswith(speaker):
        parts.insert(0, f"[{speaker}]")
    return Answer(
        document=document.id,
        title=document.title,
        source=document.source or report.agency,
        date=document.date,
        position=sentence.position,
        start=sentence.start,
        end=sentence.end,
        text=sentence.text,
        context=" ".join(part.text for part in context) or None,
        speaker=speaker,
        display=" ".join(parts),
        words=words,
        caution=next((caution.kind for caution in cautions if caution.place == place), None),
    )
