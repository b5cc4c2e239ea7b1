"""Neo4j's jars, fetched from a Maven repository and checked against the hashes in `jars.tsv`."""

import csv
import os
from pathlib import Path

import msgspec
from jgo.constants import MAVEN_CENTRAL_URL

from graphstore.runtime import network

ORIGIN = network.Origin("the Maven repository", "GRAPHSTORE_MAVEN_MIRROR")


class Jar(msgspec.Struct, frozen=True):
    """A jar's Maven coordinates, and what its bytes must be."""

    group: str
    name: str
    version: str
    classifier: str
    size: int
    sha256: str


def pinned() -> list[Jar]:
    """The run-time dependencies of `org.neo4j:neo4j`, which are a whole server."""
    with Path(__file__).with_name("jars.tsv").open(encoding="utf-8", newline="") as file:
        return msgspec.convert(list(csv.DictReader(file, delimiter="\t")), list[Jar], strict=False)


def download(jars: list[Jar], folder: Path) -> None:
    """Put the jars in `folder`."""
    repository = (os.environ.get(ORIGIN.variable) or MAVEN_CENTRAL_URL).rstrip("/")
    files = []
    # Largest first, so that no thread is left alone with a big file at the end.
    for jar in sorted(jars, key=lambda jar: -jar.size):
        name = "-".join(filter(None, (jar.name, jar.version, jar.classifier))) + ".jar"
        address = "/".join([repository, *jar.group.split("."), jar.name, jar.version, name])
        files.append(network.RemoteFile(address, folder / name, jar.sha256))
    network.download(ORIGIN, files, "Neo4j", sum(jar.size for jar in jars))
