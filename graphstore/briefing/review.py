"""An editor's eye: which lines are filler or unclear, which repeat another, and which refer to nothing."""

from collections.abc import Collection, Sequence
from itertools import combinations, islice, product
from math import log1p
from statistics import median

from graphstore.agreement.wording import are_opposed
from graphstore.briefing.cues import Cues, Features, content
from graphstore.logistic import logistic, shipped
from graphstore.model.documents import Report, Sentence
from graphstore.model.selection import Passage, Place
from graphstore.summarize.anaphora import NEED_NO_INTRODUCTION, SUBJECTS
from graphstore.text.english import SPEECH, word_set

REPEATS = 0.3
"""The chance from which one line is taken to repeat another. Leaving a line out costs less than saying it twice."""
OFF_SUBJECT = 0.4
"""A sentence is off the subject if its words and names are less widespread than this, beside the usual one's."""
RARE, FEW_TEXTS = 0.25, 4
"""Among more than a few texts, a thing that fewer than this share speak of has to be introduced."""
NEW = 0.33
"""A passage must have this share of content that the others lack, or else a figure of its own."""

_SOME_PEOPLE = word_set(
    """man woman child boy girl baby couple family pair teenager youth student mother father parent son daughter
    brother sister driver owner others"""
)


def fitness(cues: Cues, passages: Sequence[Passage]) -> dict[Passage, float]:
    """The chance that an editor would leave each passage in: that of its weakest sentence."""
    rows = [describe(cues, place, at > 0) for passage in passages for at, place in enumerate(passage.places)]
    chances = iter(logistic(shipped(__file__)["keep"].rate_each(rows)).round(4).tolist())
    found = {passage: min(islice(chances, len(passage.positions))) for passage in passages}
    # A round-up of the day's news has well-made sentences on other subjects.
    usual = median(row["central"] for row in rows) if rows else 0
    firsts = {passage: cues.of(passage.places[0]) for passage in passages}
    return found | {p: 0.0 for p, own in firsts.items() if max(own["central"], own["known_name"]) < OFF_SUBJECT * usual}


def describe(cues: Cues, place: Place, continues: bool) -> Features:
    """`continues` is whether it is read straight after the sentence before it."""
    own = cues.of(place)
    return own | {"continues": continues} | {name: own[name] * (not continues) for name in own if "strange" in name}


def compare(reports: Sequence[Report], cues: Cues, one: Place, other: Place) -> Features:
    """What tells whether two sentences say the same in other words."""
    sentences = [reports[place.report].sentences[place.position] for place in (one, other)]
    a, b = map(content, sentences)
    shared = sorted(a.keys() & b.keys())
    held = sorted(sum(own[stem] for stem in shared) / (sum(own.values()) or 1) for own in (a, b))
    figures = [{stem for stem, pos in zip(s.stems, s.pos, strict=True) if pos == "NUM"} for s in sentences]
    verbs = [{lemma for lemma, pos in zip(s.lemmas, s.pos, strict=True) if pos == "VERB"} - SPEECH for s in sentences]
    days = [reports[place.report].document.day for place in (one, other)]
    return {
        "least_held": held[0],
        "most_held": held[1],
        "shared": log1p(len(shared)),
        "same_figure": bool(figures[0] & figures[1]),
        "own_figures": bool(figures[0] - figures[1] and figures[1] - figures[0]),
        "same_verb": bool(verbs[0] & verbs[1]),
        "same_report": one.report == other.report,
        "days_apart": log1p(abs((days[0] - days[1]).days)) if days[0] and days[1] else 0,
        "leads": min(cues.of(one)["lead"], cues.of(other)["lead"]),
    }


def faults(
    reports: Sequence[Report], cues: Cues, ordered: Sequence[Passage], kept: Collection[Passage]
) -> list[Passage]:
    """The passages to do without. They are given in the order in which they are read, and those in `kept` stay."""
    said: set[str] = set()
    found = []
    for passage in ordered:
        sentences = passage.sentences(reports)
        if passage not in kept and _refers_to_nothing(sentences[0], said, cues):
            found.append(passage)
        else:
            said.update(lemma for sentence in sentences for lemma in sentence.lemmas)
    for one, other in combinations([passage for passage in ordered if passage not in found], 2):
        weaker = [p for p in (one, other) if p not in kept]
        if weaker and one not in found and other not in found and _repeats(reports, cues, one, other):
            found.append(min(weaker, key=lambda p: sum(len(content(s)) for s in p.sentences(reports))))
    contents = {passage: _content(passage.sentences(reports)) for passage in ordered if passage not in found}
    while True:
        novelty = {passage: _novelty(passage, contents) for passage in contents if passage not in kept}
        if (worst := min(novelty, key=novelty.__getitem__, default=None)) is None or novelty[worst] >= NEW:
            return found
        found.append(worst)
        del contents[worst]


def _repeats(reports: Sequence[Report], cues: Cues, one: Passage, other: Passage) -> bool:
    pairs = list(product(one.places, other.places))
    chances = logistic(shipped(__file__)["repeats"].rate_each([compare(reports, cues, *pair) for pair in pairs]))
    return any(
        chance >= REPEATS and not are_opposed(*(reports[at.report].sentences[at.position] for at in pair))
        for pair, chance in zip(pairs, chances, strict=True)
    )


def _content(sentences: Sequence[Sentence]) -> dict[str, float]:
    """A figure weighs most, since it is often the whole of the news."""
    return {stem: 8.0 if stem[0].isdigit() else weight for s in sentences for stem, weight in content(s).items()}


def _novelty(passage: Passage, contents: dict[Passage, dict[str, float]]) -> float:
    own = contents[passage]
    new = set(own).difference(*(content for other, content in contents.items() if other != passage))
    return sum(own[word] for word in sorted(new)) / sum(own.values()) if own else 1.0


def _refers_to_nothing(sentence: Sentence, said: Collection[str], cues: Cues) -> bool:
    """Whether it speaks of "the children" or "the hearing", and no line above has brought those in.

    What most reports speak of needs no introduction, unless it is people or a part is taken of it.
    """
    for at, word in enumerate(sentence.lemmas):
        noun, lemma = sentence.heads[at], sentence.lemmas[sentence.heads[at]]
        if word != "the" or sentence.pos[noun] != "NOUN" or lemma in said or lemma in sentence.lemmas[:at]:
            continue
        if noun in sentence.heads[noun + 1 :] or lemma in NEED_NO_INTRODUCTION:
            continue
        if noun == at + 1 and len(cues.words) > FEW_TEXTS and cues.share(sentence.stems[noun]) < RARE:
            return True
        whole = sentence.heads[sentence.heads[noun]]
        is_part = sentence.lemmas[at - 1] == "of" and sentence.pos[whole] != "NOUN" and sentence.deps[whole] in SUBJECTS
        is_someone = sentence.deps[noun] in SUBJECTS and lemma in _SOME_PEOPLE
        if at < 6 and "PROPN" not in sentence.pos[:noun] and (is_part or is_someone):
            return True
    return False
