"""How a reader's interests and knowledge change what each passage is worth."""

from functools import partial

import numpy as np

from graphstore.agreement.repeats import already_known
from graphstore.agreement.verdicts import says
from graphstore.model.readers import Focus, Knowledge
from graphstore.model.selection import Task
from graphstore.summarize.vote.adjustments import stem_weights
from graphstore.summarize.vote.units import Array, Corpus

TOPIC = 0.03
"""What a word on a broad topic earns, and next one on a narrow topic or an interest, beside a typical word."""
INTEREST = 1.2
BROAD = 0.4
"""A topic is broad when this share of the sentences have one of its words."""
KEYWORDS = 4
ALIKE = 0.5
"""A sentence is like one that the reader wants less of when this share of its concepts are that one's."""
NEW_PAIR = 1.5
"""The factor for the weight of a pair of content words that are both new to the reader."""
KNOWN_COST = 2.4
"""What a pair of content words that was seen costs its sentence, in typical words."""
NEW_GAIN = 0.5
"""What one that was not seen earns."""
FAMILIAR = 0.4
"""A sentence may tell nothing new if less than this share of its pairs is new."""


def pull(text: Corpus, focus: Focus) -> float:
    """What a relevant word earns. The vote already serves a topic that the reports are all about."""
    if focus.personal or focus.asks:
        return INTEREST
    asked = stem_weights(text, focus.stems) > 0
    # Of a few keywords, as in "earthquake insurance", it is the scarce ones that the reader is after.
    scarce = asked & (text.stems.counts < BROAD / 2 * len(text.sentences))
    if asked.sum() <= KEYWORDS and scarce.any():
        asked = scarce
    matching = np.mean(text.by_sentence(text.rows, asked[text.stems.ids]) > 0)
    return float(np.interp(matching, [BROAD / 2, BROAD], [INTEREST, TOPIC]))


def relevance(text: Corpus, focus: Focus) -> Array:
    """For each sentence, from -1 to 1: how far it is about what the reader likes, less what they dislike."""
    asked = stem_weights(text, focus.stems) * text.rarity
    # A word that is everywhere in these reports does not tell their sentences apart.
    asked *= np.log((1 + len(text.sentences)) / np.minimum(text.stems.counts, len(text.sentences)))
    once = text.stems.once(text.rows)
    worded = [text.by_sentence(text.rows, once * np.maximum(0, sign * asked)[text.stems.ids]) for sign in (1, -1)]
    strongest = [max((sign * weight for weight in focus.stems.values()), default=0.0) for sign in (1, -1)]
    likes, dislikes = (top * found / max(found.max(), 1e-9) for top, found in zip(strongest, worded, strict=True))
    for row, sentence in enumerate(text.sentences):
        # To have a question's words is less than to answer it.
        likes[row] = max(likes[row] / (1 + focus.asks), focus.answers.get(sentence.text, 0))
        met = [focus.concepts[name] for name in sentence.concepts if name in focus.concepts]
        met += [focus.relations[relation] for relation in sentence.relations if relation in focus.relations]
        if met and focus.personal:
            likes[row] = max(likes[row], *met)
            dislikes[row] = max(dislikes[row], -min(met))
        named = {name for _, _, name in sentence.phrases}
        if (shunned := sorted(named & focus.shunned.keys())) and len(shunned) >= ALIKE * len(named):
            dislikes[row] = max(dislikes[row], -sum(focus.shunned[name] for name in shunned) / len(shunned))
    return np.asarray(np.clip(np.maximum(0, likes) - 2 * np.maximum(0, dislikes), -1, 1))


class Known:
    """What a reader has seen of a text."""

    def __init__(self, text: Corpus, knowledge: Knowledge, task: Task) -> None:
        pairs = np.fromiter(map(knowledge.knows, text.pair_names), bool, text.pairs.size)
        content = np.minimum(text.rarity[text.left], text.rarity[text.right]) > 0
        costs = content * np.where(pairs, KNOWN_COST, -NEW_GAIN)
        self.costs = text.by_sentence(text.pairs.rows, costs[text.pairs.ids])
        """What each sentence's known pairs cost it, less what its new ones earn."""
        unknown = text.rarity.copy()
        unknown[text.left[pairs]] = unknown[text.right[pairs]] = 0
        fresh = np.minimum(unknown[text.left], unknown[text.right]) > 0
        self.factors = np.where(fresh, NEW_PAIR, 1)
        """What each pair's weight is multiplied by."""
        new_pairs = text.by_sentence(text.pairs.rows, ~pairs[text.pairs.ids]) / np.maximum(1, text.sizes - 1)
        self.old_news: Array = np.fromiter(map(knowledge.has_seen, text.sentences), bool, len(text.sentences))
        """Marks the sentences that the reader has seen, in these words or others."""
        # Like wording only makes a candidate, since "rejected" for "approved" changes few words.
        rows = np.flatnonzero((new_pairs < FAMILIAR) & ~self.old_news)
        places = {row: place for place, row in text.row_of.items()}
        are_known = task.known or partial(already_known, knowledge, task.reports, (), says)
        self.old_news[rows] = are_known([places[row] for row in rows.tolist()])
