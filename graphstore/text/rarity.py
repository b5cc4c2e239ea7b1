"""The weight that a word has by its rarity in general text."""


def idf(zipf: int) -> float:
    """The background IDF of a word, from its entry in `Sentence.zipf`."""
    return max(0.015, 1.5 * (5.8 - zipf / 10))
