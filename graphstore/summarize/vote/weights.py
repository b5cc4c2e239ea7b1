"""The fitted weights, and the text file that holds them."""

import os
from functools import lru_cache
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from graphstore import logistic
from graphstore.errors import UsageError
from graphstore.logistic import Model
from graphstore.summarize.mead import FEATURES

SHIPPED = Path(__file__).with_name("weights.txt")
_LEGEND = """\
# Weights for graphstore's summaries, written by `graphstore train`.
# [mead] weighs the features of --method mead. [words] adds to the log-odds of the stems that it lists.
# Any other section is a model of the log-odds that a person's summary has a stem, or a pair of adjacent stems.
# Each column sums the features by their weights and adds (bias). The first sum counts as it is, and each other one
# only where it is positive. (output) weighs the sums.
"""


class Weights(Struct, frozen=True):
    models: dict[str, Model]
    words: dict[str, float]
    """What is added to the log-odds of some widespread stems: summaries say "caused" more often than "here"."""
    mead: dict[str, float]
    notes: tuple[str, ...] = ()
    """What the weights were fitted on."""


def dumps(weights: Weights) -> str:
    mead, words = ({name: [value] for name, value in part.items()} for part in (weights.mead, weights.words))
    sections = {"mead": mead} | {name: model.rows() for name, model in weights.models.items()} | {"words": words}
    return _LEGEND + logistic.dumps(sections, weights.notes)


def loads(text: str) -> Weights:
    """Raises ValueError, naming the place, where the text is not a file of weights."""
    sections, notes = logistic.loads(text)
    if any(len(row) > 1 for part in ("words", "mead") for row in sections.get(part, {}).values()):
        raise ValueError("[mead] and [words] take one number on each line")
    words, mead = ({name: row[0] for name, row in sections.pop(part, {}).items()} for part in ("words", "mead"))
    return Weights(logistic.models(sections), words, mead, notes)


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
        if unknown := sorted(own.models.keys() - shipped().models.keys()):
            raise ValueError(f"there is no model named [{unknown[0]}]")
        for section, model in own.models.items():
            if unknown := sorted(set(model.names) - set(shipped().models[section].names)):
                raise ValueError(f"[{section}] has no feature named {unknown[0]}")
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise UsageError(
            f"GRAPHSTORE_WEIGHTS names {path}, which cannot be used: {cause}. "
            "Unset it, or write the file with `graphstore train`."
        ) from error
    return Weights(shipped().models | own.models, own.words or shipped().words, own.mead, own.notes)
