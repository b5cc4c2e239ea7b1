"""What Java needs on Windows."""

import ctypes
import shutil
import sys
from pathlib import Path

from graphstore.errors import SetupError

CODE_PAGE = "mbcs" if sys.platform == "win32" else None
"""The encoding in which Java reads its command line, where that cannot hold every name."""
JAVA_NEEDS = ["vc14_runtime"] if sys.platform == "win32" else []
"""The Visual C++ runtime, which is no part of Windows."""


def supply_libraries(folder: Path) -> None:
    """Put the runtime's libraries beside `java.exe`, where Windows looks first."""
    for java in folder.glob("Library/lib/jvm/bin/java.exe"):
        for library in folder.glob("*.dll"):
            shutil.copyfile(library, java.with_name(library.name))


def for_java(path: Path) -> str:
    """A name of an existing file or folder that survives Java's command line: its own, or else its short one."""
    for name in (str, _short_name):
        try:
            if CODE_PAGE:
                name(path).encode(CODE_PAGE)
            return name(path)
        except UnicodeEncodeError:
            continue
    raise SetupError(
        f"Java cannot be given {path}, which has letters outside this system's code page. "
        "Set GRAPHSTORE_HOME and GRAPHSTORE_CACHE to folders with plain names."
    )


def _short_name(path: Path) -> str:
    """The 8.3 name, on a volume that keeps such names."""
    buffer = ctypes.create_unicode_buffer(32768)
    if sys.platform == "win32":
        ctypes.windll.kernel32.GetShortPathNameW(str(path), buffer, len(buffer))
    return buffer.value or str(path)
