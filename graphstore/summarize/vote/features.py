"""What the model knows about each stem and pair. No feature names a topic's words, so the weights carry over."""

from collections.abc import Collection
from itertools import pairwise

import numpy as np

from graphstore.logistic import logistic
from graphstore.model.graphs import Vote
from graphstore.summarize.vote.units import Array, Corpus, Layout, Units, numbered
from graphstore.text.dates import MONTHS, WEEKDAYS
from graphstore.text.quotations import quoted_tokens
from graphstore.text.words import stems

Features = dict[str, Array]

_PARTS = {
    "noun": {"NOUN"},
    "name": {"PROPN"},
    "verb": {"VERB"},
    "auxiliary": {"AUX"},
    "adjective": {"ADJ"},
    "adverb": {"ADV"},
    "number": {"NUM"},
    "determiner": {"DET"},
    "preposition": {"ADP"},
    "pronoun": {"PRON"},
    "conjunction": {"CCONJ"},
    "particle": {"PART"},
}
_TAGS = {"past": {"VBD"}, "participle": {"VBN"}, "present": {"VBZ", "VBP", "MD"}, "plural": {"NNS", "NNPS"}}
_ROLES = {
    "subject": {"nsubj", "nsubjpass"},
    "root": {"ROOT"},
    "object": {"dobj", "attr"},
    "compound": {"compound", "compound:nn"},
}
_CLASSES = {
    "speech": "say says said saying tell told added according spokesman spokeswoman reporters statement 说 表示 称",
    "weekday": " ".join(WEEKDAYS) + " today yesterday tomorrow tonight 今天 昨天",
    "relative_time": "last next this ago week month earlier now recent recently",
    # "March" and "may" are as often other words.
    "month": " ".join(month for month in MONTHS if not month.startswith("ma")),
    "personal": "i we you my our your me 我 我们 你",
    "title": "mr mrs ms dr",
    "the": "the",
    "be": "is are was were be been",
    "and": "and",
    "of": "of 的",
}
_WORDS = {name: set(stems(words)) for name, words in _CLASSES.items()}


def _flags(names: list[str], ids: Array, classes: dict[str, set[str]]) -> Features:
    return {label: np.array([name in members for name in names], bool)[ids] for label, members in classes.items()}


def _inside(text: Corpus, opens: Array, closes: Array) -> Array:
    """Whether each word has more opening than closing marks before it in its sentence."""
    depth = np.concatenate([[0], np.cumsum(opens.astype(int) - closes)])
    return np.asarray(depth[text.tokens] > depth[text.token_starts[text.rows]])


def nearness(text: Corpus, values: Array) -> Array:
    """How near each sentence lies to a vector over the stems."""
    weights = np.maximum(0.0, 5.8 - text.zipf)
    lengths = np.sqrt(text.by_sentence(text.rows, weights**2))
    found = text.by_sentence(text.rows, weights * values[text.stems.ids]) / (lengths + 3)
    return np.asarray(found / max(found.max(), 1e-9))


