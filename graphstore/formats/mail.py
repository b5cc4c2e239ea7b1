"""Internet mail: one message, or a mailbox."""

import codecs
import email.policy
import re
from collections.abc import Iterator
from email.header import decode_header, make_header
from email.message import EmailMessage

from graphstore.errors import UnreadableError
from graphstore.formats import characters, letters
from graphstore.formats.characters import tidy
from graphstore.formats.files import File, Result
from graphstore.formats.letters import Attachment, Letter

_SEPARATOR = re.compile(rb"^From(?: [^\n]*\d\d:\d\d[^\n]*| -?|)\r?\n(?=>?[\w-]+:)", re.MULTILINE)
_SAYS_NOTHING = ("us-ascii", "unknown-8bit", "x-unknown")
"""Labels that declare nothing of the bytes above 127."""
_ENCRYPTED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")
_SIGNATURES = ("application/pkcs7-signature", "application/x-pkcs7-signature", "application/pgp-signature")
_DELETED = 0x8
"""In Thunderbird's `X-Mozilla-Status`. A deleted mail stays in the file until its folder is compacted."""


def read(file: File) -> Iterator[Result]:
    data, resaved = file.data.removeprefix(codecs.BOM_UTF8), None
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):  # An editor has saved it, headers and all.
        data, resaved = data.decode("utf-16", "replace").encode(), "utf-8"
    data = (data if b"\n" in data else data.replace(b"\r", b"\n")).lstrip()
    mails = _SEPARATOR.split(data)[1:] if _SEPARATOR.match(data) else []
    if not mails or (file.suffix == ".eml" and len(mails) == 1):
        yield from letters.documents(file, _letter(_parse(mails[0] if mails else data), resaved))
        return
    quoted: set[str] = set()
    for number, raw in enumerate(mails, 1):
        part = f"message {number}"
        try:
            message = _parse(re.sub(rb"(?m)^>(>*From )", rb"\1", raw))
            if int(str(message.get("X-Mozilla-Status", "0")), 16) & _DELETED:
                yield file.note("it is marked as deleted, and was left out", part)
                continue
            letter, id = _letter(message, resaved), str(message.get("Message-ID", "")).strip("<> ")
        except UnreadableError as error:
            yield file.skipped(str(error), part)
        except (ValueError, LookupError, AttributeError, RecursionError) as error:
            yield file.skipped(f"a damaged mail ({error})", part)
        else:
            yield from letters.documents(file, letter, id, part, quoted)


def _parse(data: bytes) -> EmailMessage:
    return email.message_from_bytes(data, policy=email.policy.default)


def _letter(message: EmailMessage, resaved: str | None) -> Letter:
    if message.get_content_type() in _ENCRYPTED:
        is_signed = message.get_param("smime-type") == "signed-data"
        raise UnreadableError(
            f"{'sealed with a signature' if is_signed else 'encrypted'}; save it as text from your mail program"
        )
    subject = str(message.get("Subject", ""))
    is_reply = letters.is_reply(subject) or "In-Reply-To" in message
    attachments: list[Attachment] = []
    body = tidy(_body(message, is_reply, resaved, attachments))
    if body.startswith("-----BEGIN PGP MESSAGE-----"):
        raise UnreadableError("encrypted; save it as text from your mail program")
    # Raw headers, since a parsed one is blank or cut short where it is not in the standard form.
    raw = {key.lower(): " ".join(str(value).split()) for key, value in reversed(list(message.raw_items()))}
    is_mailman = " at " in raw.get("from", "") and "@" not in raw["from"]
    sender = str(make_header(decode_header(raw["from"])) if is_mailman else message.get("From", ""))
    return Letter(subject, sender, raw.get("date", ""), body, attachments, is_reply)


def _body(part: EmailMessage, is_reply: bool, resaved: str | None, attachments: list[Attachment]) -> str:
    """All the text that a mail program shows of a part. The files in it are added to `attachments`."""
    kind, name = part.get_content_type(), part.get_filename("")
    if part.get_content_maintype() == "multipart" and part.is_multipart():
        children = [child for child in part.iter_parts() if isinstance(child, EmailMessage)]
        texts = [_body(child, is_reply, resaved, attachments) for child in children]
        if kind != "multipart/alternative":
            return "\n\n".join(texts)
        # The plain version comes first. It may be empty, or only say that the mail is in HTML.
        longest = max((len(text.split()) for text in texts), default=0)
        return next((text for text in texts if 2 * len(text.split()) >= longest), "")
    if kind == "message/rfc822":
        attachments.append(Attachment(f"attached-{len(attachments) + 1}.eml", part.get_content().as_bytes()))
        return ""
    payload, charset = part.get_payload(decode=True), part.get_content_charset()
    data = payload if isinstance(payload, bytes) else b""
    is_packed = str(part.get("Content-Transfer-Encoding", "")).strip().lower() in ("base64", "quoted-printable")
    charset = resaved if resaved and not is_packed else None if charset in _SAYS_NOTHING else charset
    if kind in ("text/plain", "text/html") or part.get_content_maintype() == "multipart":
        if not name and kind == "text/html":
            return letters.html_text(characters.decode_markup(data, charset), is_reply)
        if not name:
            text = characters.decode(data, charset)
            is_flowed = str(part.get_param("delsp", "")).lower() == "yes"
            return re.sub(r"(?m)^([^>\n].*) \r?\n", r"\1", text) if is_flowed else text
    is_shown = part.get_content_maintype() == "image" and not part.is_attachment()
    if (name or part.is_attachment()) and not is_shown and kind not in _SIGNATURES:
        attachments.append(Attachment(name or f"attached-{len(attachments) + 1}", data, charset))
    return ""
