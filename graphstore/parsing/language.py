"""Name a text's language."""

import re
from functools import cache
from typing import Any

from graphstore.terms import is_chinese

_SAMPLE = 4000
_WORD = re.compile(r"[^\W\d_]+")
_ENGLISH = frozenset(
    "the and of that with from were this said have been which their they would its has after are not".split()
)
_SURE = 0.99
_ENOUGH_WORDS = 5
"""Below this, a text in Latin letters says too little about its language, and counts as English."""


def detect(text: str) -> str:
    """An ISO 639-1 code. A text is English unless there is firm evidence against it."""
    middle = max(0, (len(text) - _SAMPLE) // 2)
    sample = text[middle : middle + _SAMPLE]
    words = _WORD.findall(sample.lower())
    if is_chinese(sample) and not re.search(r"[\u3040-\u30ff]", sample):
        return "zh"
    if sum(word in _ENGLISH for word in words) >= 0.08 * len(words):
        return "en"
    is_latin = sum(map(str.isascii, words)) * 2 >= len(words)
    if is_latin and len(words) < _ENOUGH_WORDS:
        return "en"
    language, probability = _identifier().classify(sample.lower())
    if is_latin and (probability < _SURE or _is_more_like_english(words, language)):
        return "en"
    return str(language)


def _is_more_like_english(words: list[str], language: str) -> bool:
    """Tables, names and telegraphic notes mislead a model of letter sequences, but not a count of common words."""
    from graphstore.parsing.rarity import zipf_of

    english, other = (sum(zipf_of(word, code) >= 50 for word in words) for code in ("en", language))
    return english >= max(other, 0.1 * len(words)) or (other < 0.2 * len(words) and zipf_of("a", language) > 0)


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
