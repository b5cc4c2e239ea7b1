"""Real processes, for the tests of crashes and races."""

import os
import subprocess
import sys
import time

_DYING = """
import psutil
from graphstore.store.database import Transaction

def run(self, name, /, inner=Transaction.run, **parameters):
    rows = inner(self, name, **parameters)
    if name == {query!r}:
        print("killed", flush=True)
        psutil.Process().kill()
    return rows

Transaction.run = run
"""


def environment(connection):
    return {"NEO4J_URI": connection.uri, "NEO4J_USERNAME": connection.username, "NEO4J_PASSWORD": connection.password}


def wait_for(condition):
    deadline = time.monotonic() + 180
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def python(code, env=None):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([sys.executable, "-c", code], env=os.environ | (env or {}), **pipes)


def on_store(connection, calls, before=""):
    """Start a process that makes some calls on `store`."""
    return python(
        f"{before}\nfrom graphstore import GraphStore\nstore = GraphStore()\n{calls}", environment(connection)
    )


def kill_after(query, connection, calls):
    """Make the calls in a process that is killed once a query has run, before its transaction is committed."""
    output, errors = on_store(connection, calls, _DYING.format(query=query)).communicate(timeout=300)
    assert output == "killed\n", errors


def assert_all_succeed(processes):
    for process in processes:
        errors = process.communicate(timeout=300)[1]
        assert process.returncode == 0, errors
