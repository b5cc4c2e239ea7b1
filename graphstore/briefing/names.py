"""Let entities and claims join the vote and the reader's expansion, as concepts of the sentences that have them."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from graphstore.entities.spelling import key_of_name, typed_forms
from graphstore.model.documents import Report, Sentence
from graphstore.model.entities import Named, NamedEntity
from graphstore.model.figures import Findings
from graphstore.model.graphs import ConceptVote, Vote
from graphstore.model.readers import Focus


def joined(reports: Sequence[Report], vote: Vote, named: Named, findings: Findings) -> tuple[list[Report], Vote]:
    """The forms of a name become one concept with one vote, and so do the wordings of a current value."""
    stated: dict[tuple[int, int], list[str]] = defaultdict(list)
    for difference in findings.differences:
        for version in difference.versions if difference.sure else ():
            for statement in version.statements if version.status != "superseded" else ():
                stated[statement.report, statement.position].append(f"{difference.label}: {version.text}".lower())
    voters: dict[str, set[object]] = defaultdict(set)
    forms: set[str] = set()
    found = []
    for at, report in enumerate(reports):
        sentences = []
        for sentence in report.sentences:
            entities = named.get((report.key, sentence.position), ())
            added = [*sorted(entity.name.lower() for entity in entities), *stated.get((at, sentence.position), ())]
            for name in added:
                voters[name].add(report.origin if vote.origins > 1 else sentence.position)
            sentences.append(_with(sentence, entities, added, forms) if added else sentence)
        found.append(replace(report, sentences=tuple(sentences)))
    forms -= voters.keys()
    votes = {concept.name: concept.votes for concept in vote.concepts if concept.name not in forms}
    votes |= {name: max(len(own), votes.get(name, 0)) for name, own in voters.items() if len(own) > 1}
    concepts = [ConceptVote(*pair) for pair in votes.items()]
    return found, replace(vote, concepts=sorted(concepts, key=lambda concept: (-concept.votes, concept.name)))


def _with(sentence: Sentence, entities: Sequence[NamedEntity], added: list[str], forms: set[str]) -> Sentence:
    """Adds to `forms` the concepts that stood for the entities."""
    bearers: dict[str, set[str]] = defaultdict(set)
    for entity in entities:
        for form in (entity.name, *entity.aliases):
            bearers[key_of_name(form)].add(entity.name.lower())
    phrases = []
    for start, end, name in sentence.phrases:
        is_form = sentence.pos[end - 1] == "PROPN" and len(meant := bearers.get(key_of_name(name), ())) == 1
        forms.update([name] * is_form)
        phrases.append((start, end, min(meant) if is_form else name))
    return replace(sentence, phrases=tuple(phrases), concepts=tuple(dict.fromkeys([*sentence.concepts, *added])))


def on_entity(focus: Focus | None, about: str | None, reports: Sequence[Report], named: Named) -> Focus | None:
    """Where the topic is a name, the focus with every sentence that names its bearer, in any form. Otherwise None."""
    if not focus or not about or len(about) > 200:
        return None
    typed = set(typed_forms(about))
    texts = {
        sentence.text: 1.0
        for report in reports
        for sentence in report.sentences
        for entity in named.get((report.key, sentence.position), ())
        if not typed.isdisjoint(map(key_of_name, (entity.name, *entity.aliases)))
    }
    if not texts:
        return None
    content = set(about.lower().split())
    unmatched = tuple(word for word in focus.unmatched if word.lower() not in content)
    return replace(focus, answers=texts, asks=True, unmatched=unmatched, topic_matched=True)
