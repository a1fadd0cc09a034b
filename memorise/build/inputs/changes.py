"""What has happened to a project's files since its memory was made."""

from typing import TypedDict

from memorise.build.inputs.sources import is_present
from memorise.build.plan import Plan
from memorise.store.files import path_to_text
from memorise.store.memory import Memory


class Changes(TypedDict):
    new: int
    changed: int
    gone: int


def changes_since(memory: Memory, plan: Plan) -> Changes:
    """Counts of files. Only those that were touched are read, and a source that is missing is no change."""
    digested, largest = memory.origins(), plan.rules["limits"]["file_bytes"]
    listed = {path_to_text(file.path): file.path for file in plan.listing.files}
    present = {source.path for source in plan.sources if is_present(source)}
    read = {path: origin for path, origin in digested.items() if origin.content}
    return {
        "new": len(listed.keys() - digested.keys()),
        "changed": sum(
            plan.hashes.of(listed[path], largest) != read[path].content
            for path in listed.keys() & read.keys()
        ),
        "gone": sum(
            path not in listed and origin.root in present and not origin.retained
            for path, origin in read.items()
        ),
    }
