"""Tell a person's name from an organisation's, a place's and any other, by its words and by how it is used.

The weights are fitted to the answers of spaCy's entity recogniser, which would double the cost of parsing if it ran.
"""

import re
from collections.abc import Iterable, Iterator, Sequence, Set
from functools import cache
from pathlib import Path

from graphstore import logistic
from graphstore.entities import words as known
from graphstore.entities.spans import NameSpan, bare
from graphstore.entities.spelling import is_acronym, key_of_name
from graphstore.model.documents import Sentence
from graphstore.model.entities import NameKind, NameUse

KINDS: tuple[NameKind, ...] = ("person", "organisation", "place", "other")
_NATIONALITY = re.compile(r"([a-z ]+?)(?:ians?|ans?|ese|ish|is?|ic)")


def form_features(text: str, sentence: Sentence, span: NameSpan, others: Set[str]) -> Iterator[str]:
    """What a name looks like. `others` has the keys of the report's other names."""
    words = key_of_name(text).split()
    size = min(len(words), 4)
    yield f"name={'_'.join(words)}"
    yield f"size={size}"
    yield f"size={size},tag={sentence.tags[span.end - 1]}"
    yield f"size={size},last_zipf={sentence.zipf[span.end - 1] // 7}"
    yield f"size={min(size, 2)},ending={words[-1][-3:]}"
    yield f"size={min(size, 2)},ending={words[-1][-2:]}"
    if size > 1:
        yield from (f"first={words[0]}", f"last={words[-1]}", f"first_zipf={sentence.zipf[span.start] // 7}")
        yield from (f"word={word}" if len(word) > 1 else "initial" for word in words)
        if words[-1] in others:
            yield "last_alone"
        if words[0] in others:
            yield "first_alone"
    if size_of_place := places().get(" ".join(words)):
        yield from ("gazetteer", f"gazetteer={size_of_place}")
    if is_acronym(text):
        yield "acronym"
    if any(letter.isdigit() for letter in text):
        yield "digit"


def use_features(sentence: Sentence, span: NameSpan, head: int, use: NameUse) -> Iterator[str]:
    """What stands around one use of a name."""
    s, dep = sentence, sentence.deps[head]
    is_modifier = "modifier," * use.is_modifier
    yield f"{is_modifier}before={s.lemmas[span.start - 1] if span.start else '^'}"
    yield f"after={s.lemmas[span.end] if span.end < len(s.words) else '$'}"
    yield f"dep={dep}"
    governor = s.heads[head]
    yield f"{dep}={s.lemmas[governor]}"
    if dep == "pobj":
        yield f"{s.lemmas[governor]}<{s.lemmas[s.heads[governor]]}"
    if s.words[span.end : span.end + 1] == (",",) and span.end + 1 < len(s.words):
        yield f"then={s.lemmas[span.end + 1] if s.pos[span.end + 1] not in ('NUM', 'PROPN') else s.pos[span.end + 1]}"
    if use.role_noun:
        yield from ("role", f"role={use.role_noun}")
    if use.is_location:
        yield "location"
    if use.says:
        yield "says"


def cue(text: str, uses: Sequence[NameUse]) -> NameKind | None:
    """The kind that a name's own words, its title or its role put beyond doubt."""
    words = [bare(word) for word in text.replace(",", "").split()]
    main = next((words[i - 1] for i, word in enumerate(words) if i and word in ("of", "for", "on")), words[-1])
    if any(use.title for use in uses):
        return "person"
    if text.lower() in known.NOT_NAMES or len(key_of_name(text)) < 2 or _is_nationality(text.lower()):
        return "other"
    if (size := places().get(key_of_name(text))) == "country" or (size == "state" and len(words) > 1):
        return "place"
    if len(words) > 1 and main in known.BODIES:
        return "organisation"
    if text.isupper() and len(words) > 2:
        return "other"
    roles = [kind for use in uses for kind in KINDS if known.KIND_OF_NOUN.get(use.role_noun) == kind]
    if roles and not (roles[0] == "person" and any(use.is_location for use in uses)):
        return max(KINDS, key=roles.count)
    if len(words) > 1 and (main in known.THINGS or words[0] in known.BEFORE_THINGS):
        return "other"
    if text in known.STATES or (len(words) > 1 and (main in known.LANDMARKS or words[0] in known.BEFORE_PLACES)):
        return "place"
    return None


def odds(features: Iterable[str]) -> tuple[float, ...]:
    """The log-odds of each of `KINDS`."""
    weights = _weights()
    rows = [weights[name] for name in ("(bias)", *sorted(features)) if name in weights]
    return tuple([round(sum(column), 1) for column in zip(*rows, strict=True)])


@cache
def places() -> dict[str, str]:
    """The keys of the world's better-known places, each with its section of `places.txt`."""
    found: dict[str, str] = {}
    section = ""
    for line in Path(__file__).with_name("places.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            section = line.strip("[]")
        elif not line.startswith("#"):
            found |= dict.fromkeys(line.split(","), section)
    return found


def _is_nationality(word: str) -> bool:
    match = _NATIONALITY.fullmatch(word)
    return bool(match and word not in places() and match[1] in _country_stems())


@cache
def _country_stems() -> frozenset[str]:
    countries = [key for key, section in places().items() if section == "country"]
    return frozenset([key[: len(key) - cut] for key in countries for cut in range(3) if len(key) - cut > 3])


@cache
def _weights() -> dict[str, list[float]]:
    found: dict[str, list[float]] = {}
    for i, kind in enumerate(KINDS):
        for name, (weight,) in logistic.shipped(__file__)[kind].rows().items():
            found.setdefault(name, [0.0] * len(KINDS))[i] = weight
    return found
