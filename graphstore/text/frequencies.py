"""How common a word is in general text, from the tables of the wordfreq package."""

import math
from functools import cache

import wordfreq
from wordfreq.numbers import digit_freq, smash_numbers

_CLITICS = frozenset(["'s", "n't", "'re", "'ve", "'ll", "'d", "'m", "wo", "ca"])


def zipf_of(word: str, language: str) -> int:
    """Ten times a lower-case word's Zipf frequency, or 0 for an unknown word."""
    word = word.replace("’", "'")
    if word in _CLITICS:
        return 62
    # The tables hold a number's shape, and a model gives the share of that shape's uses that one number has.
    shape = smash_numbers(word.rstrip("."))
    frequency = _table(language).get(shape, 0.0)
    if frequency and shape != word.rstrip(".") and len(word) < 20:
        frequency *= digit_freq(word)
    return max(0, round(10 * (math.log10(frequency) + 9))) if frequency else 0


def is_known(language: str) -> bool:
    return language in wordfreq.available_languages()


@cache
def _table(language: str) -> dict[str, float]:
    return wordfreq.get_frequency_dict(language) if is_known(language) else {}
