"""Decide the collection and the id of each document, so that different things never take each other's place."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import urlsplit

from graphstore.errors import UsageError
from graphstore.formats.characters import storable
from graphstore.formats.inputs import is_address
from graphstore.model.documents import Document
from graphstore.model.reports import content_hash
from graphstore.text.hashes import digest

LONGEST_NAME = 200


def checked_name(collection: str) -> str:
    if not collection.strip() or len(collection) > LONGEST_NAME or storable(collection) != collection:
        raise UsageError(f"A collection's name must be text of 1 to {LONGEST_NAME} characters.")
    return collection


def local_paths(arguments: Sequence[str]) -> list[Path]:
    return [Path(given).expanduser().resolve() for given in arguments if given != "-" and not is_address(given)]


def default_names(arguments: Sequence[str]) -> tuple[str, list[str]]:
    """What the arguments have in common, and the names that its collection may take, best first."""
    paths = local_paths(arguments)
    addresses = sorted(filter(is_address, arguments))
    if paths:
        same_drive = [path for path in paths if path.anchor == paths[0].anchor]
        common = Path(os.path.commonpath(same_drive))
        name = (common.name if common.is_dir() else common.name.partition(".")[0]) or "documents"
        root, names = str(common), [name, f"{common.parent.name}-{name}".lstrip("-")]
    elif addresses:
        root, names = addresses[0], [urlsplit(addresses[0]).hostname or "web"]
    else:
        root, names = "-", ["stdin" if arguments else "documents"]
    root = storable(root)
    names = [storable(name)[: LONGEST_NAME - 10] for name in names]
    return root, [*names, f"{names[0]}-{digest(root)[:8]}"]


def input_of(document: Document, collection: str) -> str:
    """Names the file, or the row of a file, that a document is. It stays the same when the text is edited."""
    within = "" if document.named_by == "path" and document.path not in (None, "-") else document.id
    moved_from = document.collection if document.collection not in (None, collection) else None
    return input_at(collection, document.path or "", within, moved_from or "")


def input_at(collection: str, path: str, within: str, moved_from: str = "") -> str:
    return digest(collection, path, within, moved_from)


def possible_ids(document: Document, input: str) -> Iterator[str]:
    """Its own id, then ids with more and more of its path."""
    yield document.id
    if document.path and document.path != "-" and not is_address(document.path):
        parts = PurePath(document.path).parts[1:]
        by_path = document.named_by == "path"
        shortest = document.id.count("/") + 2 if by_path else 1
        for count in range(shortest, min(shortest + 3, len(parts) + 1)):
            yield "/".join(parts[-count:]) + ("" if by_path else f"#{document.id}")
    yield f"{document.id}~{input[:8]}"


def is_same_thing(document: Document, holder: dict[str, Any]) -> bool:
    """Is a document, though read from elsewhere, the stored one that has its id?"""
    if document.named_by == "feed" and document.url and document.url == holder["url"]:
        return True
    if holder["hash"] != content_hash(document):
        return False
    return document.named_by != "path" or has_moved(holder)


def has_moved(holder: dict[str, Any]) -> bool:
    path = holder["path"]
    return bool(path) and path != "-" and not is_address(path) and not os.path.lexists(path)
