"""Which counts are tolls: of the dead, the injured, the missing and so on."""

from graphstore.claims.quantities.numbers import Number
from graphstore.model.documents import Sentence
from graphstore.text.english import VEHICLES, word_classes, word_set

_STATES = word_classes(
    dead="dead killed died die dies perished drowned slain massacred murdered",
    injured="injured wounded hurt",
    missing="missing unaccounted",
    homeless="homeless displaced",
    evacuated="evacuated",
    rescued="rescued",
    arrested="arrested detained",
    trapped="trapped",
    hospitalised="hospitalized hospitalised",
    infected="infected sickened",
    aboard="aboard onboard",
)
_ACTS = word_classes(
    dead="kill kills killed killing massacred murdered murdering drowning",
    injured="injure injures injured injuring wound wounds wounded wounding hurt hurting",
    homeless="displaced displacing",
    evacuated="evacuated evacuating evacuate",
    rescued="rescued rescuing",
    arrested="arrested arresting detained detaining",
    trapped="trapped trapping",
    infected="infected infecting sickened sickening",
)
_NOUNS = word_classes(
    dead="death deaths fatality fatalities",
    injured="injury injuries",
    casualties="casualties",
    arrested="arrests",
    infected="infections",
)
_PLURALS = {word: kind for word, kind in _NOUNS.items() if word.endswith("s")}
_DAMAGE = word_classes(destroyed="destroyed destroying destroy destroys flattened razed", damaged="damaged damaging")
TOLLS = frozenset([*_STATES.values(), "casualties", "bodies found", *_DAMAGE.values()])
PEOPLE = word_set("people person other more victim resident individual life villager")
"""Nouns that say no more than that people are counted."""
TOTALS = word_set("toll tolls count number total tally figure estimate")
_FILLERS = word_set(
    """were was are is have has had been be being reported reportedly confirmed feared still known to now also
    believed presumed thought said listed as remain remained remains left found later officially already
    others other more people so far may might could seriously critically badly slightly severely made declared
    pronounced since went who shot stabbed either"""
)
_REACHES = word_set(
    "to at of from totals totaled totalled is was are were be reached reaches reach reaching hit hits "
    "passed passes topped tops exceeded "
    "exceeds exceed surpassed past above now near neared nears approach approached :"
)
_AMOUNTS_TO = word_set("at numbered number total totaled totalled from")
_TAKES = word_set("claim take cost lose loss")


def outcome(sentence: Sentence, words: list[str], number: Number, noun: int | None) -> str | None:
    """The kind of toll that a count is, if it is one. `noun` is the token that it counts."""
    if noun is not None:
        if words[noun] in _PLURALS or (words[noun] in _NOUNS and number.value == 1):
            return _NOUNS[words[noun]]
        if words[noun] == "lives":
            return None if _TAKES.isdisjoint(sentence.lemmas) else "dead"
        if words[noun] in ("bodies", "corpses"):
            return "bodies found"
        if words[noun - 1] == "dead":
            return "dead" if sentence.lemmas[noun] in PEOPLE else None
    end = number.end if noun is None else noun + 1
    return (
        _following(sentence, words, number, end)
        or _preceding(words, number)
        or _governing(sentence, words, number.end - 1 if noun is None else noun)
        or _carried(sentence, number, noun)
        or (total(sentence, words, number)[0] if noun is None or sentence.lemmas[noun] in PEOPLE else None)
    )


def _following(sentence: Sentence, words: list[str], number: Number, end: int) -> str | None:
    """As in "12 people were reported missing"."""
    for at in range(end, min(end + 7, len(words))):
        word, rest = words[at], words[at + 1 : at + 3]
        if word in _STATES or word in _DAMAGE:
            if _has_object(sentence, words, at):
                return None
            if rest[:1] in (["or"], ["and"]) and _STATES.get(rest[-1], "") in ("injured", "missing", "dead"):
                return "casualties"
            if word in _DAMAGE and rest[:1] == ["or"]:
                return None
            if word == "aboard" or word == "onboard":
                return _preceding(words, number) or _following(sentence, words, number, at + 1) or "aboard"
            return _STATES.get(word) or _DAMAGE[word]
        if word == "on" and rest[:1] == ["board"]:
            return _preceding(words, number) or _following(sentence, words, number, at + 2) or "aboard"
        if (rest == ["to", "death"] and word not in ("sentenced", "condemned")) or (
            word == "gunned" and words[at - 1] == "were"
        ):
            return "dead"
        if word == "lost" and rest == ["their", "lives"]:
            return "dead"
        if word not in _FILLERS:
            break
    return None


def _carried(sentence: Sentence, number: Number, noun: int | None) -> str | None:
    """As in "the ferry was carrying 84 people" and "84 people on the ferry"."""
    lemmas = sentence.lemmas
    if noun is None or lemmas[noun] not in ("people", "person", "passenger") or VEHICLES.isdisjoint(lemmas):
        return None
    on = "on" in lemmas[noun + 1 : noun + 3] and not VEHICLES.isdisjoint(lemmas[noun + 2 : noun + 6])
    return "aboard" if on or lemmas[number.start - 1] == "carry" else None


