"""The files under a folder, less those that git ignores."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from corrigo import files
from corrigo.config.patterns import Patterns
from corrigo.config.project import absolute
from corrigo.errors import InputError

_FOREIGN_FOLDERS = {".git", ".hg", ".svn", ".jj", "node_modules"}


class _Ignores(NamedTuple):
    depth: int  # Of the absolute folder that the patterns start from.
    patterns: Patterns


def walk(top: Path, enters: Callable[[Path], bool], fail: Callable[[InputError], None]) -> Iterator[Path]:
    """In order of name. Links are not followed: one in a cloned project could lead `fix` out of it."""
    pending = [(top, _ignores_above(absolute(top)))]
    while pending:
        folder, ignores = pending.pop()
        try:
            with files.reporting(folder, "read"), os.scandir(folder) as listing:
                entries = sorted(listing, key=lambda entry: entry.name)
        except InputError as error:
            fail(error)
            continue
        here = absolute(folder)
        # A repository inside another has its own rules.
        ignores = ([] if any(entry.name == ".git" for entry in entries) else ignores) + _ignores_in(here)
        children = []
        for entry in entries:
            path, is_folder = folder / entry.name, entry.is_dir(follow_symlinks=False)
            if _is_ignored((*here.parts, entry.name), is_folder, ignores):
                continue
            if entry.is_file(follow_symlinks=False):
                yield path
            elif is_folder and not _is_foreign(path) and enters(path):
                children.append((path, ignores))
        pending += reversed(children)


def _is_foreign(folder: Path) -> bool:
    return folder.name in _FOREIGN_FOLDERS or files.stamp(folder / "pyvenv.cfg") is not None


def _is_ignored(parts: tuple[str, ...], is_folder: bool, ignores: list[_Ignores]) -> bool:
    for depth, patterns in reversed(ignores):
        if (verdict := patterns.verdict(parts[depth:], is_folder)) is not None:
            return verdict
    return False


def _ignores_above(top: Path) -> list[_Ignores]:
    """Those between the repository's root and `top`, unless they ignore `top` itself."""
    ignores: list[_Ignores] = []
    for folder in top.parents:
        ignores = _ignores_in(folder) + ignores
        if os.path.lexists(folder / ".git"):
            return [] if _is_ignored(top.parts, True, ignores) else ignores
    return []


def _ignores_in(folder: Path) -> list[_Ignores]:
    """Weakest first. Git, too, passes over a list that it cannot read."""
    ignores = []
    for path in filter(files.stamp, (folder / ".git/info/exclude", folder / ".gitignore")):
        with suppress(OSError):
            lines = os.fsdecode(path.read_bytes()).removeprefix(files.BOM).splitlines()
            ignores.append(_Ignores(len(folder.parts), Patterns(lines)))
    return ignores
