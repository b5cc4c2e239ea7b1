"""From reports to labelled stories."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date

from graphstore.errors import NotFoundError, UsageError
from graphstore.model.documents import Report
from graphstore.model.stories import Name, Story
from graphstore.stories.clustering import cluster
from graphstore.stories.labels import label
from graphstore.stories.similarity import Space
from graphstore.stories.sketches import Sketch, sketch_all


def group(reports: Iterable[Report], names: Mapping[str, Name]) -> tuple[list[Story], dict[str, Name]]:
    """The stories, largest first, and their names. Names are held by the id of the document that bears them.

    A story keeps a name that one of its documents bears. The order of the reports does not matter.
    """
    copies: dict[str, list[Sketch]] = {}
    for sketch in sketch_all(reports):
        copies.setdefault(sketch.origin, []).append(sketch)
    if not copies:
        return [], {}
    space = Space([same[0] for same in copies.values()])
    taken = {name.label.casefold() for name in names.values()}
    stories, borne = [], {}
    for members in sorted(cluster(space), key=len, reverse=True):
        centroid = space.centroid(members)
        texts = _typical_first(space, members, centroid)
        documents = [copy for text in texts for copy in copies[text.origin]]
        if bearers := [document.id for document in documents if document.id in names]:
            bearer = max(bearers, key=lambda id: names[id].texts)
            name = Name(names[bearer].label, max(names[bearer].texts, len(texts)))
        else:
            bearer, name = texts[0].id, Name(label(texts[0], texts, centroid, taken), len(texts))
            taken.add(name.label.casefold())
        borne[bearer] = name
        stories.append(_story(name.label, documents, len(texts)))
    return stories, borne


def pick(stories: Sequence[Story], wanted: str | int) -> Story:
    """The story with this number (from 1) or label, or the only one whose label has these words."""
    text = str(wanted).strip().casefold()
    if text.isdecimal() and len(text) < 10 and 1 <= int(text) <= len(stories):
        return stories[int(text) - 1]
    matches = [story for story in stories if story.label.casefold() == text]
    if not matches and text and not text.isdecimal():
        matches = [story for story in stories if all(word in story.label.casefold() for word in text.split())]
    if not matches:
        raise NotFoundError(f"No story is called {wanted!r}. `graphstore stories` lists their numbers and labels.")
    if len(matches) > 1:
        some = "; ".join(story.label for story in matches[:3])
        raise UsageError(f"{len(matches)} stories match {wanted!r} ({some}). Give a whole label or a number.")
    return matches[0]


def _typical_first(space: Space, members: list[int], centroid: dict[int, float]) -> list[Sketch]:
    def closeness(text: int) -> float:
        # Rounded, since the two texts of a pair are equally close but for the last bit.
        return round(float(space.vectors[text] @ [centroid[term] for term in space.texts[text].terms.tolist()]), 9)

    return [space.texts[text] for text in sorted(members, key=closeness, reverse=True)]


def _story(label: str, documents: list[Sketch], texts: int) -> Story:
    days = [date.fromordinal(document.day).isoformat() for document in documents if document.day]
    titled = [document for document in documents if document.title]
    typical = titled[: (len(titled) + 1) // 2]
    return Story(
        label=label,
        documents=tuple(sorted(document.id for document in documents)),
        texts=texts,
        headline=max(typical, key=lambda document: document.day).title if typical else None,
        first=min(days, default=None),
        last=max(days, default=None),
    )