def _has_object(sentence: Sentence, words: list[str], verb: int) -> bool:
    """As in "two gunmen killed a guard", where the two are not the dead."""
    if (words[verb] not in _ACTS and words[verb] not in _DAMAGE) or words[verb - 1] in ("were", "was", "been", "are"):
        return False
    following = range(verb + 1, min(verb + 8, len(words)))
    return any(sentence.heads[i] == verb and sentence.deps[i] == "dobj" for i in following)


def _preceding(words: list[str], number: Number) -> str | None:
    """As in "killing all 12" and "the deaths of 12"."""
    at = number.start - 1
    while at > 0 and words[at] in ("all", "another", "the", "only", "just", "possibly", "perhaps"):
        at -= 1
    if at < 0:
        return None
    before = words[max(0, at - 2) : at]
    if words[at] == "of" and before[-1:] in (["deaths"], ["death"], ["killing"], ["killings"]):
        return "dead"
    if [*before[-1:], words[at]] in (["shot", "dead"], ["shooting", "dead"], ["gunned", "down"]):
        return "dead"
    if words[at] == "of" and before[-1:] == ["bodies"]:
        return "bodies found"
    if words[at] == "of" and before[-1:] == ["lives"]:
        return (
            "dead"
            if any(word.startswith(("claim", "took", "tak", "cost")) for word in words[max(0, at - 3) : at])
            else None
        )
    if words[at] in _ACTS and before[-1:] in (["or"], ["and"]) and _ACTS.get(before[0]) == "dead":
        return "casualties"
    if before[-1:] in (["were"], ["was"], ["been"], ["or"]):
        return None
    return _ACTS.get(words[at]) or _DAMAGE.get(words[at])


def _governing(sentence: Sentence, words: list[str], token: int) -> str | None:
    """By the parse, for a count that stands far from its verb: "12 people, most of them tourists, died"."""
    head, role = sentence.heads[token], sentence.deps[token]
    if role == "conj" and sentence.deps[head] in ("dobj", "nsubj", "nsubjpass"):
        head, role = sentence.heads[head], sentence.deps[head]
    if role == "dobj":
        return _ACTS.get(words[head])
    if role not in ("nsubj", "nsubjpass"):
        return None
    if words[head] in _STATES:
        return None if role == "nsubj" and _has_object(sentence, words, head) else _STATES[words[head]]
    if words[head] in _FILLERS:
        state = next((word for word in words[head : head + 5] if word not in _FILLERS), "")
        return _STATES.get(state)
    return None


def total(sentence: Sentence, words: list[str], number: Number) -> tuple[str | None, int]:
    """The kind and the token of the running total that a bare number gives: "the death toll rose to 12"."""
    start = number.start
    subject = start - 2 - (words[start - 2 : start - 1] in (["now"], ["ranged"]))
    if subject >= 0 and words[start - 1] in _AMOUNTS_TO:
        named = words[subject] in ("dead", "injured", "wounded", "missing") and words[subject - 1 : subject] == ["the"]
        if named or words[subject] in _PLURALS:
            return _STATES.get(words[subject]) or _PLURALS[words[subject]], subject
    if words[number.end : number.end + 3] == ["the", "number", "of"]:
        candidates = [number.end + 1]
    elif start and (words[start - 1] in _REACHES):
        candidates = [
            at for at in range(start - 1, max(-1, start - 30), -1) if words[at] in TOTALS or words[at] in _PLURALS
        ]
    else:
        return None, start
    for at in candidates:
        if words[at - 1 : start] == ["a", "total", "of"]:
            break
        if at < start - 2 and words[start - 1] == "of" and words[start - 2] not in TOTALS:
            break
        if words[at] in _PLURALS:
            if start - at <= 4 and words[at + 1] not in TOTALS and words[start - 1] in ("to", "at", "reached"):
                return _NOUNS[words[at]], at
            continue
        modifier = words[at - 1] if at else ""
        kind = _NOUNS.get(modifier) or _STATES.get(modifier) or {"body": "dead", "casualty": "casualties"}.get(modifier)
        animals = words[at + 2 : at + 3] == ["dead"] and sentence.tags[at + 3 : at + 4] == ("NNS",)
        if not kind and words[at + 1 : at + 2] == ["of"] and not animals:
            kind = next(
                filter(None, (_STATES.get(word) or _PLURALS.get(word) for word in words[at + 2 : at + 7])), None
            )
        if not kind and words[at] == "toll" and words[at + 1] not in ("road", "roads", "booth", "bridge", "free", "-"):
            kind = "dead"
        if kind:
            return kind, at
    return None, start
