"""EPUB: a book's chapters in their order, as one document."""

import posixpath
from collections.abc import Iterator
from urllib.parse import unquote

from msgspec import structs

from graphstore.errors import UnreadableError
from graphstore.formats import characters, limits, packages
from graphstore.formats.files import File, Result
from graphstore.formats.markup import plain_text
from graphstore.formats.text import split_head


def read(file: File) -> Iterator[Result]:
    with packages.opened(file) as book:
        names = set(book.namelist())
        (root, *_) = packages.xml(book.read("META-INF/container.xml")).iterfind(".//{*}rootfile")
        index = root.get("full-path", "")
        contents = packages.xml(book.read(index))
        items = {item.get("id"): item for item in contents.iterfind("{*}manifest/{*}item")}
        paths = {
            id: posixpath.normpath(posixpath.join(posixpath.dirname(index), unquote(item.get("href", ""))))
            for id, item in items.items()
            if "nav" not in item.get("properties", "").split()
        }
        order = dict.fromkeys(paths.get(entry.get("idref")) for entry in contents.iterfind("{*}spine/{*}itemref"))
        chapters = [path for path in order if path]
        if "META-INF/encryption.xml" in names:
            locked = packages.xml(book.read("META-INF/encryption.xml")).iterfind(".//{*}CipherReference")
            if {unquote(part.get("URI", "")) for part in locked}.intersection(chapters):
                raise UnreadableError("its text is encrypted (DRM); get a copy without that")
        css = "".join(characters.decode(book.read(name), "utf-8") for name in sorted(names) if name.endswith(".css"))
        present = [path for path in chapters if path in names]
        limits.check_size(sum(book.getinfo(path).file_size for path in present), limits.TREE_BYTES)
        texts = [plain_text(characters.decode_markup(book.read(path)), css) for path in present]
    article = split_head("\n\n".join(filter(None, texts)))
    yield from file.whole(structs.replace(article, title=article.title or contents.findtext("{*}metadata/{*}title")))
    if len(present) < len(chapters):
        yield file.note(f"{len(chapters) - len(present)} of its {len(chapters)} chapters are missing from the file")
