"""A large table of strings in a memory-mapped file: it opens at once, and costs only the pages read."""

import mmap
from array import array
from collections.abc import Mapping
from itertools import accumulate
from pathlib import Path
from zlib import crc32

_ROWS_PER_BUCKET = 4


class MappedTable:
    """The file holds the number of buckets, where each one starts, and then the buckets' lines."""

    def __init__(self, path: Path) -> None:
        with path.open("rb") as file:
            self._data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        view = memoryview(self._data)
        self._buckets = view[:4].cast("I")[0]
        self._starts = view[4 : 4 * (self._buckets + 2)].cast("I")

    def get(self, key: str) -> str:
        """The value of `key`, or "" if it has none."""
        start = _line_start(key)
        bucket = crc32(start) % self._buckets
        found = self._data.find(start, self._starts[bucket], self._starts[bucket + 1])
        if found < 0:
            return ""
        return self._data[found + len(start) : self._data.find(b"\n", found + len(start))].decode()

    @staticmethod
    def write(path: Path, rows: Mapping[str, str]) -> None:
        """No key may hold a tab, and no key or value a line end."""
        buckets = [b""] * (len(rows) // _ROWS_PER_BUCKET + 1)
        for key, value in rows.items():
            start = _line_start(key)
            buckets[crc32(start) % len(buckets)] += start + value.encode()
        starts = accumulate(map(len, buckets), initial=4 * (len(buckets) + 2))
        path.write_bytes(b"".join([array("I", [len(buckets), *starts]).tobytes(), *buckets, b"\n"]))


def _line_start(key: str) -> bytes:
    return f"\n{key}\t".encode(errors="replace")
