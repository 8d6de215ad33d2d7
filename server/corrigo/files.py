"""Reads the user's files, and writes them so that neither a crash nor a second process loses anything."""

import os
import re
import stat
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path

from corrigo.errors import InputError
from corrigo.models.cache import cache_dir

BOM = "\ufeff"
_LOCK_SECONDS = 20
_DRAFT = re.compile(r"\.corrigo-(?P<process>[0-9]{1,9})-[0-9a-f]{12}\.tmp")

# Changes whenever the file does.
Stamp = tuple[int, ...]


@contextmanager
def reporting(name: object, action: str) -> Iterator[None]:
    """Turn the system's errors into one line that names the file."""
    try:
        yield
    except OSError as error:
        raise InputError(f"{name}: cannot {action}: {error.strerror or error}") from error


def cache_file(name: str) -> Path:
    return cache_dir() / name


def stamp(path: Path) -> Stamp | None:
    """None unless `path` is a regular file: a link to a device or a pipe would hang its reader."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    if not stat.S_ISREG(status.st_mode):
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def decode(data: bytes, name: object) -> str:
    """Line ends and a BOM stay, so encoding the text gives the same bytes."""
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"{name}: line {line} is not UTF-8; save the file as UTF-8") from error


def read_bytes(path: Path) -> bytes:
    with reporting(path, "read"):
        return path.read_bytes()


def replace_text(path: Path, old: str | None, new: str) -> None:
    """Swap the content at one stroke, if it is still `old`. With `old` None, the file must not exist."""
    with reporting(path, "write"):
        target = Path(os.path.realpath(path))
        if old is not None and not (target.is_file() and os.access(target, os.W_OK)):
            raise InputError(f"{path}: cannot write: it is gone, read-only or not a regular file")
        _remove_abandoned_drafts(target.parent)
        draft = target.with_name(f".corrigo-{os.getpid()}-{os.urandom(6).hex()}.tmp")
        # The draft of a private file must never be readable by others.
        descriptor = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o666 if old is None else 0o600)
        try:
            with os.fdopen(descriptor, "wb") as file:
                file.write(new.encode())
                file.flush()
                os.fsync(descriptor)
            if old is not None:
                _copy_access(target, draft)
            if _current_text(target) != old:
                raise InputError(f"{path}: changed while Corrigo was at work, so it was left alone")
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def update_text(path: Path, change: Callable[[str], str]) -> None:
    """Rewrite a file, or create it from "", while other processes wait their turn.

    `change` sees no BOM, and the file keeps its BOM and its kind of line end.
    """
    from filelock import FileLock, Timeout

    with ExitStack() as turn:
        # A read-only cache allows no turns, but `replace_text` still refuses to undo another's change.
        with suppress(OSError):
            try:
                # A lock file has to outlive its use, so it would be litter beside the user's file.
                turn.enter_context(FileLock(cache_file("write.lock"), timeout=_LOCK_SECONDS))
            except Timeout:
                raise InputError(
                    f"{path}: cannot write: another Corrigo process is stuck in a write"
                ) from None
        with reporting(path, "write"):
            path.parent.mkdir(parents=True, exist_ok=True)
        old = _current_text(path)
        body = (old or "").removeprefix(BOM)
        all_crlf = 0 < body.count("\r\n") == body.count("\n")
        new = change(body.replace("\r\n", "\n")).replace("\n", "\r\n") if all_crlf else change(body)
        if new != body:
            replace_text(path, old, BOM + new if old and old.startswith(BOM) else new)


@cache  # Once a folder, or fixing all its files would take quadratic time.
def _remove_abandoned_drafts(folder: Path) -> None:
    """Those of killed processes. If another machine's is taken for one, its write fails and loses nothing."""
    for draft in folder.glob(".corrigo-*.tmp"):
        from psutil import pid_exists

        if (name := _DRAFT.fullmatch(draft.name)) and not pid_exists(int(name["process"])):
            with suppress(OSError):
                draft.unlink()


def _current_text(path: Path) -> str | None:
    return decode(read_bytes(path), path) if stamp(path) else None


def _copy_access(source: Path, target: Path) -> None:
    status = source.stat()
    if os.name == "posix":
        # Only root may give a file away, but anyone may keep a group that they are in.
        with suppress(PermissionError):
            os.chown(target, status.st_uid if os.geteuid() == 0 else -1, status.st_gid)
    target.chmod(stat.S_IMODE(status.st_mode))
