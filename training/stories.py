"""Fit the model that tells one story from two, or score the grouping of reports into stories.

A row is a cluster: {"id", "docs": [{"id", "title", "date", "text"}]}. Piles are drawn from one set's clusters, with all
or a few of each one's reports, and from runs of one report's sentences, which stand for short texts.
"""

import random
from collections import Counter
from statistics import fmean

import numpy as np
from msgspec.structs import replace

from graphstore.stories import merging
from graphstore.stories.clustering import cluster
from graphstore.stories.similarity import Space
from graphstore.stories.sketches import sketch_all
from training import common

FITTED_ON = ("duc2002", "duc2003", "multiling2011", "multinews_val", "piles")
SCORED = ("tac2009", "tac2010", "duc2001", "duc2006", "desks")
DRAWS = 100


def pieces(reports, count=5):
    """The start of a cluster's longest report, as several short texts."""
    report = max(reports, key=lambda report: len(report.sentences))
    body = [sentence for sentence in report.sentences if sentence.kind == "body"]
    size, bare = min(2 + len(body) % 2, len(body) // count), replace(report.document, title=None, date=None)
    return [replace(report, document=bare, sentences=tuple(body[at * size :][:size])) for at in range(count) if size]


def sketched(clusters):
    """A set's clusters, and the `pieces` of each, as sketches whose terms are numbered alike."""
    clusters = [list({report.origin: report for report in reports}.values()) for reports in clusters if reports]
    groups = [*clusters, *map(pieces, clusters)]
    found = [[] for _ in groups]
    named = (replace(r, document=replace(r.document, id=str(at))) for at, group in enumerate(groups) for r in group)
    for sketch in sketch_all(named):
        found[int(sketch.id)].append(sketch)
    return found[: len(clusters)], [group for group in found[len(clusters) :] if group]


def fit(sets):
    rows, draw = [], random.Random(0)
    for whole, short in sets:
        for clusters in [whole] * 250 + [short] * 80:
            most = draw.choice([1, 2, 3, 5, 30, 30])
            pile = [
                t
                for one in draw.sample(clusters, draw.choice([1, 1, 2, 2, 3, 5]))
                for t in draw.sample(one, min(most, len(one)))
            ]

            def is_one_story(one, other, features, pile=pile):
                rows.append((features, pile[one[0]].id == pile[other[0]].id))
                return rows[-1][1]

            merging.merge(pile, Space(pile).vectors, is_one_story)
    names = list(rows[0][0])
    x = np.array([[features[name] for name in names] for features, _ in rows], float)
    return common.regression(names, x, [answer for _, answer in rows])


def stories(clusters):
    """The clusters' texts, mixed and grouped. For each story: how many texts it has from each cluster."""
    pile = [text for texts in clusters for text in texts]
    return [Counter(pile[at].id for at in members) for members in cluster(Space(pile))]


def b_cubed(clusters):
    found, sizes = stories(clusters), {texts[0].id: len(texts) for texts in clusters}
    precision = sum(n * n / story.total() for story in found for n in story.values()) / sum(sizes.values())
    recall = sum(n * n / sizes[name] for story in found for name, n in story.items()) / sum(sizes.values())
    return 2 * precision * recall / (precision + recall)


def scores(clusters, short):
    def drawn(count, draws):
        return [random.Random(seed).sample(clusters, count) for seed in range(draws)]

    shares = (
        [len(stories(pile)) == 1 for pile in piles]
        for piles in ([[c] for c in clusters], [[s] for s in short], drawn(2, DRAWS))
    )
    return (
        f"{b_cubed(clusters):.3f}",
        f"{fmean(map(b_cubed, drawn(4, 20))):.3f}",
        *(f"{fmean(share):.0%}" for share in shares),
    )


def main():
    args = common.arguments(__doc__)

    def read(name):
        return sketched([common.reports(row) for row in common.rows(args.data, name)])

    if args.action == "fit":
        note = f"Fitted by training/stories.py on {', '.join(FITTED_ON)}."
        common.save(
            {"same_story": fit(map(read, FITTED_ON))}, args.output or common.PACKAGE / "stories/weights.txt", note
        )
    else:
        header = ["Set", "F1, all", "F1, four", "One story", "Five pieces as one", "Two taken for one"]
        common.print_table(header, ((name, *scores(*read(name))) for name in (*SCORED, *FITTED_ON)))


if __name__ == "__main__":
    main()
