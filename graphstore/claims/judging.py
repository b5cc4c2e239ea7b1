"""What people have ruled on differences."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product

from graphstore.claims.grouping import At, Contrast, Members, Pile
from graphstore.model.judgements import AGREEING, DIFFERING, Judgement, Mark, Verdict
from graphstore.model.links import LinkType
from graphstore.text.hashes import fingerprint


class Rulings:
    """The judges' majority decides each pair of sentences, and a tie leaves it to detection."""

    def __init__(self, judgements: Iterable[Judgement] = ()) -> None:
        self._on: dict[frozenset[Mark], list[tuple[Judgement, Mark]]] = defaultdict(list)
        for judgement in judgements:
            if judgement.type in DIFFERING or (judgement.type in AGREEING and judgement.verdict == "confirmed"):
                source, target = judgement.source, judgement.target
                for one, other in product(source.sentences, target.sentences):
                    ends = (source.document, one), (target.document, other)
                    self._on[frozenset(ends)].append((judgement, ends[0]))

    def _rulings(self, pile: Pile, pair: tuple[At, At]) -> list[tuple[Judgement, Mark]]:
        found = self._on.get(frozenset(mark(pile, at) for at in pair), []) if self._on else []
        return [entry for entry in found if entry[0].about in (None, *(pile.claim(at).attribute for at in pair))]

    def verdict(self, pile: Pile, contrast: Contrast) -> Verdict | None:
        """Two versions differ if any two of their sentences are ruled to, and do not if half are ruled not to."""
        votes = [_balance(self._rulings(pile, pair)) for pair in contrast.pairs]
        for pair, vote in zip(contrast.pairs, votes, strict=True):
            # Of several things on which two sentences may differ, a judge who names none means the likeliest.
            is_named = vote > 0 and any(judgement.about for judgement, _ in self._rulings(pile, pair))
            if is_named or (vote > 0 and contrast.pairs[pair] >= pile.likeliest(*pair)):
                return "confirmed"
        return "rejected" if 2 * sum(vote < 0 for vote in votes) >= len(votes) else None

    def order(self, pile: Pile, contrasts: Iterable[Contrast]) -> dict[tuple[Members, Members], bool]:
        """For pairs of versions that were ruled on, whether the first supersedes the second."""
        return {
            (pile.versions[new], pile.versions[old]): kind == "follow_up"
            for contrast in contrasts
            for kind, new, old, _ in self.confirmed(pile, contrast)
        }

    def confirmed(self, pile: Pile, contrast: Contrast) -> Iterator[tuple[LinkType, At, At, str]]:
        """The links that were confirmed between two versions, as type, source, target and judge."""
        for pair in contrast.pairs:
            rulings = self._rulings(pile, pair)
            for judgement, source in rulings if _balance(rulings) > 0 else ():
                if judgement.verdict == "confirmed" and judgement.type in DIFFERING:
                    ends = pair if mark(pile, pair[0]) == source else pair[::-1]
                    yield judgement.type, *ends, judgement.judge


def mark(pile: Pile, at: At) -> Mark:
    account = pile.accounts[at[0]]
    return account.document, fingerprint(account.sentences[pile.claim(at).position].text)


def _balance(rulings: Iterable[tuple[Judgement, Mark]]) -> int:
    """How many more judges say that two sentences differ than that they do not."""
    differ: dict[str, bool] = defaultdict(bool)
    for judgement, _ in rulings:
        differ[judgement.judge] |= judgement.verdict == "confirmed" and judgement.type in DIFFERING
    return sum(1 if says_so else -1 for says_so in differ.values())
