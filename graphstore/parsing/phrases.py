"""Find a sentence's noun phrases, and name the concept that each stands for."""

from typing import Literal, NamedTuple

from msgspec import Struct

from graphstore.parsing.neighbours import second_name
from graphstore.parsing.parse import Parse
from graphstore.text.dates import MONTH_ABBREVIATIONS, MONTH_NAMES, WEEKDAYS

_NOUNS = ("NOUN", "PROPN")
_MODIFYING = frozenset("compound amod nmod compound:nn name nk pnc flat flat:name".split())
_MOST_PARTS = 5
_LONGEST_WORD = 60

_TIMES = frozenset("today yesterday tomorrow tonight a.m. p.m. gmt".split()).union(
    WEEKDAYS, MONTH_NAMES, (f"{month}." for month in MONTH_ABBREVIATIONS)
)
_EMPTY_NOUNS = frozenset(
    """something anything nothing everything someone anyone everyone somebody anybody nobody everybody none one other
    others percent pct per cent mln""".split()
)
_EMPTY_ADJECTIVES = frozenset(
    "other many much more most several such own same few last next first second third only least less".split()
)
_AMOUNTS = frozenset(
    """hundred thousand million billion dozen score ten number lot couple handful kind sort type part series total
    majority rest half bit variety pair""".split()
)
_MEASURES = frozenset(
    """second minute hour day week month year inch foot yard mile mph meter metre kilometer kilometre km pound ton tonne
    acre degree time dlr ct""".split()
)
_GENERIC = frozenset(
    """time way thing year day week month hour minute moment lot kind sort fact point end part side bit number matter
    example reason result effort place course rest""".split()
)
"""Nouns that, with no other noun before them, say nothing of a report's subject."""
_HONORIFICS = frozenset(
    "mr mrs ms miss dr prof sir dame rev gen lt col maj capt cmdr adm sgt cpl sen rep gov supt insp".split()
)
_TITLES = frozenset(
    """president minister chancellor premier secretary governor mayor senator chairman chairwoman director
    commissioner chief officer spokesman spokeswoman spokesperson judge ambassador professor captain inspector sheriff
    attorney leader manager coach pope superintendent commander""".split()
)
_NAMED_WITH_OF = frozenset(
    """university bank department ministry institute council board association committee federation union school
    college court chamber bureau office academy church republic states organization organisation gulf sea bay house
    isle strait league society museum corps secretary minister""".split()
)


class Part(NamedTuple):
    """A word of a phrase. A hyphenated compound is one part, and so is a whole name."""

    text: str
    kind: Literal["noun", "name", "adjective"]


class Phrase(Struct, gc=False):
    start: int
    end: int
    parts: list[Part]
    name: str
    role: "list[Part] | None" = None
    """What stands before a name and says what it is: "harbour master", or "President"."""
    is_person: bool = False
    """Whether a title shows that."""

    @property
    def is_name(self) -> bool:
        return self.parts[-1].kind == "name"


def noun_phrases(parse: Parse, joiner: str) -> list[Phrase]:
    """The phrases in order, without determiners, pronouns, numbers and dates. `joiner` stands between words."""
    found: list[Phrase] = []
    end = len(parse.words)
    while end:
        if parse.pos[end - 1] not in _NOUNS or _is_empty(parse, end - 1):
            end -= 1
            continue
        start = _start(parse, end - 1)
        start = second_name(parse, start, end) or start
        if phrase := _phrase(parse, start, end, joiner):
            if found and _is_one_name(parse, phrase, found[-1]):
                rest = found.pop()
                phrase.name, phrase.end = f"{phrase.name} of {rest.name}", rest.end
                phrase.parts = [Part(phrase.name, "name")]
            found.append(phrase)
        end = start
    return found[::-1]


def _is_empty(parse: Parse, i: int) -> bool:
    lemma = parse.lemmas[i]
    if lemma in _EMPTY_NOUNS or (lemma in _TIMES and parse.words[i] != "march") or parse.tags[i] == "NT":
        return True
    if lemma in _MEASURES and i > 0 and parse.pos[i - 1] == "NUM":
        return True
    if lemma in _AMOUNTS and parse.lemmas[i + 1 : i + 2] == ("of",):
        return True
    return not parse.stems[i] or len(lemma) > _LONGEST_WORD or lemma[0].isdigit()


