from typing import NamedTuple

import pytest

from graphstore.formats import inputs
from graphstore.model.documents import Document, Skipped
from graphstore.model.inputs import Input, Note, ReadOptions


class Outcome(NamedTuple):
    documents: list
    skipped: list
    notes: list

    @property
    def only(self):
        """The one document of a file that was read with nothing to report."""
        assert (len(self.documents), self.skipped, self.notes) == (1, [], [])
        return self.documents[0]

    @property
    def texts(self):
        return [document.text for document in self.documents]


@pytest.fixture(scope="session")
def read_given():
    """Reads a command-line argument."""

    def read(given, **options):
        results = [
            result
            for found in inputs.find(str(given))
            for result in (inputs.read(found, ReadOptions(**options)) if isinstance(found, Input) else [found])
        ]
        return Outcome(
            [result for result in results if isinstance(result, Document)],
            [result.reason for result in results if isinstance(result, Skipped)],
            [result.message for result in results if isinstance(result, Note)],
        )

    return read


@pytest.fixture(scope="session")
def read(read_given, tmp_path_factory):
    """Saves a file, as UTF-8 unless it is given as bytes, and reads it."""
    folder = tmp_path_factory.mktemp("files")

    def save_and_read(name, content, **options):
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_given(folder / name, **options)

    return save_and_read
