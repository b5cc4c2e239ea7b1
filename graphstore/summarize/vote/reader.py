"""How a reader's interests and knowledge change what each passage is worth."""

import numpy as np

from graphstore.model.readers import Focus, Knowledge
from graphstore.summarize.vote.adjustments import stem_weights
from graphstore.summarize.vote.units import Array, Text

KNOWN_PAIR = 0.5
"""What is left of the weight of a pair of content words that the reader has seen."""
KNOWN_COST = 0.0
STALE = 0.25
"""A sentence with less than this share of new facts tells the reader nothing."""


def relevance(text: Text, focus: Focus) -> Array:
    """For each sentence, from -1 to 1: how far it is about what the reader likes, less what they dislike."""
    asked = stem_weights(text, focus.stems) * text.rarity
    # A word that is everywhere in these reports does not tell their sentences apart.
    asked *= np.log((1 + len(text.sentences)) / np.minimum(text.stems.counts, len(text.sentences)))
    once = text.stems.once(text.rows)
    worded = [text.by_sentence(text.rows, once * np.maximum(0, sign * asked)[text.stems.ids]) for sign in (1, -1)]
    strongest = [max((sign * weight for weight in focus.stems.values()), default=0.0) for sign in (1, -1)]
    likes, dislikes = (top * found / max(found.max(), 1e-9) for top, found in zip(strongest, worded, strict=True))
    for row, sentence in enumerate(text.sentences):
        met = [focus.concepts[name] for name in sentence.concepts if name in focus.concepts]
        met += [focus.relations[relation] for relation in sentence.relations if relation in focus.relations]
        if met and focus.personal:
            likes[row] = max(likes[row], *met)
            dislikes[row] = max(dislikes[row], -min(met))
    return np.asarray(np.clip(np.maximum(0, likes) - 2 * np.maximum(0, dislikes), -1, 1))


def known_pairs(text: Text, knowledge: Knowledge) -> Array:
    return np.fromiter(map(knowledge.knows, text.pair_names), bool, text.pairs.size)


def old_news(text: Text, knowledge: Knowledge, known: Array) -> Array:
    """Marks the sentences that the reader has seen, in these words or nearly."""
    new = text.by_sentence(text.pairs.rows, ~known[text.pairs.ids])
    seen = np.fromiter(map(knowledge.has_seen, text.sentences), bool, len(text.sentences))
    return np.asarray(seen | (new < STALE * (text.sizes - 1)))
