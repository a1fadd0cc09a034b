"""One small module for each outside program. All are optional, and each module has:

- `PURPOSE` and `INSTALL`: what it is needed for, and how to get it;
- `find() -> str | None`: where it is. Every digest calls this, so it starts no process and imports little;
- `probe() -> Probe`: what is installed. The build keeps the answer until `find()` or `Probe.files` change.
"""

from typing import NamedTuple


class Probe(NamedTuple):
    version: str  # everything that decides its output, such as its languages; "" when it is missing
    files: tuple[str, ...] = ()  # files and folders that change whenever the version does
