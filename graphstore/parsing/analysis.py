"""Analyse one text: its language, its sentences, their parses and their part of the document graph."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Literal, NamedTuple

import msgspec

from graphstore.errors import UnreadableError
from graphstore.model.documents import LONGEST_TEXT, TOO_LONG, Analysis, Sentence
from graphstore.parsing.blocks import blocks, marker_before
from graphstore.parsing.datelines import Dateline, dateline, without_sign_off
from graphstore.parsing.debris import kind_of
from graphstore.parsing.language import detect
from graphstore.parsing.names import short_forms
from graphstore.parsing.parse import Parse
from graphstore.parsing.phrases import Phrase, noun_phrases
from graphstore.parsing.relations import relations
from graphstore.parsing.sentences import sentences
from graphstore.runtime.models import locate

if TYPE_CHECKING:
    from graphstore.parsing.pipeline import Pipeline

MODELS = {"en": "en_core_web_sm", "zh": "zh_core_web_sm"}
_DATELINE_WITHIN = 6
"""Bylines and summaries may stand before a dateline, so it is looked for in this many blocks."""

_pipelines: "dict[Path, Pipeline]" = {}
_lock = Lock()


class _Cut(NamedTuple):
    start: int
    end: int
    text: str
    paragraph: int
    kind: Literal["body", "heading", "debris"]


def analyse(text: str, language: str | None = None, models: dict[str, str] = MODELS) -> Analysis:
    """`models` names the spaCy model of each language that may be parsed. The language is detected if not given."""
    if len(text) > LONGEST_TEXT:
        raise UnreadableError(TOO_LONG)
    language = language or detect(text)
    if language not in models:
        raise UnreadableError(
            f"its language is '{language}'; to read it, name a spaCy model, as in --model {language}_core_news_sm"
        )
    datelines: list[Dateline] = []
    cuts = list(_cut(text, datelines))
    if all(cut.kind == "debris" for cut in cuts):
        raise UnreadableError("it has no sentences")
    joiner = "" if language in ("zh", "ja") else " "
    with _lock:
        parses = list(_pipeline(models[language], language).parse([cut.text for cut in cuts]))
    phrases = [
        [] if cut.kind == "debris" else noun_phrases(parse, joiner) for cut, parse in zip(cuts, parses, strict=True)
    ]
    named = {phrase.name for found in phrases for phrase in found}
    found = tuple(
        _sentence(position, *parts, joiner, named)
        for position, parts in enumerate(zip(cuts, parses, phrases, strict=True))
    )
    _, place, agency = datelines[0] if datelines else (0, None, None)
    return Analysis(language, found, short_forms(zip(parses, phrases, strict=True)), place, agency)


def models_by_language(names: Iterable[str]) -> dict[str, str]:
    """Each spaCy model, given by its name or its folder, under the language that it reads."""
    return {
        msgspec.json.decode((locate(name) / "meta.json").read_bytes())["lang"]: (
            str(Path(name).resolve()) if Path(name).is_dir() else name
        )
        for name in names
    }


def _cut(text: str, datelines: list[Dateline]) -> Iterator[_Cut]:
    for paragraph, (start, end) in enumerate(blocks(text)):
        marker = marker_before(text, start)
        if paragraph < _DATELINE_WITHIN and (found := dateline(text, start, end)):
            datelines.append(found)
            start = found.end
        spans = list(sentences(text, start, without_sign_off(text, start, end)))
        for span in spans:
            if sentence := " ".join(text[slice(*span)].split()):
                kind = kind_of(sentence, len(spans) == 1, marker == "item")
                is_heading = marker == "heading" and kind == "body" and len(spans) == 1 and sentence[-1] != "."
                yield _Cut(*span, sentence, paragraph, "heading" if is_heading else kind)


def _sentence(position: int, cut: _Cut, parse: Parse, phrases: list[Phrase], joiner: str, named: set[str]) -> Sentence:
    edges = {edge: None for edge in relations(parse, phrases, joiner, named) if edge[0] != edge[2]}
    concepts = dict.fromkeys([phrase.name for phrase in phrases] + [name for edge in edges for name in edge[::2]])
    spans = tuple([(phrase.start, phrase.end, phrase.name) for phrase in phrases])
    words, lemmas, stems, zipf, pos, tags, deps, heads, _ = parse
    return Sentence(
        position, *cut, words, lemmas, stems, zipf, pos, tags, deps, heads, spans, tuple(concepts), tuple(edges)
    )


def _pipeline(model: str, language: str) -> "Pipeline":
    from graphstore.parsing.pipeline import Pipeline

    folder = locate(model)
    if folder not in _pipelines or _pipelines[folder].is_full:
        _pipelines[folder] = Pipeline(folder, language)
    return _pipelines[folder]
