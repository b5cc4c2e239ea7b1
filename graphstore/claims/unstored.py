"""The differences among a few reports that are not stored. Every two are compared, and no judgement applies."""

from collections.abc import Sequence
from itertools import combinations

from graphstore.claims.cautions import cautions
from graphstore.claims.differences import differences
from graphstore.claims.grouping import Pile
from graphstore.claims.matching import match
from graphstore.claims.reading import account
from graphstore.model.documents import Report
from graphstore.model.figures import Findings


def pile_of(reports: Sequence[Report]) -> Pile:
    accounts = list(map(account, reports))
    return Pile(accounts, {(a, b): match(accounts[a], accounts[b]) for a, b in combinations(range(len(reports)), 2)})


def findings(reports: Sequence[Report]) -> Findings:
    found = tuple(one.difference for one in differences(pile_of(reports)))
    return Findings(found, cautions(found))
