"""Turns what is typed into a search box into regular expressions: exact ones, and loose ones for an index."""

import re
from collections import defaultdict
from functools import cache
from itertools import chain, pairwise
from typing import NamedTuple

import Stemmer

from graphstore.text.english import FUNCTION_WORDS
from graphstore.text.words import folded

_UNSPACED = "\u3040-\u309f\u3400-\u9fff"
"""Chinese characters and hiragana, each of which an index takes for a word."""
_LETTER = rf"[^\W_{_UNSPACED}]"
_PIECE = re.compile(rf"[{_UNSPACED}]+|[$€£¥]?{_LETTER}+(?:(?<=\d)[.,]\d{_LETTER}*)*%?")
_PART = re.compile(r'["“”„«]([^"“”«»]*)["“”»]|([^\s"“”„«»，。、；：！？]+)')
_DOTTED = re.compile(r"\b(?:[A-Za-z]\.)+[A-Za-z]\b\.?")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
_ENDINGS = ("", *"s es e ed ing ings y ies ied ying ment ments ion ions ation ations ate ates ated ating".split())
_SPACED_SCRIPT = re.compile(r"[$€£¥]?[\da-zA-Zα-ωΑ-Ωа-яА-Я]")
_LONGEST_INDEXED = 40


class Term(NamedTuple):
    """A word or a phrase that must be found."""

    pattern: str
    """What it matches, in the syntax that Python and Java share. Case is to be ignored."""
    clauses: list[tuple[int, str]]
    """Lucene clauses that whatever has it meets, each after its word's length. They assume the standard tokenizer."""


def terms(text: str) -> list[Term]:
    """Each word in any of its English forms, and each phrase between quotation marks as it stands."""
    text = _DOTTED.sub(lambda acronym: acronym[0].replace(".", "").upper(), folded(text))
    found = []
    for phrase, word in _PART.findall(text):
        pieces = _PIECE.findall(phrase or re.sub(r"(?<=\w)['’]s$", "", word))
        shouted = text.isupper() and " " in text and bool(re.search("[A-Z]{4}", text))
        parts = [_piece(piece, inflect=not phrase and len(pieces) == 1, shouted=shouted) for piece in pieces]
        if parts:
            found.append(Term(_joined(pieces, [part.pattern for part in parts]), [c for p in parts for c in p.clauses]))
    return found


def as_typed(text: str) -> str:
    """The pattern of all of a text's words in their order."""
    return "".join(term.pattern for term in terms('"' + re.sub('["“”„«»]', " ", text) + '"'))


def marks(found: list[Term], text: str) -> list[tuple[int, int]]:
    """Where a text has the terms, in order and without overlaps."""
    spans: list[tuple[int, int]] = []
    for start, end in sorted(m.span() for term in found for m in re.finditer(term.pattern, text, re.IGNORECASE)):
        if spans and start <= spans[-1][1]:
            start, before = spans.pop()
            end = max(end, before)
        spans.append((start, end))
    return spans


def _joined(pieces: list[str], patterns: list[str]) -> str:
    """Only a whole word or number counts: "12" is not in "12.5", nor "can" in "can't"."""
    spaced = [bool(_SPACED_SCRIPT.match(piece)) for piece in pieces]
    gaps = [r"[\W_]+" if a and b else r"[\W_]*" for a, b in pairwise(spaced)]
    before = rf"(?<!{_LETTER})" * (spaced[0] and pieces[0][0].isalnum()) + r"(?<!\d[.,])" * pieces[0][0].isdigit()
    after = rf"(?!{_LETTER}|['’]t\b)" * spaced[-1] + r"(?![.,]\d)" * pieces[-1][-1].isdigit()
    return before + "".join(chain.from_iterable(zip(patterns, [*gaps, after], strict=True)))


def _piece(piece: str, inflect: bool, shouted: bool) -> Term:
    if re.match(f"[{_UNSPACED}]", piece):
        return Term(piece, [(len(piece), f'"{piece}"')])
    word = _THOUSANDS.sub("", piece.strip("$€£¥%"))
    sign, percent = f"[{piece[0]}] ?" * (piece[0] in "$€£¥"), r" ?(?:%|per ?cent)" * piece.endswith("%")
    if word.isascii() and word.isalpha() and word.isupper() and 1 < len(word) <= 3:
        # "US" is also written "U.S.", but is not "us".
        loose = "[.]?".join(word.lower())
        exact = loose if shouted else f"(?-i:{loose.upper()})"
    else:
        forms = _forms(word.lower()) if inflect and (shouted or not word.isupper()) else [word.lower()]
        start = next(forms[0][:n] for n in range(len(word), -1, -1) if all(f[:n] == forms[0][:n] for f in forms))
        endings = "|".join(_spelled(form[len(start) :]) for form in forms if form != start)
        loose = exact = _spelled(start) + (f"({endings}){'?' * (start in forms)}" if endings else "")
    # The index keeps "O'Dell's" and "file.txt" whole.
    clauses = [(len(word), f"/(.*[^a-z0-9])?{loose}([^a-z0-9].*)?/")] * (len(word) <= _LONGEST_INDEXED)
    return Term(sign + exact + percent, clauses)


def _forms(word: str) -> list[str]:
    """The regular forms of an English word, among some that are no words. Irregular ones are not known."""
    if word in FUNCTION_WORDS or not (word.isascii() and word.isalpha()):
        return [word]
    stemmer = Stemmer.Stemmer("english", 0)
    root = stemmer.stemWord(word)
    bases = {root, root[:-1], root[:-2], root + root[-1], word, word[:-1], word[:-2], word[:-3]}
    forms = {base + ending for base in bases for ending in _ENDINGS} - FUNCTION_WORDS
    return sorted({word, *(form for form in forms if stemmer.stemWord(form) == root)}, key=lambda f: (-len(f), f))


def _spelled(word: str) -> str:
    """A word's letters with any accents, and its digits with or without commas for thousands."""
    spellings, parts = _spellings(), []
    for unit in re.finditer("ss|ae|oe|.", word):
        plain = "".join(f"[{char}{spellings.get(char, '')}]" + "[\u0300-\u036f]*" * char.isalpha() for char in unit[0])
        parts.append(f"({plain}|[{spellings[unit[0]]}])" if len(unit[0]) > 1 else plain)
        if unit[0].isdigit() and re.match(r"(?:\d{3})+(?!\d)", word[unit.end() :]):
            parts.append(",?")
    return "".join(parts)


@cache
def _spellings() -> dict[str, str]:
    """For each plain letter or pair of letters, the small letters that fold to it."""
    found: dict[str, str] = defaultdict(str)
    for char in map(chr, chain(range(0xDF, 0x250), range(0x390, 0x460), range(0x1E00, 0x1F00))):
        if char.islower() and folded(char) != char:
            found[folded(char)] += char
    return {**found, "i": found["i"] + "İ"}
