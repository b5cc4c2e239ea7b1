"""What in a sentence holds only for the time being: a forecast, a passing state, advice or a vague toll."""

import re
from datetime import date
from itertools import takewhile

from graphstore.model.documents import Sentence
from graphstore.text.dates import WEEKDAYS
from graphstore.text.english import SPEECH, word_set

MAIN, ASIDE, PRESENT = 1.0, 0.5, 0.2
"""How provisional a sentence is: in what it asserts, in a lesser clause, or only by its present tense."""

_MODALS = word_set("will 'll ’ll would shall could may might should must")
_AHEAD = word_set(
    """expect schedule due set likely plan intend hope poise slate forecast predict threaten prepare await consider
    aim propose seek go"""
)
"""With "to" and a verb after them, or for the few in `_AHEAD_ALONE`, these look ahead."""
_AHEAD_ALONE = word_set("expect schedule forecast predict await pending fear feared")
_ADVICE = word_set("advise recommend urge")
_PASSING = re.compile(
    r"""\b(?:still|so\ far|now|at\ present|to\ date|currently
    | not\ yet|yet\ to|as\ yet|remain(?:s|ed)?|under\ ?way|ongoing
    | (?:is|are|was|were|been|reported|listed\ as|others|people)\ (?:missing|trapped|unaccounted)
    | at\ large|unclear|(?:not|n't)\ (?:immediately|known|clear)|no\ (?:immediate|word|arrests?|reports|one\ has)
    | unknown|(?:critical|serious|stable)\ condition|(?:is|are|was|were)\ being|under\ investigation
    | (?:is|are|was|were)\ (?:investigating|searching|trying|looking|heading|moving|deliberating)
    | (?:has|have)\ (?:not|pleaded|denied)|pleaded\ (?:not\ guilty|innocent)|if\ (?:convicted|approved|found|confirmed)
    | faces?\ (?:up\ to|an?|the|life|charges|trial)|(?:is|are|was|were)\ to
    | later\ (?:today|in\ the\ (?:day|week|month)|this|on\ \w+day)|next\ (?:week|month|year)|tomorrow
    )\b""",
    re.VERBOSE | re.IGNORECASE,
)
_VAGUE = word_set("dozens scores hundreds thousands several many")
_HARM = word_set("kill die dead death injure wound missing casualty")


def provisional(sentence: Sentence) -> float:
    """From 0, for what stays true once it has happened, to 1."""
    marks = [at for at in range(len(sentence.words)) if _looks_ahead(sentence, at) or _is_vague_toll(sentence, at)]
    if passing := [found.end() - 1 for found in _PASSING.finditer(sentence.text)]:
        offsets = sentence.offsets()
        marks += [max(at for at, offset in enumerate(offsets) if offset <= end) for end in passing]
    if marks:
        return MAIN if any(_is_asserted(sentence, at) for at in marks) else ASIDE
    return PRESENT * any(
        tag in ("VBZ", "VBP") and sentence.lemmas[at] not in SPEECH and _is_asserted(sentence, at)
        for at, tag in enumerate(sentence.tags)
    )


def is_imminent(sentence: Sentence, day: date) -> bool:
    """Whether it forecasts something for the very day on which it was written."""
    ahead = next((at for at in range(len(sentence.words)) if _looks_ahead(sentence, at)), None)
    today = {"today", "tonight", "shortly", WEEKDAYS[day.weekday()]}
    if ahead is None or not _is_asserted(sentence, ahead):
        return False
    # In "it will close, police said Monday", the day is that of the saying.
    told = takewhile(lambda lemma: lemma not in ("say", "tell", "report"), sentence.lemmas[ahead:])
    return not today.isdisjoint(told) or "later in the day" in sentence.text


def _looks_ahead(sentence: Sentence, at: int) -> bool:
    lemma, tag = sentence.lemmas[at], sentence.tags[at]
    if tag == "MD":
        # "Could not" and "would have" tell of the past.
        following = sentence.lemmas[at + 1 : at + 3]
        is_past = "have" in following or (lemma == "could" and "not" in following)
        return sentence.words[at].lower() in _MODALS and not is_past
    if tag == "VB" and at == 0:
        return sentence.deps[at] == "ROOT"
    if sentence.pos[at] not in ("VERB", "ADJ") or sentence.lemmas[at - 1] in ("than", "as", "had"):
        return False
    if lemma in _AHEAD and sentence.tags[at + 1 : at + 3] == ("TO", "VB"):
        return lemma != "go" or tag == "VBG"
    return (lemma in _AHEAD_ALONE and sentence.deps[at] != "amod") or (lemma in _ADVICE and tag != "VBD")


def _is_vague_toll(sentence: Sentence, at: int) -> bool:
    return sentence.words[at].lower() in _VAGUE and not _HARM.isdisjoint(sentence.lemmas[max(0, at - 2) : at + 6])


def _is_asserted(sentence: Sentence, at: int) -> bool:
    """Whether a word belongs to the main clause, or to what someone is reported there to say."""
    while sentence.heads[at] != at:
        is_clause = sentence.deps[at] in ("advcl", "relcl", "acl", "appos", "pcomp", "csubj")
        if is_clause and sentence.lemmas[at] not in _HARM:
            return False
        at = sentence.heads[at]
    return True
