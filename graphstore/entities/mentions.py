"""Read one report's names. This is done once, at ingest, and needs no other report."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from graphstore.entities import kinds
from graphstore.entities import words as known
from graphstore.entities.roles import Clauses
from graphstore.entities.spans import NameSpan, bare, name_spans
from graphstore.entities.spelling import is_acronym, key_of_name
from graphstore.model.documents import Sentence
from graphstore.model.entities import NameUse, WrittenName

_LOCATING = frozenset(["in", "near", "across", "throughout", "outside"])


class Observed(NamedTuple):
    """A name before its kind is weighed."""

    uses: list[NameUse]
    features: set[str]
    stands_for: list[str]


def written_names(sentences: Sequence[Sentence]) -> list[WrittenName]:
    """The names in an English report's body, in the order of their first use."""
    return [
        WrittenName(text, uses, kinds.odds(features), kinds.cue(text, uses), min(stands_for, default=""))
        for text, (uses, features, stands_for) in observe(sentences).items()
    ]


def observe(sentences: Sequence[Sentence]) -> dict[str, Observed]:
    ordinary = {word for sentence in sentences for word in sentence.words}
    found: dict[str, Observed] = {}
    firsts: dict[str, tuple[Sentence, NameSpan]] = {}
    for sentence in sentences:
        previous, previous_end = "", -9
        for text, span, head, use in _uses(sentence, ordinary) if sentence.kind == "body" else ():
            if text not in found:
                found[text], firsts[text] = Observed([], set(), []), (sentence, span)
            found[text].uses.append(use)
            found[text].features.update(kinds.use_features(sentence, span, head, use))
            between = sentence.lemmas[previous_end : span.start] if previous else ()
            if between in (("(",), (",", "or"), (",", "know", "as")) and _abbreviates(text, previous):
                found[text].stands_for.append(previous)
            previous, previous_end = text, span.end
    keys = set(map(key_of_name, found))
    for text, observed in found.items():
        observed.features.update(kinds.form_features(text, *firsts[text], keys))
    return found


def _uses(sentence: Sentence, ordinary: set[str]) -> Iterator[tuple[str, NameSpan, int, NameUse]]:
    s, clauses = sentence, Clauses(sentence)
    for span in name_spans(s, ordinary):
        text = clauses.text(span.start, span.end).partition("(")[0].partition(")")[0]
        if span.end == len(s.words) and text.count(".") == 1 and text not in known.STATES:
            text = text.rstrip(".")
        if not key_of_name(text):
            continue
        head = clauses.head_of(span)
        titles = [word for word in map(bare, s.words[span.titles : span.start]) if word in known.TITLES]
        is_modifier = s.deps[head] in ("compound", "amod", "nmod", "npadvmod") and s.heads[head] >= span.end
        is_object = s.deps[head] == "pobj" and span.start > 0
        use = NameUse(
            s.position,
            span.start,
            span.end,
            next((name for start, end, name in s.phrases if end == span.end and start <= span.start), ""),
            known.SHORT_TITLES.get(titles[-1], titles[-1]) if titles else "",
            *clauses.role(span, head),
            clauses.says(head),
            is_modifier,
            (is_object and s.lemmas[span.start - 1] in _LOCATING)
            or (is_modifier and s.heads[head] == span.end and s.lemmas[span.end] in known.LANDMARKS)
            or (
                s.words[span.end : span.end + 1] == (",",)
                and "".join(s.words[span.end + 1 : span.end + 2]) in known.STATES
            ),
        )
        yield text, span, head, use


def _abbreviates(short: str, full: str) -> bool:
    """Whether the letters of an acronym come in this order in a name, starting with its first."""
    letters, rest = key_of_name(short), iter(full.lower())
    return is_acronym(short) and " " in full and short[0] == full[0] and all(letter in rest for letter in letters)
