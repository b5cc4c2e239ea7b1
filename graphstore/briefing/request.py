"""What a briefing is asked for, checked and with its defaults filled in."""

import math
from collections.abc import Iterable, Sequence
from datetime import date
from fractions import Fraction
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from graphstore.errors import UsageError
from graphstore.model.briefings import Mead, Method, Options
from graphstore.model.documents import Report
from graphstore.model.selection import Budget

WORDS = 200
DIGEST_WORDS = 400
CHARACTERS_A_WORD = 2
"""A default budget is this much larger for Chinese, where it counts characters."""

_Positive = Annotated[int, Meta(gt=0)]


class Request(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """See `Options` for what each field means."""

    words: _Positive | None = None
    sentences: _Positive | None = None
    percent: Annotated[float, Meta(gt=0, le=100)] | None = None
    method: Method = "graph"
    about: str | None = None
    reader: str | None = None
    mark_read: bool = False
    leftovers: bool = False
    since: date | None = None
    until: date | None = None
    source: tuple[str, ...] = ()
    story: str | None = None
    digest: bool | None = None
    pin: tuple[str, ...] = ()
    drop: tuple[str, ...] = ()
    explain: bool = False
    threshold: Annotated[float, Meta(ge=0, lt=1)] = 0.5
    seed: int = 0
    mead: Mead = Mead()

    def budget(self, reports: Sequence[Report], default: int = WORDS) -> Budget:
        if self.words:
            return Budget(self.words)
        if self.sentences:
            return Budget(self.sentences, "sentences")
        if self.percent:
            texts = {report.origin: report for report in reports}.values()
            total = sum(sentence.kind == "body" for text in texts for sentence in text.sentences)
            return Budget(max(1, math.ceil(Fraction(str(self.percent)) * total / 100)), "sentences")
        return Budget(default * (CHARACTERS_A_WORD if in_chinese(reports) else 1))


def in_chinese(reports: Sequence[Report]) -> bool:
    return 2 * sum(report.document.language == "zh" for report in reports) > len(reports)


def checked(options: Options) -> Request:
    """The request that some options make, or a `UsageError` that names the one at fault."""
    given = {name: value for name, value in options.items() if value is not None}
    for name in ("source", "pin", "drop"):
        if isinstance(given.get(name), str):
            given[name] = [given[name]]
    try:
        request = msgspec.convert(msgspec.to_builtins(given), Request, strict=False)
        msgspec.json.encode(request)
    except UnicodeError:
        raise UsageError("An option holds bytes that are not text. Set the terminal to UTF-8.") from None
    except (msgspec.ValidationError, TypeError) as error:
        cause, _, name = str(error).replace("`", "").partition(" - at $.")
        if name in ("since", "until"):
            cause = "Write the day as year-month-day, such as 2026-03-04"
        raise UsageError(f"The option {name or 'given'} is not valid. {cause}.") from None
    if len(given.keys() & {"words", "sentences", "percent"}) > 1:
        raise UsageError("There can be only one budget. Give one of --words, --sentences and --percent.")
    if request.mark_read and not request.reader:
        raise UsageError("--mark-read needs to know who has read the briefing. Add --reader NAME.")
    if request.leftovers and not request.reader:
        raise UsageError("--leftovers needs to know who was briefed. Add --reader NAME.")
    if request.since and request.until and request.since > request.until:
        raise UsageError(f"--since {request.since} is after --until {request.until}. Swap them.")
    if request.mead != Mead() and request.method != "mead":
        raise UsageError("MEAD's settings have no effect on another method. Add --method mead.")
    return request


def mead_settings(typed: Iterable[str]) -> Mead:
    """MEAD's settings from texts such as "centroid=4"."""
    pairs = (setting.partition("=") for setting in typed)
    try:
        given = {key.strip().replace("-", "_"): value.strip() for key, _, value in pairs}
        return msgspec.convert({key: _number(value) for key, value in given.items()}, Mead, strict=False)
    except msgspec.ValidationError as error:
        cause = str(error).replace("`", "").replace(" - at $.", " for ")
        raise UsageError(f"--mead: {cause}. Give KEY=VALUE for any of {', '.join(Mead.__struct_fields__)}.") from None


def _number(text: str) -> float | str:
    try:
        return float(text)
    except ValueError:
        return text
