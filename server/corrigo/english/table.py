"""Look-up tables that open in milliseconds: sorted lines, searched where they lie."""

import gzip
from bisect import bisect_left
from collections.abc import Mapping
from functools import cache
from pathlib import Path

_DATA = Path(__file__).parent / "data"


def look_up(table: str, key: str) -> str:
    """The value of `key` in the named table, or "" if it has none."""
    lines, start = _lines(table), f"{key}\t"
    index = bisect_left(lines, start)
    return lines[index].removeprefix(start) if index < len(lines) and lines[index].startswith(start) else ""


def write_table(table: str, rows: Mapping[str, str]) -> None:
    text = "\n".join(sorted(f"{key}\t{value}" for key, value in rows.items()))
    (_DATA / f"{table}.tsv.gz").write_bytes(gzip.compress(text.encode(), mtime=0))


@cache
def _lines(table: str) -> list[str]:
    return gzip.decompress((_DATA / f"{table}.tsv.gz").read_bytes()).decode().split("\n")
