"""Finds spaCy's models, without importing spaCy."""

import re
from importlib.util import find_spec
from pathlib import Path

from graphstore import settings
from graphstore.errors import SetupError
from graphstore.runtime.cache import fetched

SERIES = "3.8"
"""A model works with the spaCy that has the same first two numbers."""


def locate(name: str) -> Path:
    """The folder to give `spacy.load` for a model such as `en_core_web_sm`.

    `name` may be a model's folder. Otherwise the model is looked for in the folder that `GRAPHSTORE_MODELS` names,
    then among the installed packages, and is at last fetched from conda-forge.
    """
    if found := _pipeline(Path(name).expanduser()):
        return found
    if not re.fullmatch(r"[a-z]{2,3}(_[a-z0-9]+)+", name):
        raise SetupError(f"{name!r} is neither a spaCy model's folder nor a model's name, such as en_core_web_sm.")
    places = []
    if supplied := settings.models():
        places.append(supplied / name)
    if (installed := find_spec(name)) and installed.origin:
        places.append(Path(installed.origin).parent)
    for place in places:
        if found := _pipeline(place):
            return found
    folder = fetched(
        f"{name}-{SERIES}",
        lambda draft: _download(name, draft),
        what=f"the spaCy model {name}",
        remedy=f"set GRAPHSTORE_MODELS to a folder that holds {name} {SERIES}",
    )
    if found := _pipeline(folder / "site-packages" / name):
        return found
    raise SetupError(f"{folder} holds no spaCy model. Delete that folder, and it will be fetched again.")


def _pipeline(folder: Path) -> Path | None:
    """The pipeline's data: the folder itself or, in a model's Python package, the one named after its version."""
    configs = [folder / "config.cfg", *sorted(folder.glob(f"*-{SERIES}.*/config.cfg"), reverse=True)]
    return next((config.parent.resolve() for config in configs if config.is_file()), None)


def _download(name: str, folder: Path) -> None:
    from graphstore.runtime import conda

    conda.unpack(f"spacy-model-{name} {SERIES}.*", folder, noarch=True)
