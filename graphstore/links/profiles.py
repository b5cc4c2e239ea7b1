"""A report reduced to the arrays that linking needs."""

from itertools import chain
from zlib import crc32

import numpy as np
from msgspec import Struct
from numpy.typing import ArrayLike, NDArray

from graphstore.claims.reading import account
from graphstore.links import cues
from graphstore.model.claims import Account
from graphstore.model.documents import Analysis, Report, Sentence
from graphstore.model.reports import text_hash
from graphstore.text.hashes import digest
from graphstore.text.words import letters, stems

TERM = np.dtype([("sentence", "u4"), ("term", "u4"), ("weight", "u1"), ("spread", "u1"), ("roles", "u2")])
"""A term of a sentence, as a hash. `spread` is the number of the report's sentences that have it, up to 255."""
COLUMNS = ("day", "position", "words", "heading", *cues.Manner._fields)

_SLIGHT = {"the": "DET", "a": "DET", "an": "DET", "that": "SCONJ", "have": "AUX"}
_MIXER = np.uint32(0x9E3779B1)
_NO_MANNER = (False,) * len(cues.Manner._fields)


class Profile(Struct, frozen=True):
    """Everything here follows from the one report, so that the links of two reports follow from those two."""

    id: str
    date: str
    """Empty if there is none."""
    text_hash: str
    outlet: frozenset[int]
    """The terms of its source's name."""
    terms: NDArray[np.void]
    """Records of `TERM`, sorted by sentence and term."""
    sentences: NDArray[np.int32]
    """A row for each sentence, with `COLUMNS`."""
    wordings: NDArray[np.uint64]
    """For each sentence, a hash that ignores case, punctuation, articles and the auxiliary "have". 0 matches none."""
    spellings: str
    """For each of the content terms, in their order, the word as it is written and a line break."""
    claims: Account

    is_quote: bool = False
    """Whether it is an earlier mail, as a later one quotes it."""

    def column(self, name: str) -> NDArray[np.int32]:
        return self.sentences[:, COLUMNS.index(name)]


def having(terms: NDArray[np.void], role: str) -> NDArray[np.void]:
    return terms.compress(terms["roles"] & cues.BIT[role] > 0)


def heaviest(terms: NDArray[np.void], count: int) -> NDArray[np.uint32]:
    """The distinct terms with the highest TF-IDF in their report."""
    terms = terms[np.unique(terms["term"], return_index=True)[1]]
    return terms["term"][np.argsort(-terms["weight"].astype(int) * terms["spread"], kind="stable")[:count]]


def profile(report: Report) -> Profile:
    day = report.document.day
    content: list[tuple[int, int, int, int, int]] = []
    spellings: list[str] = []
    written: list[list[int]] = []
    table = []
    rank = 0
    for index, sentence in enumerate(report.sentences):
        terms, manner = cues.read(sentence, day) if _is_prose(sentence) else ({}, _NO_MANNER)
        for term, (weight, roles, spelling) in terms.items():
            content.append((index, crc32(term.encode()), weight, 0, roles))
            spellings.append(spelling)
        words = sentence.text.encode().split()
        # The seed keeps a written word apart from a stem with the same letters.
        written.append([crc32(word, 1) for word in set(words)] if terms else [])
        table.append((day.toordinal() if day else 0, rank, len(words), sentence.kind == "heading", *manner))
        rank += sentence.kind == "body"
    own = np.array(content, TERM)
    _, group, counts = np.unique(own["term"], return_inverse=True, return_counts=True)
    own["spread"] = np.minimum(counts, 255)[group]
    follows = np.flatnonzero(own["sentence"][1:] == own["sentence"][:-1])
    pairs = _terms(own["sentence"][follows], own["term"][follows] * _MIXER + own["term"][follows + 1], "pair")
    owners = np.repeat(np.arange(len(written)), list(map(len, written)))
    records = np.concatenate([own, pairs, _terms(owners, list(chain.from_iterable(written)), "word")])
    _, order = np.unique(records["sentence"].astype(np.int64) << 32 | records["term"], return_index=True)
    return Profile(
        id=report.document.id,
        date=report.document.date or "",
        text_hash=text_hash(Analysis("", report.sentences, {})),
        outlet=frozenset(crc32(term.encode()) for term in stems(report.document.source or "") if term != "the"),
        terms=records[order],
        sentences=np.array(table, np.int32).reshape(-1, len(COLUMNS)),
        wordings=np.array([_wording(sentence) for sentence in report.sentences], np.uint64),
        spellings="".join([f"{spellings[index]}\n" for index in order[order < len(own)].tolist()]),
        claims=account(report),
        is_quote=report.document.named_by == "quote",
    )


def _is_prose(sentence: Sentence) -> bool:
    """Page furniture, labels and the rows of tables look alike everywhere, so they can only be identical."""
    if sentence.kind == "heading":
        return len(sentence.words) > max(2, 5 * sentence.pos.count("NUM"))
    return sentence.kind == "body"


def _terms(sentences: ArrayLike, codes: ArrayLike, role: str) -> NDArray[np.void]:
    records = np.zeros(np.size(sentences), TERM)
    records["sentence"], records["term"], records["roles"] = sentences, codes, cues.BIT[role]
    return records


def _wording(sentence: Sentence) -> int:
    tagged = zip(sentence.words, sentence.lemmas, sentence.pos, sentence.stems, strict=True)
    kept = [word for word, lemma, part, stem in tagged if stem and _SLIGHT.get(lemma) != part]
    numbers = [word for word in kept if word[-1].isdigit()]
    return int(digest(letters("".join(kept)), *numbers)[:16], 16) if len(kept) > 1 else 0
