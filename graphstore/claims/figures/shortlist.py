"""Pick the sentences whose numbers could matter to a briefing, so that the others need not be read."""

from collections import defaultdict
from collections.abc import Sequence

from graphstore.claims.figures import revisions
from graphstore.claims.quantities.extraction import has_number, is_year
from graphstore.claims.quantities.outcomes import CUES
from graphstore.model.documents import Report
from graphstore.text.english import VEHICLES, word_set

_TRIGGERS = CUES | revisions.OUTRIGHT | VEHICLES
_TRIGGERS |= word_set("life magnitude richter quake earthquake temblor tremor acre hectare square case figure count")
_TRIGGERS |= word_set("perish drown slay displace rescue arrest detain trap hospitalize infect sicken damage miss")


def shortlist(reports: Sequence[Report]) -> list[set[int]]:
    """For each report, the positions of the sentences that may have a toll, a correction or a rival elsewhere."""
    chosen: list[set[int]] = [set() for _ in reports]
    slots: dict[tuple[str, str], list[tuple[int, int, str]]] = defaultdict(list)
    for index, report in enumerate(reports):
        for sentence in report.sentences:
            if not has_number(sentence):
                continue
            lemmas, heads = sentence.lemmas, sentence.heads
            sequel = sentence.position - 1 in chosen[index] and not revisions.CUES.isdisjoint(lemmas)
            if sequel or not _TRIGGERS.isdisjoint(lemmas) or not CUES.isdisjoint(sentence.words):
                chosen[index].add(sentence.position)
            for token, word in enumerate(lemmas):
                if (sentence.pos[token] == "NUM" or word[0].isdigit()) and not is_year(word):
                    noun = heads[token]
                    slots[lemmas[noun], lemmas[heads[noun]]].append((index, sentence.position, word))
    for filled in slots.values():
        if filled[0][0] != filled[-1][0] and len({word for *_, word in filled}) > 1:
            for index, position, _ in filled:
                chosen[index].add(position)
    return chosen
