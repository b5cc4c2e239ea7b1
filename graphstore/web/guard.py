"""Keeps the page to the person who started it, and keeps other sites from driving it."""

import secrets

from flask import Flask, Response, abort, g, redirect, request
from werkzeug.wrappers import Response as Reply

HOST = "127.0.0.1"
COOKIE = "graphstore"

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Guard:
    """Checks each request's Host, Origin and token."""

    def __init__(self, port: int) -> None:
        self.token = secrets.token_urlsafe(24)
        self.link = f"http://{HOST}:{port}/?token={self.token}"
        # A browser sends a cookie to every port of a host. A path that cannot be guessed keeps it from other servers.
        self.prefix = f"/{secrets.token_hex(6)}"
        self._hosts = {f"{name}:{port}".removesuffix(":80") for name in (HOST, "localhost")}

    def protect(self, app: Flask) -> None:
        app.before_request(self._check)
        app.after_request(_add_headers)

    def _check(self) -> Reply | None:
        host = request.headers.get("Host", "")
        if host not in self._hosts:
            abort(403, "This page answers only at its own address. Open the link that “graphstore serve” printed.")
        origin = request.headers.get("Origin")
        if origin != f"http://{host}" and (origin or request.method not in ("GET", "HEAD")):
            abort(403, "This request did not come from the page itself, so it was refused.")
        if request.path == "/" and self._is_token(request.args.get("token")):
            reply = redirect(f"{self.prefix}/")
            reply.set_cookie(COOKIE, self.token, path=self.prefix, httponly=True, samesite="Lax")
            return reply
        if not self._is_token(request.cookies.get(COOKIE)):
            abort(403, "Open the link that “graphstore serve” printed. It is new at each start.")
        g.admitted = True
        return None

    def _is_token(self, offered: str | None) -> bool:
        return secrets.compare_digest((offered or "").encode(errors="replace"), self.token.encode())


def _add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response
