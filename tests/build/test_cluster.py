"""On a real Dask cluster, on loopback."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from support import ROOT, wait_for, write_files, zipped

import memorise
from memorise.build.workers.worker import kill_tree


@pytest.fixture
def cluster(tmp_path):
    processes = []

    def start(program, *arguments, code=ROOT):
        command = [sys.executable, "-m", f"distributed.cli.dask_{program}", *map(str, arguments)]
        local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        environment = os.environ | {"PYTHONPATH": str(code), "TMPDIR": str(tmp_path)}
        processes.append(
            subprocess.Popen(command + local, cwd=code, env=environment, stderr=subprocess.DEVNULL)
        )
        return processes[-1]

    contact = tmp_path / "scheduler.json"
    start("scheduler", "--port", 0, "--scheduler-file", contact)
    address = json.loads(wait_for(lambda: contact.exists() and contact.read_text()))["address"]

    def add_worker(code=ROOT):
        from distributed import Client

        with Client(address) as client:
            count = len(client.nthreads())
            worker = start("worker", address, "--nthreads", 1, "--no-nanny", code=code)
            client.wait_for_workers(count + 1, timeout=90)
        return worker

    yield address, add_worker
    for process in processes:
        kill_tree(process.pid)
        process.wait()


def test_a_cluster_gives_the_local_fingerprint_and_refuses_other_code(cluster, docs, tmp_path):
    address, add_worker = cluster
    write_files(docs, {f"log/{n}.md": f"Buoy {n} was inspected by Ines Varga." for n in range(20)})
    write_files(docs, {"pack.zip": zipped({"inner.txt": "Packed text."})})
    shutil.copytree(ROOT / "corpus", docs / "sample")
    for name in ("memorise", "stages", "rules"):
        shutil.copytree(ROOT / name, tmp_path / "other" / name)
    with open(tmp_path / "other" / "stages" / "segment" / "__init__.py", "a") as file:
        file.write("ANOTHER_VERSION = 1\n")
    add_worker(tmp_path / "other")
    with pytest.raises(memorise.MemoriseError, match=r"refused: stages\.segment"):
        memorise.digest(docs, scheduler=address)

    doomed, _ = add_worker(), add_worker()

    def kill_midway(stage, done, total):
        if (stage, done) == ("convert", 8):
            kill_tree(doomed.pid)

    report = memorise.digest(docs, scheduler=address, progress=kill_midway)
    assert doomed.wait(10) != 0
    assert "refused" in report["warnings"][0]
    assert report["fingerprint"] == memorise.digest(docs, project="local")["fingerprint"]
