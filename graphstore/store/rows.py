"""Turn an analysed document into the parameters that store it. Parser workers do this, to spare the writer."""

import zlib
from collections import Counter, defaultdict
from typing import Any

import msgspec

from graphstore.model.documents import Analysis, Document, Relation
from graphstore.model.reports import ANALYSIS_VERSION, Aliases, assemble, content_hash, text_hash
from graphstore.text.hashes import digest, fingerprint

_decoder = msgspec.msgpack.Decoder(Analysis)


def file_of(collection: str, path: str | None) -> str | None:
    """The indexed name of the file that a document was read from. A path can be too long for an index."""
    return digest(collection, path) if path else None


def row_of(document: Document, analysis: Analysis, aliases: Aliases, input: str, model: str) -> dict[str, Any]:
    """One entry of `$documents` in documents/create.cypher, with its concepts still as names."""
    report = assemble(document, analysis, aliases, text_hash(analysis))
    weights = Counter([name for sentence in report.sentences for name in sentence.concepts])
    index = {name: i for i, name in enumerate(weights)}
    stated: dict[Relation, list[int]] = defaultdict(list)
    for sentence in report.sentences:
        for relation in sentence.relations:
            stated[relation].append(sentence.position)
    edges: dict[str, list[tuple[int, int, list[int]]]] = {"isa": [], "related_to": []}
    for (source, kind, target), positions in stated.items():
        edges[kind].append((index[source], index[target], positions))
    properties = msgspec.structs.asdict(document) | {
        "key": report.key,
        "language": analysis.language,
        "origin": report.origin,
        "text_hash": report.origin,
        "hash": content_hash(document),
        "words": len(document.text.split()),
        "place": analysis.place,
        "agency": analysis.agency,
        "input": input,
        "file": file_of(document.collection or "", document.path),
        "model": model,
        "analysis": ANALYSIS_VERSION,
    }
    return edges | {
        "collection": properties.pop("collection"),
        "properties": properties,
        "analysis": zlib.compress(msgspec.msgpack.encode(analysis), 1),
        "short_forms": sorted(analysis.short_forms),
        "concepts": list(weights),
        "weights": list(weights.values()),
        "sentences": [
            (s.position, s.start, s.end, s.kind, s.text, fingerprint(s.text), [index[name] for name in s.concepts])
            for s in report.sentences
        ],
    }


def analysis_of(data: bytes) -> Analysis:
    return _decoder.decode(zlib.decompress(data))
