"""The one way to the network: through the system's proxies and certificates, with retries, resumed and checked."""

import hashlib
import os
import ssl
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from email.utils import parsedate_to_datetime
from functools import partial
from pathlib import Path
from threading import Lock
from typing import NamedTuple

import certifi
import httpx
import socksio
import tenacity
import truststore

from graphstore.errors import SetupError
from graphstore.notices import log, progress
from graphstore.runtime.cache import in_parallel

FAILURES = (httpx.HTTPError, httpx.InvalidURL, socksio.SOCKSError)
"""What a request may raise. httpx passes on the errors of its SOCKS library."""
STALL_SECONDS = 60.0
FIRST_PAUSE = 1.0
"""Each pause before another try is twice as long as the last."""
LONGEST_PAUSE = 120
"""A server that asks for a longer one is not waited for."""
_TRIES = {429: 7, 503: 5, 500: 4, 502: 4, 504: 4, 408: 4, 403: 3}
"""By status. A content network also answers 403 to a burst of requests."""


class Origin(NamedTuple):
    """A place that files come from, and the variable that names a mirror of it."""

    name: str
    variable: str
    patience: float = 0
    """How long it may be silent, if that is longer than `STALL_SECONDS`."""


class RemoteFile(NamedTuple):
    address: str
    path: Path
    sha256: str | None = None


class DownloadError(SetupError):
    """`tries` is how many attempts such a failure deserves, and `pause` is how long the server asked to be left."""

    def __init__(self, cause: str, tries: int = 1, pause: float = 0, status: int | None = None) -> None:
        super().__init__(cause)
        self.tries, self.pause, self.status = tries, pause, status


def client(timeout: float) -> httpx.Client:
    """A client that trusts the system's certificate authorities, and goes through its proxy."""
    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        context.load_verify_locations(os.environ.get("SSL_CERT_FILE") or certifi.where())
    except OSError as error:
        raise SetupError("SSL_CERT_FILE does not name a file of PEM certificates") from error
    try:
        return httpx.Client(
            verify=context, timeout=httpx.Timeout(timeout, connect=10), headers={"User-Agent": "graphstore"}
        )
    except (ValueError, httpx.InvalidURL) as error:
        # The library's message would show the proxy's address, and with it any password.
        raise SetupError(
            "HTTPS_PROXY, HTTP_PROXY and ALL_PROXY take an http, https or socks5 address, and NO_PROXY takes hosts"
        ) from error


def download(origin: Origin, files: Sequence[RemoteFile], label: str, size: int | None = None) -> None:
    """Fetch files side by side, in the order given. What an earlier attempt left of a file with a hash is kept."""
    with client(max(STALL_SECONDS, origin.patience)) as session, progress(label, size, "B") as advance:
        in_parallel(_Transfer(origin, session, advance).fetch, files)


def is_whole(path: Path, sha256: str | None) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == sha256


class _Transfer:
    def __init__(self, origin: Origin, session: httpx.Client, advance: Callable[[int], object]) -> None:
        self._origin, self._session, self._advance = origin, session, advance
        self._told = Lock()

    def fetch(self, file: RemoteFile) -> None:
        file.path.parent.mkdir(parents=True, exist_ok=True)
        self._advance(file.path.stat().st_size if file.path.exists() else 0)
        if is_whole(file.path, file.sha256):
            return
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(DownloadError),
            stop=lambda state: state.attempt_number >= _failure(state).tries,
            wait=lambda state: max(_failure(state).pause, FIRST_PAUSE * 2 ** (state.attempt_number - 1)),
            before_sleep=self._tell,
            reraise=True,
        )
        try:
            retrying(partial(self._attempt, file))
        except DownloadError as error:
            cause = f"{self._origin.name} {error}; {self._origin.variable} can name a mirror"
            raise DownloadError(cause, status=error.status) from error

    def _tell(self, state: tenacity.RetryCallState) -> None:
        """Say once why there is a delay, when it becomes long enough to notice."""
        if max(state.upcoming_sleep, state.seconds_since_start or 0) >= 4 and self._told.acquire(blocking=False):
            log.info("Trying again in %.0f s, since %s %s.", state.upcoming_sleep, self._origin.name, _failure(state))

    def _attempt(self, file: RemoteFile) -> None:
        had = file.path.stat().st_size if file.sha256 and file.path.exists() else 0
        try:
            self._receive(file, had)
        except FAILURES as error:
            raise _explained(error) from error
        if file.sha256 and not is_whole(file.path, file.sha256):
            self._advance(-file.path.stat().st_size)
            file.path.unlink()
            # The fault may lie in the part that was kept, so such a file is fetched once more, from its start.
            cause = f"sent a {file.path.name} that does not have the expected SHA-256"
            raise DownloadError(cause, tries=9 if had else 1, status=httpx.codes.OK)

    def _receive(self, file: RemoteFile, had: int) -> None:
        headers = {"Accept-Encoding": "identity", "Range": f"bytes={had}-"} if had else {}
        with self._session.stream("GET", file.address, headers=headers, follow_redirects=True) as response:
            if had and response.status_code == httpx.codes.REQUESTED_RANGE_NOT_SATISFIABLE:
                return
            if not response.is_success:
                raise _refusal(response, file.path.name)
            continues = response.status_code == httpx.codes.PARTIAL_CONTENT
            self._advance(0 if continues else -had)
            with file.path.open("ab" if continues else "wb") as output:
                for chunk in response.iter_bytes():
                    self._advance(output.write(chunk))


def _failure(state: tenacity.RetryCallState) -> DownloadError:
    error = state.outcome and state.outcome.exception()
    assert isinstance(error, DownloadError)
    return error


def _refusal(response: httpx.Response, name: str) -> DownloadError:
    status, asked, pause = response.status_code, response.headers.get("Retry-After", ""), 0.0
    with suppress(ValueError):
        pause = float(asked) if asked.isdecimal() else parsedate_to_datetime(asked).timestamp() - time.time()
    cause = f"answered {status} {httpx.codes.get_reason_phrase(status)} for {name}"
    if pause > LONGEST_PAUSE:
        return DownloadError(f"{cause}, and asks for a wait of {pause / 60:.0f} minutes")
    return DownloadError(cause, _TRIES.get(status, 1), pause, status)


def _explained(error: Exception) -> DownloadError:
    cause: BaseException | None = error
    while cause and not isinstance(cause, ssl.SSLCertVerificationError):
        cause = cause.__cause__ or cause.__context__
    if cause:
        return DownloadError(
            "has a certificate that this machine does not trust; if your network has its own certificate authority, "
            "add it to the system's store, or name its file in SSL_CERT_FILE"
        )
    if isinstance(error, httpx.ProxyError | socksio.SOCKSError):
        return DownloadError(f"was refused by the proxy ({error}); check HTTPS_PROXY and ALL_PROXY", 2)
    if isinstance(error, httpx.ConnectError | httpx.ConnectTimeout):
        # Few tries, since a machine with no network would wait them out in each command.
        return DownloadError("cannot be reached; check the network connection and any proxy", 2)
    if isinstance(error, httpx.TimeoutException):
        return DownloadError("stopped sending", 2)
    if isinstance(error, httpx.UnsupportedProtocol | httpx.InvalidURL):
        return DownloadError("is not given as an http or https address")
    return DownloadError(f"broke off ({type(error).__name__})", 5)
