"""The logistic model behind every fitted decision, and the text file that holds such models.

A file has a `[section]` for each model, with a line for each feature: its name, then its weight. `(bias)` is added to
the sum. A model with a hidden layer has several columns of weights and an `(output)` line that weighs their sums.
A line that starts with `#:` says what the models were fitted on.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]
Sections = dict[str, dict[str, list[float]]]


def logistic(logits: ArrayLike) -> Array:
    return np.asarray(0.5 + 0.5 * np.tanh(np.asarray(logits) / 2))


def matrix(column: Callable[[str], ArrayLike], names: Sequence[str]) -> Array:
    """The named features side by side, with one row for each thing that they describe."""
    return np.array([column(name) for name in names], np.float32).T


class Model(Struct, frozen=True):
    """Each column of `weights` sums the features. The first sum counts as it is, and any others where positive."""

    names: tuple[str, ...]
    weights: Array
    bias: Array
    output: Array

    @classmethod
    def of(cls, rows: Mapping[str, Sequence[float]]) -> "Model":
        """The model in a file's section."""
        features = {name: row for name, row in rows.items() if name not in ("(bias)", "(output)")}
        output = rows.get("(output)", [1.0])
        if not features or "(bias)" not in rows or {len(row) for row in rows.values()} != {len(output)}:
            raise ValueError("needs features, (bias) and (output), with as many numbers on each line")
        return cls(tuple(features), *(np.array(v, np.float32) for v in ([*features.values()], rows["(bias)"], output)))

    def rows(self) -> dict[str, list[float]]:
        """The model as a file's section."""
        found = dict(zip(self.names, self.weights.tolist(), strict=True)) | {"(bias)": self.bias.tolist()}
        return found | ({"(output)": self.output.tolist()} if len(self.output) > 1 else {})

    def logits(self, rows: Array) -> Array:
        """The log-odds of each row of a matrix whose columns are in the order of `names`."""
        sums = rows @ self.weights + self.bias
        np.maximum(sums[:, 1:], 0, out=sums[:, 1:])
        return np.asarray(sums @ self.output, float)

    def rate(self, column: Callable[[str], ArrayLike]) -> Array:
        """The log-odds of things whose features `column` gives by name."""
        return self.logits(matrix(column, self.names))

    def rate_each(self, things: Sequence[Mapping[str, float]]) -> Array:
        """The log-odds of things that each have a mapping of features."""
        return self.rate(lambda name: [features[name] for features in things])


def dumps(sections: Mapping[str, Mapping[str, Sequence[float]]], notes: Iterable[str]) -> str:
    def lines() -> Iterator[str]:
        yield from (f"#: {note}" for note in notes)
        for section, rows in sections.items():
            yield f"\n[{section}]"
            for name, row in rows.items():
                yield f"{name:<27}" + "".join(f" {value:z6.3f}" for value in row)

    return "\n".join(lines()) + "\n"


def loads(text: str) -> tuple[Sections, tuple[str, ...]]:
    """The sections and the notes. Raises ValueError, naming the place, where the text is not a file of weights."""
    sections: Sections = {}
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
    return sections, tuple(notes)


def models(sections: Sections) -> dict[str, Model]:
    found = {}
    for section, rows in sections.items():
        try:
            found[section] = Model.of(rows)
        except ValueError as error:
            raise ValueError(f"[{section}] {error}") from None
    return found


@cache
def shipped(module_file: str) -> dict[str, Model]:
    """The models in the `weights.txt` that stands beside a module."""
    return models(loads(Path(module_file).with_name("weights.txt").read_text(encoding="utf-8"))[0])
