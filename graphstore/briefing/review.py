"""Read a choice of sentences as a whole, for lines that add nothing or that refer to nothing."""

from collections.abc import Collection, Sequence

from graphstore.model.documents import Report, Sentence
from graphstore.model.selection import Passage
from graphstore.summarize.anaphora import SUBJECTS
from graphstore.text.english import SPEECH, word_set
from graphstore.text.rarity import idf

NEW = 0.33
"""A passage must have this share of content that the others lack, or else a figure of its own."""

_CONTENT = frozenset(["NOUN", "PROPN", "VERB", "ADJ", "NUM"])
_SOME_PEOPLE = word_set(
    """man woman child boy girl baby couple family pair teenager youth student mother father parent son daughter
    brother sister driver owner others"""
)


def faults(reports: Sequence[Report], ordered: Sequence[Passage], kept: Collection[Passage]) -> list[Passage]:
    """The passages to do without. They are given in the order in which they are read, and those in `kept` stay."""
    said: set[str] = set()
    found = []
    for passage in ordered:
        sentences = passage.sentences(reports)
        if passage not in kept and _refers_to_nothing(sentences[0], said):
            found.append(passage)
        else:
            said.update(lemma for sentence in sentences for lemma in sentence.lemmas)
    contents = {passage: _content(passage.sentences(reports)) for passage in ordered if passage not in found}
    while True:
        novelty = {passage: _novelty(passage, contents) for passage in contents if passage not in kept}
        if (worst := min(novelty, key=novelty.__getitem__, default=None)) is None or novelty[worst] >= NEW:
            return found
        found.append(worst)
        del contents[worst]


def _content(sentences: Sequence[Sentence]) -> dict[str, float]:
    """Each content word's weight. A figure weighs most, since it is often the whole of the news."""
    return {
        lemma if pos == "VERB" else stem: 8.0 if lemma[0].isdigit() else min(3.0, 0.5 + idf(zipf))
        for sentence in sentences
        for stem, lemma, pos, zipf in zip(sentence.stems, sentence.lemmas, sentence.pos, sentence.zipf, strict=True)
        if stem and pos in _CONTENT and lemma not in SPEECH
    }


def _novelty(passage: Passage, contents: dict[Passage, dict[str, float]]) -> float:
    own = contents[passage]
    new = set(own).difference(*(content for other, content in contents.items() if other != passage))
    return sum(own[word] for word in sorted(new)) / sum(own.values()) if own else 1.0


def _refers_to_nothing(sentence: Sentence, said: Collection[str]) -> bool:
    """Whether it opens with "the children" or "several of the trucks", and no line above has brought them in."""
    for at, word in enumerate(sentence.lemmas[:6]):
        noun = sentence.heads[at]
        if word != "the" or sentence.pos[noun] != "NOUN" or sentence.lemmas[noun] in said:
            continue
        if noun in sentence.heads[noun + 1 :] or "PROPN" in sentence.pos[:noun]:
            continue
        whole = sentence.heads[sentence.heads[noun]]
        is_part = sentence.lemmas[at - 1] == "of" and sentence.pos[whole] != "NOUN" and sentence.deps[whole] in SUBJECTS
        if is_part or (sentence.deps[noun] in SUBJECTS and sentence.lemmas[noun] in _SOME_PEOPLE):
            return True
    return False
