"""Word documents, with tracked changes accepted."""

import io
import re
import zipfile
from collections.abc import Iterator

import mammoth

from graphstore.errors import UnreadableError
from graphstore.formats import limits, own
from graphstore.formats.files import File, Result
from graphstore.formats.markup import plain_text
from graphstore.formats.text import split_head

_OLE = b"\xd0\xcf\x11\xe0"
_CELL_PARAGRAPH = re.compile(r"(<t[dh][^>]*>)<p>|</p>(</t[dh]>)")
_NOTE_MARK = re.compile(r'<a href="#(?:foot|end)note-[^>]*>[^<]*</a>')


def read(file: File) -> Iterator[Result]:
    if file.data.startswith(_OLE):
        raise UnreadableError("has a password, or is an old .doc file; save it as .docx without a password")
    with zipfile.ZipFile(io.BytesIO(file.data)) as package:
        limits.check_size(sum(part.file_size for part in package.infolist()))
        words = sum(part.file_size for part in package.infolist() if part.filename.endswith((".xml", ".rels")))
        limits.check_size(words, limits.TREE_BYTES)
    html = mammoth.convert_to_html(
        io.BytesIO(file.data),
        style_map="p[style-name='Title'] => h1:fresh",
        include_embedded_style_map=False,
        external_file_access=False,
        convert_image=lambda _: [],
    ).value
    if not file.options.briefings:
        own.refuse(plain_text(html))
    headline = re.match(r"<h1>(.*?)</h1>", html)
    # A document's properties are not used: they give the day and title of the template that it was made from.
    return file.whole(
        split_head(
            plain_text(_CELL_PARAGRAPH.sub(r"\1\2", _NOTE_MARK.sub("", html))),
            plain_text(headline[1]) if headline else None,
        )
    )
