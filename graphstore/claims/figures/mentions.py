"""A quantity in its sentence: whom it counts, and whether it is a part, a guess, history or a correction."""

import datetime
from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from graphstore.claims.figures import revisions, scope
from graphstore.claims.figures.revisions import Role
from graphstore.claims.quantities.extraction import ParsedQuantity, readings
from graphstore.claims.quantities.outcomes import TOLLS
from graphstore.claims.quantities.values import dimension, is_vague
from graphstore.claims.scenes import Scene, content, events_in, incident_day, is_sudden, several_in, sites_in
from graphstore.model.documents import Sentence
from graphstore.model.figures import Quantity
from graphstore.text.english import word_set
from graphstore.text.words import stem

Key = tuple[str, str | None, str | None]
"""What two mentions of one figure have in common: what is counted, the dimension and the group."""

CUMULATIVE = "in all"
"""The group of a toll that sums many incidents."""
_MOST = 30
"""The quantities that are read from one sentence. More than that is a table."""
_INCIDENT_FIGURES = TOLLS | word_set("magnitude burned cases")
_COMPARISONS = word_set("vs vs. versus compare")
_FIGURE_WORDS = word_set("toll figure count total tally")


class Mention(Struct, frozen=True, kw_only=True, gc=False):
    quantity: Quantity
    sentence: str
    content: frozenset[str]
    """The sentence's."""
    counted: str
    """The words after the number that say what it counts."""
    role: Role = "stated"
    move: int = 0
    """1 if it is said to have risen to this, and -1 if it was lowered or corrected."""
    group: str | None = None
    """Who is counted, where it is not people in general."""
    frame: str = ""
    """For a figure that is no toll, the word that it hangs on."""
    listed: bool = False
    """Its sentence has other quantities of its kind, so the wording is not its alone."""
    toll: bool = False
    """Whether it is a figure of an incident, such as its dead or its magnitude, which any wording may give. The
    fields below are for tolls alone."""
    part: bool = False
    whole: bool = False
    running: bool = False
    when: str | None = None
    """What sets it apart from today's news: "1998", "last week"."""
    day: datetime.date | None = None
    """The day of the incident, where the sentence gives it."""
    sites: frozenset[str] = frozenset()
    events: frozenset[str] = frozenset()
    several: frozenset[str] = frozenset()
    """Those of the events that the sentence has only in the plural."""

    @property
    def key(self) -> Key:
        return stem(self.quantity.what), dimension(self.quantity.unit), self.group


def mentions(sentence: Sentence, previous: Sentence | None, scene: Scene, last: Mention | None) -> list[Mention]:
    """`last` is the report's latest toll so far, to which a bare "earlier figure of 12" refers."""
    words = [word.lower() for word in sentence.words]
    found = readings(sentence, words)[:_MOST]
    stems = content(sentence) if found else frozenset()
    cued = not revisions.CUES.isdisjoint(sentence.lemmas)
    result: list[Mention] = []
    bare = []
    for index, reading in enumerate(found):
        counted = " ".join(sentence.words[reading.quantity.end : reading.end]).replace(" - ", "-")
        mention = Mention(
            quantity=_classed(reading.quantity, scene),
            sentence=sentence.text,
            content=stems,
            counted=counted.removeprefix("of ").removeprefix("- "),
        )
        if cued:
            stop = found[index + 1].quantity.start if index + 1 < len(found) else len(words)
            role, move = revisions.revision(sentence, words, reading, found[index - 1].end if index else 0, stop)
            mention = replace(mention, role=role, move=move)
        what = mention.quantity.what
        if not what and not mention.quantity.unit:
            bare.append(mention)
        elif what not in _INCIDENT_FIGURES:
            result.append(_other(mention, sentence, reading))
        elif what == "aboard" and reading.noun and scope.group(sentence, words, reading) not in (None, "passenger"):
            # The French aboard are the "12 French" of any other sentence.
            quantity = replace(mention.quantity, what=sentence.lemmas[reading.noun])
            result.append(_other(replace(mention, quantity=quantity), sentence, reading))
        elif not scope.is_increment(words, reading, all(other.quantity.what != what for other in result)):
            toll = _toll(mention, sentence, words, reading, scene)
            if not toll.group and scope.is_one_share(words, reading, found[index + 1 : index + 2]):
                toll = replace(toll, part=True)
            elif scope.are_others(words, reading):
                counted_before = any(other.quantity.what == what for other in (*result, *filter(None, [last])))
                toll = replace(toll, part=True) if counted_before else _with_the_named(toll)
            if not (toll.group or toll.part) and scope.is_cumulative(sentence, words, scene):
                result.append(replace(toll, group=CUMULATIVE, running=True))
            else:
                result.append(replace(toll, when=scope.when(sentence, words, reading, scene, previous)))
    if len(result) > 1:
        keys = Counter(mention.key for mention in result if mention.role == "stated")
        result = [replace(mention, listed=True) if keys[mention.key] > 1 else mention for mention in result]
    return result + _elliptical(bare, result, sentence, last) if bare and cued else result


