"""Mail: one message or a mailbox. What a reply quotes is left out, so that it is not counted as a second source."""

import email.policy
import re
from collections.abc import Iterator
from email.message import EmailMessage
from email.utils import parseaddr

from graphstore.formats import characters, formats
from graphstore.formats.characters import tidy
from graphstore.formats.files import File, RawArticle, Result, suffix_of
from graphstore.formats.markup import plain_text
from graphstore.model.documents import Document, Skipped
from graphstore.text.hashes import digest

_SEPARATOR = re.compile(rb"^From \S+ +\w{3},? [^\n]*\d\d:\d\d[^\n]*\n", re.MULTILINE)
_QUOTE = re.compile(r"^ *>.*\n?", re.MULTILINE)
_ATTRIBUTION = re.compile(r"^(?:(?:On .{0,200}\n)?.{0,200}\bwrote:|.{0,200}写道[:：])$", re.MULTILINE)
_EARLIER_MAIL = re.compile(
    r"^(?:-{2,40} ?(?:Original|Forwarded) Message ?-{2,40}$|Begin forwarded message:$"
    r"|(?:_{5,80}\n+)?From: .*\n+(?:Sent|Date|To|Subject): )",
    re.MULTILINE | re.IGNORECASE,
)
_HEADER = re.compile(r"^(?:From|Sent|Date|To|Cc|Subject|Reply-To): .*\n?", re.MULTILINE)
_SIGNATURE = re.compile(r"\n(?:--(?:\n.{0,100}){1,8}|Sent from my .{1,30})\Z")
_FORWARD = re.compile(r"\s*fwd?:", re.IGNORECASE)
_CHARSETS = {"us-ascii": None, "unknown-8bit": None, "iso-8859-1": "cp1252", "gb2312": "gb18030"}
"""What mail programs mean by these names. Some say nothing."""
_REPLY = re.compile(r"\s*(re|aw|sv|回复) ?[:：]", re.IGNORECASE)


def read(file: File) -> Iterator[Result]:
    data = file.data.removeprefix(b"\xef\xbb\xbf").lstrip()
    if b"\n" not in data:
        data = data.replace(b"\r", b"\n")
    if file.suffix == ".eml" or not _SEPARATOR.match(data):
        message = _parse(data)
        yield from _with_attached(file.whole(_article(message)), _attachments(file, message, ""))
        return
    for number, raw in enumerate(_SEPARATOR.split(data)[1:], 1):
        try:
            message = _parse(re.sub(rb"(?m)^>(>*From )", rb"\1", raw))
            article, id = _article(message), str(message.get("Message-ID", "")).strip("<> ")
        except (ValueError, LookupError, AttributeError, RecursionError) as error:
            yield file.skipped(f"a damaged mail ({error})", f"message {number}")
            continue
        attached = _attachments(file, message, f"{digest(id or str(article))[:10]}/")
        yield from _with_attached(file.part(article, id, f"message {number}"), attached)


def _with_attached(body: Iterator[Result], attachments: Iterator[Result]) -> list[Result]:
    """A mail that only carries a report has lost nothing by having no words of its own."""
    own, attached = list(body), list(attachments)
    if any(isinstance(result, Document) for result in attached):
        own = [result for result in own if not (isinstance(result, Skipped) and result.reason.endswith("no text"))]
    return own + attached


def _parse(data: bytes) -> EmailMessage:
    return email.message_from_bytes(data, policy=email.policy.default)


def _article(message: EmailMessage) -> RawArticle:
    subject = str(message.get("Subject", ""))
    name, address = parseaddr(str(message.get("From", "")))
    is_reply = bool(_REPLY.match(subject) or "In-Reply-To" in message) and not _FORWARD.match(subject)
    text = _body(message, is_reply)
    if _FORWARD.match(subject):  # Here the earlier mail is the report.
        text = _EARLIER_MAIL.sub("", _HEADER.sub("", re.sub(r"(?m)^(?:> ?)+", "", text)))
    else:
        text = _own_words(text, is_reply)
    # The raw header, since the parsed one is blank for a date that is not in the standard form.
    date = next((str(value) for key, value in message.raw_items() if key.lower() == "date"), "")
    return RawArticle(
        text=_SIGNATURE.sub("", tidy(text)), title=subject, date=re.sub(r"\(.*\)", "", date), source=name or address
    )


def _body(message: EmailMessage, is_reply: bool) -> str:
    part = message.get_body(("plain", "html"))
    if part is None:
        return ""
    payload = part.get_payload(decode=True)
    charset = part.get_content_charset("us-ascii")
    text = characters.decode(payload if isinstance(payload, bytes) else b"", _CHARSETS.get(charset, charset))
    if part.get_content_subtype() == "html":
        if not is_reply:
            return plain_text(text)
        return _ATTRIBUTION.sub("", plain_text(text, without=frozenset({"blockquote"})))
    if str(part.get_param("delsp", "")).lower() == "yes":
        text = re.sub(r"(?m)^([^>\n].*) \r?\n", r"\1", text)
    return tidy(text)


def _own_words(text: str, is_reply: bool) -> str:
    if earlier := _EARLIER_MAIL.search(text):
        text = text[: earlier.start()]
    if _QUOTE.search(text):
        return _ATTRIBUTION.sub("", _QUOTE.sub("\n", text))
    # An earlier mail that is not marked line by line takes up all the rest.
    said = _ATTRIBUTION.search(text) if is_reply else None
    return text[: said.start()] if said and re.match(r"On .*\d", said[0]) else text


def _attachments(file: File, message: EmailMessage, folder: str) -> Iterator[Result]:
    for number, part in enumerate(_leaves(message), 1):
        if part.get_content_type() == "message/rfc822":
            name, data = f"attached-{number}.eml", part.get_content().as_bytes()
        elif (name := part.get_filename("")) and (part.is_attachment() or part.get_content_maintype() != "image"):
            data = part.get_payload(decode=True)
        else:
            continue
        if reason := formats.unknown(suffix_of(name)):
            yield file.note(f"the attachment {name!r} was not read: {reason}")
        else:
            file.allowance.spend(len(data), 1)
            yield from formats.read_file(file.member(folder + name, data))


def _leaves(message: EmailMessage) -> Iterator[EmailMessage]:
    """The parts beside the body, at any depth, with an attached mail as one part."""
    body = message.get_body(("plain", "html"))
    waiting = [message]
    while waiting:
        part = waiting.pop()
        if part.get_content_maintype() == "multipart":
            waiting += reversed([child for child in part.iter_parts() if isinstance(child, EmailMessage)])
        elif part is not body:
            yield part
