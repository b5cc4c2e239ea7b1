"""Find the dates in a report's sentences, and work out from its own date and the tense which they are."""

import datetime
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from graphstore.claims.days import days, tense
from graphstore.model.documents import Sentence
from graphstore.text.dates import MONTHS, WEEKDAYS, WrittenDate, is_year, written_dates
from graphstore.text.english import word_set
from graphstore.text.quotations import quoted_tokens

_COUNTS = {word: n for n, word in enumerate("one two three four five six seven eight nine ten".split(), 1)} | {"a": 1}
_SHIFTS = {"earlier": -1, "before": -1, "previous": -1, "ago": -1, "later": 1, "next": 1, "following": 1}
_TRIGGERS = frozenset(["day", "week", "month", "year"])
_BEFORE_MONTHS = word_set("in last next this early late mid - for until")
_BEFORE_YEARS = word_set("in early late mid - for until")
_OF_NO_YEAR = word_set("every each that same following previous")
_DIGIT = re.compile(r"\d")
_LOOKING_BACK = 8
"""For this many sentences after an old year, a date that is long past may be of that year or of the last."""
_NEAR = 75
"""Where the tense does not tell, a date with no year is taken for the one within this many days of its report."""


class Time(NamedTuple):
    """Tokens `start` up to `end` give this date."""

    start: int
    end: int
    date: str
    is_year_inferred: bool = False


def times(sentences: Sequence[Sentence], written: datetime.date | None) -> Iterator[tuple[Sentence, list[Time]]]:
    """Each sentence of the body that has a date which is not in doubt. `written` is the report's day."""
    if written and not 1000 < written.year < 9000:
        written = None
    last: tuple[int, str] | None = None
    years: dict[str, str] = {}
    looked_back = -_LOOKING_BACK - 1
    for sentence in sentences:
        if sentence.kind != "body":
            continue
        words = [word.lower() for word in sentence.words]
        # A story that has gone back to another year may go on there without saying so.
        is_recent = last is not None and sentence.position - last[0] <= 2
        is_elsewhen = bool(last and is_recent and written and int(last[1][:4]) < written.year - 1)
        found = [*_calendar(sentence, words, None if is_elsewhen else written), *_years(sentence, words)]
        if written and sentence.position - looked_back <= _LOOKING_BACK:
            lately = (written - datetime.timedelta(180)).isoformat()
            found = [t for t in found if not t.is_year_inferred or t.date >= lately or words[t.start] == "last"]
        # A report that has given a month's year need not give it again.
        found = [t for t in found if not t.is_year_inferred or years.get(t.date[5:7], t.date[:4]) == t.date[:4]]
        years |= {t.date[5:7]: t.date[:4] for t in found if len(t.date) > 4 and not t.is_year_inferred}
        if written and any(is_year(word) and int(word) < written.year - 1 for word in words):
            looked_back = sentence.position
        for day in days(sentence, None if is_elsewhen and sentence.position > 2 else written):
            if day.date and not any(time.start - 3 <= day.token < time.end for time in found if len(time.date) > 7):
                found.append(Time(day.token - (words[day.token] == "night"), day.token + 1, day.date.isoformat()))
        if not _TRIGGERS.isdisjoint(sentence.lemmas):
            before = last[1] if last and sentence.position - last[0] == 1 else None if last else str(written or "")
            found += _relative(sentence, words, written, found, before or None)
        if found:
            found.sort()
            last = sentence.position, found[-1].date
            yield sentence, found


def _calendar(sentence: Sentence, words: list[str], written: datetime.date | None) -> Iterator[Time]:
    if MONTHS.keys().isdisjoint(words) and "-" not in sentence.text:
        return
    for date in written_dates(sentence.words):
        before = words[date.start - 1] if date.start else ""
        is_month_alone = not (date.day or date.year)
        if is_month_alone and (
            before not in _BEFORE_MONTHS or "".join(sentence.words[date.end : date.end + 1]).istitle()
        ):
            continue
        if not date.year and date.start < 2 and words[date.end : date.end + 1] in (["-"], ["_"], ["--"], ["—"], ["–"]):
            # In a list of dates, the year may stand in a heading far above.
            continue
        if year := date.year or (written and _year_of(date, sentence, words, written)):
            try:
                day = datetime.date(year, date.month, date.day or 1).isoformat()
            except ValueError:
                continue
            start = date.start - (before in ("last", "next", "this"))
            is_inferred = not date.year and "year" not in words[date.end : date.end + 4]
            yield Time(start, date.end, day if date.day else day[:7], is_inferred)


