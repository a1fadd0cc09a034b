"""A worker process: batches of jobs come in on stdin, and a result for each goes out on stdout."""

import contextlib
import gc
import os
import pickle
import queue
import threading
import traceback
from importlib import import_module
from typing import IO, Any

from msgspec import msgpack

from memorise.build.jobs import Context, execute
from memorise.store.packs import Packs
from stages.common.errors import MemoriseError
from stages.common.rulebook import Rules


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
    import_module("stages.convert")  # nearly every digest starts there, and is still finding its jobs
    while True:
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
