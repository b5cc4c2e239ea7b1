"""The library's messages give remedies for the command line. Here they are put in the page's terms."""

import re

_REWORDED = [
    (r"queries are read-only unless --write is given", "the page runs only queries that read"),
    (r"narrow it, or raise --timeout", "narrow it"),
    (r"needs --param (\w+)=VALUE", r"has no value for $\1; write the value into the query"),
    (r"needs --param (\w+)=\.\.\.", r"needs its \1"),
    (r"Raise --\w+ or pin less", "Allow more words, or unpin a sentence"),
    (r"(?:Raise|raise) --words", "Allow more words"),
    (r"give the earlier date as --since", "put the earlier date first"),
    (r", which --(\w+)-column names", r" for the \1"),
    (
        r"No sentence of these documents is (.*)\. Give its id.*",
        r"The pinned sentence \1 is not among these. Unpin it.",
    ),
]
_ADVICE = re.compile(
    r"(?:;|(?<=[.?])) (?:(?![.;] ).)*?(?:(?<![^ ])--[a-z]{2}|`graphstore )(?:(?![.;] ).)*?(\.?)(?=[.;] |$)"
)
"""A later clause or sentence that names an option or a command."""


def spoken(message: object) -> str:
    text = str(message)
    for old, new in _REWORDED:
        text = re.sub(old, new, text)
    return _ADVICE.sub(lambda found: found[1] if found[0].startswith(";") else "", text).replace(".. ", ". ")
