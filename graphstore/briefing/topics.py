"""Which stories of a mixed pile bear on a topic."""

from collections.abc import Sequence
from math import log

from graphstore.audience.topics import Wording
from graphstore.briefing.digest import Group
from graphstore.text.rarity import idf

BEARS = 0.4
"""A story is kept when it has this share of the best story's bearing on the topic."""


def bearing_on(about: str, groups: Sequence[Group]) -> list[Group]:
    """The stories on the topic, or none where no report has a word of it."""
    wording = Wording([sentence for group in groups for report in group.reports for sentence in report.sentences])
    forms = {form: asked for asked in wording.content(about) for form in wording.forms(asked)}
    rarity: dict[str, float] = {}
    shares: list[dict[str, float]] = []
    for group in groups:
        share = dict.fromkeys(forms.values(), 0.0)
        for report in group.reports:
            counts = dict.fromkeys(share, 0)
            for sentence in report.sentences:
                for stem in forms.keys() & sentence.stems:
                    counts[forms[stem]] += 1
                    rarity[forms[stem]] = 0.2 + idf(sentence.zipf[sentence.stems.index(stem)])
            for asked, count in counts.items():
                share[asked] += min(1, (count / 2) ** 0.7) / len(group.reports)
        shares.append(share)
    # A word that every story has does not tell them apart.
    weights = {a: rarity[a] * log(1 + len(groups) / (1 + sum(share[a] for share in shares))) for a in sorted(rarity)}
    bearings = [sum(weight * share[asked] for asked, weight in weights.items()) for share in shares]
    return [
        group for group, bearing in zip(groups, bearings, strict=True) if bearing and bearing >= BEARS * max(bearings)
    ]
