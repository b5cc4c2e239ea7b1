"""What a sentence's parse says about the links it can have: the role of each word, and the sentence's manner."""

import re
from datetime import date
from typing import NamedTuple

from graphstore.model.documents import Sentence
from graphstore.text.dates import MONTHS
from graphstore.text.english import SPEECH, word_set
from graphstore.text.negation import is_negative
from graphstore.text.quotations import quoted_tokens
from graphstore.text.rarity import idf
from graphstore.text.words import stem

ROLES = ("content", "claim", "name", "number", "verb", "root", "subject", "quoted", "foreseen", "done", "described",
         "glossed", "praised", "blamed", "pair", "word")  # fmt: skip
"""A term's roles are bits, in this order. `claim` is content outside "X said". `pair` is two content words in a row,
and `word` is anything between spaces, as MEAD's word overlap counts it."""
BIT = {role: 1 << index for index, role in enumerate(ROLES)}


_CONTENT = {
    part: BIT["content"] | BIT[role]
    for role, parts in {"content": "NOUN ADJ ADV X", "name": "PROPN", "number": "NUM", "verb": "VERB"}.items()
    for part in parts.split()
}
_WEIGHTS = [6 + round(10 * idf(max(zipf, 25))) for zipf in range(256)]
"""By a word's entry in `Sentence.zipf`. A common word still counts a little, and a misspelt one not too much."""
_PRESENT = word_set("VBZ VBP")
_SUBJECTS = word_set("nsubj nsubjpass nsubj:pass")
_OBJECTS = word_set("dobj obj")
_CLAUSE_DEPS = _SUBJECTS | _OBJECTS | word_set("appos aux auxpass xcomp")
_SPEECH = SPEECH | word_set("explain testify argue assert recall stress 说 表示 称")
_HEDGES = word_set(
    "allegedly reportedly apparently purportedly supposedly possibly perhaps probably presumably maybe might "
    "unconfirmed rumor rumour seem"
)
_HEDGING_VERBS = word_set("believe think report say allege suspect fear appear")
_UP = word_set("rise increase gain grow climb raise win approve accept allow open acquit survive")
_DOWN = word_set("fall decrease drop decline shrink cut lower lose reject refuse ban close convict die")
_PRAISE = word_set("praise commend applaud welcome hail endorse support back defend thank laud approve")
_BLAME = word_set("criticize criticise condemn denounce blame oppose reject deplore rebuke slam accuse dismiss")
_FORESIGHT = word_set("expect plan schedule due set intend go predict forecast")
_HISTORY = re.compile(
    r"\b(?:(?:year|decade|month|century) (?:ago|early|earlier|before)|last (?:year|month|decade|century)"
    r"|(?:first|second|third|fourth|fifth|sixth) time|history|previously"
    r"|(?:first|second|third|fourth|fifth|sixth|bad|deadly|deadliest|large|big)\b.{0,60}\b(?:since|in \w+ year))\b"
)
_HISTORY_WORDS = word_set("year decade month century time history previously since")
_BEFORE_YEAR = word_set("in since of the late early ,").union(MONTHS)
_YEAR = re.compile(r"(?:1[5-9]|20)\d\ds?")
_CITING = re.compile(r"(?:[Ee]arlier|[Pp]revious) (?:article|report|story|dispatch|interview)\b")
_RARE = 30


class Manner(NamedTuple):
    """How a sentence speaks."""

    attributed: bool
    hedged: bool
    quoting: bool
    negated: bool
    stative: bool
    """Its claim is in the simple present: it says what something is or does, and not what happened."""
    historical: bool
    citing: bool
    trend: int
    """1 if its verb is one of rising, winning or granting, -1 for their opposites, and otherwise 0."""


def read(sentence: Sentence, day: date | None) -> tuple[dict[str, tuple[int, int, str]], Manner]:
    """A sentence's content stems, each with its weight, roles and spelling, and its manner. `day` is the report's."""
    lemmas, tags, deps = sentence.lemmas, sentence.tags, sentence.deps
    present, spaced = set(lemmas), f" {' '.join(lemmas)} "
    root, frame = _claim(sentence, present)
    roles = _roles(sentence, root)
    quoted = quoted_tokens(sentence)
    terms: dict[str, tuple[int, int, str]] = {}
    for index, part in enumerate(sentence.pos):
        if part not in _CONTENT or not sentence.stems[index] or (part == "ADV" and sentence.zipf[index] > 55):
            continue
        bits = roles.get(index, 0) | _CONTENT[part]
        if index not in frame:
            bits |= BIT["claim"]
        if index in quoted:
            bits |= BIT["quoted"]
        if (term := stem(lemmas[index])) in terms:
            bits |= terms[term][1]
        terms[term] = (_WEIGHTS[sentence.zipf[index]], bits, sentence.words[index])
    helpers = [(deps[i], tags[i]) for i, head in enumerate(sentence.heads) if head == root and "aux" in deps[i]]
    is_state = (tags[root] in _PRESENT and not helpers) or any(d == "auxpass" and t in _PRESENT for d, t in helpers)
    return terms, Manner(
        attributed=bool(frame),
        hedged=not _HEDGES.isdisjoint(present) or _has_hedging_verb(sentence, present),
        quoting=bool(quoted),
        negated=is_negative(present),
        stative=is_state and sentence.kind == "body" and lemmas[root] not in _SPEECH,
        historical=bool(_HISTORY_WORDS & present and _HISTORY.search(spaced)) or _names_the_past(sentence, day),
        citing=not present.isdisjoint(("early", "earlier", "previous")) and bool(_CITING.search(sentence.text)),
        trend=(lemmas[root] in _UP) - (lemmas[root] in _DOWN),
    )


