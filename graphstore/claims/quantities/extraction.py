"""Find a sentence's numbers, and what each one counts or measures."""

import re
from typing import NamedTuple

from graphstore.claims.quantities.numbers import NUMBER_WORDS, Number, numbers
from graphstore.claims.quantities.outcomes import PEOPLE, outcome, total
from graphstore.claims.quantities.places import is_name, name_at, place_after, place_of
from graphstore.claims.quantities.values import UNITS
from graphstore.model.documents import Report, Sentence
from graphstore.model.figures import Quantity
from graphstore.text.dates import MONTHS, WEEKDAYS
from graphstore.text.english import EVENTS, word_set

_DIGIT = re.compile(r"\d")
_CLOCK = word_set("a.m. p.m. a.m p.m am pm gmt utc o'clock")
_NOT_COUNTED = frozenset([*WEEKDAYS, *MONTHS, "yesterday", "today", "tonight", "tomorrow", "%"])
_MODIFIERS = word_set("ADJ NOUN PROPN")
_STATE_WORDS = word_set("dead injured wounded missing homeless hurt killed last next early late earlier")
_NUMBERED = word_set("flight route highway interstate platform gate room article chapter no.")
_COSTS = word_set("damage loss")


class ParsedQuantity(NamedTuple):
    """A quantity, with the tokens that it was read from."""

    quantity: Quantity
    noun: int | None
    """What it counts."""
    end: int
    """Where its noun or unit ends."""
    running: bool
    """Given as a running total: "the toll rose to 12"."""
    ordinal: bool


def quantities(sentence: Sentence) -> list[Quantity]:
    """The numbers that count or measure something. Dates, clock times and numbers in names are left out."""
    if not has_number(sentence):
        return []
    return [reading.quantity for reading in readings(sentence, [word.lower() for word in sentence.words])]


def stated(report: Report) -> list[Quantity]:
    """All of a report's quantities. Other languages write numbers differently, and have none."""
    if report.document.language not in ("en", None):
        return []
    return [one for sentence in report.sentences if sentence.kind != "debris" for one in quantities(sentence)]


def has_number(sentence: Sentence) -> bool:
    return not NUMBER_WORDS.isdisjoint(sentence.lemmas) or _DIGIT.search(sentence.text) is not None


def readings(sentence: Sentence, words: list[str]) -> list[ParsedQuantity]:
    """`words` are the sentence's, in lower case."""
    found = []
    for number in numbers(words):
        unit, end = _unit(words, number)
        noun = None if unit else _noun(sentence, words, number)
        if not unit and _is_label(sentence, words, number, noun):
            continue
        end = end if noun is None else noun + 1
        what = None if unit or number.ordinal else outcome(sentence, words, number, noun)
        running, place = False, None
        if what:
            kind, token = total(sentence, words, number)
            running = kind is not None
            place = place_after(sentence, words[: number.start], token) if running else None
            if running and not place and token > 1:
                place = _owner(sentence, words, token)
        elif noun is None and not unit and words[number.start : number.end] == ["one"]:
            continue
        quantity = Quantity(
            position=sentence.position,
            start=number.start,
            end=number.end,
            text=_written(sentence, number),
            value=number.value,
            high=number.high,
            bound=number.bound,
            unit=unit,
            what=what or _subject(sentence, words, number, noun, unit, end),
            place=place or place_of(sentence, words, number.start, end),
        )
        found.append(ParsedQuantity(quantity, noun, end, running, number.ordinal))
    return found


def _written(sentence: Sentence, number: Number) -> str:
    if number.end - number.start == 1:
        return sentence.words[number.start]
    tokens = sentence.words[number.start : number.end]
    spaced = " ".join(tokens)
    if spaced in sentence.text:
        return spaced
    return sentence.text[(offsets := sentence.offsets())[number.start] : offsets[number.end - 1] + len(tokens[-1])]


def _owner(sentence: Sentence, words: list[str], token: int) -> str | None:
    """The name in "Varda's official death toll" and "the Varda death toll"."""
    if words[token - 1] == "death" and is_name(sentence, token - 2):
        return sentence.words[token - 2]
    for at in range(token - 1, max(0, token - 4), -1):
        if words[at] in ("'s", "’s") and is_name(sentence, at - 1):
            while at and is_name(sentence, at - 1):
                at -= 1
            return name_at(sentence, at)
    return None


def _unit(words: list[str], number: Number) -> tuple[str | None, int]:
    at = number.end
    if number.currency or number.ordinal:
        return number.currency, at
    at += words[at : at + 1] in (["-"], ["of"], ["u.s."], ["us"]) and (words[at] != "of" or number.bound == "range")
    first, second, third = [*words[at : at + 3], "", "", ""][:3]
    if (first, second) == ("per", "cent"):
        return "percent", at + 2
    if first in ("square", "sq", "cubic") and second in UNITS:
        return f"{'cubic' if first == 'cubic' else 'square'} {UNITS[second]}", at + 2
    unit = UNITS.get(first)
    if unit in ("mile", "kilometre") and second in ("per", "an", "/") and third in ("hour", "h"):
        return "mph" if unit == "mile" else "kph", at + 3
    return unit, at + 1 if unit else number.end


