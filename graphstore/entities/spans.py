"""Find the names in a sentence, and part each from the titles before it."""

from collections.abc import Iterator, Set
from typing import NamedTuple

from graphstore.entities import words as known
from graphstore.model.documents import Sentence
from graphstore.text.dates import MONTHS, WEEKDAYS

_LONGEST = 12
_LONGEST_WORD = 40
_COMMON = 45
"""A word this frequent, in `Sentence.zipf`, has a capital at a sentence's start without being a name."""
_NAME_POS = frozenset(["PROPN", "NOUN", "ADJ", "X"])
_POSSESSIVES = frozenset(["'s", "’s", "'", "’"])
_PARTIES = frozenset(["democrat", "republican", "conservative", "liberal", "socialist"])
_NATIONALS = frozenset("briton frenchman dutchman englishman irishman spaniard swede dane".split())
_LAST_WORDS = known.BODIES | known.LANDMARKS | known.THINGS
_ALSO_SURNAMES = frozenset("king prince bishop pope judge lord marshal".split())


class NameSpan(NamedTuple):
    """Tokens `start` up to `end` are a name. Its titles, if it has any, begin at `titles`."""

    titles: int
    start: int
    end: int


def bare(word: str) -> str:
    return word.lower().rstrip(".")


def name_spans(sentence: Sentence, ordinary: Set[str]) -> Iterator[NameSpan]:
    """`ordinary` has the words of the sentence's report as they are written, to tell "Police" from "Varda"."""
    capitals = [i for i, word in enumerate(sentence.words) if word[0].isupper()]
    if not capitals or sentence.text.isupper():
        return
    inside = {i for i in capitals if _is_name_word(sentence, i, ordinary)}
    end = 0
    for start in sorted(inside):
        if start >= end:
            end = _end(sentence, start, inside)
            if end - start <= _LONGEST:
                yield from _parted(sentence, _with_particle(sentence, start), end)


def _is_name_word(sentence: Sentence, i: int, ordinary: Set[str]) -> bool:
    words, word = sentence.words, sentence.words[i]
    lower = word.lower()
    after = words[i + 1] if i + 1 < len(words) else " "
    if lower in WEEKDAYS or len(word) > _LONGEST_WORD or word == "I":
        return False
    if lower in MONTHS or f"{lower}." in MONTHS:
        # A month is a name only beside another: "Theresa May", "April Dunn".
        before = i > 0 and sentence.pos[i - 1] == "PROPN" and sentence.heads[i - 1] == i and not after[0].isdigit()
        is_given = after.istitle() and sentence.deps[i] == "compound" and (not i or sentence.pos[i - 1] != "ADP")
        return lower in ("april", "may", "june", "jan") and (before or is_given)
    if i and (sentence.stems[i - 1] or words[i - 1] in (",", "-", "&", "(", ".", "/", "'", "’")):
        return sentence.pos[i] in _NAME_POS or (sentence.pos[i] in ("VERB", "NUM") and word != "One")
    if sentence.pos[i] not in _NAME_POS:
        return False
    if after[0].isupper() and after.lower() not in WEEKDAYS:
        return sentence.pos[i] == "PROPN" or (lower not in ordinary and sentence.zipf[i] < _COMMON)
    if lower in ordinary:
        return False
    return sentence.pos[i] == "PROPN" or (sentence.tags[i] == "NN" and sentence.zipf[i] < 25)


def _with_particle(sentence: Sentence, start: int) -> int:
    """As in "al-Hadi" and "van Dorn"."""
    words = sentence.words
    if start > 1 and words[start - 1] == "-" and words[start - 2] in known.PARTICLES:
        return start - 2
    while start and words[start - 1] in known.PARTICLES:
        start -= 1
    return start


def _end(sentence: Sentence, start: int, inside: Set[int]) -> int:
    end = start + 1
    while end - start <= _LONGEST:
        if end in inside and not _starts_another(sentence, end):
            end += 1
        elif step := _joint(sentence, start, end, inside):
            end += step
        else:
            break
    return end


def _starts_another(sentence: Sentence, i: int) -> bool:
    """As in "in Varda Edda Quill said": the word before ends a phrase, and this one belongs to the subject."""
    before = i - 1
    if sentence.deps[before] != "pobj" or sentence.heads[before] >= before:
        return False
    head = sentence.heads[i] if sentence.deps[i] == "compound" else i
    return sentence.deps[head].startswith("nsubj")