class Featurizer:
    """Describes the words and sentences of a text, and from them its units."""

    def __init__(self, text: Corpus, vote: Vote) -> None:
        self.text = text
        self.sources = len(text.reports)
        heads = np.fromiter(text.column("heads"), np.int64) + text.token_starts[text.token_rows]
        self.heads = heads[text.tokens]
        self.depth = np.zeros(len(heads))
        above = np.arange(len(heads))
        for _ in range(8):
            self.depth += heads[above] != above
            above = heads[above]
        self.titles = [stems(report.document.title or "") for report in text.reports]
        self.title_share = self._title_share(text.vocabulary, [set(title) for title in self.titles])
        self.phrases, self.concept_votes = self._phrases(vote)
        self.words = self._words()
        self.context = self._context()
        self.sentences = self._sentences(vote)

    def _title_share(self, names: Collection[object], titles: list[set[object]]) -> Array:
        counts = dict.fromkeys(names, 0)
        for title in titles:
            for name in title & counts.keys():
                counts[name] += 1
        return np.asarray(np.fromiter(counts.values(), float) / max(1, sum(map(bool, titles))))

    def _phrases(self, vote: Vote) -> tuple[Array, Array]:
        """For each word, the number of its noun phrase (0 for none) and that concept's votes past the first."""
        votes = {concept.name: concept.votes for concept in vote.concepts}
        phrases = np.zeros(len(self.text.token_rows), np.int64)
        shares = [0]
        for sentence, at in zip(self.text.sentences, self.text.token_starts.tolist(), strict=False):
            for start, end, concept in sentence.phrases:
                phrases[at + start : at + end] = len(shares)
                shares.append(votes.get(concept, 1) - 1)
        phrases = phrases[self.text.tokens]
        return phrases, np.array(shares)[phrases] / (self.sources if self.sources > 1 else max(*shares, 1, 1))

    def _words(self) -> Features:
        """What each word is."""
        text = self.text
        found = {"zipf": text.zipf, "common": text.zipf >= 5.8, "in_concept": self.phrases > 0}
        for column, classes in (("pos", _PARTS), ("tags", _TAGS), ("deps", _ROLES)):
            names, ids = numbered(text.column(column))
            found |= _flags(names, ids[text.tokens], classes)
        found |= _flags(text.vocabulary, text.stems.ids, _WORDS)
        found["year"] = np.array([len(s) == 4 and s[:2] in ("18", "19", "20") for s in text.vocabulary])[text.stems.ids]
        found["concept_votes"] = self.concept_votes
        return found

    def _context(self) -> Features:
        """Where each word stands."""
        text = self.text
        names, ids = numbered(text.column("words"))
        marks = _flags(names, ids, {"(": {"(", "（"}, ")": {")", "）"}})
        quoted = np.zeros(len(ids), bool)
        for sentence, start in zip(text.sentences, text.token_starts.tolist(), strict=False):
            quoted[[start + token for token in quoted_tokens(sentence)]] = True
        place = np.arange(len(text.rows)) - (np.cumsum(text.sizes) - text.sizes)[text.rows]
        return {
            "quoted": quoted[text.tokens],
            "bracketed": _inside(text, marks["("], marks[")"]),
            "depth": self.depth[text.tokens],
            "place": place / text.sizes[text.rows],
            "opening": place == 0,
        }

    def _sentences(self, vote: Vote) -> Features:
        """What each sentence, and its report, is like."""
        text, origins = self.text, self.text.origins
        sizes = np.maximum(1, text.sizes)
        rarity = text.rarity
        spread = text.stems.votes if self.sources > 1 else text.stems.counts
        early = text.stems.total(text.stems.voting / (1 + text.ranks[text.rows]))
        central = nearness(text, rarity * (spread - 1))
        lengths = np.bincount(origins, minlength=self.sources)
        votes = {edge.relation: edge.votes - 1 for edge in vote.relations if edge.votes > 1}
        stated = np.array([sum(votes.get(relation, 0) for relation in s.relations) for s in text.sentences])
        paragraphs = np.array([sentence.paragraph for sentence in text.sentences])
        dates = [(report.document.date or "")[:10] for report in text.reports]
        order = {date: (i + 0.5) / len(set(dates)) for i, date in enumerate(sorted(set(dates)))}
        self.days = numbered(dates)[1][origins]
        typical = np.bincount(origins, central, self.sources) / np.maximum(1, lengths)
        return {
            "position": 1 / np.sqrt(1 + text.ranks),
            "third": text.ranks < 3,
            "progress": text.ranks / np.maximum(lengths[origins], text.ranks + 1),
            "paragraph_start": np.diff(paragraphs, prepend=-1) != 0,
            "length": np.log(sizes),
            "centrality": central,
            "like_leads": nearness(text, rarity * early),
            "like_titles": nearness(text, rarity * self.title_share),
            "pair_support": text.by_sentence(text.pairs.rows, np.log(text.pairs.votes)[text.pairs.ids]) / sizes,
            "relation_votes": np.log1p(10 * stated / self.sources / sizes),
            "quotation": text.by_sentence(text.rows, self.context["quoted"]) / sizes,
            **{
                f"has_{name}": np.minimum(2, text.by_sentence(text.rows, self.words[name]))
                for name in ("personal", "speech", "number", "pronoun", "past", "present", "year")
            },
            "names": text.by_sentence(text.rows, self.words["name"]) / sizes,
            "report_length": np.log1p(lengths)[origins],
            "report_centrality": (typical / max(typical.max(), 1e-9))[origins],
            "report_date": np.array([order[date] for date in dates])[origins],
        }

    def _counts(self, units: Units, width: int) -> Features:
        """How much of the vote each unit has, counted in several ways."""
        text, sentences, rows = self.text, self.sentences, units.rows
        padded = np.concatenate([[0], text.stems.ids + 1, [0]])
        surroundings = padded[units.at] * (text.stems.size + 1) + padded[units.at + width + 1]
        fresh = units.once(surroundings)

        def share(values: Array) -> Array:
            return np.log(0.01 + units.total(values) / self.sources)

        return {
            "share": units.votes / self.sources,
            "votes": np.log(units.votes),
            "count": np.log(units.counts),
            "contexts": np.log(units.total(fresh)),
            "days": np.log(units.total(units.once(self.days[rows]))),
            "early_votes": share(units.voting * sentences["position"][rows]),
            "early_count": share(sentences["position"][rows]),
            "central_count": share(sentences["centrality"][rows] ** 2),
            "central_votes": share(units.voting * sentences["report_centrality"][rows] ** 2),
            "lead_like_count": share(fresh * sentences["like_leads"][rows] ** 2),
            "density": share(20 * np.exp(-sentences["report_length"])[rows]),
            "leads": np.sqrt(units.total(units.voting & (text.ranks[rows] == 0)) / self.sources),
            "openings": np.sqrt(units.total(units.voting & (text.ranks[rows] < 3)) / self.sources),
            "best_position": units.most(sentences["position"][rows]),
            "best_centrality": units.most(sentences["centrality"][rows]),
        }

    def _shared(self, units: Units) -> Features:
        return {
            **{name: units.mean(values[units.at]) for name, values in self.context.items()},
            **{f"sentence.{name}": units.mean(values[units.rows]) for name, values in self.sentences.items()},
            "few_sources": np.full(units.size, min(self.sources, 25) ** -0.5),
            "text_size": np.full(units.size, np.log(np.clip(len(self.text.rows), 100, 20_000))),
        }

    def features(self) -> tuple[Features, Features]:
        """The features of the stems, and of the pairs."""
        text, pairs = self.text, self.text.pairs
        counts = self._counts(text.stems, 1) | {"titles": np.sqrt(self.title_share)}
        of_stems = counts | self._shared(text.stems)
        of_stems |= {name: text.stems.mean(values) for name, values in self.words.items()}

        of_pairs = self._counts(pairs, 2) | self._shared(pairs)
        for side, ids, at in (("first", text.left, pairs.at), ("second", text.right, pairs.at + 1)):
            of_pairs |= {f"{side}.{name}": pairs.mean(values[at]) for name, values in self.words.items()}
            for name in ("share", "count", "contexts", "early_votes", "lead_like_count", "leads", "titles"):
                of_pairs[f"{side}.{name}"] = counts[name][ids]
        a, b = pairs.at, pairs.at + 1
        left, right = text.stems.counts[text.left], text.stems.counts[text.right]
        titles = self._title_share(text.pair_names, [set(pairwise(title)) for title in self.titles])
        votes = np.zeros(len(text.rows) + 1)
        votes[b] = np.log(pairs.votes)[pairs.ids]
        return of_stems, of_pairs | {
            "titles": np.sqrt(titles),
            "punctuated": pairs.mean(text.tokens[b] - text.tokens[a] > 1),
            "one_concept": pairs.mean((self.phrases[a] == self.phrases[b]) & (self.phrases[a] > 0)),
            "first_governs": pairs.mean(self.heads[b] == text.tokens[a]),
            "second_governs": pairs.mean(self.heads[a] == text.tokens[b]),
            "siblings": pairs.mean(self.heads[a] == self.heads[b]),
            "cohesion": pairs.counts / np.minimum(left, right),
            "rarer_count": np.log(np.minimum(left, right)),
            "weaker_votes": np.minimum(counts["early_votes"][text.left], counts["early_votes"][text.right]),
            "rarer_zipf": pairs.mean(np.minimum(text.zipf[a], text.zipf[b])),
            "neighbours": pairs.mean(votes[a] + votes[b + 1]),
        }


