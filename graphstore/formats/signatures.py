"""The formats that a file's content shows beyond doubt, whatever its name."""

import io
import zipfile

from graphstore.errors import UnreadableError
from graphstore.formats.files import File

_OPENINGS = {b"%PDF-": ".pdf", b"\x1f\x8b": ".gz", b"{\\rtf": ".rtf", b"\x89PNG\r\n": ".png", b"\xff\xd8\xff": ".jpg"}
_FOLDERS = {"word/document": ".docx", "ppt/presentation": ".pptx", "xl/workbook": ".xlsx"}
_MEDIA_TYPES = {b"epub": ".epub", b"opendocument.spreadsheet": ".ods", b"opendocument": ".odt"}
_STREAMS = {
    "WordDocument": ".doc",
    "PowerPoint Document": ".ppt",
    "Workbook": ".xls",
    "Book": ".xls",
    "__properties_version1.0": ".msg",
}


def suffix_shown(file: File) -> str | None:
    if file.data.startswith(b"PK\x03\x04"):
        return ".zip" if file.suffix == ".zip" else _of_package(file.data)
    if file.data.startswith(b"\xd0\xcf\x11\xe0"):
        return _of_compound_file(file.data)
    return next((suffix for opening, suffix in _OPENINGS.items() if file.data.startswith(opening)), None)


def _of_package(data: bytes) -> str:
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        names = package.namelist()
        if "mimetype" in names and package.getinfo("mimetype").compress_type in (
            zipfile.ZIP_STORED,
            zipfile.ZIP_DEFLATED,
        ):
            with package.open("mimetype") as part:
                stated = part.read(100)
            return next((suffix for name, suffix in _MEDIA_TYPES.items() if name in stated), ".zip")
    return next((suffix for start, suffix in _FOLDERS.items() for name in names if name.startswith(start)), ".zip")


def _of_compound_file(data: bytes) -> str:
    from olefile import OleFileIO

    from graphstore.formats.packages import LOCKED

    with OleFileIO(io.BytesIO(data)) as compound:
        if compound.exists("EncryptedPackage"):
            raise UnreadableError(LOCKED)
        if suffix := next((suffix for stream, suffix in _STREAMS.items() if compound.exists(stream)), None):
            return suffix
    raise UnreadableError("a Microsoft file that is neither Word, PowerPoint, Excel nor Outlook; save it as PDF")
