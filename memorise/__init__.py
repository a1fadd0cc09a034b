"""memorise: any pile of documents in, tiny cited answers out.

`__init__.pyi` lists the public API; see docs/commands.md. Each name is imported on first use, so that
`import memorise` costs next to nothing.
"""

import importlib
import os
import re

import stages

if not getattr(stages, "IS_MEMORISE", False):
    raise ImportError(
        f"{stages.__file__ or stages.__path__} shadows the `stages` package that memorise needs. "
        "Rename it, for example to my_stages.py."
    )

__version__ = "0.1.0"

with open(os.path.join(os.path.dirname(__file__), "__init__.pyi"), encoding="utf-8") as _stub:
    _IMPORTS = re.findall(r"^from (\S+) import (\([^)]*\)|.*)", _stub.read(), re.MULTILINE)
_HOMES = {name: module for module, names in _IMPORTS for name in re.findall(r"\w+", names)}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'memorise' has no attribute {name!r}")
    return getattr(importlib.import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
