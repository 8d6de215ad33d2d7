"""From the paths on a command line to each file's findings. `check`, `fix` and `accept` share it."""

import os
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from corrigo.checker import Check, Checker
from corrigo.cli.cache import ResultsCache
from corrigo.cli.source import BinaryFileError, Source, Target, read_source
from corrigo.cli.terminal import Exit, ProgressBar, complain, counted
from corrigo.cli.walk import walk
from corrigo.config import Configuration, Resolver
from corrigo.config.project import absolute
from corrigo.errors import InputError
from corrigo.files import reporting
from corrigo.finding import Finding
from corrigo.formats import format_of

STDIN = "-"
# Files are checked in groups: large enough to keep every core busy, small enough to bound memory.
_GROUP_FILES = 100
_GROUP_CHARACTERS = 100_000
_SENTENCES_PER_STEP = 250


class Survey:
    """A fault in one file is reported and counted, and the others are still checked."""

    def __init__(self, options: Namespace) -> None:
        self.checker = Checker(model_dir=options.model_dir)
        self.resolver = Resolver(self.checker)
        self.errors: dict[str, None] = {}  # An ordered set: one bad configuration governs many files.
        self._options = options
        self._overrides = {
            key: value for key in ("dialect", "sensitivity") if (value := getattr(options, key))
        }
        self._cache = None if options.no_cache else ResultsCache(options.model_dir)
        self._progress = ProgressBar()
        self._checked = self._skipped = 0

    def results(self) -> Iterator[tuple[Source, list[Finding]]]:
        try:
            targets = self._targets()
            group: list[Source] = []
            size = 0
            for number, target in enumerate(targets, 1):
                if source := self._read(target):
                    group.append(source)
                    size += len(source.text)
                if len(group) >= _GROUP_FILES or size >= _GROUP_CHARACTERS or number == len(targets):
                    yield from self._check(group, number - len(group), len(targets))
                    group, size = [], 0
        finally:
            self._progress.clear()

    def fail(self, error: InputError | str) -> None:
        if str(error) not in self.errors:
            self.errors[str(error)] = None
            self._progress.clear()
            complain(str(error))

    def status(self, findings: int) -> Exit:
        return Exit.ERROR if self.errors else Exit.FINDINGS if findings else Exit.CLEAN

    def extent(self) -> str:
        """Such as "in 3 files (1 skipped)"."""
        skipped = f" ({self._skipped:,} skipped)" if self._skipped else ""
        return f"in {counted(self._checked, 'file')}{skipped}"

    def _targets(self) -> list[Target]:
        """A file that is reached twice, as through a link, counts once."""
        targets: dict[str | None, Target] = {}
        for name in dict.fromkeys(self._options.paths):
            for target in self._expand(name):
                targets.setdefault(os.path.realpath(target.path) if target.path else None, target)
        return list(targets.values())

    def _expand(self, name: str) -> Iterator[Target]:
        if name == STDIN:
            alias = self._options.stdin_filename
            configuration = self._resolve(Path(alias or STDIN))
            if self._is_sound(configuration):
                format = self._options.format or format_of(alias or STDIN) or "text"
                yield Target(alias or STDIN, None, format, configuration)
        elif os.path.isdir(name):  # noqa: PTH112 (Path.is_dir raises where access is denied)
            if self._is_sound(self._resolve(Path(name))):
                for path in walk(Path(name), lambda folder: not self._resolve(folder).excluded, self.fail):
                    if format_of(path.name):
                        yield from self._file(path.as_posix(), optional=True)
        elif not self._exists(name):
            return
        elif self._options.skip_unknown and not format_of(name):
            self._skipped += 1
        else:
            yield from self._file(name, optional=self._options.skip_unknown)

    def _exists(self, name: str) -> bool:
        """A mistyped name must be an error even where it would be excluded or skipped."""
        try:
            with reporting(name, "read"):
                os.lstat(name)
        except InputError as error:
            self.fail(error)
            return False
        return True

    def _file(self, name: str, optional: bool) -> Iterator[Target]:
        path = Path(name)
        configuration = self._resolve(path)
        # A dictionary is no prose, and a rule file is full of mistakes on purpose.
        if optional and absolute(path) in configuration.sources:
            return
        if self._is_sound(configuration):
            format = self._options.format or format_of(name) or "text"
            yield Target(name, path, format, configuration, optional)

    def _resolve(self, path: Path) -> Configuration:
        return self.resolver.resolve(path, self._overrides, workspace=Path.cwd())

    def _is_sound(self, configuration: Configuration) -> bool:
        """With a misspelt `exclude`, going on would let `fix` change what it must not."""
        for problem in configuration.problems:
            self.fail(problem)
        return not configuration.problems

    def _read(self, target: Target) -> Source | None:
        # `fix` has to pass standard input through, even if it is excluded.
        if target.configuration.excluded and target.path:
            self._skipped += 1
            return None
        try:
            return read_source(target)
        except InputError as error:
            if target.optional and isinstance(error, BinaryFileError):
                self._skipped += 1
                self._progress.clear()
                complain(f"skipped {error}")
            else:
                self.fail(error)
            return None

    def _check(self, group: list[Source], before: int, total: int) -> Iterator[tuple[Source, list[Finding]]]:
        results = dict(enumerate(self._cache.get(group) if self._cache else [None] * len(group)))
        checks: dict[int, Check] = {}
        for index, source in enumerate(group):
            if source.target.configuration.excluded:
                results[index] = []
            elif results[index] is None and (check := self._begin(source)):
                checks[index] = check
        if any(check.total for check in checks.values()):
            if not self.checker.ready:
                # A first run builds the word indexes, which takes seconds and reports nothing.
                self._progress("Loading", 0, None)
            self.checker.load(self._progress)
        if total > len(group):
            self._progress("Checking", before, total)
        for index, check in checks.items():
            while check.total - check.checked > _SENTENCES_PER_STEP:
                self._progress("Checking", before + index + check.checked / check.total, total)
                check.step(_SENTENCES_PER_STEP)
        fresh = dict(zip(checks, self.checker.finish(list(checks.values())), strict=True))
        if self._cache and fresh:
            self._cache.put((group[index], findings) for index, findings in fresh.items())
        self._progress.clear()
        for index, findings in (results | fresh).items():
            if findings is not None:
                self._checked += 1
                yield group[index], findings

    def _begin(self, source: Source) -> Check | None:
        target = source.target
        try:
            return self.checker.begin(
                source.text, format=target.format, settings=target.configuration.settings
            )
        except InputError as error:
            self.fail(f"{target.name}: {error}")
            return None
