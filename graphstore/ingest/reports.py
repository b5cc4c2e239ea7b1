"""Analyse a document without storing it."""

from msgspec.structs import replace

from graphstore.model.documents import Document, Report
from graphstore.model.reports import Aliases, assemble, text_hash
from graphstore.parsing.analysis import MODELS, analyse


def parse_report(document: Document, aliases: Aliases | None = None, models: dict[str, str] | None = None) -> Report:
    analysis = analyse(document.text, document.language, MODELS | (models or {}))
    return assemble(replace(document, language=analysis.language), analysis, aliases or {}, text_hash(analysis))
