"""Read what each date in a report is the date of. This is done once, at ingest."""

import datetime
from collections.abc import Iterator, Sequence

from graphstore.chronology.times import Time, times
from graphstore.claims.days import tense
from graphstore.entities.roles import Clauses
from graphstore.model.documents import Sentence
from graphstore.model.events import EventStatus, Telling
from graphstore.text.dates import MONTHS, WEEKDAYS, is_year
from graphstore.text.english import EVENTS, INCIDENTS, SPEECH, word_classes, word_set
from graphstore.text.negation import NEGATIONS
from graphstore.text.quotations import quoted_tokens

ACTIONS = EVENTS | word_classes(
    death="""die death kill killing murder slay slaying assassinate assassination shoot shooting stab gun perish
    massacre""",
    arrest="arrest detain detention capture apprehend nab",
    abduction="abduct abduction kidnap kidnapping seize snatch",
    disappearance="disappear disappearance vanish",
    release="release free",
    charge="charge indict indictment arraign arraignment",
    conviction="convict conviction guilty",
    wedding="marry marriage wedding",
    resignation="resign resignation quit",
    dismissal="dismiss dismissal sack oust ouster depose overthrow topple",
    withdrawal="withdraw withdrawal recall pull",
    purchase="buy purchase acquire acquisition takeover",
    start="begin start open launch opening",
    meeting="meet meeting talk summit",
    visit="visit arrive trip",
    approval="approve approval pass adopt",
    ruling="rule ruling decide decision verdict",
    election="elect election",
    birth="bear birth",
)
"""Words that tell of the same kind of event."""
_EVENT_NOUNS = INCIDENTS.union(ACTIONS) | word_set(
    """trial hearing vote referendum coup invasion raid strike protest rally march funeral wedding merger deal agreement
    accord treaty ceasefire settlement lawsuit deadline ceremony sentencing beating match inquiry appointment"""
)
_NOT_AT = word_set("since before after from through between than till about against with over")
_SHADING = word_set("early late mid - the last at least")
_STATEMENTS = word_set("conference statement release interview report briefing article edition")
_PLANNING = word_set("schedule plan expect due slate set postpone delay adjourn reschedule intend hope propose aim")
_ASKING = word_set("call urge ask order want invite promise pledge threaten vow")
_MERE_SPEECH = (SPEECH - {"announce", "admit", "declare", "warn"}) | word_set("speak comment ask describe publish")
_STATES = word_set("be have remain include seem appear look cost total average stand know want need feel")
_DOUBTING = word_set("could may might should can must if unless whether")
_LEANING = word_set("he she it they this that these those his her their its but and i we")
_CONTENT = word_set("NOUN PROPN VERB ADJ NUM")
_SEPARATE = word_set("advcl ccomp parataxis")
_CALENDAR = word_set("day week month year morning afternoon evening night last next late early").union(MONTHS, WEEKDAYS)
_LONGEST = 120


def tellings(sentences: Sequence[Sentence], written: datetime.date | None) -> list[Telling]:
    """What an English report dates. `written` is its own day."""
    body = [sentence.position for sentence in sentences if sentence.kind == "body"][:2]
    found: list[Telling] = []
    for sentence, own in times(sentences, written):
        if 4 < len(sentence.words) <= _LONGEST and sentence.words[-1] != "?":
            found += _of_sentence(Clauses(sentence), own, written, sentence.position in body)
    if (
        written
        and body
        and not any(telling.position == body[0] for telling in found)
        and len(sentences[body[0]].words) <= _LONGEST
    ):
        found += _undated_news(Clauses(sentences[body[0]]), written)
    return found


def _of_sentence(clauses: Clauses, own: list[Time], written: datetime.date | None, is_lead: bool) -> Iterator[Telling]:
    s = clauses.sentence
    anchors = [(time, anchor) for time in own if (anchor := _anchor(s, time)) is not None]
    dates: set[str] = set()
    for time, anchor in anchors:
        status = _status(clauses, time, anchor, written)
        if status is None or _is_one_of_several(time, [other for other, at in anchors if at == anchor]):
            continue
        if status == "reported" and (not is_lead or len(time.date) < 10):
            continue
        if (status != "reported" or len(anchors) == 1) and time.date not in dates:
            dates.add(time.date)
            yield from _telling(clauses, time, anchor, status, len(anchors) == 1, is_lead)


def _undated_news(clauses: Clauses, written: datetime.date) -> Iterator[Telling]:
    """A report that opens with what has happened, and gives no day, dates it by its own month."""
    s = clauses.sentence
    root = next(i for i, head in enumerate(s.heads) if head == i)
    helpers = {s.words[i] for i in clauses.children[root] if s.deps[i] in ("aux", "auxpass", "neg")}
    is_news = s.tags[root] == "VBN" and not helpers.isdisjoint(("has", "have")) and helpers <= {"has", "have", "been"}
    is_news = is_news or (s.tags[root] == "VBD" and s.lemmas[root] in ACTIONS and s.pos[0] != "SCONJ")
    has_time = not _CALENDAR.isdisjoint(s.lemmas) or "ago" in s.lemmas or any(map(is_year, s.words))
    if is_news and not has_time and s.lemmas[root] not in _STATES and not quoted_tokens(s):
        yield from _telling(clauses, Time(0, 0, written.isoformat()[:7]), root, "reported", True, True)


