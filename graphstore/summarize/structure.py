"""What a document's form says of its sentences: headings, list items, speakers, and text that comes from a template."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from graphstore.model.documents import Report, Sentence
from graphstore.parsing.blocks import marker_before
from graphstore.text.dates import MONTHS, WEEKDAYS
from graphstore.text.english import word_set
from graphstore.text.speakers import SPEAKER
from graphstore.text.words import letters, stems

TEMPLATE_TEXTS, TEMPLATE_SHARE, TEMPLATE_DAYS = 3, 0.5, 6
"""Text is a template when this many texts have it, and this share, with that many days from the first to the last.
A wire story that is filed again and again within a week repeats its news, and is no template."""

DONE = "Done"
"""What stands before an item whose box is ticked."""

_KEY = re.compile(
    r"\b(?:summary|abstract|conclusions?|decisions?|findings?|results?|causes?|actions?|recommendations?|resolutions?"
    r"|resolved|outcomes?|impact|next steps|mitigations?|remediation|solution|highlights|key points|tl;dr)\b",
    re.IGNORECASE,
)
_USUAL = re.compile(
    r"\b(?:agenda|minutes|background|introduction|overview|discussion|timeline|methods?|status|risks?|description"
    r"|details|items?|notes?|other business|references|appendix|post-?mortem|advisory)\b",
    re.IGNORECASE,
)
_ATTENDANCE = re.compile(
    r"(?:(?:members|directors|also|others|guests|staff) )?(?:present|absent|attendees|attendance|in attendance"
    r"|attending|apologies|regrets|participants|roll call|distribution|acknowledge?ments|references)\s*(?::|$)",
    re.IGNORECASE,
)
_FORMALITY = re.compile(
    r"\b(?:intended (?:only |solely )?(?:for the|recipient)|received this (?:e-?mail|message) in error"
    r"|called (?:the meeting )?to order|meeting (?:was )?(?:adjourned|closed at)|quorum"
    r"|minutes (?:of|from|for) .{0,60}(?:were|was|are) (?:approved|adopted|accepted)|forward-looking statements)\b"
)
_LABEL = re.compile(r"(?P<name>[A-Z]\w*(?: [a-z]+){0,2}): ")
_DECISIVE = word_set(
    "agree decide vote approve resolve reject adopt conclude cause find determine assign postpone defer"
)
_CALENDAR = frozenset([*MONTHS, *WEEKDAYS])
_CALENDAR_STEMS = frozenset(stems(" ".join(_CALENDAR)))
_SMALL_WORDS = word_set("and the of for on to in root")


class Setting(NamedTuple):
    """Where a sentence stands in a document that has a form, such as minutes, a post-mortem or a transcript."""

    heading: str = ""
    is_item: bool = False
    is_key: bool = False
    """Whether it stands under a heading or a label such as "Summary", "Decision" or "Root cause"."""
    speaker: str = ""
    date: str | None = None
    """That of the nearest heading above that is a date, as in one file with the minutes of several meetings."""


def settings(report: Report) -> list[Setting]:
    """One for each sentence, or none where the document is running prose."""
    sentences, text = report.sentences, report.document.text
    labels = {
        s.paragraph: opening["name"]
        for before, s in zip([None, *sentences], sentences, strict=False)
        if (not before or before.paragraph != s.paragraph)
        and (opening := SPEAKER.match(s.text) or _LABEL.match(s.text))
    }
    names = Counter(label for label in labels.values() if not (_KEY.search(label) or _USUAL.search(label)))
    is_transcript = (
        sum(turns > 1 and len(name) > 1 for name, turns in names.items()) > 1
        and 4 * names.total() > sentences[-1].paragraph
    )
    headings = [s.text for s in sentences if _is_heading(s)] + [*labels.values()]
    usual = len(
        {words.lower() for words in headings if len(words.split()) < 5 and (_KEY.search(words) or _USUAL.search(words))}
    )
    is_summarized = any(_KEY.fullmatch(words.strip(": ")) for words in headings)
    is_titled = bool(
        re.search(r"\b(?:minutes|meeting|post-?mortem|advisory)\b", report.document.title or "", re.IGNORECASE)
    )
    if report.agency or not (is_transcript or usual > 1 or ((is_summarized or is_titled) and not report.place)):
        return []
    marked = {s.position for s in sentences if marker_before(text, s.start) == "heading"}
    found, heading, speaker, day, items = [], "", "", None, set()
    for sentence in sentences:
        label = labels.get(sentence.paragraph, "")
        is_item = marker_before(text, sentence.start) == "item"
        # Where the writer marked headings, a short line or one that ends in a colon is none.
        if sentence.position in marked if marked else _is_heading(sentence) and not is_item:
            dated = _day(sentence.text)
            heading, speaker, day = "" if dated else sentence.text.rstrip(": "), "", dated or day
        elif is_transcript and label in names:
            speaker = label
        if is_item:
            items.add(sentence.paragraph)
        found.append(
            Setting(heading, sentence.paragraph in items, bool(_KEY.search(f"{heading} {label}")), speaker, day)
        )
    return found


def _day(heading: str) -> str | None:
    from graphstore.formats.dates import DateError, iso_date

    with suppress(DateError):
        return iso_date(heading) if re.search(r"\d{4}", heading) and len(heading.split()) < 5 else None
    return None


def _is_heading(sentence: Sentence) -> bool:
    return sentence.kind == "heading" or (sentence.text.endswith(":") and len(sentence.words) < 8)


def is_decisive(sentence: Sentence) -> bool:
    """Whether its main clause gives a decision, a finding or a cause."""
    return any(
        lemma in _DECISIVE and sentence.pos[at] == "VERB" and sentence.deps[at] in ("ROOT", "conj")
        for at, lemma in enumerate(sentence.lemmas)
    )


def context(report: Report, sentence: Sentence, setting: Setting, title: str = "") -> str:
    """The speaker or the heading that a sentence needs once it is out of its place, if it needs one.

    `title` is the document's, where that tells it from the others. It stands in for a heading such as "Summary".
    """
    if report.document.text.endswith(("[x] ", "[X] "), 0, sentence.start):
        return DONE
    if setting.speaker:
        return "" if SPEAKER.match(sentence.text) else setting.speaker
    heading = "" if letters(setting.heading) == letters(report.document.title or "") else setting.heading
    for name in (heading, title):
        words = set(stems(_USUAL.sub("", _KEY.sub("", name)))) - _SMALL_WORDS
        if subject := {stem for stem in words if not stem[0].isdigit()}:
            return name if 2 * len(subject.intersection(sentence.stems)) <= len(subject) else ""
    return heading if setting.is_item else ""


def own_titles(reports: Sequence[Report]) -> list[str]:
    """Each report's title, where it has words that no other's has, as the titles of separate incidents do."""
    words = [{stem for stem in stems(r.document.title or "") if stem.isalpha()} - _CALENDAR_STEMS for r in reports]
    counts = Counter(stem for own in words for stem in own)
    return [
        report.document.title or "" if len(reports) > 1 and any(counts[stem] == 1 for stem in own) else ""
        for report, own in zip(reports, words, strict=True)
    ]


def without_templates(reports: Sequence[Report]) -> list[Report]:
    """The reports with their formalities, and what they repeat as a matter of form, turned into debris."""
    holders: dict[tuple[str, ...], dict[str, Report]] = defaultdict(dict)
    forms = [[_form(sentence) for sentence in report.sentences] for report in reports]
    for report, own in zip(reports, forms, strict=True):
        for form in own:
            holders[form][report.origin] = report
    texts = len({report.origin for report in reports})
    least = max(TEMPLATE_TEXTS, TEMPLATE_SHARE * texts)
    templates = {
        form for form, found in holders.items() if len(found) >= least and _is_series([*found.values()], texts)
    }
    cleaned = []
    for report, own in zip(reports, forms, strict=True):
        placed = settings(report)
        gone = {
            s.position
            for s, form in zip(report.sentences, own, strict=True)
            if s.kind == "body" and (form in templates or _is_formality(s, placed[s.position] if placed else None))
        }
        if gone and any(s.kind == "body" and s.position not in gone for s in report.sentences):
            kept = (
                replace(s, kind="debris", concepts=(), relations=()) if s.position in gone else s
                for s in report.sentences
            )
            report = replace(report, sentences=tuple(kept))
        cleaned.append(report)
    return cleaned


def _form(sentence: Sentence) -> tuple[str, ...]:
    """A sentence's stems, without the date or the time of day that is filled in."""
    if _CALENDAR.isdisjoint(sentence.lemmas) and ":" not in sentence.text:
        return sentence.stems
    words = sentence.lemmas
    filled = {at for at, word in enumerate(words) if word in _CALENDAR or (word[0].isdigit() and ":" in word)}
    filled |= {at + step for at in filled for step in (-1, 1, 2, 3) if "".join(words[at + step :][:1])[:1].isdigit()}
    return tuple(stem for at, stem in enumerate(sentence.stems) if stem and at not in filled)


def _is_series(holders: Sequence[Report], texts: int) -> bool:
    """Whether the reports that share a sentence are issues of a series or one sender's mail, and no news stories."""
    if any(report.agency or report.place for report in holders):
        return False
    days = sorted(day for report in holders if (day := report.document.day))
    sources = {report.document.source for report in holders}
    if len(days) > 1 and (days[-1] - days[0]).days < TEMPLATE_DAYS and None in sources:
        return False
    has_form = all(settings(report) for report in holders[:TEMPLATE_TEXTS])
    return has_form or (len(sources) == 1 and (None not in sources or (len(days) > 1 and len(holders) >= 0.8 * texts)))


def _is_formality(sentence: Sentence, setting: Setting | None) -> bool:
    if _ATTENDANCE.match(sentence.text):
        return True
    if setting and _ATTENDANCE.match(setting.heading):
        return not is_decisive(sentence) and (setting.is_item or "VERB" not in sentence.pos)
    found = _FORMALITY.search(sentence.text)
    return bool(found) and bool(setting or re.search(r"\b(?:e-?mail|message|statements)\b", sentence.text))