def _noun(sentence: Sentence, words: list[str], number: Number) -> int | None:
    """The last of the nouns that follow the number, with the first plural ending the run."""
    at = number.end
    if at < len(words) and words[at] == "-":
        return at + 1 if at + 1 < len(words) and sentence.pos[at + 1] == "NOUN" else None
    at += number.bound == "range" and words[at : at + 1] == ["of"]
    noun = None
    for token in range(at, min(at + 6, len(words))):
        word, pos = words[token], sentence.pos[token]
        described = sentence.pos[token + 1 : token + 2] == ("NOUN",) and words[token + 1] not in _NOT_COUNTED
        if word == "dead" and noun is None and described:
            continue
        if word in _NOT_COUNTED or (word in _STATE_WORDS and (noun is not None or pos != "ADJ" or word == "dead")):
            break
        if pos in ("NOUN", "PROPN") and word not in _STATE_WORDS:
            noun = token
            if sentence.tags[token] in ("NNS", "NNPS") or sentence.lemmas[token] in PEOPLE:
                break
        elif not (pos in _MODIFIERS or word == "-" or (sentence.deps[token] == "amod" and noun is None)):
            break
    return noun


def _is_label(sentence: Sentence, words: list[str], number: Number, noun: int | None) -> bool:
    """A date, a time of day, or a part of a name such as "Flight 12"."""
    start, end = number.start, number.end
    before, after = words[start - 1] if start else "", words[end] if end < len(words) else ""
    if after in _CLOCK or (after == "-" and words[end + 1 : end + 2] in (["third"], ["thirds"], ["half"], ["quarter"])):
        return True
    digits = words[end - 1]
    if digits == "one" and (
        before in ("loved", "no", "any", "the", "this", "that", "which") or after in ("of", "another")
    ):
        return True
    if not digits[0].isdigit():
        return False
    plural = noun is not None and sentence.tags[noun] in ("NNS", "NNPS")
    if number.value <= 31 and any(
        word in MONTHS and sentence.words[at][0].isupper() for word, at in ((before, start - 1), (after, end))
    ):
        return not (plural and before in MONTHS and noun == end)
    if is_year(digits) or (is_year(words[start]) and number.bound == "range"):
        counted = (plural and before not in ("in", "the", "since", "of", "a")) or after in _STATE_WORDS
        return not (counted or (number.bound not in ("exact", "range") and plural))
    if before == "-" and start > 1 and sentence.words[start - 2][0].isupper():
        return True
    named = (
        number.bound == "exact"
        and start > 0
        and (is_name(sentence, start - 1) or before in _NUMBERED or words[start - 2 : start] == ["no", "."])
    )
    return named and not number.ordinal and (noun is None or sentence.heads[end - 1] < start)


def is_year(word: str) -> bool:
    return len(word) == 4 and word.isdecimal() and "1300" <= word <= "2100"


def _subject(sentence: Sentence, words: list[str], number: Number, noun: int | None, unit: str | None, end: int) -> str:
    """The thing that a number other than a toll counts or measures."""
    lemmas = sentence.lemmas
    near = words[max(0, number.start - 4) : end + 4]
    if not unit and 1 <= number.value < 10 and (noun is None or lemmas[noun] in EVENTS or words[noun] == "magnitude"):
        quake = "." in words[number.end - 1] and any(EVENTS.get(lemma) == "earthquake" for lemma in lemmas)
        if quake or "magnitude" in near or "richter" in near:
            return "magnitude"
    if noun is not None:
        return lemmas[noun]
    if not unit:
        aged = words[number.start - 1] in ("aged", "age") or _set_off(sentence, words, number)
        return "age" if aged else ""
    if "old" in words[end : end + 2]:
        return "age"
    if (number.currency or unit in ("dollar", "euro")) and not _COSTS.isdisjoint(lemmas[max(0, end - 12) : end + 4]):
        return "damage" if "damage" in lemmas else "loss"
    for at in range(end, min(end + 4, len(words))):
        if sentence.pos[at] == "NOUN" and (at + 1 == len(words) or sentence.pos[at + 1] != "NOUN"):
            return "" if words[at] in _NOT_COUNTED else lemmas[at]
        if sentence.pos[at] not in _MODIFIERS and words[at] not in ("of", "-", "worth"):
            break
    start = number.start
    return lemmas[start - 2] if start > 1 and words[start - 1] == "of" and sentence.pos[start - 2] == "NOUN" else ""


def _set_off(sentence: Sentence, words: list[str], number: Number) -> bool:
    """As the age is in "Mara Tolvane, 47, said"."""
    start = number.start
    closed = words[number.end : number.end + 1] in ([","], ["."])
    return start > 1 and closed and number.value < 120 and words[start - 1] == "," and is_name(sentence, start - 2)
