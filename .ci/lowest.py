"""Run the format tests with the oldest version of each format library that pyproject.toml allows."""

import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parents[1]
LIBRARIES = """
chardet compressed-rtf dateparser feedparser lxml markdown-it-py office-oxide olefile pillow pypdfium2 python-calamine
python-dateutil python-docx python-oxmsg trafilatura w3lib webencodings
""".split()

declared = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
oldest = dict(found.groups() for line in declared if (found := re.match(r"([\w-]+)>=([\w.]+)", line)))
with TemporaryDirectory() as folder:
    # What these libraries need keeps the versions that CI pins.
    pinned = (ROOT / ".ci/constraints.txt").read_text(encoding="utf-8").splitlines()
    others = Path(folder, "constraints.txt")
    others.write_text("\n".join(line for line in pinned if line.partition("==")[0] not in LIBRARIES), encoding="utf-8")
    environment = os.environ | {"PIP_CONSTRAINT": str(others)}
    # The folder comes before the environment on the path, so nothing else has to be installed again.
    install = ["pip", "install", "-q", "--no-compile", "--no-warn-conflicts", "--target", folder]
    pins = [f"{name}=={oldest[name]}" for name in LIBRARIES]
    subprocess.run([sys.executable, "-m", *install, *pins], env=environment, check=True)
    tests = [sys.executable, "-m", "pytest", "-q", "tests/formats", *sys.argv[1:]]
    sys.exit(subprocess.run(tests, cwd=ROOT, env=environment | {"PYTHONPATH": folder}, check=False).returncode)
