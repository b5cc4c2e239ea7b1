"""Office files and books, which are zip archives of XML."""

import io
import zipfile

from lxml import etree

from graphstore.errors import UnreadableError
from graphstore.formats import limits
from graphstore.formats.files import File

OLE = b"\xd0\xcf\x11\xe0"
"""How the older Microsoft formats start, and any newer file that has a password."""
LOCKED = "has a password; save a copy without one"
_MARKUP = (".xml", ".rels", ".html", ".xhtml", ".htm", ".opf", ".css")


def opened(file: File, markup_limit: int | None = None) -> zipfile.ZipFile:
    """The archive, if what it unpacks to is within the limits. Python never unpacks more than is declared."""
    package = zipfile.ZipFile(io.BytesIO(file.data))
    parts = package.infolist()
    if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
        raise UnreadableError("packed by a method other than deflate; save it again")
    limits.check_size(sum(part.file_size for part in parts))
    markup = sum(part.file_size for part in parts if part.filename.lower().endswith(_MARKUP))
    limits.check_size(markup, markup_limit or limits.TREE_BYTES)
    file.allowance.spend(markup, len(parts))
    return package


def xml(data: bytes) -> etree._Element:
    """The root of a part. No DTD is loaded and no entity is resolved."""
    limits.check_size(len(data), limits.TREE_BYTES)
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
    return etree.fromstring(data, parser)
