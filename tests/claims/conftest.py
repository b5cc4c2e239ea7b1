from functools import cache

import pytest

from graphstore.ingest.reports import parse_report
from graphstore.model.documents import Document


@cache
def _report(id, date, text):
    return parse_report(Document(id=id, text=text, date=date, language="en"))


@pytest.fixture(scope="session")
def reports():
    """Parses texts, or (date, text) pairs, as the documents r0, r1 and so on."""

    def parse(*texts):
        dated = [(None, text) if isinstance(text, str) else text for text in texts]
        return [_report(f"r{index}", date, text) for index, (date, text) in enumerate(dated)]

    return parse


@pytest.fixture(scope="session")
def sentence(reports):
    return lambda text: reports(text)[0].sentences[0]
