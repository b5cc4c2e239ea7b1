"""Whether a sentence only repeats what a reader has seen."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from graphstore.agreement.verdicts import Says
from graphstore.agreement.wording import Utterance
from graphstore.model.documents import Report
from graphstore.model.readers import Knowledge, stem_pairs
from graphstore.model.selection import Place

_CLOSEST = 2
"""A sentence is checked against this many that were seen."""


def already_known(
    knowledge: Knowledge | None,
    reports: Sequence[Report],
    earlier: Sequence[Report],
    test: Says,
    places: Sequence[Place],
) -> list[bool]:
    """Whether each of some sentences of `reports` is said by one that the reader has seen, there or in `earlier`."""
    if not knowledge or not places:
        return [False] * len(places)
    seen = {s.text: Utterance(r, s) for r in (*earlier, *reports) for s in r.sentences if knowledge.has_seen(s)}
    holders: dict[tuple[str, str], list[str]] = defaultdict(list)
    for text, said in seen.items():
        for pair in dict.fromkeys(stem_pairs(said.sentence)):
            holders[pair].append(text)
    asked = []
    for place in places:
        claim = Utterance(reports[place.report], reports[place.report].sentences[place.position])
        closest = Counter(text for pair in stem_pairs(claim.sentence) for text in holders.get(pair, ()))
        asked += [(place, (claim, seen[text])) for text, _ in closest.most_common(_CLOSEST)]
    known = {place for (place, _), held in zip(asked, test([pair for _, pair in asked]), strict=True) if held}
    return [place in known for place in places]
