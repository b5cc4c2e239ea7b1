"""Fetch an address that the user gave. No reader calls this, so nothing inside a file can cause a fetch."""

import time
from contextlib import closing

import httpx

from graphstore.errors import SetupError, UnreadableError
from graphstore.formats import formats, limits
from graphstore.formats.files import suffix_of
from graphstore.runtime import network

_MEDIA_TYPES = {
    "text/html": ".html",
    "application/xhtml+xml": ".html",
    "text/csv": ".csv",
    "text/tab-separated-values": ".tsv",
    "text/markdown": ".md",
    "application/json": ".json",
    "message/rfc822": ".eml",
}
_REDIRECTS = 10


def download(address: str) -> tuple[str, str | None, bytes]:
    """The extension that stands for an address's format (or none), its declared encoding, and its content."""
    try:
        with network.client(timeout=20) as client:
            request = client.build_request("GET", address)
            deadline = time.monotonic() + limits.DOWNLOAD_SECONDS
            # Redirects are followed here, because httpx would read the body of each without a limit.
            for _ in range(_REDIRECTS):
                with closing(client.send(request, stream=True)) as response:
                    if response.next_request is None:
                        return _suffix(response), response.charset_encoding, _body(response, deadline)
                    request = response.next_request
    except (*network.FAILURES, UnicodeError, SetupError) as error:
        cause = str(error) or type(error).__name__
        raise UnreadableError(f"cannot be fetched ({cause}); check the address and the network") from None
    raise UnreadableError(f"redirects more than {_REDIRECTS} times; save the page from a browser")


def _suffix(response: httpx.Response) -> str:
    media_type = response.headers.get("content-type", "").partition(";")[0].strip().lower()
    named = suffix_of(response.url.path)
    return _MEDIA_TYPES.get(media_type, named if named in formats.READERS else "")


def _body(response: httpx.Response, deadline: float) -> bytes:
    if not response.is_success:
        raise UnreadableError(f"the server answered {response.status_code} {response.reason_phrase}; check the address")
    limits.check_size(int(length) if (length := response.headers.get("content-length", "")).isdecimal() else 0)
    data = bytearray()
    for chunk in response.iter_bytes():
        data += chunk
        limits.check_size(len(data))
        if time.monotonic() > deadline:
            raise UnreadableError(f"took more than {limits.DOWNLOAD_SECONDS} s to fetch; download it first")
    return bytes(data)
