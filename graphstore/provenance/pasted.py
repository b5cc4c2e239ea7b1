"""A summary's own words, without citations and without all that graphstore adds to a briefing."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from graphstore.model.documents import Sentence
from graphstore.text.seal import SEAL, is_sealed
from graphstore.text.words import letters

_CITATION = r"\[\^?\d{1,4}(?:[,–-] ?\d{1,3})*(?:, (?:p\. |citing )[^\[\]]{1,80})?\]"
_BRACKET = re.compile(r" ?\[[^\[\]]{1,400}\]")
_MARK = re.compile(r"\[[^\[\]]*(?::|withdrawn|; see \d)[^\[\]]*\]")
_DAY = r"(?:\d{1,2} [A-Z][a-z]{2}(?: \d{4})?(?:,? \d\d:\d\d)?|undated)"
_ADDED = re.compile(rf"\[(?:{_DAY}|[A-Z][^\[\]]*)\]|{_MARK.pattern}")
_CITED_SENTENCE = re.compile(rf"[.!?…。！？][\"'”’)\]」]* ?(?:\[[^\[\]]*\] ?)*{_CITATION}")
_OVERVIEW = re.compile(r"\d[\d,]* documents?(?:, \d[\d,]* distinct texts?|, \d{1,2} (?:to|[A-Z])|\. |\.$|, undated)")
_HEADING = re.compile(r"[^\n.!?\[\]]{1,90}(?:\n-+)?(?:\n|$)")
_ENTRY = re.compile(r"[^\n:.]{1,120}: ")
_INTRODUCTION = re.compile(
    r"\W*(?:(?:executive |brief |concise )?summary|overview|background|key (?:points|facts|findings|takeaways)"
    r"|conclusions?|timeline|(?:(?:sure|certainly)\W+)?"
    r"(?:here(?:['’]s| is| are)|based on)\b\D*\b(?:summary|points|briefing)\b\D*:)\W*",
    re.IGNORECASE,
)
_ESCAPE = re.compile(r"\\([^\w\s])")
_TAIL = 30


class Prose(NamedTuple):
    text: str
    dated: frozenset[str] = frozenset()
    """The last letters of each sentence that bore a date or a warning, and so does not claim to be current."""

    def is_dated(self, sentence: str) -> bool:
        return letters(sentence)[-_TAIL:] in self.dated


def without_brackets(text: str) -> str:
    return _BRACKET.sub("", text)


def is_marked(display: str) -> bool:
    """Whether a briefing's line has a bracket that warns of it."""
    return bool(_MARK.search(display))


def statements(sentences: Sequence[Sentence]) -> list[Sentence]:
    """Without what only introduces the rest, such as "Key points" and "Here is a summary of the reports:"."""
    return [sentence for sentence in sentences if not _INTRODUCTION.fullmatch(sentence.text)] or list(sentences)


def prose(text: str) -> Prose:
    """Marks such as [1] are neither wording nor numbers. Of a briefing, only the quoted lines are kept.

    Where a briefing was edited, what cannot be told from a writer's addition is kept too.
    """
    paragraphs = [paragraph.strip("\n") for paragraph in re.split(r"\n[ \t]*\n", text) if paragraph.strip()]
    is_briefing = bool(SEAL.search(text)) or any(_OVERVIEW.match(paragraph) for paragraph in paragraphs[:2])
    is_unedited = is_sealed(text)
    kept, dated = [], set[str]()
    for paragraph in paragraphs:
        if is_briefing and not (paragraph := _quoted_part(paragraph, is_unedited)):
            continue
        if re.search(_CITATION, paragraph):
            paragraph = _unmarked(paragraph, is_briefing, dated)
        kept.append(paragraph)
    return Prose("\n\n".join(kept), frozenset(dated))


def _quoted_part(paragraph: str, is_unedited: bool) -> str:
    """A briefing's paragraph without its heading, or nothing if it is the overview, the figures or the sources."""
    paragraph = SEAL.sub("", _ESCAPE.sub(r"\1", paragraph).replace("**", ""))
    heading = _HEADING.match(paragraph)
    if heading and not paragraph.startswith(" ") and not re.match(r"[^\s#-]", paragraph[heading.end() :]):
        paragraph = paragraph[heading.end() :]
    paragraph = paragraph.lstrip("\n ->#")
    citations = list(re.finditer(_CITATION, paragraph))
    if not citations:
        return "" if is_unedited or _OVERVIEW.match(paragraph) else paragraph
    if not citations[0].start() or (
        _ENTRY.match(paragraph) and len(citations) > 1 and not _CITED_SENTENCE.search(" ".join(paragraph.split()))
    ):
        return ""
    return paragraph[: citations[-1].end()] if is_unedited else paragraph


def _unmarked(paragraph: str, is_briefing: bool, dated: set[str]) -> str:
    """A cited paragraph without its margin and brackets. The ends of the sentences that they date go into `dated`."""
    margin = re.match(rf"\s*{_DAY}(?: {{{1 if is_briefing else 2},}}|\t)", paragraph)
    paragraph = paragraph[margin.end() :] if margin else paragraph
    if is_briefing or margin:
        paragraph = " ".join(paragraph.split())

    def drop(found: re.Match[str]) -> str:
        bracket = " ".join(found[0].split())
        is_citation = re.fullmatch(_CITATION, bracket)
        if _MARK.fullmatch(bracket) or (is_citation and margin):
            dated.add(letters(without_brackets(paragraph[: found.start()]))[-_TAIL:])
        return "" if is_citation or is_briefing or _ADDED.fullmatch(bracket) else found[0]

    return _BRACKET.sub(drop, paragraph)
