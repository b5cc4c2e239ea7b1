"""What a toll covers: whom, which part of the incident, and when."""

from itertools import pairwise, takewhile

from graphstore.claims.days import DAY_WORDS
from graphstore.claims.quantities.extraction import ParsedQuantity, is_year
from graphstore.claims.quantities.outcomes import CUES, PEOPLE
from graphstore.claims.scenes import RECURRING, Scene, events_in, storms_in
from graphstore.model.documents import Sentence
from graphstore.text.dates import MONTHS
from graphstore.text.english import word_classes, word_set
from graphstore.text.words import stem

_GROUPS = word_classes(
    soldier="soldier troop trooper serviceman personnel",
    police="police policeman officer",
    child="child pupil student schoolchild youngster kid",
    home="home house dwelling",
    crew="crew crewman sailor seaman crewmember member",
)
_UNGROUPED = PEOPLE | word_set("death fatality injury casualty body corpse arrest infection dead case")
_PART_BEFORE = word_set("including include includes included among them whom")
_ELSEWHERE = word_set("separately elsewhere separate")
_LOCALES = word_set(
    "town village district neighborhood neighbourhood suburb hospital province county camp bridge building"
)
_ARTICLES = word_set("the this that one")
_CONFLICT = word_set("violence crackdown uprising insurgency rebellion conflict unrest separatist separatists")
_GRAVITY = word_set("critically seriously badly slightly severely critical serious minor")
_INCREMENTS = word_set("more additional further new extra")
_RATES = word_set("annually yearly average per every typically usually")
_HEDGES = word_set("feared fear fears could may might would will expected expect if possibly likely predicted")
_PERIODS = word_set("week weeks month months year years decade decades summer winter spring autumn fall season century")
_WHOLE = word_set("altogether overall throughout across nationwide statewide")


def is_increment(words: list[str], reading: ParsedQuantity, first: bool) -> bool:
    """As in "two more died", "200 die every year" and "none of the 90 died".

    `first` says that the sentence has no such toll before it.
    """
    quantity = reading.quantity
    before, inside = words[quantity.start - 1] if quantity.start else "", words[quantity.end : reading.end + 1]
    if (
        before == "by"
        or "none" in words[max(0, quantity.start - 5) : quantity.start]
        or (not _RATES.isdisjoint(words) and not reading.running)
    ):
        return True
    # "One died and 12 more were injured" gives all of the injured.
    whole = first and quantity.what == "injured" and "than" not in inside and quantity.start > 3
    return (before in _INCREMENTS or not _INCREMENTS.isdisjoint(inside[:2])) and not whole


def is_part(words: list[str], reading: ParsedQuantity, lead: bool) -> bool:
    """As in "including 12 dead", "12 of them died" and "the town's toll". `lead` marks a first sentence."""
    quantity = reading.quantity
    start, end = quantity.start, reading.end
    lead_in, after = words[max(0, start - 10) : start], words[end : end + 7]
    if reading.running:
        owned = any(word in _LOCALES and follower in ("'s", "’s") for word, follower in pairwise(lead_in))
        return owned or "there" in lead_in or "alone" in lead_in
    if not _PART_BEFORE.isdisjoint(lead_in[-3:]) or "among" in lead_in[-6:] or not _ELSEWHERE.isdisjoint(words[:start]):
        return True
    if lead_in[-2:] == ["out", "of"]:
        return True
    if quantity.what == "magnitude":
        general = not lead and quantity.value.is_integer() and "." not in quantity.text
        return general or not {"aftershock", "aftershocks"}.isdisjoint(words[: end + 3])
    if (after[:1] == ["of"] and reading.noun is None) or (words[0] == "of" and "," in lead_in[-3:]):
        return True
    somewhere = "where" in lead_in[-2:] or any(one in _ARTICLES and two in _LOCALES for one, two in pairwise(after))
    if "alone" in after[:5] or "there" in after[:4] or (somewhere and not (lead or quantity.place)):
        return True
    clause = lead_in[-2:] + list(takewhile(lambda word: word != ",", after[:3]))
    return quantity.what == "injured" and not _GRAVITY.isdisjoint(clause)


def is_one_share(words: list[str], reading: ParsedQuantity, following: list[ParsedQuantity]) -> bool:
    """As the 109 are in "109 people aboard and four on the ground died". `following` has the next number, if any."""
    for other in () if reading.running or reading.quantity.place else following:
        start, what = other.quantity.start, other.quantity.what
        joined = words[start - 1] == "and" or words[start - 3 : start] == ["as", "well", "as"]
        unsaid = what in ("", "people", "person") and not other.quantity.unit and CUES.isdisjoint(words[start:])
        return joined and (unsaid or what == reading.quantity.what)
    return False


