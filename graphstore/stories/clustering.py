"""Average-link clustering by nearest-neighbour chains (Murtagh 1983), in memory that is linear in the texts."""

from collections.abc import Callable

import numpy as np

from graphstore.notices import progress
from graphstore.stories import merging
from graphstore.stories.similarity import Row, Space

JOIN = 0.11
"""In a large pile, two groups merge while their mean likeness reaches this,"""
ADOPT = 0.05
"""and then a fragment joins the likest full group, if their mean likeness reaches this"""
ADOPT_SHARE = 0.25
"""and this share of the fragment's own, since a few texts that are very alike are a story in themselves."""
FRAGMENT_TEXTS = 4
_CACHED_CELLS = 10_000_000


def cluster(space: Space) -> list[list[int]]:
    """The texts of each story."""
    count = len(space)
    if count <= merging.MOST_TEXTS:
        return merging.merge(space.texts, space.vectors)
    return _adopt_fragments(space, average_link(count, space.likeness, JOIN))


def average_link(count: int, row_of: Callable[[int], Row], threshold: float) -> list[list[int]]:
    """Merge the likest groups until none are as alike as the threshold. `row_of` compares one item with all."""
    groups = _Groups(count, row_of)
    done: list[list[int]] = []
    chain: list[int] = []
    start = 0
    with progress("Grouping", count, "texts") as advance:
        while groups.members:
            if not chain:
                chain.append(start if start in groups.members else next(iter(groups.members)))
            means = groups.means(chain[-1])
            nearest = int(means.argmax())
            if len(chain) > 1 and (means[chain[-2]] >= means[nearest] or nearest in chain):
                start = groups.merge(chain.pop(), chain.pop())
            elif means[nearest] >= threshold:
                chain.append(nearest)
                continue
            else:
                # A mean never exceeds the greater of its parts, so no later merge can bring a group nearer.
                done.append(groups.close(chain.pop()))
            advance(1)
    return sorted(done)


class _Groups:
    """The groups that are still open, each known by its first member."""

    def __init__(self, count: int, row_of: Callable[[int], Row]) -> None:
        self.members = {item: [item] for item in range(count)}
        self._row_of = row_of
        self._group_of = np.arange(count)
        self._shares = np.ones(count)
        """One over each open group's size, and otherwise 0."""
        self._rows: dict[int, Row] = {}
        self._room = max(8, _CACHED_CELLS // count)

    def means(self, group: int) -> Row:
        """A group's mean likeness with every other open group."""
        sums = np.bincount(self._group_of, self._row(group), len(self._shares))
        means: Row = sums * self._shares * self._shares[group]
        means[group] = 0
        return means

    def merge(self, one: int, other: int) -> int:
        kept, gone = sorted((one, other))
        self._rows[kept] = self._row(kept) + self._row(gone)
        moved = self.close(gone)
        self._group_of[moved] = kept
        self.members[kept] += moved
        self._shares[kept] = 1 / len(self.members[kept])
        return kept

    def close(self, group: int) -> list[int]:
        self._shares[group] = 0
        self._rows.pop(group, None)
        return sorted(self.members.pop(group))

    def _row(self, group: int) -> Row:
        """The sum of the members' rows. When room runs out, the row that is cheapest to make again is dropped."""
        if group not in self._rows:
            if len(self._rows) >= self._room:
                del self._rows[min(self._rows, key=lambda held: len(self.members[held]))]
            self._rows[group] = sum(map(self._row_of, self.members[group]), np.zeros(len(self._shares)))
        return self._rows[group]


def _adopt_fragments(space: Space, groups: list[list[int]]) -> list[list[int]]:
    """A side piece, such as a victim's profile, is less like an event's reports than those are like each other."""
    full = [group for group in groups if len(group) > FRAGMENT_TEXTS]
    if not full:
        return groups
    members = np.concatenate(full)
    sizes = np.array([len(group) for group in full])
    starts = np.cumsum(sizes) - sizes
    alone = []
    for fragment in [group for group in groups if len(group) <= FRAGMENT_TEXTS]:
        rows = np.array([space.likeness(text) for text in fragment])
        means = np.add.reduceat(rows.mean(axis=0)[members], starts) / sizes
        own = rows[:, fragment][np.triu_indices(len(fragment), 1)]
        if means.max() >= max(ADOPT, ADOPT_SHARE * own.sum() / max(1, own.size)):
            full[means.argmax()].extend(fragment)
        else:
            alone.append(fragment)
    return sorted(map(sorted, full + alone))
