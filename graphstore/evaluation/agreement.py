"""How far judges agree on links and on provenance: Tables 4 to 9 and 11 of the MEAD paper."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence, Set

from graphstore.model.evaluation import (
    Accuracy,
    Attribution,
    DocumentPair,
    LinkAgreement,
    Overlap,
    ProvenanceAgreement,
)
from graphstore.model.judgements import Judgement, Key, Mark
from graphstore.model.links import TYPES


def _pair(key: Key) -> tuple[Mark, Mark]:
    return min(key[1:]), max(key[1:])


def _documents(judgement: Judgement) -> tuple[str, str]:
    a, b = sorted([judgement.source.document, judgement.target.document])
    return a, b


def link_agreement(
    name: str,
    judgements: Sequence[Judgement],
    sizes: Mapping[str, int] | None = None,
    detected: Iterable[Key] | None = None,
) -> LinkAgreement:
    """`sizes` gives each document's number of sentences, and `detected` the links that graphstore found."""
    confirmed = [judgement for judgement in judgements if judgement.verdict == "confirmed"]
    judges = sorted({judgement.judge for judgement in judgements}, key=natural)
    counts = Counter((judgement.type, judgement.judge) for judgement in confirmed)
    by_documents = Counter(map(_documents, confirmed))
    read = sorted(set(map(_documents, judgements)))

    marked: dict[tuple[Mark, Mark], dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for judgement in confirmed:
        for key in judgement.pairs():
            marked[_pair(key)][judgement.judge].add(judgement.type)
    shared = [
        Counter(kind for kinds in panel.values() for kind in kinds) for panel in marked.values() if len(panel) > 1
    ]
    unanimous = sum(len(kinds) == 1 for kinds in shared)
    at_odds = sum(max(kinds.values()) == 1 for kinds in shared)

    return LinkAgreement(
        name=name,
        types={kind: {judge: counts[kind, judge] for judge in judges} for kind in TYPES},
        document_pairs=[DocumentPair(a, b, by_documents[a, b]) for a, b in read],
        no_judge=sum(sizes[a] * sizes[b] for a, b in read) - len(marked) if sizes else None,
        one_judge=len(marked) - len(shared),
        several_judges=len(shared),
        all_agree=unanimous,
        two_agree=len(shared) - unanimous - at_odds,
        none_agree=at_odds,
        subsumptions=len({_pair(key) for j in confirmed if j.type == "subsumption" for key in j.pairs()}),
        detected=[] if detected is None else _accuracy(detected, confirmed, set(read)),
    )


def _accuracy(detected: Iterable[Key], confirmed: Sequence[Judgement], read: Set[tuple[str, str]]) -> list[Accuracy]:
    """Against all that any judge confirmed, direction ignored, in the pairs of documents that judges have read."""
    ours = {(key[0], _pair(key)) for key in detected if tuple(sorted([key[1][0], key[2][0]])) in read}
    theirs = {(key[0], _pair(key)) for judgement in confirmed for key in judgement.pairs()}

    def row(name: str, found: Set[Hashable], judged: Set[Hashable]) -> Accuracy:
        return Accuracy(name, len(found), len(judged), *Overlap.of(len(found & judged), len(found), len(judged)))

    seen = {kind for kind, _ in ours | theirs}
    return [
        row("linked", {pair for _, pair in ours}, {pair for _, pair in theirs}),
        row("typed", ours, theirs),
        *(
            row(kind, *({link for link in side if link[0] == kind} for side in (ours, theirs)))
            for kind in TYPES
            if kind in seen
        ),
    ]


def provenance_agreement(attributions: Iterable[Attribution]) -> ProvenanceAgreement:
    """Judges agree on a sentence when they name the same documents for it.

    The paper's bands, for six judges, are five or more, three or four, and fewer. Here they are more than
    two thirds of a sentence's judges, more than a third, and the rest; one judge alone is never agreement.
    """
    marks = set(attributions)
    named: dict[tuple[str, str], dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for summary, sentence, judge, document in marks:
        named[summary, sentence][judge].update(filter(None, [document]))
    bands: Counter[str] = Counter()
    for panel in named.values():
        agreeing = max(Counter(map(frozenset, panel.values())).values())
        thirds = 3 * agreeing / len(panel) if agreeing > 1 else 0
        bands["high" if thirds > 2 else "medium" if thirds > 1 else "low"] += 1
    judges = sorted({mark.judge for mark in marks}, key=natural)
    counts = Counter((mark.document, mark.judge) for mark in marks)
    documents = sorted({mark.document for mark in marks} - {""}, key=natural)
    contributions = {document: {judge: counts[document, judge] for judge in judges} for document in documents}
    return ProvenanceAgreement(judges, contributions, bands["high"], bands["medium"], bands["low"])


def natural(name: str) -> tuple[int, str]:
    """Sorts 2 before 10."""
    return len(name) if name.isdecimal() else 1000, name
