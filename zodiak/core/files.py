"""Reading and writing users' files, with a named cause for every failure."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from zodiak.core.errors import ZodiakError
from zodiak.core.language import _

PathLike = str | os.PathLike[str]
MOST_BYTES = 20_000_000


@contextmanager
def writing(path: PathLike) -> Iterator[None]:
    """Turn a failure of the system into a refusal that names `path` and the cause."""
    try:
        yield
    except OSError as error:
        problem = _("Cannot write {path}: {cause}.")
        raise ZodiakError(problem.format(path=path, cause=error.strerror or error)) from error


def write_atomically(path: PathLike, content: str | bytes) -> Path:
    """Write the whole file or, on any failure, leave the earlier one as it was."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{target.name[:100]}.{os.urandom(6).hex()}.part"
    try:
        with writing(path):
            with draft.open("xb") as file:
                file.write(content.encode() if isinstance(content, str) else content)
                file.flush()
                os.fsync(file.fileno())
            if target.is_file():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()
    return Path(path)


def make_folder(path: PathLike) -> Path:
    with writing(path):
        Path(path).mkdir(parents=True, exist_ok=True)
    return Path(path)


def read_bytes(path: PathLike) -> bytes:
    try:
        with open(os.fspath(path), "rb") as file:
            content = file.read(MOST_BYTES + 1)
    except (OSError, ValueError, TypeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise ZodiakError(_("Cannot read {path}: {cause}.").format(path=path, cause=cause)) from error
    if len(content) > MOST_BYTES:
        raise ZodiakError(_("{path} is larger than 20 MB.").format(path=path))
    return content


def decode(content: bytes) -> str:
    """Text as editors and spreadsheets save it: UTF-8, UTF-16 or Windows-1252."""
    if content[:4] in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"):
        raise ZodiakError(_("This is a workbook or an archive, not text. Save it as CSV."))
    if content[:2] in (b"\xff\xfe", b"\xfe\xff"):
        encodings = ["utf-16"]
    elif b"\0" in content[:4]:
        encodings = ["utf-16-be" if content[0] == 0 else "utf-16-le"]
    else:
        encodings = ["utf-8-sig", "cp1252"]
    for encoding in encodings:
        with suppress(UnicodeDecodeError):
            text = content.decode(encoding)
            if "\0" not in text:
                return text
    raise ZodiakError(_("This file is not text in UTF-8, UTF-16 or Windows-1252."))


def cache_folder() -> Path:
    """Where results that can be computed again are kept. ZODIAK_CACHE moves it."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("ZODIAK_CACHE") or user_cache_path("zodiak", appauthor=False))
