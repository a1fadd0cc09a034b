import json
import socket
import subprocess

import httpx2
import psutil
import pytest
from support import COMMAND

from memorise.server.app import Service
from memorise.server.transports import serve_http as serve
from stages.common.errors import MemoriseError

HELLO = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
INITIALIZE = {"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": HELLO}


def has_ended(process):
    try:
        process.wait(60)
    except psutil.TimeoutExpired:
        return process.status() == psutil.STATUS_ZOMBIE  # in a container, nobody may be there to reap it
    return True


@pytest.mark.parametrize("ending", ["client dies", "terminate"])
def test_only_the_protocol_is_written_and_no_process_outlives_the_client(gate, ending):
    messages = [
        INITIALIZE,
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/call", "params": {"name": "digest", "arguments": {"paths": []}}},
    ]

    def send(message):
        server.stdin.write(json.dumps({"jsonrpc": "2.0"} | message).encode() + b"\n")

    with subprocess.Popen(
        [*COMMAND, "serve"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
    ) as server:
        for message in messages:
            send(message)
        worker = gate.worker()  # it has printed by now
        send({"id": 3, "method": "ping"})
        assert [json.loads(server.stdout.readline())["id"] for _ in range(2)] == [1, 3]
        if ending == "client dies":
            server.stdout.close()
            server.stdin.close()
            assert server.wait(60) == 0
        else:
            server.terminate()
            server.wait(60)
        assert has_ended(worker)


def test_http_wants_the_token_and_its_own_host_and_origin(serve_http):
    server, address = serve_http()
    url, port = address["url"], httpx2.URL(address["url"]).port
    good = {"Authorization": f"Bearer {address['token']}", "Accept": "application/json, text/event-stream"}

    def status(**headers):
        return client.post(url, json=INITIALIZE, headers=good | headers).status_code

    with httpx2.Client(trust_env=False, timeout=60) as client:
        assert status() == status(Host=f"localhost:{port}", Origin=f"http://localhost:{port}") == 200
        assert client.post(url, json=INITIALIZE).status_code == client.get(url).status_code == 401
        assert status(Authorization="Bearer wrong") == status(Authorization=address["token"]) == 401
        assert status(Host=f"site.example:{port}") == 421
        assert status(Origin="http://site.example") == status(Origin="null") == 403
        assert status(Origin=f"http://localhost:{port + 1}") == 403
    listening = [
        each.laddr for each in psutil.Process(server.pid).net_connections() if each.status == "LISTEN"
    ]
    assert listening == [("127.0.0.1", port)]


def test_http_refuses_a_weak_token_and_a_port_in_use(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(MemoriseError, match="Choose another with --port"):
            serve(Service(), port, print)
        monkeypatch.setenv("MEMORISE_TOKEN", "")
        with pytest.raises(MemoriseError, match="too easy to guess"):
            serve(Service(), port, print)
