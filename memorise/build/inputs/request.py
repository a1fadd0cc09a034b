"""From a caller's arguments to a project's new settings."""

import os
import re
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from memorise.build.config import FILE_NAME, Config, load_config
from memorise.build.inputs.listing import list_sources
from memorise.build.inputs.sources import is_present, parse_source, refreshed
from memorise.store.files import StrPath, is_within, path_to_text
from memorise.store.settings import Settings, Source
from stages.common.errors import UsageError
from stages.common.text.decoding import decode_text

Paths = StrPath | Iterable[StrPath]


def as_list(paths: Paths) -> list[StrPath]:
    listed = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    if "" in listed:  # an unset shell variable must not mean the whole working folder
        raise UsageError("A path is empty. Name a file, a folder or a glob.")
    return listed


def updated(
    settings: Settings,
    paths: Paths,
    config: StrPath | None,
    options: Mapping[str, str | None],
    password_file: StrPath | None = None,
) -> Settings:
    """The settings with these arguments applied. None keeps a value; `config=""` drops the file."""
    sources = {source.path: source for source in settings.sources}
    for path in as_list(paths):
        source = parse_source(path)
        if source.path not in sources:
            _check_new(source, path)
        sources[source.path] = refreshed(sources.get(source.path), source)
    if config:
        config = path_to_text(os.path.abspath(os.path.expanduser(config)))
    languages = options.get("ocr.languages")
    if languages is not None and not re.fullmatch(r"[\w/-]+(\+[\w/-]+)*", languages):
        raise UsageError(f"--ocr-lang: expected auto, or names joined by + as in eng+ben, not {languages!r}")
    password_files = set(settings.password_files)
    if password_file and os.path.isfile(password_file):
        password_files.add(path_to_text(os.path.realpath(password_file)))
    return replace(
        settings,
        sources=[sources[path] for path in sorted(sources)],
        config=settings.config if config is None else config,
        options=settings.options | {key: value for key, value in options.items() if value is not None},
        password_files=sorted(password_files),
    )


def _check_new(source: Source, written: StrPath) -> None:
    if not is_present(source):
        raise UsageError(f"{os.fspath(written)}: no such file or folder. Check the path.")
    if source.glob:
        listing = list_sources([source], Config(), Config().rules)
        if not (listing.files or listing.left_out or listing.excluded or listing.packages):
            raise UsageError(f"{os.fspath(written)}: no file matches. Check the pattern.")


def config_in(folder: str, paths: Paths, settings: Settings) -> tuple[str | None, str]:
    """The folder's memorise.yaml if it is to be used unasked, and else what to tell the user about it.

    A configuration can run code, so one that came with the documents is never picked up.
    """
    path = os.path.join(os.path.realpath(folder), FILE_NAME)
    if settings.config or not os.path.isfile(path):
        return None, ""
    text = path_to_text(path)
    sources = [*settings.sources, *map(parse_source, as_list(paths))]
    if not any(is_within(text, source.folder) for source in sources):
        sources = [parse_source(source) for source in load_config(path).sources]
        if not any(is_within(text, source.folder) for source in sources):
            return path, f"Using {path}"
    return None, f"Ignoring {path}, as it lies among the documents. If it is yours, pass --config {FILE_NAME}"


def read_passwords(path: StrPath | None) -> list[str]:
    """One a line. Spaces round it may be part of it or a slip, so both forms are tried."""
    if path is None:
        return []
    try:
        with open(path, "rb") as file:
            data = file.read()
    except OSError as error:
        raise UsageError(
            f"{os.fspath(path)}: {error.strerror}. Give a file with a password a line."
        ) from None
    lines = re.split(r"[\r\n]", decode_text(data))
    return list(dict.fromkeys(form for line in lines if line.strip() for form in (line, line.strip())))