def _is_hyphen(parse: Parse, i: int) -> bool:
    return (
        i > 0 and parse.words[i] == "-" and not parse.spaces[i] and not parse.spaces[i - 1] and parse.stems[i - 1] != ""
    )


def _start(parse: Parse, head: int) -> int:
    """Go left from a head noun over the words that modify it."""
    start = head
    while start > max(0, head - 12):
        i = start - 1
        if _is_hyphen(parse, i) or (parse.words[i] == "&" and i and parse.pos[i - 1] == parse.pos[start] == "PROPN"):
            start -= 2
        elif not parse.stems[i] or parse.lemmas[i] in _TIMES or parse.tags[i] == "NT":
            break
        elif parse.pos[i] in ("NOUN", "PROPN", "ADJ", "VERB") and (
            (parse.deps[i] in _MODIFYING and i < parse.heads[i] <= head)
            or (parse.deps[start].startswith("flat") and parse.pos[i] == "PROPN")
        ):
            start = i
        else:
            break
    return start


def _words(parse: Parse, start: int, end: int) -> list[Part]:
    """A part for each word, with hyphenated compounds joined."""
    words: list[Part] = []
    first = start
    for i in range(start, end):
        if i + 1 < end and (_is_hyphen(parse, i + 1) or _is_hyphen(parse, i)):
            continue
        word, pos = parse.words[i], parse.pos[i]
        prefix = "".join(parse.words[first:i]).lower() if first < i else ""
        in_name = word[0].isupper() and i > 0 and "PROPN" in parse.pos[max(start, i - 1) : min(end, i + 2)]
        if pos == "PROPN" or word == "&" or (in_name and (pos == "NOUN" or parse.pos[end - 1] == "PROPN")):
            part = Part(prefix + word.lower(), "name")
        elif pos == "NOUN":
            part = Part(prefix + (parse.lemmas[i] if i + 1 == end else word.lower()), "noun")
        else:
            part = Part(prefix + word.lower(), "adjective")
        first = i + 1
        is_measure = part.text[0].isdigit() or (prefix and parse.pos[i - 2] == "NUM")
        if is_measure or part.text in _EMPTY_ADJECTIVES:
            words.clear()
        elif len(part.text) <= _LONGEST_WORD:
            words.append(part)
    return words


def _phrase(parse: Parse, start: int, end: int, joiner: str) -> Phrase | None:
    words = _words(parse, start, end)
    if not words:
        return None
    if words[-1].kind != "name":
        if words[-1].text in _GENERIC and all(word.kind == "adjective" for word in words[:-1]):
            return None
        parts = _joined(words, joiner)[-_MOST_PARTS:]
        return Phrase(start, end, parts, joiner.join([part.text for part in parts]))
    cut = len(words) - 1
    while cut and words[cut - 1].kind == "name" and not _is_title(words, cut - 1):
        cut -= 1
    name = joiner.join([word.text for word in words[cut:]])
    before = words[:cut]
    is_person = bool(before) and _is_title(words, cut - 1)
    while before and before[-1].text.rstrip(".") in _HONORIFICS:
        before.pop()
    role = None
    if before and before[-1].kind == "noun":
        role = _joined(before, joiner)[-_MOST_PARTS:]
    elif before and _is_title(words, len(before) - 1):
        role = [*(Part(word.text, "adjective") for word in before[-3:-1]), Part(before[-1].text, "noun")]
    return Phrase(start, end, [Part(name, "name")], name, role, is_person)


def _is_title(words: list[Part], i: int) -> bool:
    word = words[i].text
    if word == "general":
        return i > 0 and words[i - 1].text in _TITLES
    return word in _TITLES or word.rstrip(".") in _HONORIFICS


def _joined(words: list[Part], joiner: str) -> list[Part]:
    """Make each run of name words one part, so that a name is never taken for a kind of its last word."""
    parts = words[:1]
    for word in words[1:]:
        if word.kind == parts[-1].kind == "name":
            parts[-1] = Part(parts[-1].text + joiner + word.text, "name")
        else:
            parts.append(word)
    return parts


def _is_one_name(parse: Parse, left: Phrase, right: Phrase) -> bool:
    """As in "Bank of England"."""
    return (
        parse.lemmas[left.end - 1] in _NAMED_WITH_OF
        and parse.lemmas[left.end : right.start] == ("of",)
        and left.is_name
        and right.is_name
        and not right.role
    )
