"""Path patterns as git reads them in `.gitignore`."""

import re
from collections.abc import Iterable
from pathlib import PurePath


class Patterns:
    def __init__(self, lines: Iterable[str]) -> None:
        """Raises ValueError on a line that is no pattern."""
        from pathspec import GitIgnoreSpec

        # To git, "docs/**" matches what is in the folder but not the folder, so "!docs/a.md" can follow.
        lines = (f"{line}/*" if line.endswith("/**") else line for line in lines)
        try:
            self._spec = GitIgnoreSpec.from_lines(lines)
        except re.error as error:
            raise ValueError(error.msg) from error

    def verdict(self, path: str, is_folder: bool) -> bool | None:
        """Whether the last pattern to match a relative path takes it in or out; None if none matches."""
        return self._spec.check_file(f"{path}/" if is_folder else path).include

    def cover(self, path: PurePath, is_folder: bool) -> bool:
        """Whether a relative path is matched, or lies in a folder that is."""
        parts = path.parts
        return any(
            self.verdict("/".join(parts[:depth]), is_folder or depth < len(parts))
            for depth in range(1, len(parts) + 1)
        )
