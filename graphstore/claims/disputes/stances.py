"""All the answers that a report gives, and those of two reports that cannot both be true."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from graphstore.claims.days import DAY_WORDS
from graphstore.claims.disputes import causes, denials, names, times
from graphstore.claims.disputes.answers import Answer, Tree
from graphstore.claims.disputes.denials import Clause
from graphstore.claims.scenes import Scene, gap, order, same_incident, same_story, same_subject
from graphstore.model.documents import Report, Sentence
from graphstore.text.english import EVENTS, INCIDENTS, SUDDEN, word_set
from graphstore.text.vectors import set_cosine

_MOST = 8
"""The answers to one question, or clauses with one frame, that are kept from one report."""
_CONTRASTS = word_set("but while whereas however instead rather dispute reject deny contradict earlier initially")
_INCIDENT_WORDS = INCIDENTS | EVENTS.keys() | {"cause", "accidental", "arson", "sabotage", "terrorism", "deliberate"}
_ANY_CUE = _INCIDENT_WORDS.union(causes.CUES, names.CUES, names.SUBJECTS, times.ONCE, DAY_WORDS, denials.CUES)


class Stance(Struct, frozen=True, gc=False):
    scene: Scene
    answers: dict[str, list[Answer]]
    clauses: dict[str, list[Clause]]
    stems: frozenset[str]
    """All of the report's, if it names a cause or a name."""
    contested: tuple[tuple[str, ...], ...]
    """The stems of each sentence that sets one thing against another."""


def stance(report: Report, scene: Scene) -> Stance:
    answers: dict[str, list[Answer]] = defaultdict(list)
    clauses: dict[str, list[Clause]] = defaultdict(list)
    body = [sentence for sentence in report.sentences if sentence.kind == "body" and scene.english]
    for sentence in body:
        for frame, clause in denials.affirmed(sentence):
            if len(clauses[frame]) < _MOST:
                clauses[frame].append(clause)
        for answer in _answers(sentence, scene):
            if len(answers[answer.key]) < _MOST and answer not in answers[answer.key]:
                answers[answer.key].append(answer)
    named = any(found[0].kind in ("cause", "name") for found in answers.values())
    stems = frozenset().union(*(sentence.stems for sentence in body)) if named else frozenset()
    contested = tuple(one.stems for one in body if not _CONTRASTS.isdisjoint(one.lemmas)) if named else ()
    return Stance(scene, dict(answers), dict(clauses), stems, contested)


def _answers(sentence: Sentence, scene: Scene) -> list[Answer]:
    """Most sentences have none of the words that the rules need, and their trees are not built."""
    lemmas = _ANY_CUE.intersection(sentence.lemmas)
    on_causes = lemmas & causes.CUES and lemmas & _INCIDENT_WORDS
    on_names = lemmas & names.CUES and lemmas & names.SUBJECTS
    on_times = (lemmas & times.ONCE and lemmas & DAY_WORDS) or (
        "NUM" in sentence.pos and times.CLOCK.search(sentence.text)
    )
    on_denials = lemmas & denials.CUES
    if not (on_causes or on_names or on_times or on_denials):
        return []
    tree = Tree(sentence)
    return [
        *(causes.causes(tree, scene) if on_causes else ()),
        *(names.names(tree) if on_names else ()),
        *(times.times(tree, scene) if on_times else ()),
        *(denials.denials(tree) if on_denials else ()),
    ]


def conflicts(ours: Stance, theirs: Stance) -> Iterator[tuple[Answer, Answer, float]]:
    """Each answer of ours with one of theirs that it rules out, and a confidence."""
    for key in sorted(ours.answers.keys() & theirs.answers.keys()):
        for one in ours.answers[key]:
            for other in theirs.answers[key]:
                confidence = _conflict(one, ours, other, theirs)
                related = same_story if one.withdrawn or other.withdrawn else same_incident
                if confidence and related(ours.scene, theirs.scene):
                    yield one, other, confidence
    for denial, affirmation in _denied(ours, theirs):
        yield denial, affirmation, 0.6
    for denial, affirmation in _denied(theirs, ours):
        yield affirmation, denial, 0.6


def _conflict(one: Answer, ours: Stance, other: Answer, theirs: Stance) -> float:
    if one.kind == "negation" or (one.denied and other.denied):
        return 0
    if one.denied or other.denied:
        return 0.8 if one.stems & other.stems or not (one.stems and other.stems) else 0
    if one.stems & other.stems:
        return 0
    if one.kind == "time":
        repeated = any(answer.stems & other.stems for answer in ours.answers[one.key])
        repeated |= any(answer.stems & one.stems for answer in theirs.answers[one.key])
        alike = set_cosine(one.content, other.content) >= 0.4 or one.frame.split()[1] in ours.scene.events & SUDDEN
        return 0.7 if alike and not repeated else 0
    if _also_gives(ours, one, other) or _also_gives(theirs, other, one):
        return 0
    if one.question in (names.RESPONSIBILITY, causes.NATURE):
        return 0.7
    # A report that has the other's words may be telling another part of one account.
    if one.kind == "name":
        unaware = not (other.stems & ours.stems and one.stems & theirs.stems)
        return 0.7 if unaware and not (other.stems & one.content or one.stems & other.content) else 0
    if causes.may_coincide(one.stems, other.stems):
        return 0
    # Over weeks an inquiry finds one link of a chain after another.
    unaware = not (other.stems <= ours.stems or one.stems <= theirs.stems) and gap(ours.scene, theirs.scene) <= 7
    contested = any(map(other.stems.issubset, ours.contested)) or any(map(one.stems.issubset, theirs.contested))
    return 0.7 if unaware or contested else 0


def _also_gives(stance: Stance, own: Answer, other: Answer) -> bool:
    """Whether the sentence of one answer reports the other as well."""
    return any(one.position == own.position and one.stems & other.stems for one in stance.answers[own.key])


def _denied(denier: Stance, other: Stance) -> Iterator[tuple[Answer, Answer]]:
    # What was not so yesterday may be so today.
    if order(denier.scene, other.scene) < 0 and gap(denier.scene, other.scene):
        return
    for frame in sorted(denier.answers.keys() & other.clauses.keys()):
        for denial in denier.answers[frame]:
            if any(denial.stems.issubset(own.stems) for own in denier.clauses.get(frame, ())):
                continue
            for clause in other.clauses[frame]:
                if denial.stems.issubset(clause.stems) and _is_one_matter(denier.scene, other.scene):
                    text = clause.quote(denial.stems)
                    yield (
                        denial,
                        replace(denial, text=text, position=clause.position, sentence=clause.sentence, denied=False),
                    )


def _is_one_matter(first: Scene, second: Scene) -> bool:
    """Weeks apart, or of two firms, the same words speak of different things."""
    subject = bool(first.events & second.events) or same_subject(first, second)
    return subject and gap(first, second) <= 7 and same_story(first, second)
