"""Outlook's `.msg` files, with their attachments and the mails that are attached to them."""

import dataclasses
import io
from collections.abc import Iterator

import compressed_rtf
from olefile import OleFileIO
from oxmsg import Message
from oxmsg.attachment import Attachment as StoredAttachment
from oxmsg.storage import Storage

from graphstore.errors import UnreadableError
from graphstore.formats import letters, limits, rtf
from graphstore.formats.characters import tidy
from graphstore.formats.files import File, Result
from graphstore.formats.letters import Attachment, Letter

# The numbers of properties, from [MS-OXPROPS].
_SENDER_NAME, _RTF_BODY, _SHORT_NAME, _CONTENT_ID = 0x0C1A, 0x1009, 0x3704, 0x3712
_ATTACHED_MAIL = "__substg1.0_3701000D"
_PROPERTIES = "__properties_version1.0"


def read(file: File) -> Iterator[Result]:
    with OleFileIO(io.BytesIO(file.data)) as compound:
        file.allowance.spend(sum(map(compound.get_size, compound.listdir())), 1)
        return _documents(file, Storage.from_ole(compound))


def _documents(file: File, storage: Storage) -> Iterator[Result]:
    message = Message(storage)
    if message.message_class.lower() == "ipm.note.smime":
        raise UnreadableError("encrypted; save it as text from your mail program")
    attachments: list[Attachment] = []
    mails: list[Storage] = []
    for part in storage.iter_attachment_storages():
        stored = StoredAttachment(part)
        name = stored.file_name or stored.properties.str_prop_value(_SHORT_NAME) or f"attached-{len(attachments) + 1}"
        is_shown = (stored.mime_type or "").startswith("image/") and stored.properties.str_prop_value(_CONTENT_ID)
        if inner := [own for own in part.storages if own.name == _ATTACHED_MAIL]:
            mails += [_as_whole_mail(own) for own in inner if any(s.name == _PROPERTIES for s in own.streams)]
        elif not is_shown:
            # A signed mail is kept whole, as MIME, in one attachment.
            name = "signed.eml" if stored.mime_type == "multipart/signed" else name
            attachments.append(Attachment(name, stored.file_bytes or b""))
    is_reply = letters.is_reply(message.subject)
    # The header has the sender's own zone, and so the sender's day.
    headers = {key.lower(): value for key, value in message.message_headers.items()}
    date = headers.get("date") or (message.sent_date.isoformat() if message.sent_date else "")
    sender = message.properties.str_prop_value(_SENDER_NAME) or message.sender or ""
    letter = Letter(message.subject, sender, date, tidy(_body(message, is_reply)), attachments, is_reply)
    results = list(letters.documents(file, letter))
    yield from results if letter.body or attachments or not mails else ()
    for number, mail in enumerate(mails, 1):
        member = file.member(f"attached-{number}.msg", b"")
        try:
            limits.check_nesting(member.depth)
            yield from _documents(member, mail)
        except UnreadableError as error:
            yield member.skipped(str(error))


def _body(message: Message, is_reply: bool) -> str:
    if (message.body or "").strip("\0\r\n "):
        return message.body or ""
    if message.html_body:
        return letters.html_text(message.html_body, is_reply)
    packed = message.properties.binary_prop_value(_RTF_BODY)
    return rtf.text_of(compressed_rtf.decompress(packed)) if packed else ""


def _as_whole_mail(storage: Storage) -> Storage:
    """An attached mail differs from a whole one only in that its properties have a header 8 bytes shorter."""
    streams = [
        dataclasses.replace(s, bytes_=s.bytes_[:24] + bytes(8) + s.bytes_[24:]) if s.name == _PROPERTIES else s
        for s in storage.streams
    ]
    return dataclasses.replace(storage, streams=tuple(streams))
