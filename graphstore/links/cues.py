"""What a sentence's parse says about the links it can have: the role of each word, and the sentence's manner."""

import re
from typing import NamedTuple

from graphstore.links.vocabulary import NEGATIONS, SPEECH, word_set
from graphstore.model.documents import Sentence
from graphstore.terms import idf, stem

ROLES = ("content", "claim", "name", "number", "verb", "root", "subject", "quoted", "foreseen", "done", "described",
         "glossed", "praised", "blamed", "pair", "word")  # fmt: skip
"""A term's roles are bits, in this order. `claim` is content outside "X said". `pair` is two content words in a row,
and `word` is anything between spaces, as MEAD's word overlap counts it."""
BIT = {role: 1 << index for index, role in enumerate(ROLES)}


_CONTENT = word_set("NOUN PROPN VERB ADJ NUM ADV X")
_SUBJECTS = word_set("nsubj nsubjpass nsubj:pass")
_OBJECTS = word_set("dobj obj")
_SPEECH = SPEECH | word_set("explain testify argue assert recall stress 说 表示 称")
_HEDGES = word_set(
    "allegedly reportedly apparently purportedly supposedly possibly perhaps probably presumably maybe might "
    "unconfirmed rumor rumour seem"
)
_HEDGING_VERBS = word_set("believe think report say allege suspect fear appear")
_NEGATIONS = NEGATIONS | word_set("none nobody nothing deny 不 没 没有 未")
_UP = word_set("rise increase gain grow climb raise win approve accept allow open acquit survive")
_DOWN = word_set("fall decrease drop decline shrink cut lower lose reject refuse ban close convict die")
_PRAISE = word_set("praise commend applaud welcome hail endorse support back defend thank laud approve")
_BLAME = word_set("criticize criticise condemn denounce blame oppose reject deplore rebuke slam accuse dismiss")
_FORESIGHT = word_set("expect plan schedule due set intend go predict forecast")
_HISTORY = re.compile(
    r"\b(?:(?:years?|decades?|months?|century|centuries) (?:ago|earlier|before)|last (?:year|month|decade|century)"
    r"|(?:first|second|third|fourth|fifth|sixth|worst|deadliest|largest|biggest)\b.{0,60}\b(?:since|in \w+ years)"
    r"|(?:first|second|third|fourth|fifth|sixth) time|history|previously)\b",
    re.IGNORECASE,
)
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
_MONTHS = _MONTH[3:-1].split("|")
_DATE = re.compile(rf"\b(?:[Oo]n|[Ii]n|[Ll]ast) (?:\d\d? )?({_MONTH})(?:\.|[a-z]*\b)(?!,? \d{{4}})")
_YEAR = re.compile(r"\b(?:[Ii]n|[Ss]ince|of|the|late|early|[A-Z][a-z]+\.?(?: \d\d?,)?) (1[5-9]\d\d|20\d\d)s?\b")
_CITING = re.compile(r"\b(?:earlier|previous|recent) (?:article|report|story|dispatch|interview)\b", re.IGNORECASE)
_LATER = re.compile(r"\b(?:later|now|afterwards?|since then|subsequently|ha(?:s|ve) since|eventually)\b", re.I)
_EARLIER = re.compile(r"\b(?:initially|at first|so far|not yet|no immediate)\b", re.IGNORECASE)
_QUOTES = word_set("\" “ ” `` '' 「 」")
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
    later: bool
    """It marks itself as a development: "later", "now"."""
    earlier: bool
    """It marks itself as provisional: "so far", "initially"."""
    trend: int
    """1 if its verb is one of rising, winning or granting, -1 for their opposites, and otherwise 0."""


def read(sentence: Sentence, year: int | None, month: int | None) -> tuple[dict[str, tuple[int, int, str]], Manner]:
    """A sentence's content stems, each with its weight, roles and spelling, and its manner.

    `year` and `month` are those of the report, if it is dated.
    """
    lemmas, pos, tags, deps, heads = sentence.lemmas, sentence.pos, sentence.tags, sentence.deps, sentence.heads
    root, frame = _claim(sentence)
    roles = _roles(sentence, root)
    terms: dict[str, tuple[int, int, str]] = {}
    quoted = _opens_in_quotation(sentence)
    quoting = quoted
    for index, word in enumerate(sentence.words):
        if word in _QUOTES:
            quoted, quoting = not quoted, True
        part = pos[index]
        if part not in _CONTENT or not sentence.stems[index] or lemmas[index] == "be":
            continue
        if part == "ADV" and sentence.zipf[index] > 55:
            continue
        bits = roles.get(index, 0) | _PART_BITS.get(part, 1)
        if index not in frame:
            bits |= BIT["claim"]
        if quoted:
            bits |= BIT["quoted"]
        term = stem(lemmas[index])
        weight = 6 + round(10 * idf(max(sentence.zipf[index], 25)))
        terms[term] = (weight, bits | terms[term][1] if term in terms else bits, word)
    auxiliaries = [tags[i] for i, head in enumerate(heads) if head == root and deps[i] in ("aux", "auxpass")]
    stative = (tags[root] in ("VBZ", "VBP") and not auxiliaries) or (tags[root] == "VBN" and _is_state(sentence, root))
    return terms, Manner(
        attributed=bool(frame),
        hedged=_is_hedged(sentence),
        quoting=quoting,
        negated=not _NEGATIONS.isdisjoint(lemmas),
        stative=stative and sentence.kind == "body" and lemmas[root] not in _SPEECH,
        historical=_is_historical(sentence.text, year, month),
        citing=bool(_CITING.search(sentence.text)),
        later=bool(_LATER.search(sentence.text)),
        earlier=bool(_EARLIER.search(sentence.text)),
        trend=(lemmas[root] in _UP) - (lemmas[root] in _DOWN),
    )


