"""The two ways to reach the server: its standard streams, or HTTP on loopback."""

import hmac
import os
import secrets
import signal
import socket
from collections.abc import Callable

import anyio
import uvicorn
from mcp.server.stdio import stdio_server
from mcp.server.transport_security import TransportSecuritySettings
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from memorise.server.app import Service
from stages.common.errors import MemoriseError, UsageError

LOOPBACK = "127.0.0.1"


def serve_stdio(service: Service) -> None:
    """Serve until the client closes the stream. Meanwhile the SDK sends stray output to stderr."""

    async def serve() -> None:
        async with stdio_server() as (incoming, outgoing):
            await service.server.run(incoming, outgoing, service.server.create_initialization_options())

    def leave(number: int, frame: object) -> None:
        service.jobs.stop()
        os._exit(128 + number)  # an ordinary exit would wait for the thread that is reading stdin

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, leave)
    try:
        anyio.run(serve)
    except* BrokenPipeError:
        pass  # the client died before it read its reply
    finally:
        service.jobs.stop()


def serve_http(service: Service, port: int | None, announce: Callable[[str, str | None], None]) -> None:
    """Serve until interrupted. `announce` gets the URL, and the token unless the user chose it."""
    rules = service.rules["http"]
    chosen = os.environ.pop("MEMORISE_TOKEN", None)  # workers and outside programs have no use for it
    if chosen is not None and len(chosen) < rules["shortest_token"]:
        raise UsageError(
            f"MEMORISE_TOKEN is too easy to guess. Use {rules['shortest_token']} characters or more, "
            "or unset it to get a random one."
        )
    token = chosen or secrets.token_urlsafe(32)
    with _listen(rules["port"] if port is None else port) as listener:
        hosts = [f"{name}:{listener.getsockname()[1]}" for name in (LOOPBACK, "localhost")]
        origins = [f"http://{host}" for host in hosts]
        app = service.server.streamable_http_app(
            transport_security=TransportSecuritySettings(allowed_hosts=hosts, allowed_origins=origins)
        )
        settings = uvicorn.Config(
            _behind_token(app, token), log_level="warning", ws="none", timeout_graceful_shutdown=1
        )
        announce(f"{origins[0]}/mcp", None if chosen else token)
        # uvicorn raises the signal again once it has shut down, which must not skip the clean-up.
        signal.signal(signal.SIGTERM, lambda number, frame: None)
        try:
            uvicorn.Server(settings).run([listener])
        except KeyboardInterrupt:
            pass
        finally:
            service.jobs.stop()


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, port))
    except (OSError, OverflowError) as error:
        cause = os.strerror(error.errno) if isinstance(error, OSError) and error.errno else error
        raise MemoriseError(f"Cannot listen on port {port}: {cause}. Choose another with --port.") from error


def _behind_token(app: ASGIApp, token: str) -> ASGIApp:
    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "lifespan":
            scheme, _, given = dict(scope["headers"]).get(b"authorization", b"").partition(b" ")
            if scheme.lower() != b"bearer" or not hmac.compare_digest(given, token.encode()):
                message = "Send the header `Authorization: Bearer TOKEN`, with the server's token."
                refusal = PlainTextResponse(message, 401, {"WWW-Authenticate": "Bearer"})
                return await refusal(scope, receive, send)
        return await app(scope, receive, send)

    return guarded