def _claim(sentence: Sentence, present: set[str]) -> tuple[int, set[int]]:
    """The verb of what is claimed, and the tokens that only say who claims it."""
    lemmas, deps, heads = sentence.lemmas, sentence.deps, sentence.heads
    root = next((index for index, head in enumerate(heads) if head == index), 0)
    tops = set()
    if "accord" in present or "parataxis" in deps:
        for index, (lemma, dep) in enumerate(zip(lemmas, deps, strict=True)):
            if (lemma == "accord" and dep == "prep") or (lemma in _SPEECH and dep == "parataxis"):
                tops.add(index)
    if lemmas[root] in _SPEECH:
        said = [index for index, head in enumerate(heads) if head == root and deps[index] == "ccomp"]
        if said:
            tops.add(root)
            root = said[0]
    frame = set()
    for index in range(len(heads) if tops else 0):
        at = index
        while at not in tops and at != root and heads[at] != at:
            at = heads[at]
        if at in tops:
            frame.add(index)
    return root, frame


def _roles(sentence: Sentence, root: int) -> dict[int, int]:
    """The roles that tokens have by their place in the parse."""
    lemmas, tags, deps, heads = sentence.lemmas, sentence.tags, sentence.deps, sentence.heads
    roles = {root: BIT["root"]}

    def mark(index: int, role: str) -> None:
        roles[index] = roles.get(index, 0) | BIT[role]

    for index, dep in enumerate(deps):
        if dep not in _CLAUSE_DEPS and tags[index] not in ("VBD", "VBG"):
            continue
        head = heads[index]
        if dep in _SUBJECTS and head == root:
            mark(index, "subject")
        elif dep in _OBJECTS and lemmas[head] in _PRAISE:
            mark(index, "praised")
        elif dep in _OBJECTS and lemmas[head] in _BLAME:
            mark(index, "blamed")
        elif dep == "appos" and sentence.pos[index] == "NOUN" and head < index:
            indefinite = lemmas[head + 1 : head + 3] in ((",", "a"), (",", "an")) and tags[head] == "NN"
            indefinite &= "NUM" not in sentence.pos[max(head - 2, 0) : head]
            if sentence.pos[head] == "PROPN":
                mark(head, "described")
            elif indefinite and sentence.zipf[head] < _RARE:
                mark(head, "glossed")
        elif dep == "aux" and lemmas[index] in ("will", "shall", "'ll"):
            mark(head, "foreseen")
        elif dep == "xcomp" and lemmas[head] in _FORESIGHT and tags[head] != "VBD":
            mark(index, "foreseen")
        elif (dep == "aux" and lemmas[index] == "have") or (dep == "auxpass" and tags[index] == "VBD"):
            mark(head, "done")
        if (tags[index] == "VBD" and dep != "aux") or (tags[index] == "VBG" and lemmas[head] == "after"):
            mark(index, "done")
    for index, dep in enumerate(deps):
        if dep == "compound" and roles.get(heads[index], 0) & BIT["subject"]:
            mark(index, "subject")
    return roles


def _has_hedging_verb(sentence: Sentence, present: set[str]) -> bool:
    """Whether something "may" be so, or "is reported to" be."""
    if "may" not in present and _HEDGING_VERBS.isdisjoint(present):
        return False
    return any(
        (lemma == "may" and tag == "MD")
        or (following == "to" and lemma in _HEDGING_VERBS and (tag == "VBN" or lemma == "appear"))
        for lemma, tag, following in zip(sentence.lemmas, sentence.tags, sentence.lemmas[1:], strict=False)
    )


def _names_the_past(sentence: Sentence, day: date | None) -> bool:
    """Whether it names an earlier year than the report's, or a month well before it."""
    lemmas = sentence.lemmas
    for index, part in enumerate(sentence.pos[1:], 1):
        word, before = lemmas[index], lemmas[index - 1]
        if part in ("NUM", "NOUN") and before in _BEFORE_YEAR and _YEAR.fullmatch(word):
            if day is None or int(word[:4]) < day.year:
                return True
        elif day and part == "PROPN" and word in MONTHS and before in ("on", "in", "last"):
            has_year = any(map(_YEAR.fullmatch, lemmas[index : index + 4]))
            if not has_year and 2 <= (day.month - MONTHS[word]) % 12 <= 9:
                return True
    return False
