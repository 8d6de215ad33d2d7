"""A read-only hash table of strings in one file. Buckets are read as needed, so it costs little memory."""

import weakref
from array import array
from collections.abc import Mapping
from itertools import accumulate
from mmap import ACCESS_READ, mmap
from pathlib import Path
from threading import Lock
from zlib import crc32

_ROWS_PER_BUCKET = 4


class DiskTable:
    """The file holds the number of buckets, where each one starts, and then the buckets' lines."""

    def __init__(self, path: Path) -> None:
        self._file, self._lock = path.open("rb", buffering=0), Lock()
        weakref.finalize(self, self._file.close)
        [self._buckets] = array("I", self._file.read(4))
        self._starts = array("I", self._file.read(4 * (self._buckets + 1)))

    def get(self, key: str) -> str:
        """The value of `key`, or "" if it has none."""
        start = _line_start(key)
        bucket = crc32(start) % self._buckets
        lines = self._read(self._starts[bucket], self._starts[bucket + 1])
        return lines.partition(start)[2].partition(b"\n")[0].decode()

    @staticmethod
    def write(path: Path, rows: Mapping[str, str]) -> None:
        """No key may hold a tab, and no key or value a line end."""
        buckets = [b""] * (len(rows) // _ROWS_PER_BUCKET + 1)
        for key, value in rows.items():
            start = _line_start(key)
            buckets[crc32(start) % len(buckets)] += start + value.encode()
        starts = accumulate(map(len, buckets), initial=4 * (len(buckets) + 2))
        path.write_bytes(b"".join([array("I", [len(buckets), *starts]).tobytes(), *buckets, b"\n"]))

    def _read(self, start: int, end: int) -> bytes:
        with self._lock:
            self._file.seek(start)
            return self._file.read(end - start)


class MappedTable(DiskTable):
    """Takes as much memory as its file, but a look-up makes no system call and so keeps the GIL."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self._mapped = mmap(self._file.fileno(), 0, access=ACCESS_READ)

    def _read(self, start: int, end: int) -> bytes:
        return self._mapped[start:end]


def _line_start(key: str) -> bytes:
    return f"\n{key}\t".encode(errors="replace")
