"""The words in a picture of a page, from Tesseract, which runs as a program of its own."""

import io
import re
import subprocess
from statistics import median
from typing import NamedTuple

from lxml import etree
from PIL.Image import Image
from PIL.ImageDraw import Draw

from graphstore.errors import SetupError
from graphstore.formats import limits, packages
from graphstore.formats.layout.words import Page, Printed
from graphstore.runtime import tesseract

_HEIGHT = 800
"""Places are scaled to a page of about this height, as in a PDF."""
_SURE_LINE = 55
_SURE_NUMBER = 50
_SURE_WORD = 15
_SURE_PAGE = 70
"""Tesseract's confidence, from 0 to 100."""
_MOST_MISSED = 0.05
_UNREAD = "[illegible]"
_BULLET = re.compile(r"[e¢«°+=©®»~]")
"""What it takes a bullet for."""


class _Reading(NamedTuple):
    page: Page
    confidence: float
    """The mean over its upright words."""
    is_unclear: bool
    boxes: list[list[float]]
    """Of its words, in pixels."""

    def sure_letters(self) -> int:
        return sum(len(word.text) for word in self.page.words if _UNREAD not in word.text)


class Engine:
    def __init__(self, language: str | None) -> None:
        self._language = tesseract.LANGUAGES.get(language or "", "eng")
        self._program = tesseract.program(self._language)

    def read(self, picture: Image) -> tuple[Page, str | None]:
        """The page, and anything that must be said of it. It may lie on its side or upside down."""
        try:
            best = self._reading(picture)
            if best.confidence < _SURE_PAGE and (turn := re.search(rb"Rotate: ([1-9]\d+)", self._orientation(picture))):
                turned = picture.rotate(-int(turn[1]), expand=True)
                if (other := self._reading(turned)).confidence > best.confidence:
                    best, picture = other, turned
            # Tesseract passes over text without a word where it misjudges the layout, as it may among a table's rules.
            if _missed_ink(picture, best.boxes) > _MOST_MISSED:
                best = max(best, self._reading(picture, "--dpi", "300"), key=_Reading.sure_letters)
        except subprocess.TimeoutExpired:
            return Page([], _HEIGHT), f"not read, since OCR took more than {limits.OCR_SECONDS} s"
        except subprocess.CalledProcessError as error:
            said = error.stderr.decode(errors="replace").strip().partition("\n")[0]
            return Page([], _HEIGHT), f"not read, since OCR failed ({said[:200]})"
        except OSError as error:
            raise SetupError(f"{self._program.path} does not start: {error.strerror}.") from error
        return best.page, f"some text was too unclear for OCR, and stands as {_UNREAD}" if best.is_unclear else None

    def _reading(self, picture: Image, *options: str) -> _Reading:
        """With no resolution stated, it goes by the letters' size, and loses no small ones as noise."""
        return _parsed(self._run(picture, "-l", self._language, *options, "hocr"), picture)

    def _orientation(self, picture: Image) -> bytes:
        try:
            return self._run(picture, "--psm", "0", "--dpi", "300", "-c", "min_characters_to_try=15")
        except subprocess.CalledProcessError:  # It found too few letters to tell.
            return b""

    def _run(self, picture: Image, *options: str) -> bytes:
        # Only pixels are passed on: Tesseract takes an input that is no picture for a list of files to open.
        picture.save(pixels := io.BytesIO(), "PPM")
        command = [self._program.path, "stdin", "stdout", *options]
        return subprocess.run(
            command,
            input=pixels.getvalue(),
            capture_output=True,
            check=True,
            timeout=limits.OCR_SECONDS,
            env=self._program.environment,
        ).stdout


def _facts(element: etree._Element) -> dict[str, list[float]]:
    """hOCR keeps an element's measures in its title, as in `bbox 0 0 90 20; x_wconf 96`."""
    facts = (fact.split() for fact in element.get("title", "").split(";"))
    return {fact[0]: list(map(float, fact[1:])) for fact in facts if fact and fact[0].startswith(("b", "x_", "text"))}


def _missed_ink(picture: Image, boxes: list[list[float]]) -> float:
    """The share of a page's dark pixels that are in none of the boxes."""
    rest = picture.copy()
    for box in boxes:
        Draw(rest).rectangle(box, "white")
    return sum(rest.histogram()[:128]) / (sum(picture.histogram()[:128]) or 1)


def _parsed(hocr: bytes, picture: Image) -> _Reading:
    scale = _HEIGHT / max(picture.size)
    found = [(line, _facts(line)) for line in packages.xml(hocr).iterfind(".//{*}p/{*}span")]
    slope = median([facts["baseline"][0] for _, facts in found if "baseline" in facts] or [0])
    words: list[Printed] = []
    confidences: list[float] = []
    boxes: list[list[float]] = []
    lost = 0
    for line, facts in found:
        own = [(text, _facts(word)) for word in line if (text := "".join(map(str, word.itertext())).strip())]
        sure = [0 if "textangle" in facts else measures["x_wconf"][0] for _, measures in own]
        confidences += sure
        is_unclear = sum(sure) < _SURE_LINE * len(sure)
        if not own or (is_unclear and (len(own) < 2 or "textangle" in facts)):  # A speck, or a sideways stamp.
            continue
        left, _, right, bottom = facts["bbox"]
        lean, offset = facts.get("baseline", [0, 0])
        y = bottom + offset + lean * (right - left) / 2 - slope * (left + right) / 2
        size = round(2 * scale * facts["x_size"][0]) / 2 or 1
        for at, ((text, measures), confidence) in enumerate(zip(own, sure, strict=True)):
            # A misread number is worse than none.
            if is_unclear or confidence < (_SURE_NUMBER if re.search(r"\d", text) else _SURE_WORD * (len(text) > 2)):
                text, lost = _UNREAD + re.sub(r".*[^.,;]", "", text), lost + 1
            elif not at and len(own) > 1 and _BULLET.fullmatch(text):
                text = "•"
            boxes.append(measures["bbox"])
            start, _, end, _ = (scale * (edge + slope * y) for edge in measures["bbox"])
            if at and words and text == words[-1].text == _UNREAD:
                words[-1].right = end
            elif text != "|":  # A table's rule.
                words.append(Printed(text, start, end, scale * y, size))
    return _Reading(
        Page(words, scale * picture.height, True), sum(confidences) / (len(confidences) or 1), lost > 0, boxes
    )
