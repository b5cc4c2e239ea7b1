"""Neo4j's jars, fetched from a Maven repository and checked against the hashes in `jars.tsv`."""

import csv
import hashlib
import os
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import httpx
import msgspec
from jgo.constants import MAVEN_CENTRAL_URL
from tenacity import retry, retry_if_exception, stop_after_attempt, wait_exponential

from graphstore.errors import SetupError
from graphstore.notices import progress

THREADS = 8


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
    """Put the jars in `folder`. Those that an earlier attempt left whole are kept."""
    repository = os.environ.get("GRAPHSTORE_MAVEN_MIRROR") or MAVEN_CENTRAL_URL
    with (
        httpx.Client(base_url=repository, timeout=httpx.Timeout(60, connect=10), follow_redirects=True) as client,
        progress("Neo4j", sum(jar.size for jar in jars), "B") as advance,
        ThreadPoolExecutor(THREADS) as pool,
    ):
        # Largest first, so that no thread is left alone with a big file at the end.
        for size in pool.map(partial(_fetch, client, folder), sorted(jars, key=lambda jar: -jar.size)):
            advance(size)


def _fetch(client: httpx.Client, folder: Path, jar: Jar) -> int:
    path = folder / ("-".join(filter(None, (jar.name, jar.version, jar.classifier))) + ".jar")
    if not (path.exists() and _is_whole(path, jar)):
        try:
            path.write_bytes(_get(client, "/".join([*jar.group.split("."), jar.name, jar.version, path.name])))
        except httpx.HTTPStatusError as error:
            raise SetupError(f"the Maven repository answered {error.response.status_code} for {path.name}") from error
        except httpx.HTTPError as error:
            raise SetupError(f"the Maven repository did not send {path.name}: {type(error).__name__}") from error
        if not _is_whole(path, jar):
            path.unlink()
            raise SetupError(f"{path.name} does not have the expected SHA-256")
    return jar.size


def _may_pass(error: BaseException) -> bool:
    if isinstance(error, httpx.HTTPStatusError):
        return error.response.status_code in (429, 500, 502, 503, 504)
    return isinstance(error, httpx.TransportError)


@retry(retry=retry_if_exception(_may_pass), stop=stop_after_attempt(4), wait=wait_exponential(0.3), reraise=True)
def _get(client: httpx.Client, path: str) -> bytes:
    return client.get(path).raise_for_status().content


def _is_whole(path: Path, jar: Jar) -> bool:
    return hashlib.sha256(path.read_bytes()).hexdigest() == jar.sha256
