import pytest

from graphstore.ingest.reports import parse_report
from graphstore.model.documents import Document


@pytest.fixture(scope="session")
def parse():
    def report(text, id="a", **fields):
        return parse_report(Document(id=id, text=text, **{"collection": "c", "language": "en", **fields}))

    return report
