"""Look-up tables that open in milliseconds: sorted lines, searched where they lie."""

import gzip
import re
from bisect import bisect_left
from collections.abc import Mapping
from functools import cache
from pathlib import Path

_DATA = Path(__file__).parent / "data"
_PAGE = re.compile(r"\n(?s:.{0,400}).*")


def look_up(table: str, key: str) -> str:
    """The value of `key` in the named table, or "" if it has none."""
    pages, start = _pages(table), f"\n{key}\t"
    # The last page that starts with this key or an earlier one.
    page = pages[bisect_left(pages, f"\n{key}\n") - 1]
    return page.partition(start)[2].partition("\n")[0]


def write_table(table: str, rows: Mapping[str, str]) -> None:
    text = "\n".join(sorted(f"{key}\t{value}" for key, value in rows.items()))
    (_DATA / f"{table}.tsv.gz").write_bytes(gzip.compress(text.encode(), mtime=0))


@cache
def _pages(table: str) -> list[str]:
    """Runs of whole lines, since a string for each line would take three times the memory."""
    return _PAGE.findall("\n" + gzip.decompress((_DATA / f"{table}.tsv.gz").read_bytes()).decode())
