"""Name a text's language."""

import re

from graphstore.text.words import ALPHANUMERIC, is_chinese

_SAMPLE = 4000
_ENGLISH = frozenset(
    "the and of that with from were this said have been which their they would its has after are not".split()
)
_ENOUGH_WORDS = 5
"""Below this, a text in Latin letters says too little about its language, and counts as English."""


def detect(text: str) -> str:
    """An ISO 639-1 code. A text is English unless there is firm evidence against it."""
    middle = max(0, (len(text) - _SAMPLE) // 2)
    sample = text[middle : middle + _SAMPLE]
    words = [word for word in ALPHANUMERIC.findall(sample.lower()) if word.isalpha()]
    if is_chinese(sample) and not re.search(r"[\u3040-\u30ff]", sample):
        return "zh"
    if sum(word in _ENGLISH for word in words) >= 0.08 * len(words):
        return "en"
    is_latin = sum(map(str.isascii, words)) * 2 >= len(words)
    if is_latin and len(words) < _ENOUGH_WORDS:
        return "en"
    import py3langid

    language = str(py3langid.classify(sample.lower())[0])
    return language if not is_latin or _is_borne_out(words, language) else "en"


def _is_borne_out(words: list[str], language: str) -> bool:
    """Tables, names and telegraphic notes mislead a model of letter sequences, but not a count of common words."""
    from graphstore.text.frequencies import is_known, zipf_of

    english = sum(zipf_of(word, "en") >= 45 for word in words)
    if not is_known(language):
        return english < 0.2 * len(words) and len(words) >= 4 * _ENOUGH_WORDS
    return sum(zipf_of(word, language) >= 45 for word in words) > max(1.5 * english, 0.3 * len(words))
