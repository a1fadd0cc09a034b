"""A worker process: batches of jobs come in on stdin, and a result for each goes out on stdout."""

import contextlib
import gc
import os
import pickle
import queue
import threading
import traceback
from collections.abc import Iterator
from typing import IO, Any

from msgspec import msgpack

from memorise.build.jobs import Context, execute, resolve
from memorise.store.packs import Packs
from stages.common.codec import content_hash
from stages.common.errors import MemoriseError
from stages.common.rulebook import Rules

_REHEARSED = b"On 3 May 2021 Ana Lima paid the ferry company in Porto. It was the last crossing of the day.\n"


def main() -> None:
    orders, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # Libraries, and the programs that they start, must not read or write our pipes.
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    gc.set_threshold(50_000, 20, 20)  # stages make many small objects and few cycles
    folder, overrides, passwords, own_folder = pickle.load(orders)
    blobs, context = Packs(folder), Context(Rules(overrides), passwords, own_folder)
    batches: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(orders, batches), daemon=True).start()
    pickle.dump(True, replies)  # started
    replies.flush()
    rehearsals = _rehearsals(context.rules)
    while True:
        if batches.empty():
            with contextlib.suppress(Exception):  # a real job will meet it too, and report it
                next(rehearsals, None)
        jobs, blobs.places, is_first = batches.get()
        if is_first:  # of a run of jobs; the packs of earlier runs may have been published
            blobs.seal()
        for job in jobs:
            reply: object
            try:
                reply = msgpack.encode((execute(job, blobs, context), blobs.added))
                blobs.added = []
            except (MemoriseError, OSError) as error:
                reply = error
            except Exception:
                reply = MemoriseError(f"A fault in memorise; please report it.\n{traceback.format_exc()}")
            pickle.dump(reply, replies)
            replies.flush()


def _rehearsals(rules: Rules) -> Iterator[None]:
    """Take a line of text through the document stages, a stage in each pause between batches.

    A stage's first job also imports it and compiles its rules, which is most of what one edit costs.
    """
    stages = rules["pipeline"]["stages"].values()
    artifact = resolve(next(iter(stages))["function"])(_REHEARSED, "", rules, content_hash)
    yield
    for stage in stages:
        if stage["per"] == "document":
            artifact = resolve(stage["function"])(artifact, rules)
            yield


def _listen(orders: IO[bytes], batches: "queue.SimpleQueue[Any]") -> None:
    """The pipe closes when the digest ends, however it ends. Then so does all that it started."""
    with contextlib.suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            batches.put(pickle.load(orders))
    kill_tree(os.getpid())


def kill_tree(pid: int) -> None:
    import psutil

    with contextlib.suppress(psutil.Error):
        root = psutil.Process(pid)
        for process in [*root.children(recursive=True), root]:
            with contextlib.suppress(psutil.Error):
                process.kill()
