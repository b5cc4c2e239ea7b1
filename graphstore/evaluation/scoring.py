"""Apply every measure whose inputs are at hand to one summary."""

from collections import ChainMap, Counter
from collections.abc import Hashable, Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

from graphstore.errors import UsageError
from graphstore.evaluation import measures, rouge
from graphstore.evaluation.mead_files import Utilities
from graphstore.evaluation.numbering import Numbering
from graphstore.model.documents import Report, Sentence
from graphstore.model.evaluation import Address
from graphstore.provenance.matching import Sources
from graphstore.text.hashes import fingerprint
from graphstore.text.rarity import idf
from graphstore.text.words import stems

Figures = dict[str, float | None]


class Text(NamedTuple):
    """A summary or a reference, ready to be measured."""

    text: str
    sentences: Sequence[Sentence]
    picks: Sequence[Address | str]
    """Each of its sentences: its place in the sources if it is a copy, and otherwise its fingerprint."""

    @property
    def addresses(self) -> list[Address]:
        return [pick for pick in self.picks if isinstance(pick, Address)]


def picks_of(sentences: Sequence[Sentence], numbering: Numbering) -> list[Address | str]:
    marks = (fingerprint(sentence.text) for sentence in sentences)
    return list(dict.fromkeys(next(iter(numbering.holders(mark)), mark) for mark in marks))


def extract_text(name: str, addresses: Sequence[Address], numbering: Numbering) -> str:
    if missing := [address for address in addresses if address not in numbering.sentences]:
        document, number = missing[0]
        raise UsageError(f"{name} names sentence {number} of '{document}', which is not in the collection.")
    return "\n\n".join(numbering.sentences[address].text for address in addresses)


def coselection(summary: Text, references: Sequence[Text], numbering: Numbering, whole: bool) -> Figures:
    """Sentences match by their letters, wherever they stand. `whole` says that all the documents are numbered."""

    def decisions(text: Text) -> set[tuple[Hashable, int]]:
        marks = Counter(fingerprint(numbering.sentences[p].text) if isinstance(p, Address) else p for p in text.picks)
        return {(mark, copy) for mark, copies in marks.items() for copy in range(copies)}

    ours, theirs = decisions(summary), [decisions(reference) for reference in references]
    precision, recall, f = map(fmean, zip(*(measures.coselection(ours, one) for one in theirs), strict=True))
    figures: Figures = {
        "matches": fmean(len(ours & one) for one in theirs),
        "precision": precision,
        "recall": recall,
        "f": f,
    }
    if whole:
        # A sentence that the sources lack is one more that each extract took or left.
        foreign = {pick for text in (summary, *references) for pick in text.picks if isinstance(pick, str)}
        kappas = [measures.kappa([ours, one], len(numbering.sentences) + len(foreign)) for one in theirs]
        figures["kappa"] = fmean(1.0 if kappa is None else kappa for kappa in kappas)
    return figures


def _words(sentence: Sentence) -> list[str]:
    return [word.lower() for word, is_word in zip(sentence.words, sentence.stems, strict=True) if is_word]


def content(summary: Text, references: Sequence[Text]) -> Figures:
    """MEAD Eval's measures on lower-case words, each averaged over the references."""
    weights = {
        word.lower(): idf(zipf)
        for text in (summary, *references)
        for sentence in text.sentences
        for word, zipf in zip(sentence.words, sentence.zipf, strict=True)
    }
    ours = [_words(sentence) for sentence in summary.sentences]
    theirs = [[_words(sentence) for sentence in reference.sentences] for reference in references]
    bag, *bags = ([word for words in text for word in words] for text in (ours, *theirs))
    return {
        "cosine": fmean(measures.cosine(bag, other, weights) for other in bags),
        "binary_cosine": fmean(measures.binary_cosine(bag, other) for other in bags),
        "word_overlap": fmean(measures.word_overlap(bag, other) for other in bags),
        "lcs": fmean(measures.lcs(ours, other) for other in theirs),
    }


def rouges(summary: Text, references: Sequence[Text]) -> Figures:
    found = {kind: rouge.rouge(summary.text, [r.text for r in references], kind) for kind in rouge.KINDS}
    recalls: Figures = {f"rouge_{kind}": overlap.recall for kind, overlap in found.items()}
    return {**recalls, **{f"rouge_{kind}_f": overlap.f for kind, overlap in found.items()}}


def utility(summary: Text, utilities: Utilities, numbering: Numbering) -> Figures:
    rated = {address for ratings in utilities.values() for address in ratings}

    def rated_copy(address: Address) -> Address:
        copies = numbering.holders(fingerprint(numbering.sentences[address].text))
        return next((copy for copy in (address, *copies) if copy in rated), address)

    found = measures.relative_utility([rated_copy(a) for a in summary.addresses], utilities, len(summary.picks))
    if found is None:
        return {"utility": 0.0}
    return dict(zip(("utility", "utility_judges", "utility_chance", "utility_normalised"), found, strict=True))


class Retrieval:
    """Relevance correlation: does a query rank the documents by what a summary takes from them as by their text?"""

    def __init__(self, query: str, reports: Sequence[Report]) -> None:
        self._query = stems(query)
        self._sources = Sources(reports)
        self._weights = dict.fromkeys(self._query, idf(0)) | _rarities(
            s for report in reports for s in report.sentences
        )
        self._full = [self._relevance(report.sentences) for report in reports]

    def _relevance(self, sentences: Sequence[Sentence]) -> float:
        words = [stem for sentence in sentences for stem in sentence.stems if stem]
        return measures.cosine(self._query, words, ChainMap(self._weights, _rarities(sentences)))

    def correlation(self, summary: Text) -> Figures:
        from graphstore.evaluation import statistics

        taken: list[list[Sentence]] = [[] for _ in self._full]
        for sentence, match in zip(summary.sentences, self._sources.match(summary.sentences), strict=True):
            for report in {place.report for place, score in match.sources if score == match.sources[0][1]}:
                taken[report].append(sentence)
        short = [self._relevance(sentences) for sentences in taken]
        if len(set(self._full)) < 2:
            return {}
        # A summary that gives the query nothing to tell the documents apart by has preserved no relevance.
        pearson, (spearman, _) = statistics.pearson(self._full, short), statistics.spearman(self._full, short)
        return {"relevance_pearson": pearson or 0.0, "relevance_spearman": spearman or 0.0}


def _rarities(sentences: Iterable[Sentence]) -> dict[str, float]:
    return {stem: idf(zipf) for s in sentences for stem, zipf in zip(s.stems, s.zipf, strict=True)}
