"""Signs that a number replaces an earlier value, or is itself replaced."""

from typing import Literal

from graphstore.claims.quantities.extraction import ParsedQuantity
from graphstore.claims.quantities.outcomes import TOTALS
from graphstore.model.documents import Sentence
from graphstore.text.english import SPEECH, word_set

Role = Literal["stated", "tentative", "former", "withdrawn"]
"""A tentative value is a fear or a guess. A former one is quoted as what was said before, and a withdrawn one is
said to be wrong."""

_DENIALS = word_set("deny dismiss exaggerate exaggerated reject")
_RETRACTIONS = word_set("withdraw retract wrong mistaken incorrect erroneous error mistake wrongly mistakenly")
_EARLIER = word_set("earlier initially initial previously previous originally original")
_REPORTS = SPEECH | TOTALS | word_set("put give list")
_RISES = word_set("rise raise climb increase jump mount grow soar bring reach push up update upward upwards")
_FALLS = word_set("lower revise fall drop reduce correct cut down downward downgrade")
_CORRECTIONS = word_set("revise correct upgrade downgrade")
CUES = (
    _DENIALS | _RETRACTIONS | _EARLIER | _RISES | _FALLS | _CORRECTIONS | word_set("not instead later early late now")
)
OUTRIGHT = _CORRECTIONS | _RETRACTIONS | {"estimate"}
"""A sentence with one of these may correct any figure."""
_CLAUSE_STARTS = word_set("but ; although though while whereas")
_REPLACED = (["instead", "of"], ["rather", "than"], [",", "not"], ["and", "not"], ["not", "the"])


def revision(sentence: Sentence, words: list[str], reading: ParsedQuantity, floor: int, stop: int) -> tuple[Role, int]:
    """A quantity's role, and its move: 1 if it is said to have risen to this, -1 if it was lowered or corrected.

    Only its clause is read, and none of it outside the tokens from `floor` to `stop`.
    """
    at, lemmas = reading.quantity.start, sentence.lemmas
    start = next((i for i in range(at - 1, floor - 1, -1) if words[i] in _CLAUSE_STARTS), floor)
    stop = next((i for i in range(reading.end, stop) if words[i] in _CLAUSE_STARTS or words[i] == ","), stop)
    previous = words[at - 1] if at else ""
    role = _role(sentence, words, reading, start, stop) if previous != "to" else "stated"
    if role == "former":
        return role, -1 if _RISES.isdisjoint(lemmas) and not _FALLS.isdisjoint(lemmas) else 0
    if role != "stated" or not (previous in ("to", "at", "reached") or reading.running):
        return role, 0
    # In "rose from 12 to 19" the verb stands before the other number.
    recent = set(lemmas[max(0 if start == floor and floor >= at - 2 else start, at - 14) : at])
    return role, 1 if recent & _RISES else -1 if recent & _FALLS else 0


def _role(sentence: Sentence, words: list[str], reading: ParsedQuantity, start: int, stop: int) -> Role:
    at, lemmas = reading.quantity.start, sentence.lemmas
    before, after, close = set(lemmas[start:at]), set(lemmas[reading.end : stop]), words[max(0, at - 2) : at]
    moved = not _RISES.isdisjoint(lemmas[:at]) or not _FALLS.isdisjoint(lemmas[:at]) or "upgrade" in lemmas
    if (close[-1:] == ["from"] and moved) or close in _REPLACED:
        return "former"
    if not _REPORTS.isdisjoint(before) or "statement" in before:
        if before & _RETRACTIONS or (after & _RETRACTIONS and (close[-1:] == ["of"] or "that" in before)):
            return "withdrawn"
        if (before | after) & _DENIALS:
            return "tentative"
    for cue in range(start, min(stop, reading.end + 3)):
        reported = not _REPORTS.isdisjoint(lemmas[max(0, cue - 2) : cue + 3])
        if words[cue] in _EARLIER and reported and words[cue + 1 : cue + 2] not in (["this"], ["in"]):
            return "former"
        said = words[cue] == "had" and not _REPORTS.isdisjoint(lemmas[cue + 1 : min(at, cue + 3)])
        if said and {"later", "but", "now"} & set(words[at:]):
            return "former"
    return "stated"


def is_correction(sentence: Sentence) -> bool:
    """A price that moves from 4 to 5 has not been revised, so a figure that is no toll needs a plainer cue."""
    lemmas = sentence.lemmas
    # In "up from 90 (revised)" it is the base of a comparison that was corrected.
    if any(lemma in _CORRECTIONS and lemmas[at - 1] != "(" for at, lemma in enumerate(lemmas)):
        return True
    estimate = any(lemma == "estimate" and pos == "NOUN" for lemma, pos in zip(lemmas, sentence.pos, strict=True))
    return estimate and not (_EARLIER | {"early", "raise", "lower", "cut"}).isdisjoint(lemmas)
