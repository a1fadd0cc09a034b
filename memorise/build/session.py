"""One build of one project: its three parts, and how they are started and finished together."""

import contextlib
import os
from collections.abc import Iterator

from memorise.build.plan import Plan
from memorise.build.storage import Storage
from memorise.build.workers.dispatch import Options, Workers
from memorise.store.home import Project
from memorise.store.settings import Settings


class Build:
    """Creating one only reads. Call `start` with the project's lock held, and `finish` afterwards."""

    def __init__(
        self, project: Project, settings: Settings, options: Options, like: Project | None = None
    ) -> None:
        """A build in a scratch folder takes its retained documents from the project that it is `like`."""
        self.plan = plan = Plan(project, settings)
        self.storage = Storage(project, plan.pipeline, plan.hashes, like or project)
        self.workers = Workers(project, self.storage.blobs, plan.rules, plan.config.folder, options)
        self.text_is_published = False
        self._started = False

    def start(self) -> None:
        self.storage.open(self.plan.settings)
        self.plan.refuse_upgraded_code()
        self._started = True
        if os.path.isdir(self.storage.project.blobs):
            from memorise.build.migration import migrate

            migrate(self.plan, self.storage)

    def finish(self) -> None:
        self.workers.close()
        if self._started:
            self._started = False
            with contextlib.suppress(OSError):  # these only spare work, and must not hide a real error
                self.storage.close()
                self.plan.hashes.save()
                self.plan.recipes.save()

    @contextlib.contextmanager
    def running(self) -> Iterator[None]:
        try:
            self.start()
            yield
        finally:
            self.finish()
