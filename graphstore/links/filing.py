"""Where a document of a large collection is filed, which decides what it is compared with.

Each document is filed under a few keys. A key's documents stand in order of date, and each is compared with its nearest
on either side. So the choice does not depend on the order of ingest, and a new document affects only its neighbours.
"""

import numpy as np

from graphstore.links.cues import BIT
from graphstore.links.profiles import Profile, having, heaviest
from graphstore.text.hashes import digest

_TOPICS = 5
_LEAD = 3


def places(collection: str, key: str, profile: Profile) -> list[str]:
    """Strings that sort by key and then by date."""
    return [f"{digest(collection, name)[:14]} {profile.date} {key[:12]}" for name in _keys(profile)]


def _keys(profile: Profile) -> list[str]:
    """A report's heaviest words, which find its story, and a pair of its words and its hash, which find its copies."""
    words, pairs = having(profile.terms, "content"), having(profile.terms, "pair")
    topics = heaviest(words[words["roles"] & BIT["number"] == 0], _TOPICS)
    in_lead = (profile.column("position") < _LEAD) & (profile.column("heading") == 0)
    sample = np.sort(pairs["term"][in_lead[pairs["sentence"]]])[:1]
    return [*map(str, sorted({*topics.tolist(), *sample.tolist()})), profile.text_hash]