def _joint(sentence: Sentence, start: int, end: int, inside: Set[int]) -> int:
    """How many tokens from `end` on carry the name over a word that has no capital."""
    words = sentence.words
    if end >= len(words):
        return 0
    word, last = words[end], bare(words[end - 1])
    after = words[end + 1] if end + 1 < len(words) else ""
    if word == "-" and f"{words[end - 1]}-{after}" in sentence.text:
        is_syllable = after.islower() and after.isalpha() and len(after) <= 5 and end + 1 < len(words)
        is_syllable = (
            is_syllable and end - start > 1 and (sentence.pos[end + 1] == "PROPN" or sentence.zipf[end + 1] < 42)
        )
        return 2 * (end + 1 in inside or is_syllable or after in ("general", "elect"))
    if word in known.PARTICLES:
        step = 2 if after in known.PARTICLES or after == "-" else 1
        return (step + 1) * (end + step in inside)
    if word == "," and (bare(after) in ("jr", "sr", "inc", "ltd", "llc")):
        return 2
    if word in ("of", "for", "on") and last in known.JOINED_BY_OF:
        step = 2 if after == "the" else 1
        fits = word == "of" or last not in ("court", "house", "states", "government", "office", "bank", "service")
        return (step + 1) * (fits and end + step in inside)
    if end + 1 not in inside:
        return 0
    if word in ("&", "without") or (word == "." and (len(last) == 1 or last in known.SHORT_TITLES)):
        return 2
    if word == "of":
        return 2 * (last in ("secretary", "chief", "minister") and end + 2 in inside)
    if word == "and":
        return 2 * (last in known.JOINED_BY_AND and bare(after) in known.JOINED_BY_AND)
    if word in _POSSESSIVES:
        is_group = last in ("people", "women", "children") or (len(word) == 1 and sentence.zipf[end - 1] >= 35)
        run = next(i for i in range(end + 1, len(words) + 1) if i not in inside)
        is_saint = bare(words[start]) == "st"
        return 2 * ((is_group and last != "states") or is_saint) * (bare(words[run - 1]) in _LAST_WORDS)
    return 0


def _parted(sentence: Sentence, start: int, end: int) -> Iterator[NameSpan]:
    """A run such as "Northline Chairman Edda Quill" holds two names and a title."""
    words = [bare(word) for word in sentence.words[start:end]]
    if words[-1] in _LAST_WORDS and not (len(words) == 2 and words[0] in known.HONORIFICS):
        if len(words) > 1 or words[0] in ("army", "navy", "congress", "senate", "parliament"):
            yield NameSpan(start, start, end)
        return
    titles = [i for i, word in enumerate(words) if _is_title(words, i)]
    if (
        not titles
        and len(words) > 3
        and words[-3] in known.BODIES
        and {"and", "of", "for", "on", "&", "-"}.isdisjoint(words)
    ):
        yield from (NameSpan(start, start, end - 2), NameSpan(end - 2, end - 2, end))
        return
    if not titles:
        first = start + (len(words) > 2 and _is_affiliation(sentence, start))
        if len(words) > 1 or not (sentence.pos[start] == "ADJ" or words[0] in known.TITLE_MODIFIERS):
            yield NameSpan(start, first, end)
        return
    name = titles[-1] + 1
    while name < len(words) and (not words[name] or words[name] in ("-", "elect", "of")):
        name += 2 if words[name] == "of" else 1
    if name < len(words):
        yield NameSpan(start, start + name, end)
    owner = titles[0]
    while owner and words[owner - 1] not in known.BODIES - {"court", "police", "press"}:
        if words[owner - 1] not in known.TITLE_MODIFIERS and words[owner - 1] != "-":
            break
        owner -= 1
    first = start + (words[0] in ("former", "acting", "then"))
    if first < start + owner and sentence.pos[start + owner - 1] == "PROPN":
        yield NameSpan(first, first, start + owner)


def _is_title(words: list[str], i: int) -> bool:
    word = words[i]
    if word not in known.TITLES:
        return False
    if i + 1 == len(words):
        return not (i and word in _ALSO_SURNAMES and words[i - 1] not in known.TITLE_MODIFIERS)
    if word == "general" and i == 0:
        # "General Electric" is no officer, and "General Edda Quill" is.
        return len(words) > 2
    return words[i + 1] not in known.GENERATIONS


def _is_affiliation(sentence: Sentence, i: int) -> bool:
    is_nationality = sentence.words[i].endswith(("ian", "ish", "ese", "can")) and sentence.pos[i] == "ADJ"
    return is_nationality or sentence.lemmas[i] in _PARTIES or sentence.lemmas[i].rstrip("s") in _NATIONALS
