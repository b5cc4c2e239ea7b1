"""What a sentence needs once it is out of its report: full names, dates and places, in square brackets."""

from collections import defaultdict
from collections.abc import Iterator

from graphstore.briefing.render import wording
from graphstore.claims.days import days
from graphstore.model.briefings import Scope
from graphstore.model.documents import Report, Sentence
from graphstore.summarize.anaphora import PLACES
from graphstore.text.quotations import quoted_tokens
from graphstore.text.references import with_plain_references
from graphstore.text.words import letters

HOUSEHOLD = 40
"""A word that is at least this common, in `Sentence.zipf`, is a household name."""
COMMONER_THAN_SURNAMES = 48
_NOT_BEFORE_PEOPLE = frozenset(["the", "a", "in", "near", "across", "into", "throughout", "outside"])
_INSEPARABLE = frozenset(["'s", "’s", "morning", "afternoon", "evening", "night"])


class Brackets:
    """Takes the sentences in the order in which they are read, and remembers who has been introduced."""

    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._rosters: dict[str, _Roster] = {}
        self._named: set[str] = set()
        self._meant: dict[str, str] = {}
        """The full name that each surname last stood for."""

    def display(self, report: Report, sentence: Sentence) -> str:
        additions = dict(self._names(report, sentence))
        for day in days(sentence, report.document.day):
            if day.date:
                additions[day.token] = wording.day(day.date, self._scope)
        if report.place and report.place not in sentence.text:
            additions |= dict.fromkeys(_here(sentence), report.place)
        text, offsets = sentence.text, sentence.offsets()
        for token in sorted(additions, reverse=True):
            last = token + (not _INSEPARABLE.isdisjoint(sentence.words[token + 1 : token + 2]))
            end = offsets[last] + len(sentence.words[last])
            text = f"{text[:end]} [{additions[token]}]{text[end:]}"
        return with_plain_references(text)

    def _names(self, report: Report, sentence: Sentence) -> Iterator[tuple[int, str]]:
        if report.key not in self._rosters:
            self._rosters[report.key] = _Roster(report)
        roster = self._rosters[report.key]
        for start, end, name in sentence.phrases:
            word = sentence.words[end - 1]
            if not word[0].isupper() or " " not in (name := name if " " in name else roster.surnamed(name)):
                continue
            if word.isupper():
                is_known = name in self._named or sentence.zipf[end - 1] >= HOUSEHOLD
            else:
                is_known = self._meant.get(word) == name
            if not is_known and not _in_full(sentence, start, end, name) and (full := roster.spelling(name)):
                yield end - 1, full if word.isupper() else roster.without_stray_word(full)
            self._named.add(name)
            self._meant[word] = name


class _Roster:
    """One report's noun phrases, by the last word of their concepts."""

    def __init__(self, report: Report) -> None:
        self._uses: dict[str, list[tuple[Sentence, int, int, str]]] = defaultdict(list)
        for sentence in report.sentences:
            for start, end, name in sentence.phrases if sentence.kind == "body" else ():
                self._uses[name.rpartition(" ")[2]].append((sentence, start, end, name))

    def surnamed(self, word: str) -> str:
        """The one full name that comes before this word is used alone, if both are used as a person's name is."""
        uses = self._uses[word]
        full = uses[0][3] if uses else word
        is_certain = all(name in (word, full) and _may_be_a_person(s, start, end) for s, start, end, name in uses)
        return full if is_certain and full.count(" ") < 3 else word

    def spelling(self, name: str) -> str | None:
        """A concept's name as the report first spells it out."""
        uses = self._uses[name.rpartition(" ")[2]]
        return next(filter(None, (_in_full(*use) for use in uses if use[3] == name)), None)

    def without_stray_word(self, name: str) -> str:
        """The parser takes the last three words of "the envoy to Varda Edda Quill" for one name."""
        first, _, rest = name.partition(" ")
        is_stray = first == "General" or any(use[3] == first.lower() for use in self._uses[first.lower()])
        return rest if " " in rest and is_stray else name


def _here(sentence: Sentence) -> Iterator[int]:
    """The words that mean the dateline's place: "said here", "this town"."""
    for index, (word, head) in enumerate(zip(sentence.words, sentence.heads, strict=True)):
        if word == "this" and sentence.lemmas[head] in PLACES:
            yield head
        elif word == "here" and index not in quoted_tokens(sentence):
            yield index


def _may_be_a_person(sentence: Sentence, start: int, end: int) -> bool:
    before, zipf = sentence.lemmas[start - 1] if start else "", sentence.zipf[end - 1]
    if sentence.pos[end - 1] != "PROPN" or (end - start == 1 and zipf >= COMMONER_THAN_SURNAMES):
        return False
    return before not in _NOT_BEFORE_PEOPLE and not (before in ("to", "from", "at", "on") and zipf >= HOUSEHOLD)


def _in_full(sentence: Sentence, start: int, end: int, name: str) -> str | None:
    """The end of a phrase that spells out the name, without any title before it."""
    for first in reversed(range(start, end)):
        if letters("".join(sentence.words[first:end])) == letters(name):
            offsets = sentence.offsets()
            return sentence.text[offsets[first] : offsets[end - 1] + len(sentence.words[end - 1])]
    return None
