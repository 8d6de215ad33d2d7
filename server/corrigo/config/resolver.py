"""From a path to its configuration, and from "add this word" to the file that should hold it."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from corrigo import files
from corrigo.checker import Checker
from corrigo.config.configuration import Configuration, merge
from corrigo.config.editing import switch_off
from corrigo.config.options import ALL_RULES, Options, parse_options, unknown
from corrigo.config.patterns import Patterns
from corrigo.config.project import (
    CONFIG_NAME,
    DICTIONARY_NAME,
    ConfigFile,
    Project,
    Scope,
    absolute,
    config_in,
    find_project,
    user_folder,
)
from corrigo.dictionary import append_words, read_words
from corrigo.errors import CorrigoError, InputError
from corrigo.finding import Category
from corrigo.settings import Settings


class Resolver:
    """Cheap enough to ask on every edit, from any thread: it reads only the files that have changed.

    Each method takes a file, which need not exist, or a folder, or None for text that lies nowhere.
    `workspace` is the project's folder where no configuration, dictionary or repository marks one.
    """

    def __init__(self, checker: Checker) -> None:
        self._checker = checker  # It knows the rule ids. Its model is never loaded from here.
        self._combine = lru_cache(64)(self._combined)

    def resolve(
        self,
        path: Path | None = None,
        editor: Mapping[str, object] | None = None,
        *,
        workspace: Path | None = None,
    ) -> Configuration:
        """The user's file, then the project's, then `editor`, a mapping with the same keys.

        It never raises: what is wrong is left out and listed in `problems`.
        """
        path, is_folder, project = _locate(path, workspace)
        root = project.root or Path.home()
        configs = _governing(project)
        tables = [config.options for config in configs]
        if editor:
            tables.append(_editor_options(json.dumps(editor), root))

        def covers(patterns: Patterns | None, base: Path = root) -> bool:
            return bool(patterns and path and patterns.cover(path.parts[len(base.parts) :], is_folder))

        written = tuple(layer for table in tables for layer in (table, *table.overrides))
        active = tuple(layer for layer in written if layer in tables or covers(layer.paths))
        found = (*filter(files.stamp, [user_folder() / DICTIONARY_NAME]), *project.dictionaries)
        named = [file for layer in written for file in (*layer.dictionaries, *layer.rule_files)]
        sources = (*(config.path for config in configs), *found, *named)
        return replace(
            self._combine(written, active, found, tuple(map(files.stamp, sources))),
            # A vendored folder stays excluded even if it brings a configuration of its own.
            excluded=any(covers(table.exclude) for table in tables)
            or any(covers(outer.options.exclude, outer.path.parent) for outer in project.configs[1:]),
            root=project.root,
            sources=tuple(dict.fromkeys(sources)),
        )

    def add_words(
        self, words: Iterable[str], scope: Scope, path: Path | None = None, *, workspace: Path | None = None
    ) -> Path:
        """Add words to the user's dictionary or to that of the project of `path`, and return the file."""
        target = _writable(DICTIONARY_NAME, scope, _locate(path, workspace)[2])
        append_words(target, words)
        return target

    def disable_rule(
        self, rule: str, scope: Scope, path: Path | None = None, *, workspace: Path | None = None
    ) -> Path:
        """Turn a rule or category off in the user's or the project's configuration, and return the file."""
        project = _locate(path, workspace)[2] if scope == "project" else Project()
        configs = _governing(project)
        written = [layer for config in configs for layer in (config.options, *config.options.overrides)]
        # A project's own rule, named in the user's file, would be an error in every other project.
        if rule not in self._names([file for layer in written for file in layer.rule_files]):
            raise InputError(f"cannot turn off {rule!r}: the {scope}'s configuration knows no such rule")
        target = _writable(project.configs[0].path.name if project.configs else CONFIG_NAME, scope, project)
        switch_off(target, rule)
        return target

    def _combined(
        self,
        written: tuple[Options, ...],
        active: tuple[Options, ...],
        dictionaries: tuple[Path, ...],
        _stamps: tuple[files.Stamp | None, ...],
    ) -> Configuration:
        problems = [problem for layer in written for problem in layer.problems]
        words: frozenset[str] = frozenset()
        word_lists = [("", file) for file in dictionaries]
        word_lists += [
            (f"{layer.origin}dictionaries: ", file) for layer in active for file in layer.dictionaries
        ]
        for origin, file in word_lists:
            try:
                words |= read_words(file)
            except CorrigoError as error:
                problems.append(f"{origin}{error}")
        sound: list[Path] = []
        for layer in written:
            for file in layer.rule_files:
                try:
                    self._names([file])
                    sound.append(file)
                except CorrigoError as error:
                    problems.append(f"{layer.origin}rule-files: {error}")
        # The ids in a broken rule file are unknown, and reporting them would hide the cause.
        if len(sound) == sum(len(layer.rule_files) for layer in written):
            problems += self._unknown_names(written, sound)
        rule_files = dict.fromkeys(file for layer in active for file in layer.rule_files if file in sound)
        # Keys and file names may hold line breaks.
        lines = tuple(" ".join(problem.splitlines()) for problem in problems)
        return replace(merge(active, words, tuple(rule_files)), problems=lines)

    def _unknown_names(self, layers: Iterable[Options], rule_files: list[Path]) -> Iterator[str]:
        for layer in layers:
            named = {"rules": set(layer.rules), "severity": set(layer.severity) - {ALL_RULES}}
            for key, names in named.items():
                # Categories alone need no rule loaded.
                ids = sorted(names - set(Category))
                known = self._names(rule_files) if ids else set()
                for name in ids:
                    if name not in known:
                        yield f"{layer.origin}{key}.{name}: {unknown('rule or category', name, known)}"

    def _names(self, rule_files: Iterable[Path]) -> set[str]:
        """The categories and rule ids. Files are loaded singly, as two overrides may use the same id."""
        choices = [Settings(), *(Settings(rule_files=(file,)) for file in rule_files)]
        return {*Category, *(rule.id for settings in choices for rule in self._checker.rules(settings))}


def _locate(path: Path | None, workspace: Path | None) -> tuple[Path | None, bool, Project]:
    """The absolute path, whether it is a folder, and its project."""
    if (given := path or workspace) is None:
        return None, False, Project()
    path = absolute(given)
    is_folder = os.path.isdir(path)  # noqa: PTH112 (Path.is_dir raises where access is denied)
    folder = path if is_folder else path.parent
    project = find_project(folder)
    if project.root is None:
        inside = workspace is not None and folder.is_relative_to(workspace)
        project = replace(project, root=workspace if inside else folder)
    return path, is_folder, project


def _governing(project: Project) -> list[ConfigFile]:
    return [*filter(None, [config_in(user_folder())]), *project.configs[:1]]


def _writable(name: str, scope: Scope, project: Project) -> Path:
    if scope == "user":
        return user_folder() / name
    if project.root is None:
        raise InputError("this text belongs to no project: save it or open a folder first")
    target = project.root / name
    # Anyone can put a link in a repository, and it could lead to any of the user's files.
    with files.reporting(target, "write"):
        if target.is_symlink():
            raise InputError(f"{target}: cannot write: a project's file must not be a symbolic link")
    return target


@lru_cache(16)
def _editor_options(settings: str, folder: Path) -> Options:
    return parse_options(json.loads(settings), "editor settings: ", folder)