def _telling(
    clauses: Clauses, time: Time, anchor: int, status: EventStatus, is_alone: bool, is_lead: bool
) -> Iterator[Telling]:
    """One, unless the clause has too few words to be known by. `is_alone` if the sentence dates nothing else."""
    s = clauses.sentence
    told = anchor
    if status == "reported":
        told = next((i for i in clauses.children[anchor] if s.deps[i] == "ccomp"), anchor)
    told = _action(clauses, told)
    inside = _clause(clauses, told) | _clause(clauses, anchor)
    subject = _subject(clauses, told)
    # A month or a year says less of which event is meant, so the rest of the sentence must help.
    words = _stems(s, set(range(len(s.words))) if len(time.date) < 10 and is_alone else inside | subject)
    if len(words) < 2:
        return
    is_main = s.deps[anchor] == "ROOT" or (s.deps[anchor] == "ccomp" and s.deps[s.heads[anchor]] == "ROOT")
    clarity = (1 if is_main else 0.6 if s.pos[anchor] == "VERB" else 0.4) * (1 if is_alone else 0.8)
    clarity *= 0.6 if s.lemmas[0] in _LEANING or "also" in s.lemmas or any(s.tags[i] == "PRP" for i in subject) else 1
    clarity *= (0.5 if time.start in quoted_tokens(s) else 1) * min(1, len(words) / 6) * min(1, 45 / len(s.words))
    yield Telling(
        s.position,
        time.date,
        clauses.text(time.start, time.end) if time.end else "",
        status,
        ACTIONS.get(s.lemmas[told], s.stems[told]),
        _stems(s, subject),
        words,
        _stems(s, {i for i in inside | subject if s.pos[i] == "PROPN"}),
        (min(inside | subject), max(inside | subject) + 1),
        round(clarity * (1 if is_lead else 0.8), 2),
        time.is_year_inferred,
    )


def _is_one_of_several(time: Time, same_anchor: list[Time]) -> bool:
    """With two dates on one verb, the parse cannot say which is its own."""
    return any(not time.date.startswith(other.date) for other in same_anchor)


def _anchor(s: Sentence, time: Time) -> int | None:
    """The verb or noun that a date is the date of."""
    before = [lemma for lemma in s.lemmas[max(0, time.start - 3) : time.start] if lemma not in _SHADING]
    if (
        (before and before[-1] in _NOT_AT)
        or before[-2:] in (["as", "of"], ["prior", "to"])
        or (before[-1:] == ["and"] and "between" in s.lemmas[: time.start])
    ):
        return None
    at = time.end - 1
    for _ in range(10):
        head = s.heads[at]
        if head == at:
            return None
        if not time.start <= head < time.end:
            lemma = s.lemmas[head]
            if s.deps[head] in ("aux", "auxpass"):
                return s.heads[head]
            if s.pos[head] in ("VERB", "AUX") or lemma == "due":
                is_argument = time.start <= at < time.end and s.deps[at] in ("nsubj", "nsubjpass", "dobj", "attr")
                return (
                    None if is_argument and lemma not in _PLANNING and (len(time.date) < 10 or lemma == "be") else head
                )
            if s.pos[head] in ("NOUN", "PROPN") and lemma not in _CALENDAR:
                if lemma in _EVENT_NOUNS:
                    return head
                # "A 1998 study" dates the study, and "arrested at his home on Monday" the arrest.
                is_modifier = head >= time.end and s.deps[at] in ("compound", "nummod", "amod", "nmod", "poss")
                if is_modifier or before[-1:] == ["of"]:
                    return None
        at = head
    return None