def _year_of(date: WrittenDate, sentence: Sentence, words: list[str], written: datetime.date) -> int | None:
    before = words[date.start - 1] if date.start else ""
    after = [word for word in words[date.end : date.end + 4] if word not in (",", "of")]
    if after[:1] and is_year(after[0]):
        return int(after[0])
    if "year" in after[1:3]:
        shift = {"last": -1, "this": 0, "next": 1}.get(after[0])
        return None if shift is None else written.year + shift
    others = [
        word for i, word in enumerate(words) if is_year(word) and abs(int(word) - written.year) > 1 and i < date.start
    ]
    if before in _OF_NO_YEAR or "anniversary" in words or (others and sentence.position > 1):
        return None
    if (date.month, date.day) == (9, 11) and written.year > 2001 and before != "on":
        # This date is also the name of one event.
        return None
    # How far the date lies ahead of the report, were it in the report's year.
    ahead = (date.month - written.month) * 30.5 + (date.day - written.day if date.day else 0)
    direction = {"last": "past", "next": "future"}.get(before) or tense(sentence, words, date.start)
    if direction == "past":
        is_earlier = ahead > (1 if date.day else 0) or (before == "last" and ahead == 0)
        return None if is_earlier and ahead < 45 and before != "last" else written.year - is_earlier
    if direction == "future":
        return None if -14 < ahead < 0 else written.year + (ahead < 0 or (before == "next" and ahead == 0))
    shift = round(-ahead / 366)
    return written.year + shift if abs(ahead + 366 * shift) <= _NEAR else None


def _years(sentence: Sentence, words: list[str]) -> Iterator[Time]:
    if not _DIGIT.search(sentence.text):
        return
    for i, word in enumerate(words):
        if i and is_year(word) and words[i + 1 : i + 2] not in (["-"], ["–"], ["/"]):
            head = sentence.heads[i]
            is_modifier = head > i and sentence.pos[head] in ("NOUN", "PROPN") and sentence.deps[i] != "pobj"
            is_after_date = words[i - 1] in MONTHS or any(
                word in MONTHS for word in words[max(0, i - 4) : i - 1] if words[i - 1] in (",", "of")
            )
            if is_after_date or (words[i - 1] == "-" and words[i - 2] != "mid"):
                continue
            if sentence.tags[head] != "NNS" if is_modifier else words[i - 1] in _BEFORE_YEARS:
                yield Time(i, i + 1, word)


def _relative(
    sentence: Sentence, words: list[str], written: datetime.date | None, found: list[Time], before: str | None
) -> list[Time]:
    """As in "last month" and "two days earlier". `before` is the date that the sentence before left off at."""
    own = []
    for i, lemma in enumerate(sentence.lemmas):
        if not i or lemma not in _TRIGGERS or i in quoted_tokens(sentence):
            continue
        previous, after = words[i - 1], words[i + 1 : i + 3]
        is_the = i > 1 and words[i - 2] == "the"
        if any(time.end <= i <= time.end + 3 and len(time.date) > 4 and lemma == "year" for time in found):
            continue
        if previous in ("last", "next") and not is_the and words[i] == lemma and lemma != "day":
            if written and (date := _period(written, lemma, -1 if previous == "last" else 1)):
                own.append(Time(i - 1, i + 1, date))
            continue
        count = int(previous) if previous.isdecimal() and len(previous) < 3 else _COUNTS.get(previous)
        if (
            lemma != "day"
            or (i > 1 and sentence.pos[i - 2] in ("NUM", "CCONJ"))
            or words[max(0, i - 2)] in ("about", "than", "-", "to")
        ):
            continue
        if count and after[:1] in (["earlier"], ["later"], ["ago"]) and after[1:] != ["than"]:
            start, end, shift = i - 1, i + 2, count * _SHIFTS[after[0]]
        elif is_the and previous in _SHIFTS and after[:1] != ["of"]:
            start, end, shift = i - 2, i + 1, _SHIFTS[previous]
        else:
            continue
        earlier = [time.date for time in sorted(found + own) if time.end <= start]
        base = str(written or "") if after[:1] == ["ago"] else earlier[-1] if earlier else before
        has_rival = any(word in WEEKDAYS or word in MONTHS for word in words[end : end + 4])
        is_unread = not earlier and any(word in WEEKDAYS or word in MONTHS or is_year(word) for word in words[:start])
        if base and len(base) == 10 and not has_rival and not is_unread and tense(sentence, words, i) == "past":
            day = datetime.date.fromisoformat(base) + datetime.timedelta(shift)
            if not written or day <= written:
                own.append(Time(start, end, day.isoformat()))
    return own


def _period(written: datetime.date, unit: str, shift: int) -> str | None:
    if unit == "year":
        return str(written.year + shift)
    if unit == "month":
        year, month = divmod(written.year * 12 + written.month - 1 + shift, 12)
        return f"{year}-{month + 1:02}"
    # A week is given as its month, if it lies in one. It may start on a Sunday or a Monday.
    monday = written + datetime.timedelta(7 * shift - written.weekday())
    last = written if written.weekday() == 6 and shift < 0 else monday + datetime.timedelta(6)
    return monday.isoformat()[:7] if (monday - datetime.timedelta(1)).month == last.month else None
