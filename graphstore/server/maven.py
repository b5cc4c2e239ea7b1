"""Neo4j's jars, fetched from a Maven repository and checked against the hashes in `jars.tsv`."""

import csv
import hashlib
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import msgspec
import requests
from jgo.constants import MAVEN_CENTRAL_URL
from jgo.maven import Artifact, MavenContext, PythonResolver
from requests.adapters import HTTPAdapter
from urllib3 import Retry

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


class _PooledResolver(PythonResolver):
    """Downloads into one flat folder over reused connections; jgo's own resolver opens two for each file."""

    def __init__(self, session: requests.Session, folder: Path) -> None:
        super().__init__()
        self.session, self.folder = session, folder

    def download(self, artifact: Artifact) -> Path:
        (repository,) = artifact.context.remote_repos.values()
        url = f"{repository}/{artifact.component.path_prefix.as_posix()}/{artifact.filename}"
        try:
            response = self.session.get(url, timeout=(10, 60))
        except requests.RequestException as error:
            raise SetupError(
                f"the Maven repository did not send {artifact.filename}: {type(error).__name__}"
            ) from error
        if not response.ok:
            raise SetupError(f"the Maven repository answered {response.status_code} for {artifact.filename}")
        path = self.folder / artifact.filename
        path.write_bytes(response.content)
        return path


def download(jars: list[Jar], folder: Path) -> None:
    """Put the jars in `folder`. Those that an earlier attempt left whole are kept."""
    repository = (os.environ.get("GRAPHSTORE_MAVEN_MIRROR") or MAVEN_CENTRAL_URL).rstrip("/")
    retry = Retry(total=3, backoff_factor=0.3, status_forcelist=(429, 500, 502, 503, 504), raise_on_status=False)
    with requests.Session() as session, progress("Neo4j", sum(jar.size for jar in jars), "B") as advance:
        session.mount(repository, HTTPAdapter(pool_maxsize=THREADS, max_retries=retry))
        context = MavenContext(_PooledResolver(session, folder), folder, [], {"repository": repository})
        with ThreadPoolExecutor(THREADS) as pool:
            # Largest first, so that no thread is left alone with a big file at the end.
            list(pool.map(lambda jar: _fetch(jar, context, advance), sorted(jars, key=lambda jar: -jar.size)))


def _fetch(jar: Jar, context: MavenContext, advance: Callable[[int], object]) -> None:
    artifact = context.project(jar.group, jar.name).at_version(jar.version).artifact(classifier=jar.classifier)
    path = context.repo_cache / artifact.filename
    if not (path.exists() and _is_whole(path, jar)) and not _is_whole(artifact.resolve(), jar):
        path.unlink()
        raise SetupError(f"{path.name} does not have the expected SHA-256")
    advance(jar.size)


def _is_whole(path: Path, jar: Jar) -> bool:
    return hashlib.sha256(path.read_bytes()).hexdigest() == jar.sha256
