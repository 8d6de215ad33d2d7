"""Finds and reads the files that configure a folder."""

import os
import tomllib
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

from platformdirs import user_config_path

from corrigo import files
from corrigo.config.options import Options, parse_options
from corrigo.errors import InputError

CONFIG_NAME = "corrigo.toml"
PYPROJECT_NAME = "pyproject.toml"
DICTIONARY_NAME = "corrigo-words.txt"
WATCHED_NAMES = (CONFIG_NAME, PYPROJECT_NAME, DICTIONARY_NAME)

Scope = Literal["user", "project"]


class ConfigFile(NamedTuple):
    path: Path
    options: Options


@dataclass(frozen=True)
class Project:
    """What lies in a folder and in those above it, nearest first."""

    configs: tuple[ConfigFile, ...] = ()
    dictionaries: tuple[Path, ...] = ()
    root: Path | None = None


def user_folder() -> Path:
    return user_config_path("corrigo", appauthor=False, roaming=True)


def absolute(path: Path) -> Path:
    """Links stay unresolved: a linked file belongs to the project in which the user sees it."""
    return Path(os.path.normpath(path.absolute()))


def find_project(folder: Path) -> Project:
    folders = [folder, *folder.parents]
    configs = tuple(filter(None, map(config_in, folders)))
    dictionaries = tuple(filter(files.stamp, (each / DICTIONARY_NAME for each in folders)))
    root = configs[0].path.parent if configs else next(filter(_is_marked, folders), None)
    return Project(configs, dictionaries, root)


def _is_marked(folder: Path) -> bool:
    # In a worktree or a submodule, ".git" is a file.
    return any(files.stamp(folder / name) for name in (DICTIONARY_NAME, ".git", ".git/HEAD"))


def config_in(folder: Path) -> ConfigFile | None:
    for path in (folder / CONFIG_NAME, folder / PYPROJECT_NAME):
        if (stamp := files.stamp(path)) and (options := _read_options(path, stamp)):
            return ConfigFile(path, options)
    return None


@lru_cache(256)
def _read_options(path: Path, _stamp: files.Stamp) -> Options | None:
    origin = f"{path}: tool.corrigo." if path.name == PYPROJECT_NAME else f"{path}: "
    try:
        table = _read_table(path)
    except InputError as error:
        return Options(origin, problems=(str(error),))
    return None if table is None else parse_options(table, origin, path.parent)


def _read_table(path: Path) -> dict[str, object] | None:
    data = files.read_bytes(path)
    # A fault in a pyproject.toml that never names us is other tools' business.
    if path.name == PYPROJECT_NAME and b"corrigo" not in data:
        return None
    document = parse_toml(files.decode(data, path), path)
    if path.name != PYPROJECT_NAME:
        return document
    match document:
        case {"tool": {"corrigo": dict(table)}}:
            return table
        case {"tool": {"corrigo": _}}:
            raise InputError(f"{path}: tool.corrigo: expected a table")
    return None


def parse_toml(text: str, path: Path) -> dict[str, object]:
    try:
        return tomllib.loads(text.removeprefix(files.BOM))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: not valid TOML: {error}") from error
