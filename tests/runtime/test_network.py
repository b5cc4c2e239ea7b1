"""One file, from a server that refuses, stalls, breaks off, or stands behind a company's certificate or proxy."""

import hashlib
import logging
import time
from email.utils import formatdate

import pytest
import trustme
from mirrors import in_turn, serving, socks_proxy

from graphstore.errors import SetupError, UnreadableError
from graphstore.formats.download import download as download_page
from graphstore.runtime import network

DATA = bytes(range(256)) * 40


@pytest.fixture
def get(server, tmp_path):
    (server.folder / "file").write_bytes(DATA)

    def fetch(address=server.address):
        file = network.RemoteFile(f"{address}/file", tmp_path / "got", hashlib.sha256(DATA).hexdigest())
        network.download(network.Origin("the shop", "SHOP_MIRROR"), [file], "file")
        return file.path.read_bytes()

    return fetch


@pytest.fixture
def pauses(monkeypatch):
    """The real pauses, counted and not slept."""
    slept = []
    monkeypatch.setattr(network, "FIRST_PAUSE", 1)
    monkeypatch.setattr(time, "sleep", slept.append)
    return slept


@pytest.mark.parametrize("status", [403, 408, 429, 500, 502, 503, 504])
def test_a_passing_refusal_is_outlasted(server, get, status):
    server.fault = in_turn((status, {}), (status, {}))
    assert get() == DATA


@pytest.mark.parametrize(("status", "seconds"), [(429, 63), (403, 3), (404, 0)])
def test_a_lasting_refusal_names_the_mirror_setting(server, get, pauses, status, seconds):
    server.fault = lambda _: (status, {})
    with pytest.raises(SetupError, match=rf"the shop answered {status} .*SHOP_MIRROR"):
        get()
    assert sum(pauses) == seconds


@pytest.mark.parametrize("form", [str, lambda seconds: formatdate(time.time() + seconds, usegmt=True)])
def test_a_short_retry_after_is_kept_aloud_and_a_long_one_is_not_waited_for(server, get, pauses, caplog, form):
    server.fault = in_turn((429, {"Retry-After": form(1800)}), (503, {"Retry-After": form(40)}))
    with pytest.raises(SetupError, match=r"a wait of 30 minutes; SHOP_MIRROR"):
        get()
    assert not pauses
    with caplog.at_level(logging.INFO, "graphstore"):
        assert get() == DATA
    assert pauses == [pytest.approx(40, abs=5)]
    assert "since the shop answered 503" in caplog.text


@pytest.mark.parametrize("asked", ["soon", "-5", "", "1e9"])
def test_a_retry_after_that_means_nothing(server, get, asked):
    server.fault = in_turn((429, {"Retry-After": asked}))
    assert get() == DATA


@pytest.mark.parametrize("fault", ["cut", "stall"])
def test_a_download_goes_on_where_it_stopped(server, get, monkeypatch, fault):
    monkeypatch.setattr(network, "STALL_SECONDS", 1)
    server.fault = in_turn(fault)
    assert get() == DATA
    assert [sent["Range"] for _, sent in server.asked] == [None, f"bytes={len(DATA) // 2}-"]


@pytest.mark.parametrize("left", [b"wrong", DATA[::-1], DATA + b"more"], ids=["short", "whole", "long"])
def test_a_spoilt_remainder_is_fetched_anew(get, tmp_path, left):
    (tmp_path / "got").write_bytes(left)
    assert get() == DATA


def test_a_redirect_is_followed(server, get):
    server.fault = in_turn((302, {"Location": "/file"}))
    assert get() == DATA


def test_a_company_certificate_authority(server, get, tmp_path, monkeypatch):
    company = trustme.CA()
    company.cert_pem.write_to_path(tmp_path / "company.pem")
    with serving(server.folder, company.issue_cert("127.0.0.1")) as secure:
        with pytest.raises(SetupError, match=r"does not trust.*SSL_CERT_FILE"):
            get(secure.address)
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "company.pem"))
        assert get(secure.address) == download_page(f"{secure.address}/file")[2] == DATA
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "none.pem"))
    with pytest.raises(SetupError, match="SSL_CERT_FILE does not name"):
        get()


def test_a_socks_proxy(server, get, monkeypatch):
    with socks_proxy(server.server_port) as (address, carried):
        monkeypatch.setenv("ALL_PROXY", address)
        assert get() == download_page(f"{server.address}/file")[2] == DATA
        assert len(carried) == 2


def test_a_proxy_that_speaks_another_protocol(server, get, monkeypatch):
    monkeypatch.setenv("ALL_PROXY", server.address.replace("http", "socks5"))
    monkeypatch.setattr(server.RequestHandlerClass, "handle", lambda self: self.wfile.write(b"HTTP/1.1 400 No\r\n\r\n"))
    with pytest.raises(SetupError, match="proxy"):
        get()
    with pytest.raises(UnreadableError):
        download_page(server.address)


@pytest.mark.parametrize("proxy", ["socks4://ann:secret@127.0.0.1:9", "http://ann:secret@127.0.0.1:port"])
def test_a_proxy_setting_that_cannot_be_used(server, get, monkeypatch, proxy):
    monkeypatch.setenv("ALL_PROXY", proxy)
    with pytest.raises(SetupError, match="ALL_PROXY") as raised:
        get()
    assert "secret" not in str(raised.value)
    with pytest.raises(UnreadableError, match="ALL_PROXY"):
        download_page(server.address)


def test_a_mirror_that_is_no_address(get):
    with pytest.raises(SetupError, match="http or https address; SHOP_MIRROR"):
        get("mirror")
