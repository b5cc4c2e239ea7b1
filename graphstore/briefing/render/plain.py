"""Plain text and Markdown."""

import re
import textwrap

from graphstore.briefing.render.layout import Block, Inline, blocks, title
from graphstore.model.briefings import BriefingRecord

_INDENTS = {"why": ("    ", "      "), "entry": ("  ", "    "), "source": ("  ", "      ")}
_MARKUP = re.compile(r"[\\`*_\[\]<>|~&#$]|^[-+=]|(?<=\d)[.)](?= )")
_PREFIXES = {"note": "> ", "story": "## ", "why": "- ", "entry": "- ", "source": "- "}


def text(briefing: BriefingRecord, width: int | None = None) -> str:
    lines: list[str] = []
    found = blocks(briefing)
    margin = max(len(block.day) for block in found)
    for before, block in zip([None, *found], found, strict=False):
        after_heading = before is not None and before.kind == "heading"
        after_story = bool(lines) and set(lines[-1]) == {"-"} and block.kind != "line"
        if lines and block.kind not in ("note", *_INDENTS) and not (after_story or after_heading):
            lines.append("")
        first, rest = _INDENTS.get(block.kind, ("", ""))
        if block.day:
            first, rest = f"  {block.day:>{margin}}  ", " " * (margin + 4)
        lines += (
            textwrap.wrap(
                block.text,
                width,
                initial_indent=first,
                subsequent_indent=rest,
                break_long_words=False,
                break_on_hyphens=False,
            )
            if width
            else [first + block.text]
        )
        if block.kind == "story":
            lines.append("-" * len(lines[-1]))
    return "\n".join(lines)


def markdown(briefing: BriefingRecord) -> str:
    prefixes = _PREFIXES | {"heading": "### " if briefing.stories else "## "}
    lines, before = [f"# {_marked(Inline(title(briefing)))}"], Block("story", ())
    for block in blocks(briefing):
        if not (block.kind == before.kind and block.kind in _INDENTS):
            lines.append("")
        lines.append(prefixes.get(block.kind, "") + "".join(map(_marked, block.spans)).strip())
        before = block
    return "\n".join(lines)


def _marked(span: Inline) -> str:
    if span.style == "link":
        return f"<{span.text}>"
    escaped = _MARKUP.sub(r"\\\g<0>", span.text)
    return f"**{escaped.strip()}** " if span.style in ("label", "day") else escaped
