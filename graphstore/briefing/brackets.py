"""What a sentence needs once it is out of its report: full names, dates and places, in square brackets."""

from collections.abc import Iterator

from graphstore.briefing.render import wording
from graphstore.claims.days import days
from graphstore.entities.spelling import given_names, is_acronym, key_of_name
from graphstore.model.briefings import Scope
from graphstore.model.documents import Report, Sentence
from graphstore.model.entities import Named, NamedEntity
from graphstore.summarize.anaphora import PLACES
from graphstore.text.quotations import quoted_tokens
from graphstore.text.references import with_plain_references

HOUSEHOLD = 40
"""A word that is at least this common, in `Sentence.zipf`, is a household name."""
_INSEPARABLE = frozenset(["'s", "’s", "morning", "afternoon", "evening", "night"])


class Brackets:
    """Takes the sentences in the order in which they are read, and remembers who has been introduced."""

    def __init__(self, scope: Scope, named: Named) -> None:
        self._scope, self._named = scope, named
        self._meant: dict[str, str] = {}
        """The entity that each word of a name, and each acronym, last stood for."""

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
        """Only where the report itself shows who is meant, and only in the words that it uses."""
        entities = self._named.get((report.key, sentence.position), ())
        uses = sorted([(span, entity) for entity in entities for span in entity.sure], key=lambda use: use[0])
        for (start, end), entity in uses:
            text = _written(sentence, start, end)
            is_rare_acronym = is_acronym(text) and sentence.zipf[start] < HOUSEHOLD
            is_short = not _is_full(text) if entity.kind == "person" else is_rare_acronym
            is_new = is_short and self._meant.get(text.lower()) != entity.name
            is_explained = sentence.words[start - 1 : start] == ("(",) or sentence.words[end : end + 1] == ("(",)
            if is_new and not is_explained and (full := self._in_full(report, entity)):
                yield end - 1, full
            words = text.lower().split()
            ends = [" ".join(words[i:]) for i in range(len(words))]
            acronyms = [alias.lower() for alias in entity.aliases if is_acronym(alias)]
            self._meant |= dict.fromkeys([*words, *ends, *acronyms], entity.name)

    def _in_full(self, report: Report, entity: NamedEntity) -> str | None:
        """Of the full forms of a name in a report, the entity's own name or else the shortest."""
        forms = {
            _written(sentence, *span)
            for sentence in report.sentences
            for other in self._named.get((report.key, sentence.position), ())
            if (other.name, other.kind) == (entity.name, entity.kind)
            for span in other.sure
        }
        full = [form for form in forms if (_is_full(form) if entity.kind == "person" else " " in form)]
        return min(full, key=lambda form: (form != entity.name, len(form), form), default=None)


def _written(sentence: Sentence, start: int, end: int) -> str:
    offsets = sentence.offsets()
    return sentence.text[offsets[start] : offsets[end - 1] + len(sentence.words[end - 1])].partition("(")[0]


def _is_full(name: str) -> bool:
    return " " in name and bool(given_names(key_of_name(name)))


def _here(sentence: Sentence) -> Iterator[int]:
    """The words that mean the dateline's place: "said here", "this town"."""
    for index, (word, head) in enumerate(zip(sentence.words, sentence.heads, strict=True)):
        if word == "this" and sentence.lemmas[head] in PLACES:
            yield head
        elif word == "here" and index not in quoted_tokens(sentence):
            yield index
