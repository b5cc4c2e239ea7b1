"""A file server on loopback that can be told to misbehave, and a SOCKS proxy that leads only to it."""

import socket
import ssl
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server, path = self.server, self.server.folder / self.path.lstrip("/")
        server.asked.append((self.path, self.headers))
        fault = server.fault(self.path)
        if isinstance(fault, tuple):
            return self._begin(*fault)
        if not path.is_file():
            return self._begin(404, {})
        first = int(self.headers.get("Range", "bytes=0-")[6:-1])
        if not (data := path.read_bytes()[first:]):
            return self._begin(416, {})
        self._begin(206 if first else 200, {"Content-Length": len(data)})
        self.wfile.write(data[: len(data) // 2] if fault else data)
        return fault == "stall" and server.ending.wait()

    def do_HEAD(self):
        self._begin(404, {})

    def _begin(self, status, headers):
        self.send_response(status)
        for name, value in ({"Content-Length": 0} | headers).items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def serving(folder, certificate=None):
    """`fault` maps a request's path to None, a status with its headers, or "cut" or "stall" for half of the file."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.folder, server.asked, server.ending, server.fault = folder, [], threading.Event(), lambda _: None
        server.address = f"http{'s' if certificate else ''}://127.0.0.1:{server.server_port}"
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            certificate.configure_cert(context)
            server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.ending.set()
            server.shutdown()


def in_turn(*faults):
    """A `fault` that gives these to the first requests."""
    left = list(faults)
    return lambda _: left.pop(0) if left else None


def pump(source, sink):
    with suppress(OSError):
        while data := source.recv(65536):
            sink.sendall(data)
        sink.shutdown(socket.SHUT_WR)


@contextmanager
def socks_proxy(port):
    """Yields its address and the connections that it has carried, all of them to `port` on loopback."""
    carried = []

    def relay():
        with suppress(OSError):
            while True:
                client = listener.accept()[0]
                for reply in (b"\5\0", b"\5\0\0\1" + bytes(6)):
                    client.recv(512)
                    client.sendall(reply)
                carried.append(pair := (client, socket.create_connection(("127.0.0.1", port))))
                for ends in (pair, pair[::-1]):
                    threading.Thread(target=pump, args=ends, daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=relay, daemon=True).start()
        yield f"socks5://127.0.0.1:{listener.getsockname()[1]}", carried
    for pair in carried:
        for end in pair:
            end.close()
