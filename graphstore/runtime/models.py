"""Finds spaCy's models, without importing spaCy."""

import re
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from graphstore import settings
from graphstore.errors import SetupError
from graphstore.runtime.cache import Download, fetched

SERIES = "3.8"
"""A model works with the spaCy that has the same first two numbers."""
_MEGABYTES = {"en_core_web_sm": 13, "zh_core_web_sm": 46}


def locate(name: str) -> Path:
    """The folder to give `spacy.load` for a model such as `en_core_web_sm`.

    `name` may be a model's folder. Otherwise the model is looked for in the folder that `GRAPHSTORE_MODELS` names,
    then among the installed packages, and is at last fetched from conda-forge.
    """
    if found := at_hand(name):
        return found
    folder = fetched(part(name))
    if found := _pipeline(folder / "site-packages" / name):
        return found
    raise SetupError(f"{folder} holds no spaCy model. Delete that folder, and it will be fetched again.")


def at_hand(name: str) -> Path | None:
    """The model's folder, if the user has supplied or installed it."""
    if found := _pipeline(Path(name).expanduser()):
        return found
    _check(name)
    places = []
    if supplied := settings.models():
        places.append(supplied / name)
    if (installed := find_spec(name)) and installed.origin:
        places.append(Path(installed.origin).parent)
    return next(filter(None, map(_pipeline, places)), None)


def part(name: str) -> Download:
    _check(name)
    remedy = f"set GRAPHSTORE_MODELS to a folder that holds {name} {SERIES}"
    return Download(
        f"{name}-{SERIES}", f"the spaCy model {name}", _MEGABYTES.get(name), partial(_download, name), remedy
    )


def _check(name: str) -> None:
    if not re.fullmatch(r"[a-z]{2,3}(_[a-z0-9]+)+", name):
        raise SetupError(f"{name!r} is neither a spaCy model's folder nor a model's name, such as en_core_web_sm.")


def _pipeline(folder: Path) -> Path | None:
    """The pipeline's data: the folder itself or, in a model's Python package, the one named after its version."""
    configs = [folder / "config.cfg", *sorted(folder.glob(f"*-{SERIES}.*/config.cfg"), reverse=True)]
    return next((config.parent.resolve() for config in configs if config.is_file()), None)


def _download(name: str, folder: Path) -> None:
    from graphstore.runtime import conda

    conda.unpack([f"spacy-model-{name} {SERIES}.*"], folder, noarch=True)
