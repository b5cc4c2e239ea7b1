"""The weight that a word has by its rarity in general text."""


def idf(zipf: int) -> float:
    """The background IDF of a word, from its entry in `Sentence.zipf`."""
    return max(0.015, 1.5 * (5.8 - zipf / 10))


def contentful(zipf: int) -> float:
    """How far a word is content: 0 for one as common as "which", rising to 1 for one as rare as "bridge"."""
    return min(1.0, max(0.0, (62 - zipf) / 15))
