"""A quantity in its sentence: whom it counts, and whether it is a part, a guess, history or a correction."""

import datetime
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from graphstore.links.quantities.extraction import Reading, is_year, readings
from graphstore.links.quantities.outcomes import PEOPLE, TOLLS, TOTALS
from graphstore.links.quantities.values import dimension
from graphstore.links.scenes import Scene, content, events_in, incident_day, names_in
from graphstore.links.vocabulary import MONTHS, SPEECH, SUDDEN, word_classes, word_set
from graphstore.model.documents import Sentence
from graphstore.model.figures import Quantity
from graphstore.terms import stem

Role = Literal["stated", "tentative", "former", "withdrawn"]
"""A former value is quoted as what was said before. A withdrawn one is said to be wrong."""

_GROUPS = word_classes(
    soldier="soldier troop trooper serviceman personnel",
    police="police policeman officer",
    child="child pupil student schoolchild youngster kid",
    home="home house dwelling",
    crew="crew crewman sailor seaman crewmember member",
)
_UNGROUPED = PEOPLE | word_set("death fatality injury casualty body corpse arrest infection dead passenger")
_MEASURES = word_set("magnitude burned cases")
"""Figures of a whole incident that count no people."""
_FIGURE_WORDS = word_set("toll figure count total tally")
_ELSEWHERE = word_set("separately elsewhere separate")
_PART_BEFORE = word_set("including include includes included among them whom")
_INCREMENTS = word_set("more additional further new extra")
_RATES = word_set("annually yearly average per every each typically usually")
_HEDGES = word_set("feared fear fears could may might would will expected expect if possibly likely predicted")
_DENIALS = word_set("deny dismiss exaggerate exaggerated reject")
_RETRACTIONS = word_set("withdraw retract wrong mistaken incorrect erroneous error mistake wrongly mistakenly")
_EARLIER = word_set("earlier initially initial previously previous originally original")
_REPORTS = SPEECH | TOTALS | word_set("put give list")
_RISES = word_set("rise raise climb increase jump mount grow soar bring reach push up update")
_FALLS = word_set("lower revise fall drop reduce correct cut down downward downgrade")
_REVISIONS = word_set("revise correct estimate upgrade downgrade initially")
_CUES = _DENIALS | _RETRACTIONS | _EARLIER | _RISES | _FALLS | _REVISIONS
_CLAUSE_STARTS = word_set("but ; although though while whereas")
_PERIODS = word_set("week month year decade summer winter spring autumn fall season century")


class Context(Struct, frozen=True, gc=False):
    """What the mentions of one sentence share."""

    text: str
    content: frozenset[str]
    names: frozenset[str]
    events: frozenset[str]


class Mention(Struct, frozen=True, kw_only=True, gc=False):
    quantity: Quantity
    context: Context
    counted: str
    """The words after the number that say what it counts."""
    toll: bool = False
    """Whether it is a figure of the incident as a whole, like its toll, and so can be compared across wordings."""
    group: str | None = None
    """Who is counted, where it is not people in general."""
    frame: str = ""
    """For other figures, the word that the quantity hangs on."""
    role: Role = "stated"
    part: bool = False
    running: bool = False
    move: int = 0
    """1 if it is said to have risen to this, and -1 if it was lowered or corrected."""
    when: str | None = None
    """A time that sets it apart from today's news: "1998", "last week"."""
    day: datetime.date | None = None
    """The day of the incident, where the sentence gives it."""

    @property
    def key(self) -> tuple[str, str | None, str | None]:
        """What two mentions of one figure have in common."""
        return stem(self.quantity.what), dimension(self.quantity.unit), self.group


