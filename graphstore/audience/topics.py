"""Finds a typed topic's words in some sentences by their stems, so that no parser is needed."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from heapq import nsmallest
from itertools import chain
from math import log

from graphstore.model.documents import Sentence
from graphstore.text.english import FUNCTION_WORDS
from graphstore.text.rarity import idf
from graphstore.text.words import ALPHANUMERIC, TOKEN, is_chinese, stem, stems

NEAR_STEMS = 40
_LONGEST_CHINESE_WORD = 8

_REQUEST_WORDS = """describe detail discuss etc example explain give identify include information list mention note
    please provide regarding concerning relevant specific specify summarize summarise tell trace track various
    outline 描述 介绍 说明 总结 情况"""
_REQUEST = frozenset(stems(_REQUEST_WORDS))


class Wording:
    """The words of some sentences, against which typed text is read."""

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self.sentences = sentences
        self.counts = Counter(chain.from_iterable(set(sentence.stems) for sentence in sentences))
        """How many sentences have each stem."""

    @cached_property
    def _forms(self) -> Mapping[str, set[str]]:
        """Ties the stems of irregular forms, such as "child" and "children", to each other."""
        forms = defaultdict(set)
        for lemma, found in {pair for s in self.sentences for pair in zip(s.lemmas, s.stems, strict=True)}:
            if found and not lemma.startswith(found) and (base := stem(lemma)) != found:
                forms[base].add(found)
                forms[found].add(base)
        return forms

    def forms(self, wanted: str) -> set[str]:
        """A stem with the stems of its word's other forms."""
        return {wanted, *self._forms.get(wanted, ())}

    def has(self, wanted: str) -> bool:
        return any(form in self.counts for form in self.forms(wanted))

    def split(self, text: str) -> list[tuple[str, str]]:
        """A text's words with their stems. Chinese is cut into the longest words that the sentences have."""
        found = []
        for token in TOKEN.findall(text):
            if is_chinese(token):
                found += [(word, word) for word in self._segment(token)]
            else:
                parts, words = stems(token), ALPHANUMERIC.findall(token)
                found += zip(words if len(words) == len(parts) else parts, parts, strict=True)
        return found

    def content(self, text: str, or_any: bool = True) -> dict[str, str]:
        """The stems that say what a text is about, each with the word as it was typed.

        With `or_any`, a text that has only small words gives those.
        """
        words = self.split(text)
        shouted = text.isupper() and len(words) > 2
        full = [(w, s) for w, s in words if w.lower() not in FUNCTION_WORDS or (w.isupper() and w[1:] and not shouted)]
        telling = [(w, s) for w, s in full if s not in _REQUEST]
        return {s: w for w, s in ((telling or full or words) if or_any else telling)}

    def name_stems(self, concept: str) -> tuple[str, ...]:
        """The stems of a concept's name. There is at least one."""
        found = stems(concept) if concept.isascii() else [s for _, s in self.split(concept)]
        return tuple(found) or (concept,)

    def _segment(self, run: str) -> list[str]:
        words, unknown, at = [], "", 0
        while at < len(run):
            starts = (run[at : at + size] for size in range(_LONGEST_CHINESE_WORD, 0, -1))
            word = next(
                (w for w in starts if w in FUNCTION_WORDS or w in _REQUEST or (w[1:] and w in self.counts)), None
            )
            if word:
                words += [unknown, word]
                unknown = ""
            else:
                unknown += run[at]
            at += len(word) if word else 1
        return [word for word in (*words, unknown) if word]

    def near(self, wanted: Mapping[str, float]) -> dict[str, float]:
        """The stems of the concepts that keep company with the wanted stems, weighted up to 1."""
        telling = {s: w * log(1 + len(self.sentences) / self.counts[s]) for s, w in wanted.items() if self.counts[s]}
        company: dict[str, float] = defaultdict(float)
        for sentence in self.sentences:
            if hits := telling.keys() & sentence.stems:
                relevance = sum(telling[hit] for hit in sorted(hits))
                rarity = {
                    sentence.stems[i]: idf(sentence.zipf[i])
                    for start, end, _ in sentence.phrases
                    for i in range(start, end)
                    if sentence.pos[i] in ("NOUN", "PROPN", "ADJ")
                }
                for found, rare in rarity.items():
                    company[found] += relevance * min(rare, 3.0)
        # The constant keeps a word that was seen once from looking like a constant companion.
        scores = [(-total / (self.counts[s] + 15), s) for s, total in company.items() if s and s not in wanted]
        best = nsmallest(NEAR_STEMS, scores)
        return {s: score / best[0][0] for score, s in best}
