"""Keep of a figure only the values that are shown to be of one quantity of one event.

Matching gives a toll the benefit of the doubt, which suits a mark on one sentence. A list of values needs more.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from graphstore.claims.figures.history import ReportFigure
from graphstore.claims.figures.matching import is_prominent
from graphstore.claims.figures.mentions import CUMULATIVE, Mention
from graphstore.claims.figures.tallies import FIXED, REPLACED, SHRINKING, Tally
from graphstore.claims.quantities.values import same
from graphstore.model.figures import Figure
from graphstore.text.vectors import set_cosine

_CLOSE = 0.15
_FEW = 10
"""Deep in a report, a toll below this is more often that of one house or car."""


def vetted(chain: Sequence[ReportFigure]) -> list[ReportFigure]:
    """The entries with evidence of their own, and those that only repeat a value of theirs."""
    first = chain[0].tally.chief
    if not first.toll or first.group == CUMULATIVE:
        return list(chain)
    entries = [entry._replace(tally=_trimmed(entry)) for entry in chain]
    places = Counter(entry.tally.place for entry in entries if entry.tally.place)
    names = frozenset().union(*(entry.scene.names for entry in entries))
    sure = [entry for entry in entries if _is_headline(entry, names)]
    if places.total() > sum(entry.tally.overall for entry in entries):
        # A toll of one place among several has to name that place each time.
        sure = [entry for entry in entries if entry.tally.ground == places.most_common(1)[0][0]]
    elif first.quantity.what in FIXED or any(is_prominent(entry.tally, entry.scene) for entry in sure):
        grounds = {entry.tally.ground for entry in sure}
        sure += (entry for entry in entries if entry.tally.place and entry.tally.place in grounds)
    elif not any(_is_corrected(entry.tally) for entry in sure) and not _is_worded_alike(chain):
        return []
    values = {entry.tally.amount: entry.tally.chief.quantity for entry in sure}.values()
    return [entry for entry in entries if any(same(entry.tally.chief.quantity, value) for value in values)]


def _trimmed(entry: ReportFigure) -> Tally:
    """In a report on several places or incidents, a second and distant value may be of any of them."""
    chief = entry.tally.chief

    def belongs(mention: Mention) -> bool:
        close = abs(mention.quantity.value - chief.quantity.value) <= _CLOSE * abs(chief.quantity.value)
        linked = close or mention.role in REPLACED or bool(mention.move) or not entry.divided
        return linked and not mention.several - chief.several

    return replace(entry.tally, mentions=list(filter(belongs, entry.tally.mentions)))


def _is_corrected(tally: Tally) -> bool:
    return any(mention.role in REPLACED for mention in tally.mentions)


def _is_headline(entry: ReportFigure, names: frozenset[str]) -> bool:
    """Whether a toll is given for the whole incident. `names` are those with which its reports open."""
    tally, opening = entry.tally, entry.scene.opening
    position = tally.chief.quantity.position
    if not tally.overall:
        return _is_corrected(tally) and not entry.divided
    if position in opening[:1] or _is_corrected(tally):
        return True
    # Further down, the sentence may put the toll or its speaker in a place that no report opens with.
    where = tally.place if tally.chief.running else tally.ground
    if where and not where & names:
        return False
    if tally.chief.running or position in opening or (tally.chief.whole and tally.chief.events):
        return True
    return not entry.divided and (tally.amount >= _FEW or tally.chief.whole or tally.chief.quantity.what in FIXED)


def is_plausible(figure: Figure, chain: Sequence[ReportFigure]) -> bool:
    """Whether one quantity could have this history."""
    first = chain[0].tally.chief
    if not first.toll:
        return figure.changed or _is_worded_alike(chain)
    if not figure.changed:
        return is_clash(chain)
    # Two tolls that were taken for one go up and down as reports give now one and now the other.
    peaks: dict[str, float] = {}
    for one in figure.statements:
        if one.date and one.bound in ("exact", "at_least"):
            peaks[one.date[:10]] = max(one.value, peaks.get(one.date[:10], 0))
    falls = sum(peaks[late] < peaks[early] for early, late in pairwise(sorted(peaks)))
    return falls <= 1 or figure.what in SHRINKING


def is_clash(chain: Sequence[ReportFigure]) -> bool:
    """Whether tolls that differ, with nothing to say which holds, are plainly rivals."""

    leading = [entry for entry in chain if entry.tally.overall and is_prominent(entry.tally, entry.scene)]
    leads = all(entry.tally.chief.quantity.position in entry.scene.opening[:1] for entry in chain)
    amounts = [entry.tally.amount for entry in chain]
    # Values far apart are more often a part and its whole than two estimates.
    if max(amounts) > (3 if leads else 2) * min(amounts):
        return False
    if len({mention.quantity.value for entry in leading for mention in entry.tally.mentions}) > 1:
        return True
    return chain[0].tally.chief.quantity.what in FIXED or _is_worded_alike(chain)


def _is_worded_alike(chain: Sequence[ReportFigure]) -> bool:
    first = chain[0].tally.chief
    if not first.quantity.what or (first.quantity.value < 10 and not first.quantity.unit):
        return False
    others = (entry.tally.chief for entry in chain[1:])
    return all(other.frame == first.frame and set_cosine(other.content, first.content) >= 0.5 for other in others)