def from_stems(layout: Layout, logits: Array, leanings: Array) -> Features:
    """What the stems' log-odds, and their leanings as words, say about the pairs."""
    stems, pairs, left, right, rarity = layout
    chances = np.maximum(1e-6, logistic(logits))
    sizes = np.bincount(stems.rows) + 3
    worth = np.bincount(stems.rows, (chances * (rarity > 0))[stems.ids]) / sizes
    worth /= max(worth.max(), 1e-9)
    padded = np.concatenate([[0], chances[stems.ids], [0]])
    each = chances / stems.counts
    return {
        "first.chance": np.log(chances[left]),
        "second.chance": np.log(chances[right]),
        "weaker_odds": np.minimum(logits[left], logits[right]),
        "part_of_chances": np.log(pairs.counts * (each[left] + each[right])),
        "neighbours.chance": pairs.mean(padded[pairs.at] + padded[pairs.at + 3]),
        "sentence.chance": pairs.mean(worth[pairs.rows]),
        "likely_count": np.log(0.01 + pairs.total(worth[pairs.rows] ** 2)),
        "first.leaning": leanings[left],
        "second.leaning": leanings[right],
        "sentence.leaning": pairs.mean(5 * (np.bincount(stems.rows, leanings[stems.ids]) / sizes)[pairs.rows]),
    }
