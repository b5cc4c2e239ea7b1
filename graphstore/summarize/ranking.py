"""Filling a budget from a ranked list of passages, and the two baselines that need nothing more."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence

from graphstore.model.documents import Sentence
from graphstore.model.selection import Choice, Passage, Place, Task
from graphstore.text.hashes import digest
from graphstore.text.words import letters


def fill(
    task: Task, ranked: Iterable[Choice], admits: Callable[[Sequence[Place], Collection[Place]], bool] | None = None
) -> list[Choice]:
    """Go down a ranking, after the pinned passages, and take each one that still fits and says something new.

    `admits` gets a passage's new sentences and those already taken, and may refuse it.
    """
    rivals = defaultdict(set)
    for one, other in task.exclusions:
        rivals[one].add(other)
        rivals[other].add(one)
    chosen = [Choice(passage, 0.0) for passage in task.pinned]
    taken = dict.fromkeys(place for passage in task.pinned for place in passage.places)
    said = {letters(sentence.text) for sentence in _sentences(task, taken)}
    room = task.budget.amount - task.budget.cost(_sentences(task, taken))
    for choice in ranked:
        new = [place for place in choice.passage.places if place not in taken]
        cost = task.budget.cost(_sentences(task, new))
        if not 0 < cost <= room or any(rival in taken for place in new for rival in rivals[place]):
            continue
        texts = {letters(sentence.text) for sentence in _sentences(task, new)}
        if said.isdisjoint(texts) and (admits is None or admits(new, taken)):
            chosen.append(choice)
            taken |= dict.fromkeys(new)
            said |= texts
            room -= cost
    return chosen


def lead(task: Task) -> list[Choice]:
    """Each report's first sentence, newest report first, then each one's second, and so on."""
    newest = sorted(task.passages, key=lambda passage: task.reports[passage.report].document.date or "", reverse=True)
    counts: dict[int, int] = defaultdict(int)
    choices = []
    for passage in newest:
        counts[passage.report] += 1
        choices.append(Choice(passage, 1 / counts[passage.report]))
    return fill(task, sorted(choices, key=lambda choice: -choice.score))


def random(task: Task, seed: int = 0) -> list[Choice]:
    """Passages in an order that depends only on the seed and their words."""

    def draw(passage: Passage) -> str:
        return digest(str(seed), *(sentence.text for sentence in passage.sentences(task.reports)))

    return fill(task, (Choice(passage, 0.0) for passage in sorted(task.passages, key=draw)))


def _sentences(task: Task, places: Iterable[Place]) -> list[Sentence]:
    return [task.reports[report].sentences[position] for report, position in places]
