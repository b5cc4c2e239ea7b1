"""Put a document and its analysis together, with each thing under one name."""

from collections.abc import Mapping

from msgspec.structs import replace

from graphstore.model.documents import Analysis, Document, Relation, Report, Sentence
from graphstore.text.hashes import digest
from graphstore.text.words import letters

ANALYSIS_VERSION = 2
"""Raise this when a rule of `parsing` changes. Stored documents are then analysed again from their text."""

Aliases = Mapping[str, str]
"""An analyst's corrections: each name, and the concept that it means. A name that means itself is never merged."""


def resolved(aliases: Aliases) -> Aliases:
    """Follow each chain of aliases to its end."""
    ends = dict(aliases)
    for name in aliases:
        for _ in aliases:
            if (further := aliases.get(ends[name], ends[name])) == ends[name]:
                break
            ends[name] = further
    return ends


def key_of(collection: str, id: str) -> str:
    return digest(collection, id)


def content_hash(document: Document) -> str:
    """Changes when anything that a reader could see changes."""
    fields = (document.text, document.title, document.date, document.source, document.url)
    return digest(*(field or "" for field in fields))


def text_hash(analysis: Analysis) -> str:
    """The same for copies of one text, whatever their layout, datelines and bylines."""
    body = [sentence.text for sentence in analysis.sentences if sentence.kind == "body"]
    return digest(letters("".join(body or [sentence.text for sentence in analysis.sentences])))


def assemble(document: Document, analysis: Analysis, aliases: Aliases, origin: str) -> Report:
    names = {short: aliases.get(full, full) for short, full in analysis.short_forms.items()} | dict(aliases)
    sentences = tuple([_renamed(sentence, names) for sentence in analysis.sentences]) if names else analysis.sentences
    key = key_of(document.collection or "", document.id)
    return Report(key, origin, document, sentences, analysis.place, analysis.agency)


def _renamed(sentence: Sentence, names: dict[str, str]) -> Sentence:
    if names.keys().isdisjoint(sentence.concepts):
        return sentence
    edges = [Relation(names.get(a, a), kind, names.get(b, b)) for a, kind, b in sentence.relations]
    return replace(
        sentence,
        phrases=tuple([(start, end, names.get(name, name)) for start, end, name in sentence.phrases]),
        concepts=tuple(dict.fromkeys([names.get(name, name) for name in sentence.concepts])),
        relations=tuple(dict.fromkeys([edge for edge in edges if edge.source != edge.target])),
    )
