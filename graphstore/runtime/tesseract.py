"""The OCR engine: the Tesseract on the path, or else conda-forge's."""

import os
import shutil
import subprocess
from pathlib import Path
from typing import NamedTuple

from graphstore.errors import SetupError
from graphstore.runtime.cache import Download, fetched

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


class Program(NamedTuple):
    path: str
    environment: dict[str, str]


def program(language: str) -> Program:
    """A Tesseract that reads a language, such as `eng`."""
    # Its threads cost more than they give, and several pages are read at once.
    environment = os.environ | {"OMP_THREAD_LIMIT": "1"}
    if (own := shutil.which("tesseract")) and _reads(Program(own, environment), language):
        return Program(own, environment)
    folder = fetched(PART)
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


PART = Download("tesseract-5", "Tesseract, for OCR", 221, _download, "put a tesseract on the PATH", optional=True)
