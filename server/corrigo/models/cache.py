"""Folders in the user's cache that are either complete and intact or built again."""

import json
import os
import shutil
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from corrigo.errors import ModelError

_MANIFEST = "manifest.json"


def cache_dir() -> Path:
    return Path(
        os.environ.get("CORRIGO_CACHE_DIR") or user_cache_path("corrigo", appauthor=False)
    ).expanduser()


def cached(name: str, build: Callable[[Path], None]) -> Path:
    """The cache's folder `name`, which `build` fills if it is missing or damaged.

    Put a hash of the inputs in the name. Finding an intact folder needs no write access.
    """
    folder = cache_dir() / name
    if _is_intact(folder):
        return folder

    from filelock import FileLock

    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name(f"{name}.lock")):
            if not _is_intact(folder):
                _rebuild(folder, build)
    except OSError as error:
        raise ModelError(
            f"cannot write to the cache {folder.parent}: {error.strerror or error}; "
            "set CORRIGO_CACHE_DIR to a writable folder with 1 GB free"
        ) from error
    return folder


def _rebuild(folder: Path, build: Callable[[Path], None]) -> None:
    # A killed run leaves its folder, and may leave a compiler that still writes there.
    for leftover in folder.parent.glob(f"{folder.name}.partial-*"):
        shutil.rmtree(leftover, ignore_errors=True)
    partial = folder.with_name(f"{folder.name}.partial-{os.urandom(4).hex()}")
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