def _classed(quantity: Quantity, scene: Scene) -> Quantity:
    """A fire's area and an outbreak's cases are running totals too."""
    if "fire" in scene.events and dimension(quantity.unit) == "area" and quantity.what not in ("park", "forest"):
        return replace(quantity, what="burned")
    if "outbreak" in scene.events and quantity.what == "case":
        return replace(quantity, what="cases")
    return quantity


def _toll(mention: Mention, sentence: Sentence, words: list[str], reading: ParsedQuantity, scene: Scene) -> Mention:
    guessed = mention.role == "stated" and (is_vague(mention.quantity) or scope.is_hedged(words, reading))
    dated = not reading.running and is_sudden(scene.events)
    following = sentence.pos[reading.end + 1 : reading.end + 2]
    return replace(
        mention,
        listed=words[reading.end : reading.end + 1] == ["and"] and following in (("NUM",), ("DET",)),
        toll=True,
        role="tentative" if guessed else mention.role,
        group=scope.group(sentence, words, reading),
        part=scope.is_part(words, reading, scene.opening[:1] == (sentence.position,)),
        whole=scope.is_whole(words, reading),
        running=reading.running,
        day=incident_day(sentence, scene.written) if dated else None,
        sites=sites_in(sentence),
        events=events_in(sentence),
        several=several_in(sentence),
    )


def _with_the_named(toll: Mention) -> Mention:
    """The mayor and "12 others" are 13 in all."""
    quantity = toll.quantity
    return replace(
        toll, quantity=replace(quantity, text=f"{quantity.text} others", high=quantity.high + 1, bound="range")
    )


def _other(mention: Mention, sentence: Sentence, reading: ParsedQuantity) -> Mention:
    token = reading.end - 1
    for _ in range(4):
        token = sentence.heads[token]
        if (
            sentence.pos[token] in ("VERB", "NOUN", "PROPN", "AUX")
            and not reading.quantity.start <= token < reading.end
        ):
            break
    revised = (mention.role != "stated" or mention.move) and revisions.is_correction(sentence)
    start = reading.quantity.start
    return replace(
        mention,
        # In "four of its seven carriages overturned", the verb is not the seven's.
        listed=(start > 2 and sentence.lemmas[start - 2] == "of" and sentence.pos[start - 3] == "NUM")
        or (not revised and not _COMPARISONS.isdisjoint(sentence.lemmas)),
        group="ordinal" if reading.ordinal else scope.qualifier(sentence, reading),
        frame=sentence.stems[token],
        role=mention.role if revised else "stated",
        move=mention.move if revised else 0,
    )


def _elliptical(bare: list[Mention], others: list[Mention], sentence: Sentence, last: Mention | None) -> list[Mention]:
    """Read the numbers of "Police withdrew the figure of 65" and "It was later lowered to 60" as tolls."""
    found = []
    for mention in bare:
        own = [other for other in others if other.toll]
        owner = min(own, key=lambda other: abs(other.quantity.start - mention.quantity.start), default=None)
        named = not _FIGURE_WORDS.isdisjoint(sentence.lemmas)
        if last and not owner and mention.quantity.bound != "at_most":
            distance = sentence.position - last.quantity.position
            near = (
                distance <= (3 if named else 1)
                and last.quantity.value / 3 <= mention.quantity.value <= 3 * last.quantity.value
            )
            owner = last if near or "toll" in sentence.lemmas else None
            named = named or (near and "it" in sentence.lemmas and revisions.is_correction(sentence))
        if owner and (mention.role in ("former", "withdrawn") or (mention.move and (named or owner.role != "stated"))):
            quantity = replace(mention.quantity, what=owner.quantity.what, place=owner.quantity.place)
            changes = {"sentence": mention.sentence, "content": mention.content, "role": mention.role}
            found.append(replace(owner, quantity=quantity, move=mention.move, running=True, **changes))
    return found
