"""Find the acronyms and surnames whose full form one document makes certain."""

from collections import defaultdict
from collections.abc import Iterable

from graphstore.parsing.neighbours import OPENING_WORDS
from graphstore.parsing.parse import Parse
from graphstore.parsing.phrases import Phrase

_SPEAKING = frozenset("say tell add ask insist deny write warn explain argue recall admit testify".split())
_MINOR_WORDS = frozenset(["of", "and", "for", "the", "&"])
_INTRODUCERS = (("(",), (",", "or"), (",", "known", "as"))


def short_forms(sentences: Iterable[tuple[Parse, list[Phrase]]]) -> dict[str, str]:
    """Map each short form to its full name. One that could mean two things where it stands is left alone."""
    introduced: dict[str, set[str]] = defaultdict(set)
    meanings: dict[str, set[str]] = defaultdict(set)
    people: set[str] = set()
    acronyms: set[str] = set()
    for parse, phrases in sentences:
        for before, phrase in zip([None, *phrases], phrases, strict=False):
            name, last = phrase.name, parse.words[phrase.end - 1]
            if last.isupper() and len(last) > 1 and " " not in name:
                acronyms.add(name)
                if before and parse.lemmas[before.end : phrase.start] in _INTRODUCERS and _spells(name, before.name):
                    introduced[name] = {before.name}
                meanings[name] |= introduced[name]
            elif not phrase.is_name:
                meanings[name].add(name)
            else:
                if phrase.is_person or _speaks(parse, phrase):
                    people.add(name)
                words = name.split()
                if len(words) == 1:
                    meanings[name] |= introduced[name]
                elif len(words) <= 4 and words[0] not in OPENING_WORDS and not _has_article(parse, phrase):
                    introduced[words[-1]].add(name)
                if len(initials := _initials(name)) > 2:
                    introduced[initials].add(name)
    return {
        short: full
        for short, fulls in meanings.items()
        if len(fulls) == 1 and (full := min(fulls)) != short and (short in acronyms or {short, full} & people)
    }


def _initials(name: str) -> str:
    return "".join([word[0] for word in name.replace("-", " ").split() if word not in _MINOR_WORDS])


def _spells(acronym: str, name: str) -> bool:
    """Does the acronym hold the initial of each word, and no letter that the name lacks, all in order?"""
    acronym = acronym.replace(".", "")
    in_acronym, in_name = iter(acronym), iter(name)
    return (
        len(name) > len(acronym)
        and acronym[0] == name[0]
        and all(letter in in_acronym for letter in _initials(name))
        and all(letter in in_name for letter in acronym)
    )


def _speaks(parse: Parse, phrase: Phrase) -> bool:
    head = phrase.end - 1
    return (
        parse.deps[head] == "nsubj" and parse.lemmas[parse.heads[head]] in _SPEAKING and not _has_article(parse, phrase)
    )


def _has_article(parse: Parse, phrase: Phrase) -> bool:
    return not phrase.role and phrase.start > 0 and parse.lemmas[phrase.start - 1] == "the"
