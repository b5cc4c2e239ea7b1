"""The briefing that users get."""

import os
from typing import Literal

from graphstore.briefing import render
from graphstore.model.briefings import BriefingRecord, Format


class Briefing(BriefingRecord, frozen=True, kw_only=True):
    """A cited summary. `str()` gives it as plain text, and a notebook shows it as HTML."""

    def render(self, format: Literal["text", "markdown", "json", "html"] = "text") -> str:
        """The briefing as plain text, Markdown, JSON or a whole HTML page."""
        return render.render(self, format)

    def save(self, path: str | os.PathLike[str], format: Format | None = None) -> None:
        """Write a file. Without `format`, its ending decides: .txt, .md, .json, .html or .docx."""
        render.save(self, path, format)

    def __str__(self) -> str:
        return self.render()

    def _repr_html_(self) -> str:
        return render.for_notebook(self)
