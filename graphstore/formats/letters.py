"""From a mail, whichever file held it, to its documents: its own words, each mail that it quotes, and attachments."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from graphstore.formats import formats, markup, quoting
from graphstore.formats.files import File, RawArticle, Result, suffix_of
from graphstore.model.documents import Document
from graphstore.text.hashes import digest, fingerprint

_REPLY = re.compile(r"(?:\s*\[[^\]]*\])*\s*(?:re|aw|sv|antw|回复) ?[:：]", re.IGNORECASE)
_SCRUBBED = re.compile(r"^-{14} next part -{14}\n.* scrubbed\.\.\.\n(?:.+\n)*?(?:URL|Url) ?:.*", re.MULTILINE)
"""What Mailman leaves in place of an attachment."""


class Attachment(NamedTuple):
    name: str
    data: bytes
    charset: str | None = None


class Letter(NamedTuple):
    subject: str
    sender: str
    date: str
    body: str
    attachments: list[Attachment]
    is_reply: bool = False


def is_reply(subject: str) -> bool:
    return bool(_REPLY.match(subject))


def html_text(source: str, is_reply: bool) -> str:
    """The text of an HTML body, with `>` before the lines that it quotes from another mail."""
    lines: list[str] = []
    for block in markup.blocks(markup.parse(source)):
        around = [e for e in (block.holder, *block.holder.iterancestors()) if e.tag == "blockquote"]
        depth = sum(is_reply or e.get("type") == "cite" or "quote" in e.get("class", "") for e in around)
        lines += ["> " * depth + line for line in (*block.text.split("\n"), "")]
    return "\n".join(lines)


def documents(
    file: File, letter: Letter, id: str | None = None, part: str = "", quoted: set[str] | None = None
) -> Iterator[Result]:
    """`id` and `part` name a mail of a mailbox, and `quoted` has what the earlier ones quoted, to be kept only once."""
    own, *earlier = quoting.passages(_SCRUBBED.sub("", letter.body), letter.is_reply)
    date = re.sub(r"\(.*\)", "", letter.date)
    article = RawArticle(text=own.text, title=letter.subject, date=date, source=quoting.author_of(letter.sender))
    first = list(file.part(article, id, part) if part else file.whole(article))
    name = next((result.id for result in first if isinstance(result, Document)), id or file.id)
    quoted = set() if quoted is None else quoted
    rest: list[Result] = []
    for number, passage in enumerate((passage for passage in earlier if passage.text), 1):
        if (known_by := fingerprint(passage.author + passage.text)) not in quoted:
            quoted.add(known_by)
            # A date such as "Tuesday" is common above a quotation, and is nothing that the user could mend.
            date = passage.date if re.search(r"\d{4}|\d[./]\d", passage.date) else ""
            quote = RawArticle(text=passage.text, title=passage.subject, date=date, source=passage.author)
            rest += file.part(quote, f"{name}/quoted-{number}", f"{part} quotation {number}".strip(), "quote")
    folder = f"{digest(id or letter.subject + letter.date + letter.body)[:10]}/" if part else ""
    for attachment in letter.attachments:
        if reason := formats.unknown(suffix_of(attachment.name)):
            rest.append(file.note(f"the attachment {attachment.name!r} was not read: {reason}", part))
        else:
            file.allowance.spend(len(attachment.data), 1)
            rest += formats.read_file(file.member(folder + attachment.name, attachment.data, attachment.charset))
    # A mail that only carries a report has lost nothing by having no words of its own.
    if own.text or not (any(passage.text for passage in earlier) or any(isinstance(r, Document) for r in rest)):
        yield from first
    yield from rest