def _status(clauses: Clauses, time: Time, anchor: int, written: datetime.date | None) -> EventStatus | None:
    """None where the clause tells of no event: it is a state, a guess or a denial."""
    s = clauses.sentence
    words = [word.lower() for word in s.words]
    chain = [anchor]
    while s.deps[chain[-1]] in ("xcomp", "acomp", "conj") and len(chain) < 5:
        chain.append(s.heads[chain[-1]])
    helpers = {
        words[i] for verb in chain for i in clauses.children[verb] if s.deps[i] in ("aux", "auxpass", "neg", "mark")
    }
    if not helpers.isdisjoint(NEGATIONS | _DOUBTING):
        return None
    day = written.isoformat()[: len(time.date)] if written else None
    before = words[time.start - 1] if time.start else ""
    is_to_be = s.lemmas[chain[-1]] == "be" and len(chain) > 1 and "to" in helpers
    is_plan = (
        is_to_be
        or any(s.lemmas[verb] in _PLANNING - {"set"} for verb in chain)
        or (s.lemmas[chain[-1]] == "set" and (before == "for" or len(chain) > 1))
    )
    is_plan = is_plan and not (s.tags[anchor] == "VBD" and before not in ("for", "until", "to"))
    is_past = bool(day and time.date < day)
    if s.tags[anchor] in ("VBZ", "VBP") and is_past and is_year(words[time.end - 1]) and len(time.date) == 10:
        # A list of dates tells the past in the present tense.
        return "happened"
    if "will" in words and s.deps[anchor] in ("acl", "relcl") and s.tags[anchor] == "VBN" and helpers <= {"to", "be"}:
        # A participle has no tense, and its date may be that of the verb of the future.
        return None
    if is_plan or not helpers.isdisjoint(("will", "would", "'ll", "shall")):
        # A plan "until 17 January" that has just passed may be for the next one.
        return None if is_past and ("would" in helpers or (before == "until" and time.is_year_inferred)) else "planned"
    if (
        s.tags[anchor] == "VBD"
        and time.is_year_inferred
        and day
        and time.date > day
        and before not in ("for", "until", "to")
    ):
        return None
    if s.tags[anchor] == "VB" and "to" in helpers and s.lemmas[s.heads[anchor]] in _ASKING:
        return "planned"
    if (day and time.date > day) or tense(s, words, time.start) == "future":
        return "planned"
    if (
        before in ("for", "until", "by", "to")
        or s.tags[anchor] in ("VBZ", "VBP")
        or (time.date == day and len(day) < 10 and "to" in helpers)
    ):
        return None
    if s.lemmas[anchor] in _STATES and (len(time.date) < 10 or s.lemmas[anchor] != "be" or s.tags[anchor] != "VBD"):
        return None
    if s.deps[anchor] == "acl" and s.lemmas[s.heads[anchor]] in _STATEMENTS:
        return "reported"
    parts = {s.deps[i] for i in clauses.children[anchor]}
    has_object = "dobj" in parts and "ccomp" not in parts and s.lemmas[anchor] not in ("say", "tell", "quote")
    return "reported" if s.lemmas[anchor] in _MERE_SPEECH and not has_object else "happened"


def _action(clauses: Clauses, anchor: int) -> int:
    """The word that says what happened: "trial" in "the trial is set for Monday"."""
    s = clauses.sentence
    if s.lemmas[anchor] == "be" and s.tags[anchor] == "VBD":
        anchor = next((i for i in clauses.children[anchor] if s.tags[i] == "VBN"), anchor)
    if s.lemmas[anchor] in _PLANNING | {"be", "take", "occur", "happen", "hold", "come"}:
        for i in clauses.children[anchor]:
            if s.deps[i] == "xcomp" or (s.deps[i] in ("nsubj", "nsubjpass", "dobj") and s.lemmas[i] in _EVENT_NOUNS):
                return i
    return anchor


def _clause(clauses: Clauses, top: int) -> set[int]:
    s, inside, waiting = clauses.sentence, {top}, [top]
    while waiting:
        at = waiting.pop()
        for i in clauses.children[at]:
            is_apart = s.deps[i] in _SEPARATE and not (s.deps[i] == "ccomp" and i > at) and s.tags[i] != "VBG"
            if i not in inside and not is_apart:
                inside.add(i)
                waiting.append(i)
    return inside


def _subject(clauses: Clauses, verb: int) -> set[int]:
    """The nouns for whom or what an event befell: the subject, and the object too if it is a name."""
    s, at, found = clauses.sentence, verb, []
    for _ in range(4):
        found = [i for i in clauses.children[at] if s.deps[i] in ("nsubj", "nsubjpass", "poss") and s.tags[i][0] != "W"]
        if not found and s.deps[at] in ("relcl", "acl"):
            found = [s.heads[at]]
        if found or s.deps[at] not in ("xcomp", "conj", "advcl", "pcomp", "prep"):
            break
        at = s.heads[at]
    found += [i for i in clauses.children[verb] if s.deps[i] == "dobj" and s.pos[i] == "PROPN"]
    found += [j for i in clauses.children[verb] if s.words[i] == "of" for j in clauses.children[i]]
    found += [j for i in found for j in clauses.children[i] if s.deps[j] == "appos" and s.pos[j] == "PROPN"]
    return set(found)


def _stems(s: Sentence, tokens: set[int]) -> tuple[str, ...]:
    wanted = [i for i in tokens if s.pos[i] in _CONTENT and s.stems[i] and s.lemmas[i] not in _CALENDAR]
    return tuple(
        sorted({ACTIONS.get(s.lemmas[i], s.stems[i]) for i in wanted if s.zipf[i] < 60 and s.lemmas[i] not in SPEECH})
    )
