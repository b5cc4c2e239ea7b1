"""The fitted weights, and the text file that holds them."""

import os
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from graphstore.errors import UsageError
from graphstore.summarize.mead import FEATURES
from graphstore.summarize.vote.network import Network

SHIPPED = Path(__file__).with_name("weights.txt")
_LEGEND = """\
# Weights for graphstore's summaries, written by `graphstore train`.
# [mead] weighs the features of --method mead. [words] adds to the log-odds of the stems that it lists.
# Any other section is a model of the log-odds that a person's summary has a stem, or a pair of adjacent stems.
# Each column sums the features by their weights and adds (bias). The first sum counts as it is, and each other one
# only where it is positive. (output) weighs the sums.
"""


class Weights(Struct, frozen=True):
    networks: dict[str, Network]
    words: dict[str, float]
    """What is added to the log-odds of some widespread stems: summaries say "caused" more often than "here"."""
    mead: dict[str, float]
    notes: tuple[str, ...] = ()
    """What the weights were fitted on."""


def _lines(weights: Weights) -> Iterator[str]:
    yield from (f"#: {note}" for note in weights.notes)
    yield "\n[mead]"
    yield from (f"{name:<28}{value:.3g}" for name, value in weights.mead.items())
    for section, network in weights.networks.items():
        yield f"\n[{section}]"
        rows = (*network.weights, network.bias, network.output)
        for name, row in zip((*network.names, "(bias)", "(output)"), rows, strict=True):
            yield f"{name:<27}" + "".join(f" {value:z6.3f}" for value in row)
    yield "\n[words]"
    yield from (f"{name:<27} {value:5.2f}" for name, value in weights.words.items())


def dumps(weights: Weights) -> str:
    return _LEGEND + "\n".join(_lines(weights)) + "\n"


def loads(text: str) -> Weights:
    """Raises ValueError, naming the place, where the text is not a file of weights."""
    sections: dict[str, dict[str, list[float]]] = {}
    rows, notes = None, []
    for number, line in enumerate(text.splitlines(), 1):
        fields = line.partition("#")[0].split()
        if line.startswith("#:"):
            notes.append(line[2:].strip())
        elif len(fields) == 1 and fields[0][0] + fields[0][-1] == "[]":
            rows = sections.setdefault(fields[0][1:-1], {})
        elif fields:
            try:
                values = [float(field) for field in fields[1:]]
            except ValueError:
                values = []
            if rows is None or not values or not all(abs(value) < 1e6 for value in values):
                raise ValueError(f"line {number} is not a name with its numbers, under a [section]")
            rows[fields[0]] = values
    if not sections:
        raise ValueError("it has no [section]")
    if any(len(row) > 1 for part in ("words", "mead") for row in sections.get(part, {}).values()):
        raise ValueError("[mead] and [words] take one number on each line")
    words, mead = ({name: row[0] for name, row in sections.pop(part, {}).items()} for part in ("words", "mead"))
    networks = {}
    for section, found in sections.items():
        if not {"(bias)", "(output)"} < found.keys() or len(set(map(len, found.values()))) > 1:
            raise ValueError(f"[{section}] needs features, (bias) and (output), with as many numbers on each line")
        bias, output = (np.array(found.pop(name), np.float32) for name in ("(bias)", "(output)"))
        networks[section] = Network(tuple(found), np.array(list(found.values()), np.float32), bias, output)
    return Weights(networks, words, mead, tuple(notes))


@lru_cache(maxsize=1)
def shipped() -> Weights:
    return loads(SHIPPED.read_text(encoding="utf-8"))


def load() -> Weights:
    """The weights in the file that `GRAPHSTORE_WEIGHTS` names, and the shipped ones for whatever it leaves out.

    MEAD is a baseline, so it keeps its paper's weights unless the named file has others.
    """
    if not (path := os.environ.get("GRAPHSTORE_WEIGHTS")):
        return replace(shipped(), mead={})
    try:
        own = loads(Path(path).expanduser().read_text(encoding="utf-8-sig"))
        if unknown := sorted(own.mead.keys() - set(FEATURES)):
            raise ValueError(f"[mead] has no feature named {unknown[0]}")
        if unknown := sorted(own.networks.keys() - shipped().networks.keys()):
            raise ValueError(f"there is no model named [{unknown[0]}]")
        for section, network in own.networks.items():
            if unknown := sorted(set(network.names) - set(shipped().networks[section].names)):
                raise ValueError(f"[{section}] has no feature named {unknown[0]}")
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise UsageError(
            f"GRAPHSTORE_WEIGHTS names {path}, which cannot be used: {cause}. "
            "Unset it, or write the file with `graphstore train`."
        ) from error
    return Weights(shipped().networks | own.networks, own.words or shipped().words, own.mead, own.notes)
