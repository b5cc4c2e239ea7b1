"""MEAD's `.extract`, `.sentjudge`, `.sentrel` and `.query` files."""

import math
import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from lxml import etree

from graphstore.errors import UnreadableError, UsageError
from graphstore.formats.mead import parse_xml
from graphstore.model.evaluation import Address
from graphstore.model.judgements import type_named
from graphstore.model.links import TYPES, LinkType
from graphstore.provenance.summaries import reading

File = str | os.PathLike[str]
Legend = Mapping[int, LinkType]
Utilities = dict[str, dict[Address, float]]
"""Each judge's rating of each sentence, in the file's order."""

LEGENDS: dict[str, Legend] = {
    "paper": dict(enumerate(TYPES, 1)),
    "milan": dict(enumerate(TYPES, 1)),
    "gulfair": {
        1: "identity", 2: "equivalence", 4: "subsumption", 5: "contradiction", 6: "historical_background",
        9: "modality", 10: "attribution", 11: "summary", 12: "follow_up", 14: "indirect_speech", 15: "elaboration",
        18: "fulfillment", 19: "description", 20: "reader_profile", 24: "change_of_perspective",
    },
}  # fmt: skip
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Label(NamedTuple):
    """One `RELATION` of a `.sentrel` file."""

    source: Address
    target: Address
    type: LinkType
    judge: str


class Query(NamedTuple):
    id: str
    title: str
    description: str = ""
    narrative: str = ""

    @property
    def text(self) -> str:
        return " ".join(filter(None, self[1:]))


@contextmanager
def _root(path: File, *tags: str) -> Iterator[etree._Element]:
    with reading(path) as data:
        root = parse_xml(data)
        if root.tag not in tags:
            raise UnreadableError(f"it starts with <{root.tag}>, not with <{tags[0]}>")
        yield root


def _field(element: etree._Element, name: str) -> str:
    if not (value := element.get(name, "").strip()):
        raise UnreadableError(f"<{element.tag}> on line {element.sourceline} has no {name}")
    return value


def _number(element: etree._Element, name: str) -> float:
    value = _field(element, name)
    try:
        number = float(value)
    except ValueError:
        number = math.nan
    if not 0 <= number < 1e9 or (name != "UTIL" and not number.is_integer()):
        raise UnreadableError(f"{name}={value[:20]!r} on line {element.sourceline} must be a number from 0 up")
    return number


def _address(element: etree._Element, document: str = "DID", number: str = "SNO", shift: int = 0) -> Address:
    return Address(_field(element, document), int(_number(element, number)) + shift)


def read_extract(path: File) -> list[Address]:
    """The sentences of an extract in their `ORDER`, each once."""
    with _root(path, "EXTRACT") as root:
        entries = sorted(root.iter("S"), key=lambda entry: _number(entry, "ORDER") if entry.get("ORDER") else 0)
        return list(dict.fromkeys(map(_address, entries)))


def read_sentjudge(path: File) -> Utilities:
    utilities: Utilities = defaultdict(dict)
    with _root(path, "SENT-JUDGE") as root:
        for sentence in root.iter("S"):
            for judge in sentence.iter("JUDGE"):
                utilities[_field(judge, "N")][_address(sentence)] = _number(judge, "UTIL")
        if not utilities:
            raise UnreadableError("no judge rates any sentence")
    return dict(utilities)


def read_sentrel(path: File, legend: Legend | None = None, shift: int = 0) -> list[Label]:
    """`legend` gives the meaning of numbered types, and `shift` is added to every sentence number."""
    with _root(path, "TABLE", "SENT-REL") as root:
        return [
            Label(
                _address(pair, "SDID", "SSENT", shift),
                _address(pair, "TDID", "TSENT", shift),
                _type(relation, legend),
                _field(relation, "JUDGE"),
            )
            for pair in root.iter("R")
            for relation in pair.iter("RELATION")
        ]


def _type(relation: etree._Element, legend: Legend | None) -> LinkType:
    value = _field(relation, "TYPE")
    if value.isdecimal() and legend is None:
        raise UnreadableError(
            f"its type numbers mean nothing without a legend; give --legend {'|'.join(LEGENDS)} or a CSV file"
        )
    found = legend.get(int(_number(relation, "TYPE"))) if legend and value.isdecimal() else type_named(value)
    if not found:
        raise UnreadableError(f"TYPE={value[:30]!r} on line {relation.sourceline} is no link type, nor in the legend")
    return found


def read_query(path: File) -> Query:
    with _root(path, "QUERY") as root:
        parts = (root.findtext(tag) or "" for tag in ("TITLE", "DESCRIPTION", "NARRATIVE"))
        query = Query(root.get("QID", ""), *(" ".join(part.split()) for part in parts))
        if not query.text:
            raise UnreadableError("the query has no text")
        return query


def _element(tag: str, children: Iterable[etree._Element] = (), text: str = "", **fields: object) -> etree._Element:
    element = etree.Element(tag, {name: _NOT_XML.sub(" ", str(value)) for name, value in fields.items()})
    element.text = _NOT_XML.sub(" ", text) or None
    element.extend(list(children))
    return element


def _xml(root: etree._Element) -> str:
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + etree.tostring(root, encoding="unicode", pretty_print=True)


def write_extract(addresses: Sequence[Address], name: str, sentences: int, system: str, language: str = "en") -> str:
    """An extract of the collection `name`, which has this many `sentences`."""
    entries = (_element("S", ORDER=order, DID=did, SNO=sno) for order, (did, sno) in enumerate(addresses, 1))
    percent = round(100 * len(addresses) / sentences)
    code = "CHIN" if language == "zh" else "ENG"
    return _xml(_element("EXTRACT", entries, QID=name, COMPRESSION=percent, SYSTEM=system, LANG=code))


def write_sentjudge(utilities: Mapping[str, Mapping[Address, float]], name: str) -> str:
    ratings = defaultdict(list)
    for judge, rated in utilities.items():
        for address, utility in rated.items():
            ratings[address].append(_element("JUDGE", N=judge, UTIL=f"{utility:.15g}"))
    entries = (_element("S", judges, DID=did, SNO=sno) for (did, sno), judges in ratings.items())
    return _xml(_element("SENT-JUDGE", entries, QID=name))


def write_sentrel(labels: Iterable[Label], legend: Legend | None = None) -> str:
    """Without a legend the types are written by name, so that the file needs none."""
    numbers = {name: number for number, name in (legend or {}).items()}
    relations = defaultdict(list)
    for source, target, kind, judge in sorted(set(labels)):
        if legend is not None and kind not in numbers:
            raise UsageError(f"The legend has no number for {kind}. Add one, or give no legend.")
        relations[source, target].append(_element("RELATION", TYPE=numbers.get(kind, kind), JUDGE=judge))
    pairs = (
        _element("R", found, SDID=source.document, SSENT=source.number, TDID=target.document, TSENT=target.number)
        for (source, target), found in relations.items()
    )
    return _xml(_element("TABLE", pairs))


def write_query(query: Query) -> str:
    parts = zip(("TITLE", "DESCRIPTION", "NARRATIVE"), query[1:], strict=True)
    entries = (_element(tag, text=text) for tag, text in parts if text or tag == "TITLE")
    return _xml(_element("QUERY", entries, QID=query.id, QNO=1))
