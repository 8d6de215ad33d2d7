"""The engine counts code points; JavaScript and Java count UTF-16 units."""

import re
from bisect import bisect_left

_ASTRAL = re.compile("[\U00010000-\U0010ffff]")


class Utf16:
    """Converts the offsets of one text."""

    def __init__(self, text: str) -> None:
        self._astral = [match.start() for match in _ASTRAL.finditer(text)]

    def units(self, offset: int) -> int:
        return offset + bisect_left(self._astral, offset)

    def code_points(self, units: int) -> int:
        return units - bisect_left(self._astral, units, key=self.units)
