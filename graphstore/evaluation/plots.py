"""The results of evaluation as pictures. This needs the `plot` extra."""

import os
from collections.abc import Sequence
from math import ceil
from pathlib import Path
from typing import NamedTuple

from graphstore.errors import SetupError, UsageError
from graphstore.evaluation.tables import Result, by_ranking
from graphstore.model.evaluation import MEASURES, Ranking, Scores
from graphstore.saving import created

_UNDATED: dict[str, dict[str, None]] = {".png": {}, ".svg": {"Date": None}, ".pdf": {"CreationDate": None}}
_ACROSS = 4
_MOST_BARS = 60
_LONGEST_LABEL = 28


class _Panel(NamedTuple):
    title: str
    bars: Sequence[tuple[str, float]]
    intervals: Sequence[tuple[float | None, float | None]] = ()


def check(path: str | os.PathLike[str]) -> None:
    """Fail now, and not after the slow work, if no plot can be written there."""
    from importlib.util import find_spec

    if Path(path).suffix.lower() not in _UNDATED:
        raise UsageError(f"A plot's file must end in {', '.join(_UNDATED)}; {path} does not.")
    if not Path(path).parent.is_dir():
        raise UsageError(f"There is no folder {Path(path).parent} to write the plot in.")
    if not find_spec("matplotlib"):
        raise SetupError("Plots need matplotlib; install it, or graphstore's `plot` extra.")


def _panels(result: Result) -> list[_Panel]:
    if isinstance(result, Scores):
        found = [
            (name, [(s.name, s.measures[name]) for s in result.summaries if name in s.measures]) for name in MEASURES
        ]
        return [_Panel(name, bars) for name, bars in found if bars]
    if isinstance(result, Ranking):
        return [
            _Panel(f"{method}, {group}", [(s.system, s.mean) for s in rows], [(s.low, s.high) for s in rows])
            for (group, method), rows in by_ranking(result).items()
        ]
    panels = []
    for links in result.links:
        panels.append(_Panel(f"{links.name}: links", [(kind, sum(row.values())) for kind, row in links.types.items()]))
        if links.detected:
            panels.append(_Panel(f"{links.name}: F of detection", [(row.type, row.f) for row in links.detected]))
    if traced := result.provenance:
        means = [(name, sum(row.values()) / len(row)) for name, row in traced.contributions.items()]
        panels.append(_Panel("mean contribution", means))
    return panels


def plot(result: Result, path: str | os.PathLike[str]) -> None:
    """Draw a result's bars, with their 95% intervals if they have any, as PNG, SVG or PDF."""
    check(path)
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    panels = _panels(result)
    across = min(_ACROSS, len(panels))
    down, tallest = ceil(len(panels) / across), min(_MOST_BARS, max(len(panel.bars) for panel in panels))
    # Names are text, even with dollar signs in them.
    with rc_context({"text.parse_math": False, "svg.hashsalt": "graphstore", "font.size": 8}):
        figure = Figure(figsize=(max(7, 3.6 * across), down * (0.8 + 0.2 * tallest) + 0.3), layout="constrained")
        for number, panel in enumerate(panels, 1):
            axes = figure.add_subplot(down, across, number)
            bars = panel.bars[:_MOST_BARS]
            labels = [name if len(name) <= _LONGEST_LABEL else f"…{name[-_LONGEST_LABEL:]}" for name, _ in bars]
            axes.barh(range(len(bars)), [value for _, value in bars], color="#7fa7c9")
            for row, (low, high) in enumerate(panel.intervals[:_MOST_BARS]):
                if low is not None and high is not None:
                    axes.hlines(row, low, high, color="black")
            axes.set_yticks(range(len(bars)), labels)
            axes.invert_yaxis()
            axes.set_title(panel.title + (f" (first {_MOST_BARS})" if len(panel.bars) > _MOST_BARS else ""))
            axes.spines[["top", "right"]].set_visible(False)
        figure.supxlabel(result.signature, fontsize=5)
        ending = Path(path).suffix.lower()
        with created(Path(path), overwrite=True) as file:
            figure.savefig(file, format=ending[1:], dpi=130, metadata=_UNDATED[ending])
