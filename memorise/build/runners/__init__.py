"""How each kind of stage turns the manifests that it needs into its own: a module for each `per`."""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # a digest with nothing to do imports no runner
    from memorise.build.manifest import Manifest
    from memorise.build.work import Work


def run(work: "Work") -> "Manifest":
    try:
        manifest: Manifest = importlib.import_module(f"{__name__}.{work.stage.per}").run(work)
    finally:
        work.cache.close()
    return manifest