_PART_BITS = {"PROPN": 1 | BIT["name"], "NUM": 1 | BIT["number"], "VERB": 1 | BIT["verb"]}


def _opens_in_quotation(sentence: Sentence) -> bool:
    """Whether the first quotation mark closes a quotation that an earlier sentence opened."""
    found = re.search(r"[\"“”]|''|``", sentence.text)
    return bool(found and found.start() and sentence.text[found.start() - 1] in ",.!?")


def _claim(sentence: Sentence) -> tuple[int, set[int]]:
    """The verb of what is claimed, and the tokens that only say who claims it."""
    lemmas, deps, heads = sentence.lemmas, sentence.deps, sentence.heads
    root = next((index for index, head in enumerate(heads) if head == index), 0)
    tops = {index for index, lemma in enumerate(lemmas) if lemma in ("accord", "according") and deps[index] == "prep"}
    tops |= {index for index, dep in enumerate(deps) if dep == "parataxis" and lemmas[index] in _SPEECH}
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
        head = heads[index]
        if dep in _SUBJECTS and head == root:
            mark(index, "subject")
        elif dep in _OBJECTS and lemmas[head] in _PRAISE:
            mark(index, "praised")
        elif dep in _OBJECTS and lemmas[head] in _BLAME:
            mark(index, "blamed")
        elif dep == "appos" and sentence.pos[index] == "NOUN" and head < index:
            indefinite = lemmas[head + 1 : head + 3] in ((",", "a"), (",", "an")) and tags[head] == "NN"
            if sentence.pos[head] == "PROPN":
                mark(head, "described")
            elif indefinite and sentence.zipf[head] < _RARE:
                mark(head, "glossed")
        elif dep == "aux" and lemmas[index] in ("will", "shall", "'ll"):
            mark(head, "foreseen")
        elif dep == "xcomp" and lemmas[head] in _FORESIGHT and tags[head] != "VBD":
            mark(index, "foreseen")
        elif (dep == "aux" and tags[index] in ("VBZ", "VBP") and lemmas[index] == "have") or (
            dep == "auxpass" and tags[index] == "VBD"
        ):
            mark(head, "done")
        if (tags[index] == "VBD" and dep != "aux") or (tags[index] == "VBG" and lemmas[head] == "after"):
            mark(index, "done")
    for index, dep in enumerate(deps):
        if dep == "compound" and roles.get(heads[index], 0) & BIT["subject"]:
            mark(index, "subject")
    return roles


def _is_state(sentence: Sentence, participle: int) -> bool:
    """Whether a participle is a present passive, as in "is made of steel"."""
    return any(
        head == participle and dep == "auxpass" and tag in ("VBZ", "VBP")
        for head, dep, tag in zip(sentence.heads, sentence.deps, sentence.tags, strict=True)
    )


def _is_hedged(sentence: Sentence) -> bool:
    lemmas, tags = sentence.lemmas, sentence.tags
    return not _HEDGES.isdisjoint(lemmas) or any(
        (lemma == "may" and tags[index] == "MD")
        or (
            lemma in _HEDGING_VERBS
            and lemmas[index + 1 : index + 2] == ("to",)
            and (tags[index] == "VBN" or lemma == "appear")
        )
        for index, lemma in enumerate(lemmas)
    )


def _is_historical(text: str, year: int | None, month: int | None) -> bool:
    """Whether a sentence looks back from the report's own time."""
    if _HISTORY.search(text) or any(year is None or int(found) < year for found in _YEAR.findall(text)):
        return True
    return month is not None and any(2 <= (month - 1 - _MONTHS.index(name)) % 12 <= 9 for name in _DATE.findall(text))