def mentions(sentence: Sentence, scene: Scene, last: Mention | None) -> list[Mention]:
    """`last` is the report's latest toll so far, to which a bare "earlier figure of 12" refers."""
    words = [word.lower() for word in sentence.words]
    found = readings(sentence, words)
    if not found:
        return []
    context = Context(sentence.text, content(sentence), names_in(sentence), events_in(sentence))
    cued = not _CUES.isdisjoint(sentence.lemmas)
    result: list[Mention] = []
    bare = []
    for index, reading in enumerate(found):
        role: Role = "stated"
        move = 0
        if cued:
            start = _clause_start(words, reading.quantity.start, found[index - 1].end if index else 0)
            stop = found[index + 1].quantity.start if index + 1 < len(found) else len(words)
            role, move = _revision(sentence, words, reading, start, stop)
        quantity = _as_toll(reading.quantity, scene)
        counted = " ".join(sentence.words[quantity.end : reading.end]).removeprefix("of ").removeprefix("- ")
        mention = Mention(quantity=quantity, context=context, counted=counted.replace(" - ", "-"), role=role, move=move)
        if not quantity.what and not quantity.unit:
            bare.append(mention)
        elif quantity.what == "aboard" and reading.noun is not None and _group(sentence, reading):
            result.append(
                _other(
                    replace(mention, quantity=replace(quantity, what=sentence.lemmas[reading.noun])), sentence, reading
                )
            )
        elif quantity.what not in TOLLS and quantity.what not in _MEASURES:
            result.append(_other(mention, sentence, reading))
        elif not _is_increment(words, reading, result):
            result.append(_toll(mention, sentence, words, reading, scene))
    owner = next((other for other in result if other.toll), last)
    for mention in bare if owner else ():
        # "Police withdrew the figure of 65", and "the figure was later lowered to 60".
        revised = mention.move and not _FIGURE_WORDS.isdisjoint(sentence.lemmas)
        if owner and (mention.role in ("former", "withdrawn") or revised):
            quantity = replace(mention.quantity, what=owner.quantity.what, place=owner.quantity.place)
            result.append(
                replace(owner, quantity=quantity, context=context, role=mention.role, move=mention.move, running=True)
            )
    return result


def _other(mention: Mention, sentence: Sentence, reading: Reading) -> Mention:
    """A price that moves from 4 to 5 has not been revised, so a figure that is no toll needs a plainer cue."""
    revised = not _REVISIONS.isdisjoint(sentence.lemmas)
    return replace(
        mention,
        group="ordinal" if reading.ordinal else _qualifier(sentence, reading),
        frame=_frame(sentence, reading),
        role=mention.role if revised or mention.role == "withdrawn" else "stated",
        move=mention.move if revised else 0,
    )


def _as_toll(quantity: Quantity, scene: Scene) -> Quantity:
    """A fire's area and an outbreak's cases are running totals too."""
    if "fire" in scene.events and dimension(quantity.unit) == "area" and quantity.what not in ("park", "forest"):
        return replace(quantity, what="burned")
    if "outbreak" in scene.events and quantity.what == "case":
        return replace(quantity, what="cases")
    return quantity


def _clause_start(words: list[str], token: int, floor: int) -> int:
    return next((at for at in range(token - 1, floor - 1, -1) if words[at] in _CLAUSE_STARTS), floor)


def _revision(sentence: Sentence, words: list[str], reading: Reading, start: int, stop: int) -> tuple[Role, int]:
    """Read the words from `start` to `stop` around a quantity for signs that it replaces a value or is replaced."""
    at = reading.quantity.start
    stop = next((i for i in range(reading.end, stop) if words[i] in _CLAUSE_STARTS or words[i] == ","), stop)
    before, after = set(sentence.lemmas[start:at]), set(sentence.lemmas[reading.end : stop])
    previous = words[at - 1] if at else ""
    if previous != "to":
        if (
            previous == "from"
            or previous == "not"
            or words[max(0, at - 2) : at] in (["instead", "of"], ["rather", "than"])
        ):
            return "former", 0
        quoted = previous in ("of", "that") or "that" in before or not _REPORTS.isdisjoint(before)
        if quoted and (before & _RETRACTIONS or (previous == "of" and after & _RETRACTIONS)):
            return "withdrawn", 0
        if quoted and (before | after) & _DENIALS:
            return "tentative", 0
    for cue in range(start, min(stop, reading.end + 3)) if previous != "to" else ():
        reported = not _REPORTS.isdisjoint(sentence.lemmas[max(0, cue - 2) : cue + 3])
        if words[cue] in _EARLIER and reported and words[cue + 1 : cue + 2] not in (["this"], ["in"]):
            return "former", 0
    if previous in ("to", "at", "reached") or reading.running:
        recent = set(sentence.lemmas[max(start, at - 12) : at])
        return "stated", 1 if recent & _RISES else -1 if recent & _FALLS else 0
    return "stated", 0


