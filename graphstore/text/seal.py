"""The last line of a briefing, by which graphstore knows its own output whatever the headings and the wording."""

import re

from graphstore.text.hashes import fingerprint

GENERATOR = "graphstore"
"""The value of the key `generator`, which stands for the seal in JSON."""
SEAL = re.compile(r"Made\s+by\s+graphstore\s+\(briefing\s+([0-9a-f]{8})\)\.?")


def seal_of(content: str) -> str:
    """The line that follows `content`. Its check sum is of letters and digits, so it survives a change of layout."""
    return f"Made by graphstore (briefing {fingerprint(content)[:8]})."


def sealed(content: str, before: str = "\n\n", after: str = "") -> str:
    return content + before + seal_of(content + before) + after


def is_sealed(content: str) -> bool:
    """Is this a whole briefing, with nothing added and nothing changed?"""
    found = SEAL.search(content, max(0, len(content.rstrip()) - 100))
    if not found or re.sub(r"</\w+>|\s", "", content[found.end() :]):
        return False
    return fingerprint(content[: found.start()]).startswith(found[1])
