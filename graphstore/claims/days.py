"""The dates of weekdays, "yesterday" and the like, where the document's date and the tense leave no doubt."""

import datetime
from typing import Literal

from graphstore.model.documents import Sentence
from graphstore.model.figures import Day
from graphstore.text.dates import MONTHS, WEEKDAYS
from graphstore.text.english import EVENTS, INCIDENTS, word_set
from graphstore.text.quotations import quoted_tokens

Tense = Literal["past", "future"] | None

_OFFSETS = {"yesterday": -1, "today": 0, "tonight": 0, "tomorrow": 1}
DAY_WORDS = frozenset([*WEEKDAYS, *_OFFSETS, "night"])
_PARTS = word_set("morning afternoon evening night")
_UNANCHORED = word_set("every each a any that one following previous preceding first second third next other")
_DISTANT = word_set("week weeks month months year years")
_PLANNED = word_set(
    "meeting vote election talk hearing trial funeral deadline session summit strike rally visit ceremony debate "
    "launch game match race service conference appointment protest flight"
)
_EXPECTED = word_set("expect schedule due set plan slate be hope intend forecast likely go")
_TIMELESS = word_set("until till by for before from through to of ahead")


def days(sentence: Sentence, written: datetime.date | None) -> list[Day]:
    """The sentence's words for days. `written` is its document's day."""
    if DAY_WORDS.isdisjoint(sentence.lemmas):
        return []
    words = [word.lower() for word in sentence.words]
    found = []
    for token, word in enumerate(words):
        if word in WEEKDAYS:
            offset = _weekday_offset(sentence, words, token, written) if written else None
        elif word in _OFFSETS or (word == "night" and token and words[token - 1] == "last"):
            offset = _relative_offset(sentence, words, token)
        else:
            continue
        known = written and offset is not None and 0 < written.toordinal() + offset <= datetime.date.max.toordinal()
        found.append(Day(token, written + datetime.timedelta(offset or 0) if written and known else None))
    return found


def _relative_offset(sentence: Sentence, words: list[str], token: int) -> int | None:
    # A speaker's "today" need not be the writer's.
    if token in quoted_tokens(sentence):
        return None
    if (token and sentence.words[token][0].isupper()) or words[token - 1 : token] in (["before"], ["after"]):
        return None
    # With a present tense, "today" and "tomorrow" often mean these times and those to come.
    if words[token] in ("today", "tomorrow") and tense(sentence, words, token) is None:
        return None
    return _OFFSETS.get(words[token], -1)


def _weekday_offset(sentence: Sentence, words: list[str], token: int, written: datetime.date) -> int | None:
    previous = words[token - 1] if token else ""
    if previous in _UNANCHORED or _in_name(sentence, words, token) or _dated_otherwise(sentence, words, token):
        return None
    back = (written.weekday() - WEEKDAYS.index(words[token])) % 7
    if previous == "last":
        # Early in a week, "last Monday" may be the one just gone or the one before it.
        return -(back or 7) if back == 0 or back > written.weekday() else None
    if back == 0:
        return 0
    direction = tense(sentence, words, token)
    # A source in another time zone calls tomorrow past, or yesterday future.
    if direction == "past" and back != 6:
        return -back
    if direction == "future" and back != 1:
        return 7 - back
    return None


def _in_name(sentence: Sentence, words: list[str], token: int) -> bool:
    """As in "Good Friday" and "the Sunday Herald"."""
    if token + 1 < len(words) and sentence.deps[token] == "compound" and sentence.words[token + 1].istitle():
        return words[token + 1] not in _PARTS
    return token > 0 and words[token - 1] in ("good", "black", "bloody", "easter", "palm", "ash", "super", "holy")


def _dated_otherwise(sentence: Sentence, words: list[str], token: int) -> bool:
    """As in "Tuesday, 3 March", "Tuesday of last week" and "In 1998 it shut on Tuesday"."""
    after = [word for word in words[token + 1 : token + 5] if word not in (",", "(", "the", "of")][:2]
    if any(word in MONTHS for word in after) and any(word[0].isdigit() for word in after):
        return True
    if after[:1] == ["week"] or (after[:1] in (["last"], ["next"]) and after[-1] in _DISTANT):
        return True
    opening = words[: min(token, 4)]
    return any(word in _DISTANT or (len(word) == 4 and word.isdigit() and opening[0] == "in") for word in opening)


def tense(sentence: Sentence, words: list[str], token: int) -> Tense:
    """Whether what happens on this day is over or to come."""
    open_ended = False
    for _ in words:
        head = sentence.heads[token]
        if head == token:
            break
        lemma, tag = sentence.lemmas[head], sentence.tags[head]
        if lemma == "since" or (tag.startswith("NN") and (lemma in EVENTS or lemma in INCIDENTS) and not open_ended):
            return "past" if lemma == "since" or EVENTS.get(lemma) != "storm" else None
        open_ended |= lemma in _TIMELESS or (tag.startswith("NN") and lemma in _PLANNED)
        open_ended |= sentence.deps[token] == "poss" and lemma not in _PARTS
        if tag.startswith("VB") or lemma == "due":
            found = _verb_tense(sentence, words, head)
            return None if open_ended and found == "past" else found
        token = head
    return None


def _verb_tense(sentence: Sentence, words: list[str], verb: int) -> Tense:
    for _ in words:
        head, tag = sentence.heads[verb], sentence.tags[verb]
        helpers = {words[i] for i in range(verb) if sentence.heads[i] == verb and sentence.deps[i].startswith("aux")}
        present = tag in ("VBZ", "VBP") or not helpers.isdisjoint(("is", "are", "am"))
        if not helpers.isdisjoint(("will", "shall", "'ll", "’ll", "wo")):
            return "future"
        if not helpers.isdisjoint(("would", "could", "may", "might", "should", "can", "must")):
            return None
        if "to" in helpers:
            planned = head != verb and sentence.lemmas[head] in _EXPECTED
            return "future" if planned and _is_present(sentence, words, head) else None
        if sentence.lemmas[verb] in ("schedule", "expect", "due", "plan", "slate", "postpone", "forecast"):
            return "future" if _is_present(sentence, words, verb) else None
        if present:
            return None
        if tag == "VBD" or not helpers.isdisjoint(("was", "were", "had", "has", "have", "did")):
            return "past"
        if head == verb or sentence.deps[verb] not in ("conj", "advcl"):
            return "past" if tag == "VBN" else None
        verb = head
    return None


def _is_present(sentence: Sentence, words: list[str], token: int) -> bool:
    if not sentence.tags[token].startswith("VB"):
        token = sentence.heads[token]
    family = [i for i in range(token + 1) if i == token or (sentence.heads[i] == token and "aux" in sentence.deps[i])]
    return any(sentence.tags[i] in ("VBZ", "VBP") for i in family) and "been" not in (words[i] for i in family)
