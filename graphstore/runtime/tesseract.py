"""The OCR engine: the Tesseract on the path, or else conda-forge's."""

import os
import shutil
import subprocess
import time
from pathlib import Path
from typing import NamedTuple

from graphstore import settings
from graphstore.errors import SetupError
from graphstore.runtime.cache import fetched

LANGUAGES = {
    "en": "eng",
    "zh": "chi_sim",
    "de": "deu",
    "fr": "fra",
    "es": "spa",
    "it": "ita",
    "pt": "por",
    "nl": "nld",
    "ru": "rus",
}
"""Tesseract's name for each language that scans may be in."""
_RETRY_SECONDS = 300
_failures: dict[Path, tuple[float, str]] = {}
"""When and why a fetch into a cache failed, so that it is not tried again for each scan of an ingest."""


class Program(NamedTuple):
    path: str
    environment: dict[str, str]


def program(language: str) -> Program:
    """A Tesseract that reads a language, such as `eng`."""
    # Its threads cost more than they give, and several pages are read at once.
    environment = os.environ | {"OMP_THREAD_LIMIT": "1"}
    if (own := shutil.which("tesseract")) and _reads(Program(own, environment), language):
        return Program(own, environment)
    if (failure := _failures.get(settings.cache())) and time.monotonic() < failure[0] + _RETRY_SECONDS:
        raise SetupError(failure[1])
    try:
        folder = fetched("tesseract-5", _download, what="Tesseract, for OCR", remedy="put a tesseract on the PATH")
    except SetupError as error:
        _failures[settings.cache()] = time.monotonic(), str(error)
        raise
    data = next((path.parent for path in folder.glob(f"**/tessdata/{language}.traineddata")), folder)
    for place in ("bin", "Library/bin"):
        found = Program(
            shutil.which("tesseract", path=folder / place) or "", environment | {"TESSDATA_PREFIX": str(data)}
        )
        if found.path and _reads(found, language):
            return found
    raise SetupError(f"The Tesseract in {folder} does not run on this machine. Install one, and put it on the PATH.")


def _reads(found: Program, language: str) -> bool:
    try:
        said = subprocess.run(
            [found.path, "--list-langs"], capture_output=True, timeout=60, env=found.environment, check=False
        )
    except (OSError, subprocess.TimeoutExpired):
        return False
    return language.encode() in said.stdout.split()


def _download(folder: Path) -> None:
    from graphstore.runtime import conda

    conda.install("tesseract 5.*", folder)
    # The data of the other languages would take 300 MB.
    for path in folder.glob("**/tessdata/*.traineddata"):
        if path.stem not in (*LANGUAGES.values(), "osd"):
            path.unlink()
