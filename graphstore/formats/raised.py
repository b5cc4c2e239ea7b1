"""Raised and lowered text. Run into its line, 14 with the note mark 2 would be 142, and ten to the sixth 106."""

import re
from collections.abc import Container

UP, DOWN, END = "⸢", "⸤", "⸣"
"""Readers put these rare brackets around such text, and `settled` takes them out."""

_RUN = re.compile(f"([{UP}{DOWN}])([^{UP}{DOWN}{END}]*){END}")
_SUPERSCRIPTS = str.maketrans("0123456789+-−–=()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿ")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_MARKS = re.compile(r"(?:\[[^\[\]]{1,40}+\]|\d{1,3}+[a-z]?+\b|\b(?:[a-z]|[ivx]{2,4})\b|[*∗⋆†‡§¶(),;:–\s-])++")
_EXPONENT = re.compile(r"[+−–-]?(?:\d{1,3}|n)|\d?[+−–-]")
_UNIT = re.compile(r"(?:\b|\d)(?:[kcdmµμn]?m|ft|yd|mi|\d ?in|/s|[b-zB-HJ-Z])$")
_TEN = re.compile(r"(?<![\d.,])10$")
_TIMES_TEN = re.compile(r"[×x·*] ?10$")
_TWO = re.compile(r"(?<![\d.,])2$")
_OPERATOR = re.compile(r" ?[=+×]")


def up(text: str) -> str:
    return f"{UP}{text}{END}"


def down(text: str) -> str:
    return f"{DOWN}{text}{END}"


def settled(text: str, notes: Container[str] = ()) -> str:
    """A text without its note marks, and with powers in superscript digits. `notes` are the marks of known notes."""
    if END not in text:
        return text
    text = re.sub(f"{UP}([^{END}]*(?:{END}{UP}[^{END}]*)+){END}", lambda run: up(run[1].replace(END + UP, "")), text)

    def settle(run: re.Match[str]) -> str:
        before, after = text[max(0, run.start() - 12) : run.start()], text[run.end() : run.end() + 3]
        inner = run[2].strip()
        space = " " * (run[2] != run[2].rstrip())
        if run[1] == DOWN:
            return run[2].translate(_SUBSCRIPTS) if before[-1:].isdigit() else run[2]
        if _EXPONENT.fullmatch(inner) and _is_power(inner, before, after, inner in notes):
            return inner.translate(_SUPERSCRIPTS) + space
        if not inner or _MARKS.fullmatch(inner):
            return space or " " * (before[-1:].isalnum() and after[:1].isalnum())
        return " " * (before[-1:].isdigit() and inner[0].isdigit()) + run[2]

    return re.sub(f"[{UP}{DOWN}{END}]", "", _RUN.sub(settle, text))


def _is_power(raised: str, before: str, after: str, is_note: bool) -> bool:
    if not raised.isalnum() or _TIMES_TEN.search(before) or after.startswith(("/", "⁄")) or _OPERATOR.match(after):
        return True
    if raised in ("2", "3") and (unit := _UNIT.search(before)) and not before[: unit.start()].endswith(("'", "’")):
        return True
    return not is_note and bool(_TEN.search(before) or (_TWO.search(before) and (len(raised) > 1 or raised == "n")))
