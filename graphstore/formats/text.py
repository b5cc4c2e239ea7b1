"""Plain text, and the title, date and source that may stand at the head of any prose."""

import re
from collections.abc import Iterator

from msgspec import structs

from graphstore.formats import labels
from graphstore.formats.characters import tidy
from graphstore.formats.dates import is_date
from graphstore.formats.fields import find_columns
from graphstore.formats.files import File, RawArticle, Result
from graphstore.model.inputs import ReadOptions
from graphstore.text.speakers import SPEAKER

_LABELLED = re.compile(r" *([^\W\d][\w -]{0,24}?) *(?::(?: +|$)|：)(.*)")
_OTHER_LABELS = {"author", "by", "byline", "from", "to", "cc", "section", "tags", "category", "updated", "language"}
_BYLINE = re.compile(r" *(By|BY) [A-Z]")
_PUBLISHED = re.compile(r"^ *(published|posted|dated)( on)? ", re.IGNORECASE)
_SENTENCE_END = re.compile(r"(?<!\b[A-Z])[.,;:…。，；：][\"'”’)]*$")
_CREDIT_WORDS = re.compile(
    r"(?i:published|posted|updated)(?: on)?|\b(?:by|and|at|[ap]\.?m|mins?|minutes?|read|comments?|views)\b"
)
_NAME_WORDS = 7
_TITLE_WORDS = 25
_TITLE_CHARACTERS = 200
_HEAD_LINES = 20


def read(file: File) -> Iterator[Result]:
    return file.whole(split_head(tidy(file.text())))


def split_head(text: str, title: str | None = None) -> RawArticle:
    """Take the headline, a line that is only a date, and lines such as `Source: Ellin Post` off the top of a text."""
    lines = text.split("\n", _HEAD_LINES)
    found = {"title": title} if title else {}
    kept: list[str] = []
    at = 0
    while at < len(lines) - 1:
        line = unmarked(lines[at])
        if not any(map(str.isalnum, line)):
            pass
        elif (labelled := _labelled(line)) and labelled[0] not in found:
            if labelled[0]:
                found[labelled[0]] = labelled[1]
        elif "date" not in found and (date := _date_line(line)):
            found["date"] = date
        elif line.strip() == found.get("title"):
            pass
        elif _BYLINE.match(line) and _is_headline(line, lines[at + 1]) and "title" in found:
            kept += [line, ""]
        elif (
            "title" not in found
            and not _opens_series(lines[at : at + 3])
            and (lines[at].startswith("# ") or _is_headline(line, lines[at + 1]))
        ):
            found["title"] = line.strip()
        else:
            break
        at += 1
    if "date" not in found and "title" in found and (date := _date_among_credits(kept + lines[at:-1])):
        found["date"] = date
    body = "\n".join(kept + lines[at:])
    return with_fields(RawArticle(text=body), found)


def unmarked(line: str) -> str:
    """A line without the marks of a heading."""
    return re.sub(r"^#{1,6} ", "", line)


def with_fields(article: RawArticle, fields: dict[str, str]) -> RawArticle:
    """An article with those of its fields that a header names, by any of their usual names."""
    columns = find_columns(tuple(fields), ReadOptions())
    values = {field: fields[columns[field]] for field in ("title", "date", "source", "url") if field in columns}
    return structs.replace(article, **{field: value for field, value in values.items() if value})


def _labelled(line: str) -> tuple[str, str] | None:
    """The field and value of a header line. The field is empty for a label that is known but not kept."""
    if not (found := _LABELLED.fullmatch(line)):
        return None
    if (
        len(found[2].split()) > _NAME_WORDS
        and _SENTENCE_END.search(line)
        and found[1].lower() not in ("title", "headline")
    ):
        return None
    field = next(iter(find_columns((found[1],), ReadOptions())), None)
    if field in ("title", "date", "source", "url"):
        return field, found[2]
    return ("", "") if field == "id" or found[1].lower() in _OTHER_LABELS else None


def _date_line(line: str) -> str | None:
    line = _PUBLISHED.sub("", line).strip()
    if line.isdigit() or not re.search(r"\d{4}|\d[./-]\d\d?[./-]\d", line):
        return None
    return line if is_date(line) else None


def _date_among_credits(lines: list[str]) -> str | None:
    """A date among the names that stand between a headline and the first sentence, as in `By Ann Lund | 4 May 2026`."""
    for line in lines:
        if date := next(filter(None, map(_date_line, re.split(r" [|•·–—-] ", line[:_TITLE_CHARACTERS]))), None):
            return date
        if labels.names_a_record(line):
            continue
        if len(line.split()) > _NAME_WORDS or re.search(r"\b[a-z]{4}|[\u3400-\u9fff]{5}", line):
            break
    return None


def date_in_credit(text: str) -> str | None:
    """The date in a line such as `By Ann Lund, 4 March 2026, 10:00`, where only names and labels stand around it."""
    if len(text) > _TITLE_CHARACTERS or text.startswith("#"):
        return None
    if date := _date_line(text.removeprefix("- ")):
        return date
    found = labels.WRITTEN_DATE.search(text)
    if not found or re.match(r"\W*(?:last )?(?:updated|modified)", text, re.IGNORECASE):
        return None
    return found[0] if not re.search(r"\b[a-z]{2}|[\u3400-\u9fff]{9}", _CREDIT_WORDS.sub("", text)) else None


def is_head_line(line: str) -> bool:
    """Is this line only a date, or a labelled field?"""
    return bool(_labelled(line) or _date_line(line))


def _opens_series(lines: list[str]) -> bool:
    """Is the first of these lines a table's row or a speaker's turn, like the next?"""
    if SPEAKER.match(lines[0]) and lines[0].endswith("?") and any(map(SPEAKER.match, lines[1:])):
        return True
    return "|" in lines[0] and any(" | " in line and not date_in_credit(line) for line in lines[1:])


def _is_headline(line: str, following: str) -> bool:
    """Is this a short line that stands alone, and so neither a sentence nor the start of a wrapped one?"""
    if len(line) > _TITLE_CHARACTERS or len(line.split()) > _TITLE_WORDS or _SENTENCE_END.search(line):
        return False
    if re.match(r" *([-*•]|\d+[.)]) ", line) or re.search(r"[a-z]{3}[.!?] +[A-Z]|。", line):
        return False
    if not any(map(str.isalnum, following)) or is_head_line(following) or _BYLINE.match(following):
        return True
    # With one paragraph a line, the next is far longer than any wrapped line would be.
    return len(following) > max(120, 2 * len(line)) and not following[0].islower()
