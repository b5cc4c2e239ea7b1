import html
import re
from pathlib import Path

import pytest

from graphstore.web.app import create_app
from graphstore.web.guard import Guard

ORIGIN = "http://127.0.0.1:8123"


class Visitor:
    """Asks the page in this process, as a browser that has opened the start-up link."""

    def __init__(self, store):
        self.guard = Guard(8123)
        self.app = create_app(store, self.guard)
        self.app.testing = True
        self.client = self.app.test_client()
        self.client.get(self.guard.link)

    def get(self, path, **query):
        return self.client.get(f"{ORIGIN}{self.guard.prefix}/{path}", query_string=query)

    def post(self, path, data, headers=None, **query):
        headers = {"Origin": ORIGIN} if headers is None else headers
        return self.client.post(f"{ORIGIN}{self.guard.prefix}/{path}", data=data, headers=headers, query_string=query)

    def act(self, path, data, **query):
        """The answer to an action that works."""
        response = self.post(path, data, **query)
        assert response.status_code == 200, response.text
        return response.json

    def run(self, path, data, **query):
        """The view that an action leads to."""
        return self.get(path, **query | self.act(path, data, **query)["changes"])

    def read(self, path, **query):
        """The words on a view."""
        response = self.get(path, **query)
        assert response.status_code == 200, self.words(response)
        return self.words(response)

    @staticmethod
    def words(response):
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


@pytest.fixture
def visitor(store):
    return Visitor(store)


@pytest.fixture(scope="session")
def examples():
    return Path(__file__).parents[2] / "examples"


@pytest.fixture(scope="session")
def markup():
    """Text that would show itself if any view took it for HTML."""
    return "\"'><img src=x onerror=alert(1)><script>alert(2)</script></textarea></title>{{7*7}}"


@pytest.fixture(scope="session")
def marked_up_rows(markup):
    """Two linked reports with a changing toll, and markup in every field."""
    return [
        {
            "id": f"{number}{markup}",
            "title": markup,
            "source": markup,
            "url": "javascript:alert(3)",
            "date": f"2026-03-0{number}",
            "text": f"{toll} The harbour office said the sign read <script>alert(4)</script> on the gate of the docks. "
            f"Police closed the harbour road near the <b onclick=alert(5)>warehouse</b> after the fire.",
        }
        for number, toll in enumerate(["A fire at the docks killed 4 people.", "The death toll rose to 9."], 1)
    ]
