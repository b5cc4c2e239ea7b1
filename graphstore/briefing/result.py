"""The briefing that users get."""

import os
from pathlib import Path
from typing import Literal

from graphstore.briefing import render
from graphstore.model.briefings import BriefingRecord, Format


class Briefing(BriefingRecord, frozen=True, kw_only=True):
    """A cited summary. `str()` gives it as plain text, and a notebook shows it as HTML."""

    def render(self, format: Literal["text", "markdown", "json", "html"] = "text") -> str:
        """The briefing as plain text, Markdown, JSON or a whole HTML page."""
        return render.render(self, format)

    def save(self, path: str | os.PathLike[str], format: Format | None = None) -> None:
        """Write a file. Without `format`, its ending decides: .txt, .md, .json, .html or .docx.

        It appears whole or not at all. In a folder of the briefing's sources, only an earlier briefing is replaced.
        """
        from graphstore.formats.inputs import check_replaceable

        target = Path(path).expanduser().resolve()
        if target.is_file() and any(s.path and Path(s.path).resolve().parent == target.parent for s in self.sources):
            check_replaceable(target)
        render.save(self, path, format)

    def __str__(self) -> str:
        return self.render()

    def _repr_html_(self) -> str:
        return render.for_notebook(self)
