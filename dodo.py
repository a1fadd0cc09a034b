"""The project's own tasks: `doit digest`, `doit list`, `doit test`. See docs/configuration.md."""

import sys

from memorise.tasks import DOIT_CONFIG, set_defaults, task_memorise

__all__ = ["DOIT_CONFIG", "task_memorise"]

set_defaults(paths=["corpus"], project="sample", question="How many passengers does the Kingfisher carry?")


def task_test() -> dict[str, object]:
    """Run the tests"""
    return {"actions": [[sys.executable, "-m", "pytest", "-q", "-n", "auto"]], "verbosity": 2}
