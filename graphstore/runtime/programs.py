"""The programs behind the private server: Neo4j's jars, and a Java that can run them."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from msgspec import Struct

from graphstore.errors import SetupError
from graphstore.runtime.cache import fetched

NEO4J_VERSION = "5.26.30"
FETCHED_JAVA = 21


class Runtime(Struct, frozen=True):
    """A Java program and a folder of Neo4j's jars. `calendar` marks the releases after 5.26, numbered by year."""

    java: Path
    jars: Path
    calendar: bool


def prepare() -> Runtime:
    """Find Neo4j and Java, fetching whichever is missing."""
    folder = jars()
    kernels = sorted(folder.glob("neo4j-kernel-[0-9]*.jar"))
    if not kernels:
        raise SetupError(f"{folder} does not hold Neo4j's jars. Set GRAPHSTORE_NEO4J to an unpacked Neo4j.")
    calendar = kernels[0].name.startswith("neo4j-kernel-20")
    return Runtime(java((21, 25) if calendar else (17, 21)), folder, calendar)


def jars() -> Path:
    """The folder of Neo4j's jars: the one that `GRAPHSTORE_NEO4J` names, or else the cache's."""
    if supplied := os.environ.get("GRAPHSTORE_NEO4J"):
        folder = Path(supplied).expanduser().resolve()
        return folder / "lib" if (folder / "lib").is_dir() else folder
    return fetched(
        f"neo4j-{NEO4J_VERSION}",
        _download_jars,
        what=f"Neo4j Community {NEO4J_VERSION}",
        remedy="set GRAPHSTORE_NEO4J to the folder of an unpacked Neo4j Community 5.26",
    )


def java(versions: tuple[int, ...]) -> Path:
    """A Java of one of these major versions: `JAVA_HOME`'s, the one on the path, or else conda-forge's."""
    homes = [Path(home, "bin") for home in [os.environ.get("JAVA_HOME")] if home]
    for program in [*(shutil.which("java", path=home) for home in homes), shutil.which("java")]:
        if program and _major_version(program) in versions:
            return Path(program).absolute()
    remedy = f"set JAVA_HOME to a Java {' or '.join(map(str, versions))}"
    folder = fetched(f"openjdk-{FETCHED_JAVA}", _download_java, what=f"Java {FETCHED_JAVA}", remedy=remedy)
    for place in ("lib/jvm/bin", "Library/lib/jvm/bin"):
        if (program := shutil.which("java", path=folder / place)) and _major_version(program) in versions:
            return Path(program)
    raise SetupError(f"The Java in {folder} does not run on this machine. Install one, and {remedy}.")


def _major_version(program: str) -> int | None:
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

    conda.unpack(f"openjdk {FETCHED_JAVA}.*", folder, noarch=False)
