"""A report reduced to the arrays that linking needs."""

from collections import Counter
from itertools import pairwise
from zlib import crc32

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from graphstore.links import cues, differences
from graphstore.model.documents import Analysis, Report, Sentence
from graphstore.model.reports import text_hash
from graphstore.terms import letters

TERM = np.dtype([("sentence", "u4"), ("term", "u4"), ("weight", "u1"), ("spread", "u1"), ("roles", "u2")])
"""A term of a sentence, as a hash. `spread` is the number of the report's sentences that have it, up to 255."""
COLUMNS = ("day", "position", "words", "heading", *cues.Manner._fields)

_SLIGHT = frozenset({("DET", "the"), ("DET", "a"), ("DET", "an"), ("SCONJ", "that"), ("AUX", "have")})
_NO_MANNER = (False,) * len(cues.Manner._fields)


class Profile(Struct, frozen=True):
    """Everything here follows from the one report, so that the links of two reports follow from those two."""

    id: str
    date: str
    """Empty if there is none."""
    text_hash: str
    terms: NDArray[np.void]
    """Records of `TERM`, sorted by sentence and term."""
    sentences: NDArray[np.int32]
    """A row for each sentence, with `COLUMNS`."""
    wordings: NDArray[np.uint64]
    """For each sentence, a hash that ignores case, punctuation, articles and the auxiliary "have". 0 matches none."""
    spellings: str
    """For each of `terms`, the word as it is written, with line breaks between. Only content terms have one."""
    claims: differences.Profile

    def column(self, name: str) -> NDArray[np.int32]:
        return self.sentences[:, COLUMNS.index(name)]


def code(term: str) -> int:
    return crc32(term.encode(errors="replace"))


def profile(report: Report) -> Profile:
    day = report.document.day
    year, month = (day.year, day.month) if day else (None, None)
    rows: list[tuple[int, int, int, int, int]] = []
    spellings: list[str] = []
    table = []
    read = [
        cues.read(sentence, year, month) if sentence.kind != "debris" and sentence.words else ({}, _NO_MANNER)
        for sentence in report.sentences
    ]
    spread = Counter(term for terms, _ in read for term in terms)
    pair, word = cues.BIT["pair"], cues.BIT["word"]
    rank = 0
    for index, (sentence, (terms, manner)) in enumerate(zip(report.sentences, read, strict=True)):
        words = sentence.text.split()
        for term, (weight, roles, spelling) in terms.items():
            rows.append((index, code(term), weight, min(spread[term], 255), roles))
            spellings.append(spelling)
        if terms:
            rows += [(index, code(f"{first} {second}"), 1, 0, pair) for first, second in pairwise(terms)]
            rows += [(index, code(f" {written}"), 1, 0, word) for written in set(words)]
            spellings += [""] * (len(rows) - len(spellings))
        table.append((day.toordinal() if day else 0, rank, len(words), sentence.kind == "heading", *manner))
        rank += sentence.kind == "body"
    records = np.array(rows, TERM)
    _, order = np.unique(records["sentence"].astype(np.int64) << 32 | records["term"], return_index=True)
    return Profile(
        id=report.document.id,
        date=report.document.date or "",
        text_hash=text_hash(Analysis("", report.sentences, {})),
        terms=records[order],
        sentences=np.array(table, np.int32).reshape(-1, len(COLUMNS)),
        wordings=np.array([_wording(sentence) for sentence in report.sentences], np.uint64),
        spellings="\n".join([spellings[index] for index in order.tolist()]),
        claims=differences.profile(report),
    )


def _wording(sentence: Sentence) -> int:
    tagged = zip(sentence.pos, sentence.lemmas, strict=True)
    kept = [word for word, tag in zip(sentence.words, tagged, strict=True) if tag not in _SLIGHT]
    text = letters("".join(kept))
    numbers = [word for word in kept if word[-1].isdigit()]
    return code(text) << 32 | code(" ".join([text[::-1], *numbers])) if len(kept) > 2 and text else 0
