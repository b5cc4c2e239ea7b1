"""Which versions of one thing are superseded, and which stand."""

import datetime
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from graphstore.claims.grouping import At, Members, Pile
from graphstore.claims.quantities.values import dimension, is_vague, size
from graphstore.claims.states import REVERSIBLE
from graphstore.claims.values import days_between, step
from graphstore.model.claims import Account, Claim
from graphstore.model.figures import Status

_FALLING = ("missing", "trapped")
"""Tolls that fall as a matter of course."""
_FIXED = ("length", "area", "storey", "ordinal")
"""Measures of things that seldom change, so that another value is no news."""


class _Dated(NamedTuple):
    """A version as it was first given, or last given as a correction."""

    claim: Claim
    account: Account
    is_correction: bool
    cues: frozenset[str]
    """Those of all its statements."""
    recalled_by: set[int]
    """The reports that give it as a former value, and `stated_by` those that give it as holding."""
    stated_by: set[int]
    recalls: bool
    """Whether its report gives a former value."""
    holders: list[Account]
    """The reports that give it as holding and are no reprints, oldest first."""

    @property
    def last(self) -> Account:
        return self.holders[-1]


def moment(account: Account) -> tuple[bool, float]:
    """Sorts reports by time, with the undated ones last."""
    if not account.date:
        return True, 0
    time = datetime.datetime.fromisoformat(account.date)
    return False, (time.replace(tzinfo=time.tzinfo or datetime.UTC) - _EPOCH).total_seconds()


_EPOCH = datetime.datetime(1970, 1, 1, tzinfo=datetime.UTC)


def _lateness(new: Account, old: Account) -> int:
    """1 if the first report is known to be the later, -1 if the earlier, and else 0."""
    if not (new.date and old.date):
        return 0
    if len(new.date) > 10 < len(old.date):
        return (moment(new) > moment(old)) - (moment(new) < moment(old))
    return (new.date[:10] > old.date[:10]) - (new.date[:10] < old.date[:10])


def ordered(
    pile: Pile, versions: Sequence[Members], ruled: Mapping[tuple[Members, Members], bool]
) -> list[tuple[Members, Status]]:
    """The superseded versions, and then those that stand, each lot oldest first. `ruled` is what judges say."""
    dated = [_dated(pile, version) for version in versions]

    def supersedes(new: int, old: int) -> bool:
        if (versions[new], versions[old]) in ruled or (versions[old], versions[new]) in ruled:
            return ruled.get((versions[new], versions[old]), False)
        return _supersedes(dated[new], dated[old]) and not _supersedes(dated[old], dated[new])

    indexes = range(len(versions))
    stale = [any(new != old and supersedes(new, old) for new in indexes) for old in indexes]
    if all(stale):
        stale = [False] * len(stale)
    standing: Status = "current" if stale.count(False) == 1 else "rival"
    order = sorted(
        indexes,
        key=lambda i: (
            not stale[i],
            moment(dated[i].account),
            dated[i].is_correction,
            _size(dated[i].claim),
            versions[i],
        ),
    )
    return [(versions[i], "superseded" if stale[i] else standing) for i in order]


def _dated(pile: Pile, version: Members) -> _Dated:
    recalled = {at for at in version if "former" in pile.claim(at).cues}
    stated = sorted({*version} - recalled or version, key=lambda at: (moment(pile.accounts[at[0]]), at))
    corrections = [at for at in stated if "corrected" in pile.claim(at).cues or _lowers(pile, at)]
    at = corrections[-1] if corrections else stated[0]
    cues = frozenset(cue for at in stated for cue in pile.claim(at).cues)
    holders = {at[0] for at in version if at not in recalled}
    originals = {pile.accounts[at[0]].origin: at for at in reversed(stated)}.values()
    originals_by_time = sorted((pile.accounts[at[0]] for at in originals), key=moment)
    recallers = {at[0] for at in recalled}
    account = pile.accounts[at[0]]
    recalls = any(claim.successor == at[1] for claim in account.claims)
    return _Dated(pile.claim(at), account, bool(corrections), cues, recallers, holders, recalls, originals_by_time)


def _lowers(pile: Pile, at: At) -> bool:
    """Whether a toll takes the place of a higher one that its report recalls."""
    claim, claims = pile.claim(at), pile.accounts[at[0]].claims
    return "toll" in claim.cues and any(old.successor == at[1] and _size(old) > _size(claim) for old in claims)


def _size(claim: Claim) -> float:
    return claim.quantity.value * size(claim.quantity.unit) if claim.quantity else step(claim) or 0


def _supersedes(new: _Dated, old: _Dated) -> bool:
    lateness = _lateness(new.account, old.account)
    if not old.stated_by or old.recalled_by & new.stated_by:
        return bool(new.stated_by)
    if lateness < 0 or (old.is_correction and not lateness):
        return False
    if new.is_correction:
        # A correction that names the value that it replaces says nothing of another that rose on the same day.
        return bool(lateness) or "moved" not in old.cues or not new.recalls
    ours, theirs = new.claim, old.claim
    is_restated = _lateness(old.last, new.last) > 0 and days_between(old.last, new.last)
    if ours.quantity and is_restated and "moved" not in new.cues:
        return False
    if ours.kind == "state":
        if ours.words == theirs.words:
            return lateness > 0 and "denied" in theirs.cues and ("yet" in old.cues or step(ours) is not None)
        if step(ours) == step(theirs):
            return lateness > 0 and ours.attribute in ("decision", "post", "talks", "case")
        return lateness > 0 if lateness and ours.attribute in REVERSIBLE else _size(ours) > _size(theirs)
    if not (ours.quantity and theirs.quantity):
        return lateness > 0 and (ours.attribute in ("leader", "winner") or "hedged" in theirs.cues - ours.cues)
    if "toll" in ours.cues:
        if is_vague(ours.quantity) or ("forecast" in ours.cues and "forecast" not in theirs.cues):
            return False
        rises = _size(ours) > _size(theirs)
        # Of two tolls of one day, the one that lives on in later reports has replaced the other.
        later = {a.origin for a in new.holders if (days_between(old.last, a) or 0) > 0}
        if lateness or later:
            return rises or ours.attribute in _FALLING or len(later) > 1
        return rises and not new.cues.isdisjoint(("moved", "running"))
    is_fixed = dimension(ours.quantity.unit) in _FIXED or ours.attribute in ("age", "magnitude") or "past" in old.cues
    if "moved" in new.cues and (lateness > 0 or not (is_fixed or "moved" in old.cues)):
        return True
    if ours.kind == "date":
        return lateness > 0 and "forecast" in old.cues
    is_another_day = (new.account.date or "")[:10] != (old.account.date or "")[:10]
    return lateness > 0 and is_another_day and ("forecast" in old.cues or not is_fixed)
