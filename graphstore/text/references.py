"""A source's own references, such as `[2]`, which must never be taken for the citations of a briefing."""

import re

_REFERENCE = re.compile(r" ?\[(\d{1,3}(?:(?:[,;–-] ?|\] ?\[)\d{1,3})*(?:, pp?\. ?[\d–-]+)?)\]")


def with_plain_references(text: str) -> str:
    """`as shown in [2][3]` becomes `as shown in (ref. 2, 3)`."""
    return _REFERENCE.sub(lambda found: " (ref. {})".format(re.sub(r"\] ?\[", ", ", found[1])), text).lstrip()
