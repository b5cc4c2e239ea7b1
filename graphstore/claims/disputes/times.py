"""The time of day, or the day, at which a sentence says that something happened."""

import re
from collections.abc import Iterator

from graphstore.claims.days import days
from graphstore.claims.disputes.answers import Answer, Tree
from graphstore.claims.scenes import Scene
from graphstore.text.dates import WEEKDAYS
from graphstore.text.english import EVENTS, INCIDENTS, SPEECH, word_set

CLOCK = re.compile(
    r" (?:at|around|about) (?P<about>(?:about|around|approximately|roughly) )?"
    r"(?P<time>[012]?\d(?:(?:[:.](?P<minute>[0-5]\d))? ?[ap](?:\.m\.|\.?m\b)|:(?P<minutes>[0-5]\d)\b))"
)
ONCE = word_set("begin start occur happen die sink capsize crash derail explode collapse resign")
"""Verbs for what one subject does on one day only."""
_ROUGHLY = 20
"""The minutes either way that "about" allows."""
_ONE_OF_MANY = word_set("a an second another other third first last latest next")


def times(tree: Tree, scene: Scene) -> Iterator[Answer]:
    sentence = tree.sentence
    matches = list(CLOCK.finditer(sentence.text))
    if len(matches) == 1:
        match = matches[0]
        token = sum(offset <= match.start() for offset in sentence.offsets())
        minute = int(match["minute"] or match["minutes"] or 0)
        reach = _ROUGHLY if match["about"] or not match[0].startswith(" at") or not minute else 0
        # Only the minutes past the hour are compared, since sources may be in different time zones.
        stems = frozenset(str((minute + step) % 60) for step in range(-reach, reach + 1))
        yield from _answer(tree, token, "time", match["time"], stems)
    if not ONCE.isdisjoint(tree.lemmas):
        for day in days(sentence, scene.written):
            if day.date and scene.written and day.date <= scene.written:
                name = WEEKDAYS[day.date.weekday()].title()
                yield from _answer(tree, day.token, "day", name, frozenset({name}))


def _answer(tree: Tree, token: int, what: str, text: str, stems: frozenset[str]) -> Iterator[Answer]:
    sentence = tree.sentence
    verb = next((at for at in tree.above(token) if sentence.pos[at] == "VERB"), None)
    if verb is None or tree.lemmas[verb] in SPEECH or (what == "day" and tree.lemmas[verb] not in ONCE):
        return
    subject = tree.subject(verb)
    if subject is None or sentence.tags[subject] not in ("NN", "NNP") or not tree.is_asserted(verb):
        return
    if tree.has(subject, _ONE_OF_MANY) or tree.child(subject, "nummod") is not None:
        return
    lemma, target = tree.lemmas[subject], tree.child(verb, "dobj")
    if what == "day" and lemma not in EVENTS and lemma not in INCIDENTS and tree.lemmas[verb] in ("begin", "start"):
        return
    words = [sentence.words[subject] if sentence.pos[subject] == "PROPN" else f"the {lemma}"]
    words += [sentence.words[at] for at in tree.below[verb] if tree.deps[at] == "auxpass"]
    words += [sentence.words[at] for at in (verb, *tree.below[verb]) if at == verb or tree.deps[at] == "prt"]
    words += [] if target is None else [tree.quote(range(tree.span(target).start, target + 1))]
    frame = f"{what} {EVENTS.get(lemma, lemma)} {tree.lemmas[verb]}"
    yield tree.answer("time", f"{what} {' '.join(words)}", text, stems, frame=frame)
