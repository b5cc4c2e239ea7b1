import socket

import pytest

from graphstore.errors import SetupError
from graphstore.web.app import serve

ORIGIN = "http://127.0.0.1:8123"


@pytest.mark.parametrize("path", ["/", "/?token=wrong", "/?token=é", "PREFIX/", "PREFIX/static/base.css", "/missing"])
def test_nothing_is_shown_without_the_token(visitor, path):
    response = visitor.app.test_client().get(ORIGIN + path.replace("PREFIX", visitor.guard.prefix))
    assert response.status_code == 403
    assert "graphstore serve" in response.text
    assert visitor.guard.prefix not in response.text


def test_the_link_sets_a_cookie_that_other_local_servers_never_get(visitor):
    response = visitor.app.test_client().get(visitor.guard.link)
    assert response.location == f"{visitor.guard.prefix}/"
    assert {"HttpOnly", f"Path={visitor.guard.prefix}", "SameSite=Lax"} <= {*response.headers["Set-Cookie"].split("; ")}
    assert visitor.get("").status_code == 200


@pytest.mark.parametrize("host", ["example.org:8123", "127.0.0.1:9", "127.0.0.1", "127.0.0.1:8123.example.org"])
def test_another_host_is_refused_even_with_the_token(visitor, host):
    assert visitor.client.get(visitor.guard.link, headers={"Host": host}).status_code == 403


@pytest.mark.parametrize("origin", [None, "null", "http://example.org", "http://127.0.0.1:9", "http://localhost:8123"])
def test_a_form_from_elsewhere_changes_nothing(visitor, store, origin):
    assert visitor.post("reader/new", {"name": "ann"}, {"Origin": origin} if origin else {}).status_code == 403
    assert store.readers() == []


@pytest.mark.parametrize("path", ["", "missing", "briefing"])
def test_every_answer_forbids_inline_script_framing_and_other_hosts(visitor, path):
    policy = visitor.get(path).headers["Content-Security-Policy"]
    assert {"default-src 'none'", "script-src 'self'", "frame-ancestors 'none'"} <= set(policy.split("; "))


def test_a_port_in_use_is_named(store):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(SetupError, match="--port"):
        serve(store, taken.getsockname()[1])
