"""What a project remembers between digests: its sources, configuration file, options and imports."""

import os

from msgspec import Struct


class Source(Struct, frozen=True, omit_defaults=True):
    """A folder, or some of the files in it."""

    folder: str  # absolute, with links resolved
    file: str = ""  # set if the source is one file
    glob: str = ""  # set if it is a pattern, with "/" between its parts
    mounted: bool = False  # the folder is a mount point, which stands empty while its disk is unplugged

    @property
    def path(self) -> str:
        """As a user would write it."""
        return os.path.join(self.folder, self.file or self.glob) if self.file or self.glob else self.folder


class Settings(Struct):
    name: str
    sources: list[Source] = []
    config: str = ""  # the path of its memorise.yaml
    options: dict[str, str] = {}  # rule overrides from the command line, such as {"ocr.mode": "off"}
    imports: dict[str, dict[str, str]] = {}  # source name -> doc -> the hash of its Document
    declared: dict[str, Source] = {}  # what each of the configuration's sources was when last seen
    password_files: list[str] = []  # only their paths, so that they are never digested

    @property
    def all_sources(self) -> list[Source]:
        return list({source.path: source for source in (*self.declared.values(), *self.sources)}.values())
