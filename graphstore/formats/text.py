"""Plain text, and the title, date and source that may stand at the head of any prose."""

import re
from collections.abc import Iterator

from msgspec import structs

from graphstore.formats.characters import tidy
from graphstore.formats.dates import is_date
from graphstore.formats.fields import find_columns
from graphstore.formats.files import File, RawArticle, Result
from graphstore.model.inputs import ReadOptions

_LABELLED = re.compile(r" *([^\W\d][\w -]{0,24}?) *(?::(?: +|$)|：)(.*)")
_OTHER_LABELS = {"author", "by", "byline", "from", "to", "cc", "section", "tags", "category", "updated", "language"}
_BYLINE = re.compile(r" *(By|BY) [A-Z]")
_PUBLISHED = re.compile(r"^ *(published|posted|dated)( on)? ", re.IGNORECASE)
_SENTENCE_END = re.compile(r"(?<!\b[A-Z])[.,;:…。，；：][\"'”’)]*$")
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
        line = lines[at]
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
        elif "title" not in found and _is_headline(line, lines[at + 1]):
            found["title"] = line.strip()
        else:
            break
        at += 1
    if "date" not in found and "title" in found and (date := _date_among_credits(kept + lines[at:-1])):
        found["date"] = date
    body = "\n".join(kept + lines[at:])
    return with_fields(RawArticle(text=body), found)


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
        if len(line.split()) > _NAME_WORDS or re.search(r"\b[a-z]{4}|[\u3400-\u9fff]{5}", line):
            break
    return None


def is_head_line(line: str) -> bool:
    """Is this line only a date, or a labelled field?"""
    return bool(_labelled(line) or _date_line(line))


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