def are_others(words: list[str], reading: ParsedQuantity) -> bool:
    """As in "12 others died", who are the dead besides some that are named or counted before."""
    quantity = reading.quantity
    near = words[max(0, quantity.start - 1) : reading.end]
    return quantity.what == "dead" and not reading.running and not {"another", "other", "others"}.isdisjoint(near)


def is_cumulative(sentence: Sentence, words: list[str], scene: Scene) -> bool:
    """As in "600 have died since January", a conflict's total and not the toll of the day's clash."""
    if "since" not in words or words[words.index("since") - 1] in ("worst", "deadliest"):
        return False
    events = scene.events | events_in(sentence)
    perfect = not {"has", "have", "number", "toll"}.isdisjoint(words)
    return perfect and ("fighting" in events or not _CONFLICT.isdisjoint(words) or bool(scene.events & RECURRING))


def is_whole(words: list[str], reading: ParsedQuantity) -> bool:
    """As in "In all, 12 died" and "12 have died"."""
    start = reading.quantity.start
    if not {"has", "have"}.isdisjoint(words[max(0, start - 2) : start] + words[reading.end : reading.end + 1]):
        return True
    return words[:2] == ["in", "all"] or not _WHOLE.isdisjoint(words) or ("so", "far") in pairwise(words)


def is_hedged(words: list[str], reading: ParsedQuantity) -> bool:
    start = reading.quantity.start
    if reading.running and words[start - 1] == "of":
        return False
    clause = words[max(0, start - 7) : reading.end + 4]
    cut = [at for at, word in enumerate(clause) if word in ("and", "but", ",", "with")]
    own = min(start, 7)
    low, high = max([at for at in cut if at < own], default=0), min([at for at in cut if at > own], default=len(clause))
    return not _HEDGES.isdisjoint(clause[low:high])


def group(sentence: Sentence, words: list[str], reading: ParsedQuantity) -> str | None:
    """Who is counted, or None for people in general."""
    noun = reading.noun
    if noun is None or reading.quantity.what == "magnitude":
        return None
    lemma = sentence.lemmas[noun]
    if lemma == "passenger":
        everyone = words[noun + 1 : noun + 3] == ["and", "crew"] or (
            "crew" not in words and reading.quantity.what != "aboard"
        )
        return None if everyone else lemma
    kind = None if lemma in _UNGROUPED else _GROUPS.get(lemma, lemma)
    return " ".join(filter(None, (qualifier(sentence, reading), kind))) or None


def qualifier(sentence: Sentence, reading: ParsedQuantity) -> str | None:
    """The "French" of "12 French tourists"."""
    between = sentence.words[reading.quantity.end : reading.noun or 0]
    return next((word for word in between if word[0].isupper()), None)


def when(
    sentence: Sentence, words: list[str], reading: ParsedQuantity, scene: Scene, previous: Sentence | None
) -> str | None:
    """A year, a month, a "last week" or another storm's name that sets a toll apart from the report's news."""
    start, end = reading.quantity.start, reading.end
    other_storms = storms_in(sentence) - scene.storms if scene.storms else ()
    if other_storms and not any(name in sentence.text for name in scene.storms):
        return min(other_storms)
    # A first sentence or a running total is news, unless a year stands right beside it.
    news = scene.opening[:1] == (sentence.position,) or reading.running
    for at in range(max(0, start - 8), min(end + 5, len(words))) if news else range(len(words)):
        word, before = words[at], words[at - 1] if at else ""
        if start <= at < end or (before == "since" and (at > start or "when" not in words[at:start])):
            continue
        if _is_other_year(word, scene):
            return word
        if news:
            continue
        if word in MONTHS and sentence.words[at][0].isupper() and not _is_recent(word, words, scene):
            return next((year for year in words[at : at + 4] if is_year(year)), sentence.words[at])
        if word in _PERIODS and (before == "last" or words[at + 1 : at + 2] in (["ago"], ["earlier"])):
            return f"last {word}" if before == "last" else f"{word} ago"
        if word in _PERIODS and words[max(0, at - 2) : at] == ["earlier", "this"]:
            return f"earlier this {word}"
    # A sentence goes on about the year of the one before it, unless it has a day of its own.
    follows = previous and (words[0] in ("the", "that", "it", "this") or not CUES.isdisjoint(previous.words))
    if previous and follows and not news and DAY_WORDS.isdisjoint(words) and not is_whole(words, reading):
        return next((word for word in previous.words if _is_other_year(word, scene)), None)
    return None


def _is_other_year(word: str, scene: Scene) -> bool:
    return is_year(word) and not (scene.written and int(word) == scene.written.year)


def _is_recent(month: str, words: list[str], scene: Scene) -> bool:
    """Whether a month is the report's own, or the one that its opening names."""
    if any(_is_other_year(word, scene) for word in words):
        return False
    return stem(month) in scene.topic or bool(scene.written and scene.written.month == MONTHS[month])
