"""Co-selection, content measures and relative utility, as MEAD Eval defines them (Radev et al., 2003)."""

from collections import Counter
from collections.abc import Collection, Hashable, Mapping, Sequence
from itertools import permutations
from math import fsum
from statistics import fmean

from graphstore.model.evaluation import Address, Overlap, Utility
from graphstore.text import vectors

Words = Sequence[str]


def coselection(summary: Collection[Hashable], reference: Collection[Hashable]) -> Overlap:
    """Precision, recall and F of the sentences that two extracts share."""
    return Overlap.of((Counter(summary) & Counter(reference)).total(), len(summary), len(reference))


def kappa(extracts: Sequence[Collection[Hashable]], sentences: int) -> float | None:
    """Fleiss's kappa of two or more extracts' decisions on all the `sentences`; None if all or none are chosen."""
    raters = len(extracts)
    votes = Counter(sentence for extract in extracts for sentence in set(extract))
    disagreeing = sum(chosen * (raters - chosen) for chosen in votes.values())
    share = votes.total() / (raters * sentences)
    if share in (0, 1):
        return None
    return 1 - disagreeing / (sentences * raters * (raters - 1) * share * (1 - share))


def cosine(a: Words, b: Words, idf: Mapping[str, float]) -> float:
    """The cosine over count times IDF."""
    return vectors.cosine(vectors.tf_idf(a, idf), vectors.tf_idf(b, idf))


def binary_cosine(a: Words, b: Words) -> float:
    return vectors.set_cosine(set(a), set(b))


def word_overlap(a: Words, b: Words) -> float:
    """The Jaccard index of the word types."""
    ours, theirs = set(a), set(b)
    return len(ours & theirs) / (len(ours | theirs) or 1)


def common_subsequence(a: Words, b: Words) -> int:
    """The length of the longest common subsequence, with a row of the table in one integer (Hyyrö, 2004)."""
    places: dict[str, int] = {}
    for index, word in enumerate(a):
        places[word] = places.get(word, 0) | 1 << index
    row = full = (1 << len(a)) - 1
    for word in b:
        matched = row & places.get(word, 0)
        row = ((row + matched) | (row - matched)) & full
    return len(a) - row.bit_count()


def lcs(a: Sequence[Words], b: Sequence[Words]) -> float:
    """Each sentence's longest common subsequence with any sentence of the other text, over the words of both."""
    table = [[common_subsequence(ours, theirs) for theirs in b] for ours in a]
    best = sum(max(row, default=0) for row in table) + sum(map(max, zip(*table, strict=True)))
    return best / (sum(map(len, [*a, *b])) or 1)


def relative_utility(
    extract: Collection[Address], utilities: Mapping[str, Mapping[Address, float]], size: int | None = None
) -> Utility | None:
    """Score an extract by each judge's utilities, given in the file's order. A sentence with no rating is worth 0.

    `size` is the summary's length in sentences, where it has some that are not in `extract`.
    The result is None if the summary is empty or no judge rated anything above 0.
    """
    size = len(extract) if size is None else size
    judges = [rated for rated in utilities.values() if any(rated.values())]
    if not size or not judges:
        return None
    sentences = len({address for rated in judges for address in rated})
    favourites = [sorted(rated, key=rated.__getitem__, reverse=True)[:size] for rated in judges]

    def share(chosen: Collection[Address], judge: int) -> float:
        rated = judges[judge]
        return fsum(rated.get(address, 0) for address in set(chosen)) / fsum(map(rated.__getitem__, favourites[judge]))

    panel = range(len(judges))
    system = fmean(share(extract, judge) for judge in panel)
    chance = fmean(min(1, size / sentences) * share(judges[judge], judge) for judge in panel)
    if len(judges) == 1:
        return Utility(system, None, chance, None)
    agreement = fmean(share(favourites[one], other) for one, other in permutations(panel, 2))
    return Utility(system, agreement, chance, (system - chance) / (agreement - chance) if agreement > chance else None)