def _is_increment(words: list[str], reading: Reading, earlier: list[Mention]) -> bool:
    """As in "two more died" and "200 die each year", which are no totals."""
    quantity = reading.quantity
    before, inside = words[quantity.start - 1] if quantity.start else "", words[quantity.end : reading.end + 1]
    if before == "by" or (not _RATES.isdisjoint(words) and not reading.running):
        return True
    # "One died and 12 more were injured" gives all of the injured.
    first = quantity.what == "injured" and all(other.quantity.what != quantity.what for other in earlier)
    return (before in _INCREMENTS or not _INCREMENTS.isdisjoint(inside[:2])) and (not first or "than" in inside)


def _toll(mention: Mention, sentence: Sentence, words: list[str], reading: Reading, scene: Scene) -> Mention:
    quantity = mention.quantity
    before, inside = words[max(0, quantity.start - 3) : quantity.start], words[quantity.end : reading.end + 1]
    part = not _PART_BEFORE.isdisjoint(before) or inside[:2] in (["of", "the"], ["of", "them"], ["of", "those"])
    part |= "alone" in words or (quantity.what == "dead" and not {"another", "other"}.isdisjoint(before + inside))
    part |= not _ELSEWHERE.isdisjoint(words[: quantity.start]) or (
        words[: quantity.start][:1] == ["of"] and "," in before
    )
    clause = words[max(0, quantity.start - 7) : reading.end + 4]
    vague = quantity.bound == "range" and quantity.text.lower().endswith(("dozens", "scores", "ds", "ons"))
    dated = not reading.running and not (scene.events and scene.events.isdisjoint(SUDDEN))
    return replace(
        mention,
        toll=True,
        group=_group(sentence, reading),
        role="tentative" if mention.role == "stated" and (vague or not _HEDGES.isdisjoint(clause)) else mention.role,
        part=part and not reading.running,
        running=reading.running,
        when=_when(sentence, words, reading, scene),
        day=incident_day(sentence, scene.written) if dated else None,
    )


def _group(sentence: Sentence, reading: Reading) -> str | None:
    noun = reading.noun
    if noun is None or reading.quantity.what in _MEASURES:
        return None
    lemma = sentence.lemmas[noun]
    nation = _qualifier(sentence, reading)
    kind = None if lemma in _UNGROUPED else _GROUPS.get(lemma, lemma)
    return " ".join(filter(None, (nation, kind))) or None


def _qualifier(sentence: Sentence, reading: Reading) -> str | None:
    """The "French" of "12 French tourists"."""
    between = sentence.words[reading.quantity.end : reading.noun or 0]
    return next((word for word in between if word[0].isupper()), None)


def _frame(sentence: Sentence, reading: Reading) -> str:
    token = reading.end - 1
    for _ in range(4):
        token = sentence.heads[token]
        if (
            sentence.pos[token] in ("VERB", "NOUN", "PROPN", "AUX")
            and not reading.quantity.start <= token < reading.end
        ):
            break
    return sentence.stems[token]


def _when(sentence: Sentence, words: list[str], reading: Reading, scene: Scene) -> str | None:
    """A year, a month or a "last week" that dates the toll. In a first sentence it has to stand close by."""
    first = scene.opening[:1] == (sentence.position,) or reading.running
    start, end = reading.quantity.start, reading.end
    for at in range(max(0, start - 8), min(end + 5, len(words))) if first else range(len(words)):
        word, previous = words[at], words[at - 1] if at else ""
        if start <= at < end or (previous == "since" and (at > start or "when" not in words[at:start])):
            continue
        if is_year(word) and not (scene.written and word == str(scene.written.year)):
            return word
        if word in MONTHS and sentence.words[at][0].isupper() and previous != "since":
            return sentence.words[at]
        if sentence.lemmas[at] in _PERIODS and (previous == "last" or words[at + 1 : at + 2] in (["ago"], ["earlier"])):
            return f"last {word}" if previous == "last" else f"{word} ago"
        if word in _PERIODS and words[max(0, at - 2) : at] == ["earlier", "this"]:
            return f"earlier this {word}"
    return None
