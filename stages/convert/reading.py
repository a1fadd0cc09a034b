"""What a reader is handed. A reader is a module with `read(data: bytes, reading: Reading) -> None`.

It adds what it finds to `reading`, calls `reading.problem` for any part that it cannot read, and raises
UnreadableError when it can read nothing.
"""

from collections.abc import Callable, Sequence
from typing import Any

from stages.common.document import Document, Member, Problem, Scan
from stages.common.rulebook import Rules


class Reading:
    """One file being read."""

    def __init__(
        self, rules: Rules, keep: Callable[[bytes], str], hint: str = "", passwords: Sequence[str] = ()
    ) -> None:
        self.rules = rules
        self.hint = hint  # what the file's extension suggests, where content alone cannot tell
        self.passwords = passwords
        self.document = Document()  # its `format` is set before the reader is called
        self.blocks = self.document.blocks
        self._keep = keep
        self._tables = 0

    def new_table(self) -> int:
        """The number for the rows of the next table."""
        self._tables += 1
        return self._tables

    def member(self, name: str, data: bytes) -> None:
        """Hand on a file found inside this one."""
        self.document.members.append(Member(name, self._keep(data), len(data)))

    def scan(self, picture: bytes, **details: Any) -> None:
        """Ask for OCR of a picture, whose text belongs after the blocks so far. `details` are a Scan's."""
        self.document.scans.append(Scan(self._keep(picture), len(self.blocks), **details))

    def problem(self, cause: str, remedy: str, code: str = "damaged") -> None:
        problem = Problem(cause, remedy, code)
        if problem not in self.document.problems:
            self.document.problems.append(problem)
