"""The keys of a configuration, and the check of their values."""

import reprlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Any

from corrigo.config.patterns import Patterns
from corrigo.dictionary import parse_words
from corrigo.settings import DIALECTS, SENSITIVITIES

ALL_RULES = "default"  # The name in `severity` for what has no severity of its own.
_OVERRIDABLE = (
    "dialect",
    "sensitivity",
    "completion",
    "words",
    "dictionaries",
    "rule-files",
    "rules",
    "severity",
)
KEYS = (*_OVERRIDABLE, "exclude", "overrides")


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    INFORMATION = "information"
    HINT = "hint"


@dataclass(frozen=True, eq=False)
class Options:
    """The valid part of one table: a file's, an override's or an editor's."""

    origin: str  # The start of a message about one of its keys.
    dialect: str | None = None
    sensitivity: str | None = None
    completion: bool | None = None
    words: frozenset[str] = frozenset()
    dictionaries: tuple[Path, ...] = ()
    rule_files: tuple[Path, ...] = ()
    rules: Mapping[str, bool] = field(default_factory=dict)
    severity: Mapping[str, Severity] = field(default_factory=dict)
    exclude: Patterns | None = None
    overrides: tuple["Options", ...] = ()
    paths: Patterns | None = None  # Where an override applies.
    problems: tuple[str, ...] = ()


def parse_options(
    table: Mapping[str, object], origin: str, folder: Path, keys: tuple[str, ...] = KEYS
) -> Options:
    """Relative paths start from `folder`. A null value, which only editors send, is a key left unset."""
    problems: list[str] = []

    def by_name(value: object, key: str, parse: Callable[[object], object]) -> dict[str, object]:
        if not isinstance(value, Mapping):
            raise ValueError(f"expected a table of rule ids and categories, not {_shown(value)}")
        return parsed(value, f"{key}.", lambda _name: parse)

    def parsed(
        entries: Mapping[str, object], prefix: str, parser: Callable[[str], Callable[[object], object]]
    ) -> dict[str, Any]:
        values = {}
        for name, value in entries.items():
            try:
                if value is not None:
                    values[name] = parser(name)(value)
            except ValueError as error:
                problems.append(f"{origin}{prefix}{name}: {error}")
        return values

    parsers: dict[str, Callable[[object], object]] = {
        "dialect": partial(_choice, DIALECTS),
        "sensitivity": partial(_choice, SENSITIVITIES),
        "completion": _boolean,
        "words": lambda value: parse_words("\n".join(_strings(value))),
        "dictionaries": partial(_paths, folder),
        "rule-files": partial(_paths, folder),
        "rules": lambda value: by_name(value, "rules", _boolean),
        "severity": lambda value: by_name(
            {ALL_RULES: value} if isinstance(value, str) else value, "severity", _severity
        ),
        "exclude": _patterns,
        "paths": _patterns,
        "overrides": partial(_overrides, origin, folder),
    }

    def parser_of(key: str) -> Callable[[object], object]:
        if key not in keys:
            raise ValueError(unknown("key", key, keys))
        return parsers[key]

    values = {key.replace("-", "_"): value for key, value in parsed(table, "", parser_of).items()}
    if "paths" in keys and "paths" not in table:
        problems.append(f"{origin}paths: missing; an override lists the paths that it is for")
    return Options(origin, **values, problems=tuple(problems))


def unknown(kind: str, name: str, known: Iterable[str]) -> str:
    close = get_close_matches(name.lower(), list(known), n=1)
    return f"unknown {kind}; did you mean {close[0]}?" if close else f"unknown {kind}"


def _overrides(origin: str, folder: Path, value: object) -> tuple[Options, ...]:
    if not (isinstance(value, list) and all(isinstance(table, Mapping) for table in value)):
        raise ValueError("expected a list of tables, each under [[overrides]]")
    return tuple(
        parse_options(table, f"{origin}overrides[{number}].", folder, (*_OVERRIDABLE, "paths"))
        for number, table in enumerate(value, 1)
    )


def _choice(choices: Iterable[str], value: object) -> str:
    for choice in choices:
        if isinstance(value, str) and choice.lower() == value.lower():
            return choice
    raise ValueError(f"expected one of {', '.join(choices)}, not {_shown(value)}")


def _severity(value: object) -> Severity:
    return Severity(_choice(Severity, value))


def _boolean(value: object) -> bool:
    if not isinstance(value, bool):
        raise ValueError(f"expected true or false, not {_shown(value)}")
    return value


def _strings(value: object) -> list[str]:
    if not (isinstance(value, list) and all(isinstance(item, str) for item in value)):
        raise ValueError(f"expected a list of strings, not {_shown(value)}")
    return value


def _paths(folder: Path, value: object) -> tuple[Path, ...]:
    return tuple(
        Path.home() / name[2:] if name.startswith("~/") else folder / name for name in _strings(value)
    )


def _patterns(value: object) -> Patterns:
    # Git would let "./docs" match nothing, which no one means.
    return Patterns(line[1:] if line.startswith("./") else line for line in _strings(value))


def _shown(value: object) -> str:
    return f"{reprlib.repr(value):.60}"
