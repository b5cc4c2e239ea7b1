import pytest

from graphstore import Document

TEXTS = {
    "post": "Fire closed the Port Ellin docks on Monday. The fire injured 12 dock workers. "
    "The harbour office blamed a leak in a fuel store. Ferries were sent to Varda.",
    "wire": "A fire at the Port Ellin docks injured 12 dock workers on Tuesday. "
    "The harbour office said that the fire began in a fuel store. Two cranes were destroyed.",
    "radio": "The fire injured 12 dock workers. Crews fought the fire at the Port Ellin docks all night. "
    "The mayor promised an inquiry into the fuel store.",
}


@pytest.fixture
def docks(store):
    """A store with three reports of one fire, in the collection `docks`."""
    store.ingest([Document(id=name, text=text) for name, text in TEXTS.items()], "docks")
    return store


@pytest.fixture
def texts():
    return TEXTS


@pytest.fixture
def write(tmp_path):
    def write(name, text, encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode(encoding))
        return path

    return write
