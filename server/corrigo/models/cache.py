"""Folders in the user's cache that are either complete and intact or built again.

A folder's time of modification is the day of its last use. Once another version of it is in use and it has
lain idle for a week, it is removed. At worst, another installation has to build it again.
"""

import json
import os
import re
import shutil
import time
import zlib
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from pathlib import Path

from platformdirs import user_cache_path

from corrigo.errors import ModelError

_MANIFEST = "manifest.json"
_DAY = 24 * 3600
_IDLE_SECONDS = 7 * _DAY
_PARTIAL = ".partial-"
_VERSION = re.compile(r"-[0-9a-f]+\b")


def cache_dir() -> Path:
    return Path(
        os.environ.get("CORRIGO_CACHE_DIR") or user_cache_path("corrigo", appauthor=False)
    ).expanduser()


def cached(name: str, build: Callable[[Path], None]) -> Path:
    """The cache's folder `name`, which `build` fills if it is missing or damaged.

    Put a hash of the inputs in the name: names that differ only in hexadecimal parts are versions of one
    thing. Open its files at once, as open files outlast their removal. Finding an intact folder needs no
    write access.
    """
    folder = cache_dir() / name
    with suppress(OSError):
        if _idle_seconds(folder) > _DAY and os.access(folder, os.W_OK):
            # Under the lock, a removal comes wholly before this or not at all.
            with _lock(folder):
                os.utime(folder)
            _remove_other_versions(folder)
    if _is_intact(folder):
        return folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with _lock(folder):
            if not _is_intact(folder):
                _rebuild(folder, build)
        _remove_other_versions(folder)
    except OSError as error:
        raise ModelError(
            f"cannot write to the cache {folder.parent}: {error.strerror or error}; "
            "set CORRIGO_CACHE_DIR to a writable folder with 1 GB free"
        ) from error
    return folder


def _lock(folder: Path, wait: bool = True) -> AbstractContextManager[object]:
    from filelock import FileLock

    return FileLock(folder.with_name(f"{folder.name}.lock"), blocking=wait)


def _idle_seconds(folder: Path) -> float:
    return time.time() - folder.stat().st_mtime


def _remove_other_versions(folder: Path) -> None:
    names = {path.name.partition(_PARTIAL)[0] for path in folder.parent.glob("*/")} - {folder.name}
    for name in names:
        if _VERSION.sub("", name) == _VERSION.sub("", folder.name):
            other = folder.with_name(name)
            with suppress(OSError), _lock(other, wait=False):
                if _is_ours(other) and _idle_seconds(other) > _IDLE_SECONDS:
                    # It goes at one stroke, and Windows refuses while a process has any of it open.
                    other.rename(_partial(other))
                _remove_partials(other)


def _is_ours(folder: Path) -> bool:
    return (folder / _MANIFEST).exists() and not folder.is_symlink()


def _partial(folder: Path) -> Path:
    """A killed run may leave a compiler that still writes to the last one."""
    return folder.with_name(f"{folder.name}{_PARTIAL}{os.urandom(4).hex()}")


def _remove_partials(folder: Path) -> None:
    for partial in folder.parent.glob(f"{folder.name}{_PARTIAL}*"):
        shutil.rmtree(partial, ignore_errors=True)


def _rebuild(folder: Path, build: Callable[[Path], None]) -> None:
    _remove_partials(folder)
    partial = _partial(folder)
    partial.mkdir()
    try:
        build(partial)
        files = [path for path in partial.rglob("*") if path.is_file()]
        manifest = {path.relative_to(partial).as_posix(): _seal(path) for path in files}
        (partial / _MANIFEST).write_text(json.dumps(manifest), encoding="utf-8")
        shutil.rmtree(folder, ignore_errors=True)
        partial.rename(folder)
    finally:
        shutil.rmtree(partial, ignore_errors=True)


def _seal(path: Path) -> tuple[int, int, int]:
    """Get the file onto the disk, so that a power cut cannot leave a manifest for lost data."""
    with path.open("rb+") as file:
        os.fsync(file.fileno())
    status = path.stat()
    return status.st_size, status.st_mtime_ns, _checksum(path)


def _is_intact(folder: Path) -> bool:
    try:
        manifest = json.loads((folder / _MANIFEST).read_bytes())
        return all(_matches(folder / name, *seal) for name, seal in manifest.items())
    except (OSError, ValueError, TypeError, AttributeError):
        return False


def _matches(path: Path, size: int, modified: int, checksum: int) -> bool:
    """Reading every file would slow each start, so only one that was touched or copied is read."""
    status = path.stat()
    if (status.st_size, status.st_mtime_ns) == (size, modified):
        return True
    if _checksum(path) != checksum:
        return False
    with suppress(OSError):
        os.utime(path, ns=(modified, modified))
    return True


def _checksum(path: Path) -> int:
    checksum = 0
    with path.open("rb") as file:
        while chunk := file.read(1 << 20):
            checksum = zlib.crc32(chunk, checksum)
    return checksum
