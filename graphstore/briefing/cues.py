"""What the briefing's fitted models see of a sentence: its grammar, and how far its words are the pile's."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from math import log

from graphstore.briefing.ordering import TERSE, Openers, depth
from graphstore.briefing.provisional import MAIN, provisional
from graphstore.model.documents import Report, Sentence
from graphstore.model.selection import Passage, Place
from graphstore.summarize.anaphora import SUBJECTS
from graphstore.summarize.structure import is_decisive
from graphstore.text.dates import MONTHS, WEEKDAYS
from graphstore.text.english import SPEECH, word_set
from graphstore.text.rarity import idf
from graphstore.text.vectors import set_cosine
from graphstore.text.words import length, stems

_REACTIONS = word_set(
    """condolence sympathy mourn tribute pray prayer praise condemn welcome hail applaud congratulate sadden grieve
    grief vigil memorial commemorate remember anniversary react criticize criticise denounce regret thank donate
    donation urge"""
)
_OUTCOMES = word_set(
    """convict acquit sentence guilty verdict rule uphold overturn dismiss indict charge arrest capture plead settle
    approve reject pass veto sign agree deal accept block cancel withdraw abandon resign fire elect win lose end
    resume reopen restore complete conclude find confirm identify release free rescue die rise revise lift recommend
    decide vote order fine recall ban"""
)
_FRESH = frozenset([*WEEKDAYS, "today", "yesterday", "tonight", "overnight"])
_CONTENT = frozenset(["NOUN", "PROPN", "VERB", "NUM"])
_LOOKS_BACK = word_set("also another other again later earlier second third same such then there both latter further")
_DEFINING = word_set("be use know call mean refer contain consist locate lie situate base")

Features = dict[str, float]


class Cues:
    """Describes the sentences of some reports."""

    def __init__(self, reports: Sequence[Report], openers: Openers) -> None:
        self._reports, self._openers = reports, openers
        texts = {report.origin: report for report in reports}
        self.words = {origin: {stem for s in report.sentences for stem in s.stems} for origin, report in texts.items()}
        """Each distinct text's stems."""
        self.spread = Counter(stem for words in self.words.values() for stem in words)
        self._pairs = Counter(
            pair for report in texts.values() for pair in {p for s in report.sentences for p in pairwise(content(s))}
        )
        core = {stem for pair in self._pairs for stem in pair if 2 * self.spread[stem] > len(texts)}
        self._typical = {origin: len(core & words) / max(1, len(core)) for origin, words in self.words.items()}
        self._titles = [set(stems(report.document.title or "")) for report in reports]
        self._found: dict[Place, Features] = {}

    def of(self, place: Place) -> Features:
        if place not in self._found:
            sentence = self._reports[place.report].sentences[place.position]
            self._found[place] = _grammar(sentence) | self._in_pile(place, sentence)
        return self._found[place]

    def share(self, stem: str) -> float:
        """The share of the other texts that have a stem."""
        return (self.spread[stem] - 1) / (len(self.words) - 1) if len(self.words) > 1 else 0.5

    def _in_pile(self, place: Place, sentence: Sentence) -> Features:
        report, weights = self._reports[place.report], content(sentence)
        definite = [
            sentence.heads[at]
            for at, word in enumerate(sentence.lemmas)
            if word == "the" and sentence.pos[sentence.heads[at]] == "NOUN"
            if sentence.heads[at] not in sentence.heads[sentence.heads[at] + 1 :]
        ]
        subject = next((at for at, dep in enumerate(sentence.deps) if dep in SUBJECTS), 0)
        names = [self.share(stem) for stem, pos in zip(sentence.stems, sentence.pos, strict=True) if pos == "PROPN"]
        is_surname = sentence.pos[subject] == "PROPN" and subject not in sentence.heads
        strangeness, deep = 1 - self.share(sentence.stems[subject]), depth(report, place.position)
        return {
            "naming": self._openers.naming(Passage(place.report, (place.position,))),
            "central": sum(weights[stem] * self.share(stem) for stem in weights) / (sum(weights.values()) or 1),
            "central_report": self._typical[report.origin],
            "echoed_pairs": sum(self._pairs[pair] > 1 for pair in pairwise(weights)) / max(1, len(weights)),
            "like_title": set_cosine(set(weights), self._titles[place.report]),
            "lead": 1 / (1 + deep),
            "depth": log(1 + deep),
            "known_name": max(names, default=0),
            "strange_surname": is_surname * strangeness,
            "strange_subject": (subject in definite) * strangeness,
            "strange_nouns": min(2, sum(1 - self.share(sentence.stems[noun]) for noun in definite)),
        }


def content(sentence: Sentence) -> dict[str, float]:
    """The stems of its content words, each with a weight for its rarity."""
    tokens = zip(sentence.stems, sentence.pos, sentence.zipf, strict=True)
    return {stem: min(3.0, 0.3 + idf(zipf)) for stem, pos, zipf in tokens if stem and pos in _CONTENT}


def _grammar(sentence: Sentence) -> Features:
    heads, lemmas = sentence.heads, sentence.lemmas
    roots = [at for at, head in enumerate(heads) if head == at]
    reported = [at for at, head in enumerate(heads) if sentence.deps[at] == "ccomp" and head in roots]
    verbs = roots + [at for at in reported if lemmas[heads[at]] in SPEECH]
    main = {lemmas[at] for at, head in enumerate(heads) if at in verbs or (head in verbs and at not in reported)}
    return {
        "outcome": not _OUTCOMES.isdisjoint(main) or is_decisive(sentence),
        "any_outcome": not _OUTCOMES.isdisjoint(lemmas),
        "fresh": not _FRESH.isdisjoint(lemmas),
        "reaction": not _REACTIONS.isdisjoint(main),
        "provisional": provisional(sentence) == MAIN,
        "past": any(sentence.tags[at] in ("VBD", "VBN") for at in roots),
        "copula": any(lemmas[at] == "be" for at in roots),
        "attributed": not SPEECH.isdisjoint(lemmas),
        "quotation": sentence.text[0] in "\"'`“‘",
        "terse": length(sentence.text) < TERSE,
        "named": "PROPN" in sentence.pos,
        "figure": "NUM" in sentence.pos,
        "month": not MONTHS.keys().isdisjoint(lemmas),
        "length": log(len(lemmas)),
        "timeless": {"VBD", "MD"}.isdisjoint(sentence.tags) and "have" not in lemmas,
        "defining": any(lemmas[at] in _DEFINING and sentence.tags[at] != "VBD" for at in roots),
        "looks_back": not _LOOKS_BACK.isdisjoint(lemmas),
        "pronouns": min(3, sentence.tags.count("PRP")),
        "quotes": not {"``", "''"}.isdisjoint(sentence.tags),
        "opens_with_the": lemmas[0] == "the",
        "no_subject": SUBJECTS.isdisjoint(sentence.deps),
        "unfinished": not sentence.text.rstrip("\"'”’").endswith((".", "。")),
        "shouted": sum(word.isupper() and len(word) > 3 for word in sentence.words) > 1,
    }
