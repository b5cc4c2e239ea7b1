"""Score the grouping of reports into stories. A row is a cluster: {"id", "docs": [{"id", "title", "date", "text"}]}."""

import random
from collections import Counter
from statistics import fmean

from msgspec.structs import replace

from graphstore.stories.grouping import group
from training import common

SETS = ("tac2009", "tac2010", "duc2001", "duc2002", "duc2003", "duc2006", "multiling2011", "multinews_val")
DRAWS = 100


def stories(clusters):
    """The clusters' reports, mixed and grouped. For each story: how many reports it has from each cluster."""
    mixed = [
        replace(report, document=replace(report.document, id=f"{report.origin} {number} {at}"))
        for number, reports in enumerate(clusters)
        for at, report in enumerate(reports)
    ]
    return [Counter(int(name.split()[1]) for name in story.documents) for story in group(mixed, {})[0]]


def scores(clusters):
    found, total = stories(clusters), sum(map(len, clusters))
    precision = sum(n * n / story.total() for story in found for n in story.values()) / total
    recall = sum(n * n / len(clusters[number]) for story in found for number, n in story.items()) / total
    whole = fmean(len(stories([cluster])) == 1 for cluster in clusters)
    merged = fmean(len(stories(random.Random(seed).sample(clusters, 2))) == 1 for seed in range(DRAWS))
    return f"{total:,}", f"{2 * precision * recall / (precision + recall):.3f}", f"{whole:.0%}", f"{merged:.0%}"


def main():
    data = common.arguments(__doc__, ["table"]).data
    body = ((name, *scores([common.reports(cluster) for cluster in common.rows(data, name)])) for name in SETS)
    common.print_table(["Set", "Documents", "F1", "One story", "Two taken for one"], body)


if __name__ == "__main__":
    main()
