"""The programs behind the private server: Neo4j's jars, and a Java that can run them."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from msgspec import Struct

from graphstore.errors import SetupError
from graphstore.runtime import windows
from graphstore.runtime.cache import Download, fetch, fetched

NEO4J_VERSION = "5.26.30"
FETCHED_JAVA = 21


class Runtime(Struct, frozen=True):
    """A Java program and a folder of Neo4j's jars. `calendar` marks the releases after 5.26, numbered by year."""

    java: Path
    jars: Path
    calendar: bool


def prepare() -> Runtime:
    """Find Neo4j and Java, fetching whichever is missing."""
    fetch(missing())
    folder = jars()
    return Runtime(java(_java_versions(folder)), folder, _is_calendar(folder))


def missing() -> list[Download]:
    """What has to be fetched before a server can start."""
    supplied = _supplied_jars()
    needed = [] if supplied else [NEO4J]
    if not JAVA.folder.is_dir() and not _own_java(_java_versions(supplied)):
        needed.append(JAVA)
    return [part for part in needed if not part.folder.is_dir()]


def jars() -> Path:
    """The folder of Neo4j's jars: the one that `GRAPHSTORE_NEO4J` names, or else the cache's."""
    return _supplied_jars() or fetched(NEO4J)


def java(versions: tuple[int, ...]) -> Path:
    """A Java of one of these major versions: `JAVA_HOME`'s, the one on the path, or else conda-forge's."""
    if own := _own_java(versions):
        return own
    folder = fetched(JAVA)
    if found := _first_java((folder / place for place in ("lib/jvm/bin", "Library/lib/jvm/bin")), versions):
        return found
    named = " or ".join(map(str, versions))
    raise SetupError(f"The Java in {folder} does not run on this machine. Set JAVA_HOME to a Java {named}.")


def _supplied_jars() -> Path | None:
    if not (supplied := os.environ.get("GRAPHSTORE_NEO4J")):
        return None
    folder = Path(supplied).expanduser().resolve()
    return folder / "lib" if (folder / "lib").is_dir() else folder


def _is_calendar(jars: Path) -> bool:
    if not (kernels := sorted(jars.glob("neo4j-kernel-[0-9]*.jar"))):
        raise SetupError(f"{jars} does not hold Neo4j's jars. Set GRAPHSTORE_NEO4J to an unpacked Neo4j.")
    return kernels[0].name.startswith("neo4j-kernel-20")


def _java_versions(jars: Path | None) -> tuple[int, ...]:
    return (21, 25) if jars and _is_calendar(jars) else (17, 21)


def _own_java(versions: tuple[int, ...]) -> Path | None:
    home = os.environ.get("JAVA_HOME")
    return _first_java([Path(home, "bin"), None] if home else [None], versions)


def _first_java(folders: Iterable[Path | None], versions: tuple[int, ...]) -> Path | None:
    """None among the folders stands for the path."""
    for program in filter(None, (shutil.which("java", path=folder) for folder in folders)):
        found = Path(program).absolute()
        if _major_version(windows.for_java(found), found.stat().st_mtime) in versions:
            return found
    return None


@cache
def _major_version(program: str, changed: float) -> int | None:
    """`changed` makes a program that was replaced count as another."""
    try:
        said = subprocess.run([program, "-version"], capture_output=True, timeout=60, check=False).stderr
    except (OSError, subprocess.TimeoutExpired):
        return None
    return int(found[1]) if (found := re.search(rb'version "(\d+)', said)) else None


def _download_jars(folder: Path) -> None:
    from graphstore.runtime import maven

    maven.download(maven.pinned(), folder)


def _download_java(folder: Path) -> None:
    from graphstore.runtime import conda

    conda.unpack([f"openjdk {FETCHED_JAVA}.*", *windows.JAVA_NEEDS], folder, noarch=False)
    windows.supply_libraries(folder)


NEO4J = Download(
    f"neo4j-{NEO4J_VERSION}",
    f"Neo4j Community {NEO4J_VERSION}",
    128,
    _download_jars,
    "set GRAPHSTORE_NEO4J to the folder of an unpacked Neo4j Community 5.26",
)
JAVA = Download(f"openjdk-{FETCHED_JAVA}", f"Java {FETCHED_JAVA}", 181, _download_java, "set JAVA_HOME to a Java 21")
