"""The answers to a question."""

from typing import Literal

from msgspec import Struct


class Answer(Struct, frozen=True, kw_only=True):
    """A sentence that answers. `start` and `end` are offsets in its document's text."""

    document: str
    title: str | None
    source: str | None
    date: str | None
    position: int
    start: int
    end: int
    text: str
    context: str | None = None
    """The sentences before it that it leans on, as for a pronoun."""
    speaker: str | None = None
    """Who says it, in a transcript."""
    display: str
    """The speaker, the context and the text, with full names, dates and warnings in square brackets."""
    words: str | None = None
    """The few words of `text` that answer, where that is clear."""
    caution: Literal["superseded", "disputed", "withdrawn"] | None = None
    """What other reports have made of something that it states."""


class AnswerVersion(Struct, frozen=True):
    """One of the answers that reports give, in their own few words."""

    text: str
    date: str | None
    documents: list[str]
    current: bool


class AnswerHistory(Struct, frozen=True):
    """How an answer changed, oldest first, or how reports differ on it."""

    label: str
    kind: Literal["update", "dispute"]
    versions: list[AnswerVersion]


class Answers(Struct, frozen=True, kw_only=True):
    question: str
    answers: list[Answer]
    """Best first, and empty where nothing answers."""
    differences: list[AnswerHistory] = []
    nearest: Answer | None = None
    """Where nothing answers, a sentence that comes close, if any does."""
    by_meaning: bool = True
    """False where only words were compared, for want of a model or of English."""
