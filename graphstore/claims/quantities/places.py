"""Names in a sentence, and the place that it ties a number to."""

from graphstore.model.documents import Sentence
from graphstore.text.dates import MONTHS, WEEKDAYS
from graphstore.text.english import word_set

_LOCATIVES = word_set("in across throughout at on near off around outside")
_CLAUSE_ENDS = word_set(
    ", ; : . ( -- _ — when after as that which who while where but said says say told according since before because"
)
_NOT_NAMES = frozenset([*MONTHS, *WEEKDAYS, "gmt", "a.m.", "p.m.", "richter"])


def is_name(sentence: Sentence, token: int) -> bool:
    word = sentence.words[token]
    return sentence.pos[token] == "PROPN" and word[0].isupper() and word.lower() not in _NOT_NAMES


def name_at(sentence: Sentence, start: int) -> str:
    """The run of proper nouns that begins at a token."""
    end = start
    while end < len(sentence.words) and (
        is_name(sentence, end) or (sentence.words[end] == "-" and start < end < len(sentence.words) - 1)
    ):
        end += 1
    return " ".join(sentence.words[start:end]).replace(" - ", "-").removesuffix(" -")


def place_after(sentence: Sentence, words: list[str], start: int) -> str | None:
    """The first name that follows "in", "across" or the like, before the clause ends."""
    located = False
    for at in range(start, min(start + 14, len(words))):
        word = words[at]
        if word in _CLAUSE_ENDS or words[at : at + 2] == ["and", "was"]:
            break
        if word in _LOCATIVES:
            located = words[at + 1 : at + 2] != ["least"]
        elif located and is_name(sentence, at):
            name = name_at(sentence, at)
            after = at + len(name.replace("-", " - ").split())
            # A count for "Varda and Norland" is of neither.
            both = words[after : after + 1] == ["and"] and after + 1 < len(words) and is_name(sentence, after + 1)
            return None if both else name
        elif sentence.pos[at] in ("VERB", "CCONJ") or word in ("by", "from", "with", "for", "to"):
            located = False
    return None


def place_of(sentence: Sentence, words: list[str], start: int, end: int) -> str | None:
    """The place of the count at these tokens: "12 died in Varda", "In Varda, 12 died" or "Varda, where 12 died"."""
    place = place_after(sentence, words, end)
    if place:
        return place
    for at in range(start - 1, max(0, start - 8), -1):
        if words[at] == "where":
            last = next((i for i in range(at - 1, max(-1, at - 5), -1) if is_name(sentence, i)), None)
            while last and is_name(sentence, last - 1):
                last -= 1
            return None if last is None else name_at(sentence, last)
    opening = next((at for at in range(min(3, start)) if words[at] in _LOCATIVES), None)
    return None if opening is None or "while" in words[:start] else place_after(sentence, words[:start], opening)
