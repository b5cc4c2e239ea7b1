"""Run a spaCy model over sentences, with only the components that document graphs need."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any, cast

import numpy as np
import spacy
from spacy.tokens import Doc, Token
from thinc.api import Model

from graphstore.errors import SetupError
from graphstore.parsing.inference import speed_up
from graphstore.parsing.parse import Parse
from graphstore.text.frequencies import zipf_of
from graphstore.text.words import stem
from graphstore.tuning import one_blas_thread

_ATTRIBUTES: list[int | str] = ["ORTH", "TAG", "DEP", "POS", "LEMMA", "HEAD", "SPACY"]
_BATCH = 256
_MOST_WORDS = 300_000
"""spaCy remembers each word that it meets, so a pipeline is loaded anew once it has met this many."""

_UNIVERSAL = {
    tag: pos
    for pos, tags in {
        "NOUN": "NN NNS",
        "PROPN": "NNP NNPS",
        "VERB": "VB VBD VBG VBN VBP VBZ",
        "AUX": "MD",
        "ADJ": "JJ JJR JJS AFX",
        "ADV": "RB RBR RBS WRB",
        "ADP": "IN RP",
        "DET": "DT PDT",
        "PRON": "PRP PRP$ WP WP$ WDT EX",
        "NUM": "CD",
        "CCONJ": "CC",
        "PART": "TO POS",
        "INTJ": "UH",
        "SYM": "SYM $",
        "PUNCT": ". , : `` '' -LRB- -RRB- HYPH NFP",
    }.items()
    for tag in tags.split()
}
_INFLECTED = frozenset("NNS VBD VBG VBN VBP VBZ JJR JJS".split())
_OWN_LEMMAS = frozenset("data media bacteria species series goods news politics headquarters".split())
_CONTRACTED = {"n't": "not", "'re": "be", "'m": "be", "'ve": "have", "'ll": "will", "wo": "will", "ca": "can"}
_POS_BY_ROLE = {("VERB", "aux"): "AUX", ("VERB", "auxpass"): "AUX", ("ADP", "mark"): "SCONJ"}

Word = tuple[str, str, str, int, str, str, str]
"""A token's text, lemma, stem, rarity, part of speech, tag and dependency label."""


class Pipeline:
    """One loaded model.

    For English, spaCy's attribute ruler mostly maps tags, and costs as much as the parser. So it is left out, and each
    distinct word is lemmatised once.
    """

    def __init__(self, folder: Path, language: str) -> None:
        self._language = language
        unused = ["ner", "senter", *(["attribute_ruler"] if language == "en" else [])]
        try:
            self._nlp = spacy.load(folder, exclude=unused)
        except (ImportError, OSError, ValueError) as error:
            # Such as the Japanese and Russian ones, whose errors name the package to install.
            cause = " ".join(str(error).split())[:300].rstrip(".")
            raise SetupError(f"The spaCy model in {folder} cannot be loaded: {cause}.") from error
        self._lemmatizer: Any = None
        if language == "en":
            _, self._lemmatizer = self._nlp.remove_pipe("lemmatizer")
            # The lemmatizer searches these word lists from end to end for each new word.
            index = cast(Any, self._lemmatizer).lookups.get_table("lemma_index")
            for pos, known in list(index.items()):
                index[pos] = frozenset(known)
            cast(Any, self._nlp.tokenizer).max_cache_size = _MOST_WORDS
        self._words: dict[tuple[int, ...], Word] = {}
        for _, component in self._nlp.pipeline:
            if isinstance(model := getattr(component, "model", None), Model):
                speed_up(model)

    @property
    def is_full(self) -> bool:
        return len(self._words) > _MOST_WORDS

    def parse(self, sentences: list[str]) -> Iterator[Parse]:
        """Parse one document's sentences. Batches never mix documents, so a parse never depends on the neighbours."""
        docs = map(self._one_sentence, sentences)
        while batch := list(islice(docs, _BATCH)):
            with one_blas_thread():
                parsed = list(self._nlp.pipe(batch, batch_size=_BATCH))
            yield from map(self._columns, parsed)

    def _one_sentence(self, text: str) -> Doc:
        doc = self._nlp.make_doc(text)
        starts: Any = np.full(len(doc), -1, dtype=np.int64)
        starts[0] = 1
        return doc.from_array(["SENT_START"], starts.view(np.uint64))

    def _columns(self, doc: Doc) -> Parse:
        *identity, offsets, spaces = doc.to_array(_ATTRIBUTES).view(np.int64).T.tolist()
        known = self._words
        rows = [
            known.get(key) or known.setdefault(key, self._word(doc[i]))
            for i, key in enumerate(zip(*identity, strict=True))
        ]
        words, lemmas, stems, zipf, pos, tags, deps = zip(*rows, strict=True)
        heads = tuple([i + offset for i, offset in enumerate(offsets)])
        return Parse(words, lemmas, stems, bytes(zipf), pos, tags, deps, heads, tuple(spaces))

    def _word(self, token: Token) -> Word:
        text, tag, dep = token.text, token.tag_, token.dep_
        lower = text.lower()
        if self._lemmatizer is None:
            pos, lemma = token.pos_, token.lemma_.lower() or lower
        else:
            pos = _UNIVERSAL.get(tag, "X")
            lemma = self._english_lemma(token, lower.replace("’", "'"), pos)
            pos = "AUX" if lemma == "be" else _POS_BY_ROLE.get((pos, dep), pos)
        return text, lemma, stem(text), zipf_of(lower, self._language), pos, tag, dep

    def _english_lemma(self, token: Token, lower: str, pos: str) -> str:
        if lower == "'s":
            return "be" if pos == "VERB" else lower
        if lower in _CONTRACTED and pos not in ("NOUN", "PROPN"):
            return _CONTRACTED[lower]
        if token.tag_ not in _INFLECTED or lower in _OWN_LEMMAS:
            return lower
        token.pos_ = pos
        return str(self._lemmatizer.lemmatize(token)[0]).lower()
