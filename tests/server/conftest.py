"""The SDK's real client, made synchronous, on each way of reaching the server."""

import contextlib
import json
import os
import subprocess
import time
from functools import partial

import httpx2
import psutil
import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client
from support import COMMAND, write_files

import memorise
from memorise.server.app import Service

# A user's stage that keeps a digest running for as long as a test likes, and is noisy meanwhile.
GATE = """
import os, pathlib, time

def gate(document):
    here = pathlib.Path(__file__).parent
    if any("HOLD" in block.text for block in document.blocks):
        print("noise", flush=True)
        (here / f"held-{os.getpid()}").touch()
        while not (here / "open").exists():
            time.sleep(0.02)
    return document
"""


class Assistant:
    def __init__(self, portal, client):
        self.portal, self.client = portal, client
        self.characters = 0  # that have entered the conversation

    def start(self, name, on_progress=None, **arguments):
        call = partial(self.client.call_tool, name, arguments, progress_callback=on_progress)
        return self.portal.start_task_soon(call)

    def text(self, name, *, fails=False, **arguments):
        reply = self.start(name, **arguments).result(120)
        (content,) = reply.content
        assert reply.is_error == fails, content.text
        assert reply.structured_content is None
        self.characters += len(json.dumps(arguments)) + len(content.text)
        return content.text

    def call(self, name, **arguments):
        return json.loads(self.text(name, **arguments))

    def error(self, name, **arguments):
        return self.text(name, fails=True, **arguments)


class Gate:
    def __init__(self, folder):
        self.folder = folder

    def worker(self):
        """The process that is held at the gate, once there is one."""
        for _ in range(6000):
            for held in self.folder.glob("held-*"):
                held.unlink()
                return psutil.Process(int(held.name.removeprefix("held-")))
            time.sleep(0.02)
        raise AssertionError("no digest reached the gate")

    def open(self):
        (self.folder / "open").touch()


@pytest.fixture
def gate(tmp_path, docs):
    """The default project has a memory of `docs`, where a new file now holds up the next digest."""
    folder = write_files(tmp_path / "gate", {"gate.py": GATE, "memorise.yaml": "stages: [gate:gate]"})
    memorise.digest(docs, config=folder / "memorise.yaml", workers=1)
    write_files(docs, {"slow.txt": "HOLD on: the Marlow lighthouse was repainted in crimson."})
    yield Gate(folder)
    Gate(folder).open()


@pytest.fixture
def serve_http():
    with contextlib.ExitStack() as stack:

        def serve(*options):
            command = [*COMMAND, "serve", "--http", "--port", "0", "--json", *map(str, options)]
            server = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE))
            stack.callback(server.terminate)
            return server, json.loads(server.stdout.readline())

        yield serve


@pytest.fixture
def connect(serve_http):
    """Starting a process costs seconds, so tests of what is not the transport's use the one in memory."""
    with start_blocking_portal() as portal, contextlib.ExitStack() as stack:

        def enter(manager):
            return stack.enter_context(portal.wrap_async_context_manager(manager))

        def connect(transport="memory", *, roots=(), patience=100, mode="legacy", compact=False):
            options = ["--patience", str(patience), *(f"--root={root}" for root in roots)]
            options += ["--compact"] * compact
            if transport == "stdio":
                arguments = [*COMMAND[1:], "serve", *options]
                server = StdioServerParameters(command=COMMAND[0], args=arguments, env=dict(os.environ))
            elif transport == "http":
                _, address = serve_http(*options)
                headers = {"Authorization": f"Bearer {address['token']}"}
                http = enter(httpx2.AsyncClient(headers=headers, timeout=120, trust_env=False))
                server = streamable_http_client(address["url"], http_client=http)
            else:
                service = Service(list(map(str, roots)), patience, compact)
                stack.callback(service.jobs.stop)
                server = service.server
            return Assistant(portal, enter(Client(server, mode=mode)))

        yield connect
