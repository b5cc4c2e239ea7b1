"""Choose the few sentences that best tell of one entity."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from graphstore.model.entities import CitedSentence, Companion, Entity, EntityKind, EntitySentence, Portrait
from graphstore.text.english import word_set
from graphstore.text.vectors import set_cosine
from graphstore.text.words import letters, stems

_REPEATS = 0.5
_LEANING = word_set("he she it they this that these those but and")
"""A sentence that starts so leans on the one before it."""


def portrait(entity: Entity, sentences: Sequence[EntitySentence], most: int) -> Portrait:
    """`sentences` are oldest first, with the undated ones last."""
    dated = [found for found in sentences if found.sentence.date] or sentences
    shared: dict[tuple[str, EntityKind], dict[str, EntitySentence]] = defaultdict(dict)
    for found in sentences:
        for other in found.others:
            shared[other].setdefault(letters(found.sentence.text), found)
    companions = [
        Companion(name, kind, len(own), min(own.values(), key=lambda found: len(found.others)).sentence)
        for (name, kind), own in sorted(shared.items(), key=lambda item: (-len(item[1]), item[0]))[: 2 * most]
    ]
    return Portrait(
        entity,
        next((found.sentence for found in sentences if found.gives_role), None),
        dated[0].sentence,
        dated[-1].sentence,
        _telling([found for found in sentences if found.says], most),
        _telling([found for found in sentences if not found.says], most),
        companions,
    )


def _telling(sentences: Sequence[EntitySentence], most: int) -> list[CitedSentence]:
    """Those whose words the most texts use of the entity, without repeats, oldest first."""
    words = [{word for word in stems(found.sentence.text) if len(word) > 4} for found in sentences]
    pairs = {(word, found.origin) for found, own in zip(sentences, words, strict=True) for word in own}
    votes = Counter([word for word, _ in pairs])

    def merit(i: int) -> float:
        found = sentences[i]
        leans = found.sentence.text.split()[0].lower() in _LEANING
        worth = sum([votes[word] for word in words[i]]) / (len(words[i]) + 10)
        return worth * (0.5 if leans else 1) * (1.5 if found.position < 3 else 1)

    chosen: list[int] = []
    left = list(range(len(sentences)))
    while left and len(chosen) < most:
        chosen.append(best := max(left, key=merit))
        left = [i for i in left if i != best and set_cosine(words[i], words[best]) < _REPEATS]
        for word in words[best]:
            votes[word] //= 3
    return [sentences[i].sentence for i in sorted(chosen)]
