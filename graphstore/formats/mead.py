"""MEAD's documents (`.docsent`) and its lists of them (`.cluster`)."""

import re
from collections.abc import Iterator
from pathlib import Path

from lxml import etree
from msgspec import structs

from graphstore.errors import UnreadableError
from graphstore.formats import characters, formats, limits
from graphstore.formats.characters import join_blocks
from graphstore.formats.files import File, RawArticle, Result

_DATED_ID = re.compile(r"D-(\d{8})_")


def parse_xml(data: bytes) -> etree._Element:
    """The root of an XML file. No DTD is loaded and no entity is resolved."""
    limits.check_size(len(data), limits.TREE_BYTES)
    text = re.sub(r"^<\?xml[^>]*>", "", characters.tidy(characters.decode_markup(data)).lstrip())
    # MEAD's own files have bare ampersands. Escaping them also leaves a file's own entities as plain text.
    text = re.sub(r"&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)", "&amp;", text)
    try:
        return etree.fromstring(text, etree.XMLParser(resolve_entities=False, load_dtd=False, no_network=True))
    except etree.XMLSyntaxError as error:
        raise UnreadableError(f"not well-formed XML: {error.msg}") from None


def read(file: File) -> Iterator[Result]:
    root = parse_xml(file.data)
    if root.tag == "DOCSENT":
        return _docsent(file, root)
    if root.tag == "CLUSTER":
        return _cluster(file, root)
    raise UnreadableError(f"starts with <{root.tag}>, not with MEAD's <DOCSENT> or <CLUSTER>")


def _docsent(file: File, root: etree._Element) -> Iterator[Result]:
    """Each sentence becomes a block, so that MEAD's sentence numbers can be found again."""

    def sentences(path: str) -> list[str]:
        return [etree.tostring(s, method="text", encoding="unicode", with_tail=False) for s in root.iterfind(path)]

    id = root.get("DID", "")
    dated = _DATED_ID.match(id)
    article = RawArticle(
        text=join_blocks(sentences(".//TEXT//S")),
        title=" ".join(sentences(".//HEADLINE")),
        date=dated[1] if dated else None,
    )
    return file.part(article, id or file.id, "")


def _cluster(file: File, root: etree._Element) -> Iterator[Result]:
    """The listed documents, from the cluster's own folder or its `docsent` folder and from nowhere else."""
    if file.inside or not Path(file.path).is_absolute():
        raise UnreadableError("a MEAD cluster only lists documents; give their .docsent files")
    folder = Path(file.path).parent
    present = {path.name: path for place in (folder / "docsent", folder) for path in place.glob("*.docsent")}
    for entry in root.iter("D"):
        name = f"{entry.get('DID')}.docsent"
        if name not in present:
            yield file.skipped(f"{name} is neither beside it nor in docsent/")
            continue
        limits.check_size(present[name].stat().st_size, limits.TREE_BYTES)
        data = present[name].read_bytes()
        yield from formats.read_file(
            structs.replace(file, path=str(present[name]), suffix=".docsent", data=data, depth=file.depth + 1)
        )
